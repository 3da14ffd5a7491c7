"""Block Go's playouts and priors. A placement's team is its points' patterns, and its piece at that turn."""

from collections.abc import Iterator, Sequence

import numpy as np

from kaname.errors import NetworkError
from kaname.games.blockgo import pieces
from kaname.games.blockgo.bits import count, first_point, rest
from kaname.games.blockgo.pieces import (
    CELLS,
    FORM_OF_MOVE,
    HAND,
    OTHER_HAND,
    PASS,
    PIECE_OF_FORM,
    PIECES,
    POINTS,
)
from kaname.games.blockgo.state import (
    FORM_COUNT,
    MOVE_AT,
    STATE,
    add_stone,
    advance,
    anchors,
    count_up,
    empty_points,
    footholds,
    list_moves,
)
from kaname.games.leaves import Leaves, Shape
from kaname.jit import Array, Struct, helper, kernel, long_kernel, per_thread, widen
from kaname.patterns.block_patterns import (
    RINGS,
    VIEW,
    clear_view,
    feature_at,
    hash_table,
    play_in_view,
    played_keys,
    show_stone,
)
from kaname.patterns.mm import NO_TEAM, RIVALS, draw_rivals, fit_gammas, next_random

_TURNS = sum(HAND)
_FIRST_PATTERN = 1 + len(PIECES) * _TURNS
_OFTEN = 12  # times that a pattern was played, to be in the table
_OUTSIDE = 1e-6  # what the widening rules leave of a prior, so that such moves are tried last
_GAMES_AT_ONCE = 1000
_WORK = np.dtype(
    [
        ("start", VIEW),
        ("now", VIEW),
        ("moves", np.int32, PASS + 1),
        ("totals", np.float64, PASS + 1),
        ("places", np.uint64, (FORM_COUNT, 3)),
        ("owners", np.float32, POINTS),
    ],
    align=True,
)


@helper
def _set_up(view: Struct, leaves: Leaves, row: int, with_patterns: bool) -> None:
    state, planes = view.state, leaves.planes[row]
    state.side, state.placed = leaves.facts[row].player < 0, 2 * _TURNS
    if with_patterns:
        clear_view(view, widen(0))
    for other in range(2):
        side = state.side ^ other
        for word in range(3):
            state.stones[side, word] = 0
        for piece in range(len(PIECES)):
            state.hands[side, piece] = leaves.features[row, other * OTHER_HAND + piece]
            state.placed -= state.hands[side, piece]
        for point in range(POINTS):
            if planes[point, other]:
                add_stone(state, side, point)
                if with_patterns:
                    show_stone(view, side, point)


