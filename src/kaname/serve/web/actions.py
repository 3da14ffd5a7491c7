"""What a page can ask. The server keeps no game: each request carries its own, so tabs cannot disturb each other.

A game is {"sgf": text, "number": how many of its moves to take, "moves": names played after those}.
"""

import functools
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any

import numpy as np

from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.explain import explain_move
from kaname.explain.explanation import explain_outcomes
from kaname.explain.outlook import Outcome, search_outcomes
from kaname.explain.relevance import policies_without
from kaname.games.go import Position
from kaname.games.go.rules import RULE_SETS
from kaname.games.points import LETTER, handicap_points, star_points
from kaname.play.counting import count, judged_ownership
from kaname.play.levels import level_move
from kaname.records import Record, parse
from kaname.records.record import MAX_MOVES
from kaname.review.viewer_data import ownership_text, stones_text
from kaname.serve.katago_terms import number
from kaname.serve.web.reviews import Reviews
from kaname.variants import GO

Json = dict[str, Any]
_JUDGING_VISITS = 64
_SLICE_SECONDS = 0.5  # of analysis at a time, so that other requests get their turn
_MOVES_SHOWN = 6


@functools.lru_cache(16)
def _record(text: str) -> Record:
    return parse(text, "the record")


def _position(game: Json) -> Position:
    position = _record(str(game["sgf"])).position(
        number(game.get("number", 0), "number", 0, MAX_MOVES, whole=True)
    )
    if len(moves := game.get("moves", [])) > MAX_MOVES:
        raise KanameError(f"more than {MAX_MOVES} moves")
    for move in moves:
        position = position.play(str(move))
    return position


def _names(position: Position, points: list[int]) -> list[str]:
    return [position.move_name(point) for point in points]


class Actions:
    """Each public method is a route. Its keyword arguments are the request's JSON."""

    def __init__(
        self, engine: Future[Engine], network: str, threads: int | None, first: Record | None
    ) -> None:
        self._engine, self._network, self._first = engine, network, first
        self._busy, self._random = threading.Lock(), np.random.default_rng()
        self._reviews = Reviews(engine, network, threads)

    @contextmanager
    def _turn(self) -> Iterator[Engine]:
        with self._busy:
            yield self._engine.result()

    def hello(self) -> Json:
        levels, komis = (
            [level.name for level in GO.levels],
            {name: each.usual_komi for name, each in RULE_SETS.items()},
        )
        first = self._first and self._first.to_sgf()
        return {
            "network": self._network,
            "levels": levels,
            "komis": komis,
            "sgf": first,
            "ready": self._engine.done(),
        }

    def new(self, width: int, height: int, rules: str, komi: float, handicap: int) -> Json:
        width, height, handicap = (
            number(each, "a size or handicap", 0, 99, whole=True)
            for each in (width, height, handicap)
        )
        empty = Position(width, height, rules=str(rules), komi=number(komi, "komi", -150, 150))
        stones = handicap_points(handicap, width, height) if handicap > 1 else []
        return {
            "sgf": Record.of(
                Position(width, height, rules=empty.rules, komi=empty.komi, black=stones)
            ).to_sgf()
        }

    def position(self, game: Json) -> Json:
        position = _position(game)
        return {
            "width": position.width,
            "height": position.height,
            "stars": star_points(position.width, position.height),
            "stones": stones_text(position),
            "to_move": LETTER[position.to_move],
            "is_over": position.is_over,
            "prisoners": {LETTER[color]: taken for color, taken in position.prisoners.items()},
        }

    def sgf(self, game: Json, black: str, white: str, result: str = "") -> Json:
        properties = {"PB": str(black), "PW": str(white)} | ({"RE": str(result)} if result else {})
        return {"sgf": Record.of(_position(game), properties).to_sgf()}

    def reply(self, game: Json, level: int) -> Json:
        position, chosen = (
            _position(game),
            GO.levels[number(level, "level", 1, len(GO.levels), whole=True) - 1],
        )
        with self._turn() as engine:
            return {
                "move": position.move_name(
                    level_move(engine, GO.manners, position, chosen, self._random)[0]
                )
            }

    def analyze(self, game: Json, visits: int) -> Json:
        position, goal = _position(game), number(visits, "visits", 1, 100_000, whole=True)
        with self._turn() as engine:
            analysis = engine.analyze(position, goal, _SLICE_SECONDS)
        shown = ("move", "visits", "lead", "winrate", "variation")
        candidates = [
            {name: getattr(each, name) for name in shown}
            for each in analysis.candidates[:_MOVES_SHOWN]
        ]
        estimate = {"visits": analysis.visits, "lead": analysis.lead, "winrate": analysis.winrate}
        return estimate | {
            "candidates": candidates,
            "ownership": ownership_text(analysis.ownership),
        }

    def explain(self, game: Json, move: str | None = None) -> Json:
        position = _position(game)
        with self._turn() as engine:
            chosen = str(move) if move else engine.analyze(position, 2 * _JUDGING_VISITS).best.move
            return explain_move(engine, position, chosen).to_json()

    def judge(self, game: Json, move: str, tolerance: float) -> Json:
        """What `move` loses, and if that is over `tolerance`, why the best move is better."""
        position = _position(game)
        position.play(index := position.parse_move(str(move)))
        with self._turn() as engine:
            before = engine.analyze(position, _JUDGING_VISITS)
            (after,) = search_outcomes(engine, position, [index], _JUDGING_VISITS)
            loss = (
                0.0
                if index == before.best.index
                else max(position.to_move * (before.lead - after.lead), 0.0)
            )
            found: Json = {
                "move": position.move_name(index),
                "loss": loss,
                "best": before.best.move,
            }
            if loss > number(tolerance, "tolerance", 0, 1000):
                outcomes = [Outcome.before(before), after]
                found["explanation"] = explain_outcomes(
                    engine, position, before.best.index, index, outcomes
                ).to_json()
        return found

    def lift(self, game: Json, points: list[str]) -> Json:
        """The likeliest moves with and without these stones."""
        position = _position(game)
        lifted = [position.parse_move(str(point)) for point in points]
        with self._turn() as engine:
            before, after = policies_without(engine, position, [[], lifted])
        likeliest = np.argsort(-np.maximum(before, after), kind="stable")[:_MOVES_SHOWN].tolist()
        return {
            "moves": [
                {"move": position.move_name(m), "before": before[m], "after": after[m]}
                for m in likeliest
            ]
        }

    def count(self, game: Json, dead: list[str] | None = None, toggle: str | None = None) -> Json:
        """The engine proposes the `dead` stones if none are given. `toggle` changes its mind about one chain."""
        position = _position(game)
        agreed = None if dead is None else {position.parse_move(str(point)) for point in dead}
        if toggle and agreed is not None:
            agreed ^= {
                p
                for chain in position.chains()
                if position.parse_move(str(toggle)) in chain
                for p in chain
            }
        with self._turn() as engine:
            ownership = (
                judged_ownership(engine, position)
                if agreed is None
                else np.zeros(position.shape.points)
            )
        counted = count(position, ownership, None if agreed is None else sorted(agreed))
        return {
            "dead": _names(position, counted.dead),
            "ownership": ownership_text(counted.owners),
            "result": counted.result,
        }

    def review(self, sgf: str) -> Json:
        if not (record := _record(str(sgf))).moves:
            raise KanameError("the record has no moves to review")
        return self._reviews.state(str(sgf), record)