@helper
def _piece_feature(state: Struct, move: int) -> int:
    return 1 + PIECE_OF_FORM[FORM_OF_MOVE[move]] * _TURNS + min(state.placed // 2, _TURNS - 1)


@helper
def _strength(view: Struct, slots: Array, gammas: Array, move: int) -> float:
    strength = np.float64(gammas[_piece_feature(view.state, move)])
    for cell in range(4):
        strength *= gammas[feature_at(view, slots, widen(CELLS[move, cell]))]
    return strength


@helper
def _pattern_move(work: Struct, slots: Array, gammas: Array, seed: Array) -> int:
    moves, total = list_moves(work.now.state, work.moves), 0.0
    for index in range(moves):
        total += _strength(work.now, slots, gammas, widen(work.moves[index]))
        work.totals[index] = total
    target, index = next_random(seed) * total, 0
    while index < moves - 1 and work.totals[index] <= target:
        index += 1
    return widen(work.moves[index])


@helper
def _uniform_move(work: Struct, seed: Array) -> int:
    """Counts the placements without listing them."""
    state, total = work.now.state, 0
    empty, held = empty_points(state), footholds(state, state.side)
    for form in range(FORM_COUNT):
        places = anchors(state, state.side, form, empty, held)
        work.places[form, 0], work.places[form, 1], work.places[form, 2] = places
        total += count(places)
    chosen = int(next_random(seed) * total)
    for form in range(FORM_COUNT):
        places = (work.places[form, 0], work.places[form, 1], work.places[form, 2])
        if chosen < count(places):
            for _ in range(chosen):
                places = rest(places)
            return widen(MOVE_AT[form, first_point(places)])
        chosen -= count(places)
    return widen(PASS)


@long_kernel
def _play_out(
    work: Struct,
    slots: Array,
    gammas: Array,
    leaves: Leaves,
    rows: Array,
    seeds: Array,
    scores: Array,
    owners: Array,
) -> None:
    view, with_patterns = work.now, len(gammas) > _FIRST_PATTERN
    for index in range(len(rows)):
        _set_up(work.start, leaves, widen(rows[index]), with_patterns)
        for rollout in range(scores.shape[1]):
            view.state, passes, seed = work.start.state, 0, seeds[index : index + 1]
            if with_patterns:
                work.now = work.start
            while passes < 2 and view.state.placed < 2 * _TURNS:
                if with_patterns:
                    move = _pattern_move(work, slots, gammas, seed)
                    play_in_view(view, move)
                else:
                    move = _uniform_move(work, seed)
                    advance(view.state, move)
                passes = passes + 1 if move == PASS else 0
            scores[index, rollout] = count_up(view.state, work.owners)
            for point in range(POINTS):
                owners[index, point] += work.owners[point]


@long_kernel
def _weigh(
    work: Struct,
    slots: Array,
    gammas: Array,
    areas: Array,
    leaves: Leaves,
    rows: Array,
    strengths: Array,
) -> None:
    view, with_patterns = work.now, len(gammas) > _FIRST_PATTERN
    for index in range(len(rows)):
        _set_up(view, leaves, widen(rows[index]), with_patterns)
        for listed in range(list_moves(view.state, work.moves)):
            move = widen(work.moves[listed])
            strength = _strength(view, slots, gammas, move) if with_patterns else 1.0
            for cell in range(4 * (view.state.placed < len(areas))):
                if CELLS[move, cell] != POINTS and not areas[view.state.placed, CELLS[move, cell]]:
                    strength *= _OUTSIDE
                    break
            strengths[index, move] = strength


@kernel
def _find_teams(
    work: Struct, slots: Array, start: Struct, moves: Array, seed: Array, teams: Array
) -> None:
    view = work.now
    view.state = start
    clear_view(view, widen(0))
    for ply in range(len(moves)):
        for index in range(
            draw_rivals(work.moves, list_moves(view.state, work.moves), widen(moves[ply]), seed)
        ):
            move = widen(work.moves[index])
            teams[ply, index, 0] = _piece_feature(view.state, move)
            for cell in range(4):
                teams[ply, index, 1 + cell] = feature_at(view, slots, widen(CELLS[move, cell]))
        play_in_view(view, widen(moves[ply]))


def _empty_state() -> Struct:
    state: Struct = np.zeros(1, STATE)[0]
    state["hands"] = HAND
    return state


def _keys_played(games: Sequence[Array]) -> Iterator[Array]:
    """[patterns, symmetries], for some games at a time."""
    keys, view = np.zeros((8 * _TURNS, RINGS, 8), np.uint64), per_thread(_WORK)["now"]
    for first in range(0, len(games), _GAMES_AT_ONCE):
        parts = [
            keys[: played_keys(view, _empty_state(), moves, keys)].copy()
            for moves in games[first : first + _GAMES_AT_ONCE]
        ]
        yield np.concatenate(parts).reshape(-1, 8)


def fit_tables(games: Sequence[Sequence[int]], seed: int = 0) -> dict[str, Array]:
    """From legal games."""
    played = [np.array(moves, np.int64) for moves in games]
    upright, times = np.unique(
        np.concatenate([keys.min(1) for keys in _keys_played(played)]), return_counts=True
    )
    upright, images = upright[times >= _OFTEN], []
    for keys in _keys_played(played):
        images.append(np.unique(np.sort(keys[np.isin(keys.min(1), upright)], axis=1), axis=0))
    every = np.unique(np.concatenate(images), axis=0)  # a row a pattern
    keys, where = np.unique(every, return_index=True)
    features = _FIRST_PATTERN + where // 8
    slots, state = hash_table(keys, features), np.array([seed + 1], np.uint64)
    teams, ply = np.full((sum(map(len, played)), RIVALS + 1, 5), NO_TEAM, np.int32), 0
    for moves in played:
        _find_teams(
            per_thread(_WORK),
            slots,
            _empty_state(),
            moves,
            state,
            teams[ply : (ply := ply + len(moves))],
        )
    gammas = fit_gammas(teams, _FIRST_PATTERN + len(every), [range(1), range(1, 5)], 30).astype(
        np.float32
    )
    return {"keys": keys, "gammas": np.concatenate([gammas[:_FIRST_PATTERN], gammas[features]])}


def widening_areas(games: Sequence[Sequence[int]], share: float = 0.9) -> Array:
    """[4, POINTS]: where the first four pieces should lie. The first two may cover any star point. For the others,
    the most used points that between them take `share` of the stones placed at that turn, in any orientation."""
    areas, layout = np.zeros((4, POINTS), np.uint8), pieces.layout()
    on_stars = [
        point for points in pieces.COVERED if set(points) & set(pieces.STARS) for point in points
    ]
    areas[:2, on_stars] = 1
    for ply in (2, 3):
        used = np.bincount(CELLS[[moves[ply] for moves in games]].ravel(), minlength=POINTS + 1)[
            layout.places
        ].sum(0)
        ordered = np.sort(used)[::-1]
        areas[ply] = used >= ordered[np.searchsorted(ordered.cumsum(), share * used.sum())]
    return areas


class BlockPolicy:
    """With no `keys` and `gammas` it is uniform, and with no `areas` it follows no widening rules."""

    def __init__(self, tables: dict[str, Array]) -> None:
        keys = np.array(tables.get("keys", []), np.uint64)
        self._gammas = np.array(tables.get("gammas", np.ones(_FIRST_PATTERN)), np.float32)
        self._areas = np.array(tables.get("areas", np.zeros((0, POINTS))), np.uint8)
        shaped = (
            keys.ndim == 1
            and self._gammas.shape == (_FIRST_PATTERN + len(keys),)
            and self._areas.shape[1:] == (POINTS,)
        )
        if not (shaped and ((self._gammas > 1e-20) & (self._gammas < 1e20)).all()):
            raise NetworkError("its table of gammas is damaged")
        self._slots = hash_table(keys, _FIRST_PATTERN + np.arange(len(keys)))

    def strengths(self, shape: Shape, leaves: Leaves, rows: Array) -> Array:
        strengths = np.zeros((len(rows), shape.moves))
        _weigh(per_thread(_WORK), self._slots, self._gammas, self._areas, leaves, rows, strengths)
        return strengths

    def play_out(
        self, shape: Shape, leaves: Leaves, rows: Array, seeds: Array, scores: Array, owners: Array
    ) -> None:
        _play_out(per_thread(_WORK), self._slots, self._gammas, leaves, rows, seeds, scores, owners)
