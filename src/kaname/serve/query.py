"""One query of KataGo's analysis protocol: checking it, and writing its answers."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.explain import explain_move
from kaname.games.go import Position
from kaname.games.go.position import MAX_KOMI
from kaname.games.go.state import OCCUPIED, SUICIDE
from kaname.games.points import BLACK, LETTER, MAX_SIZE, MIN_SIZE, WHITE, parse_color
from kaname.records.record import MAX_MOVES
from kaname.search.search import Search
from kaname.serve.katago_terms import estimate_fields, move_infos, number, parse_rules

_SIDES = {"BLACK": BLACK, "WHITE": WHITE, "SIDETOMOVE": 0}
_FLAGS = ("includeOwnership", "includeMovesOwnership", "includePolicy", "includePVVisits")
_KNOWN = {
    *(
        "id",
        "rules",
        "komi",
        "boardXSize",
        "boardYSize",
        "initialStones",
        "initialPlayer",
        "moves",
        "analyzeTurns",
    ),
    *(
        "maxVisits",
        "priority",
        "priorities",
        "reportDuringSearchEvery",
        "firstReportDuringSearchAfter",
    ),
    *(
        "avoidMoves",
        "allowMoves",
        "overrideSettings",
        "whiteHandicapBonus",
        "analysisPVLen",
        "includeRelevance",
        *_FLAGS,
    ),
}


class FieldError(KanameError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@contextmanager
def reading(field: str) -> Iterator[None]:
    """Blame `field` for whatever goes wrong."""
    try:
        yield
    except FieldError:
        raise
    except KanameError as error:
        raise FieldError(field, str(error)) from None
    except KeyError:
        raise FieldError(field, f"{field} is missing or incomplete") from None
    except (TypeError, ValueError, AttributeError):
        raise FieldError(field, f"{field} has the wrong form") from None


@dataclass(frozen=True)
class Settings:
    visits: int = 500
    seconds: float = 1e20
    side: int = BLACK  # 0 for the player to move
    widening: float = 0.04

    def overridden(self, given: dict[str, Any]) -> tuple["Settings", list[str]]:
        """Also returns the keys that mean nothing here."""
        settings, unknown = self, []
        for key, value in given.items():
            if key in ("maxVisits", "maxPlayouts"):
                settings = replace(settings, visits=number(value, key, 1, 2**60, whole=True))
            elif key == "maxTime":
                settings = replace(settings, seconds=number(value, key, 0, 1e20))
            elif key == "wideRootNoise":
                settings = replace(settings, widening=number(value, key, 0, 5))
            elif key != "reportAnalysisWinratesAs":
                unknown.append(key)
            elif str(value).upper() in _SIDES:
                settings = replace(settings, side=_SIDES[str(value).upper()])
            else:
                raise KanameError(f"{key} must be one of {', '.join(_SIDES)}")
        return settings, unknown


def _list(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise TypeError
    if len(value) > MAX_MOVES:
        raise KanameError(f"more than {MAX_MOVES} items")
    return value


def _point(board: Position, text: str) -> int:
    if text.startswith("(") and text.endswith(")"):
        column, row = map(int, text[1:-1].split(","))
        text = (
            board.move_name(row * board.width + column)
            if 0 <= column < board.width and 0 <= row < board.height
            else text
        )
    return board.parse_move(text)


class Query:
    def __init__(self, given: dict[str, Any], defaults: Settings) -> None:
        self.id, self._given = given["id"], given
        self.warnings = [
            (key, "Unexpected or unused field")
            for key in given
            if key not in _KNOWN and given[key] is not False
        ]
        self._read_game()
        self._read_limits(defaults)
        self._read_outputs()

    def position(self, turn: int) -> Position:
        position = self._start.replay(self._moves[:turn])[0]
        position = position.with_turn(self._moves[turn][0]) if turn < len(self._moves) else position
        return position.with_played_handicap()

    def allowed_moves(self, position: Position) -> set[int]:
        allowed = set(position.legal_moves())
        for allow, player, moves in self._restrictions:
            if player == position.to_move:
                allowed = allowed & moves if allow else allowed - moves
        return allowed or {position.pass_move}

    def answer(self, search: Search, engine: Engine, *, final: bool) -> dict[str, Any]:
        analysis, given = search.analysis(), self._given
        side = self.settings.side or analysis.to_move
        infos = move_infos(analysis, side)
        for info, candidate in zip(infos, analysis.candidates, strict=True):
            info["pv"] = info["pv"][: self._line_length]
            if given.get("includePVVisits"):
                info["pvVisits"] = info["pvEdgeVisits"] = candidate.variation_visits[
                    : self._line_length
                ]
            if given.get("includeMovesOwnership"):
                info["ownership"] = (
                    (side * search.ownership_after(candidate.index)).ravel().round(4).tolist()
                )
        root = estimate_fields(analysis, side) | {
            "currentPlayer": LETTER[analysis.to_move],
            "thisHash": f"{search.game.key:016X}",
        }
        found: dict[str, Any] = {"rootInfo": root, "moveInfos": infos}
        if given.get("includeOwnership"):
            found["ownership"] = (side * analysis.ownership).ravel().round(4).tolist()
        if given.get("includePolicy"):
            found["policy"] = [float(f"{prior:.6g}") for prior in analysis.policy.tolist()]
        if final and (wanted := given.get("includeRelevance")):
            assert isinstance(search.game, Position)
            with reading("includeRelevance"):
                move = analysis.best.index if wanted is True else _point(search.game, wanted)
                found["relevance"] = explain_move(engine, search.game, move).to_json()
        return found

    def _number(
        self, field: str, default: float | None, least: float, most: float, *, whole: bool = False
    ) -> Any:
        with reading(field):
            value = self._given[field] if default is None else self._given.get(field, default)
            return number(value, field, least, most, whole=whole)

    def _stones(self, board: Position, pairs: Any) -> list[tuple[int, int]]:
        return [
            (parse_color(color), _point(board, text)) for color, text in map(_list, _list(pairs))
        ]

    def _read_game(self) -> None:
        given = self._given
        size = [
            self._number(field, None, MIN_SIZE, MAX_SIZE, whole=True)
            for field in ("boardXSize", "boardYSize")
        ]
        with reading("rules"):
            rules, left_out = parse_rules(given["rules"])
        if "whiteHandicapBonus" in given:
            with reading("whiteHandicapBonus"):
                rules = parse_rules({"whiteHandicapBonus": given["whiteHandicapBonus"]}, rules)[0]
        self.warnings += [("rules", f"{left_out}; the nearest rules were used")] if left_out else []
        komi, board = self._number("komi", rules.usual_komi, -MAX_KOMI, MAX_KOMI), Position(*size)
        with reading("moves"):
            self._moves = self._stones(board, given["moves"])
        with reading("initialPlayer"):
            first = parse_color(given["initialPlayer"]) if "initialPlayer" in given else None
        with reading("initialStones"):
            stones = self._stones(board, given.get("initialStones", []))
            black, white = (
                [point for stone, point in stones if stone == color] for color in (BLACK, WHITE)
            )
            first = self._moves[0][0] if self._moves else first
            self._start = Position(
                *size, rules=rules, komi=komi, black=black, white=white, to_move=first
            )
        for index, verdict in self._start.replay(self._moves)[1]:
            if verdict in (OCCUPIED, SUICIDE):
                raise FieldError(
                    "moves", f"Illegal move {index}: {board.move_name(self._moves[index][1])}"
                )

    def _read_limits(self, defaults: Settings) -> None:
        given, last = self._given, len(self._moves)
        with reading("overrideSettings"):
            self.settings, unknown = defaults.overridden(given.get("overrideSettings", {}))
        self.warnings += (
            [("overrideSettings", f"Unknown config params: {', '.join(unknown)}")]
            if unknown
            else []
        )
        self.settings = replace(
            self.settings,
            visits=self._number("maxVisits", self.settings.visits, 1, 2**60, whole=True),
        )
        with reading("analyzeTurns"):
            turns = [
                number(turn, "a turn", 0, last, whole=True)
                for turn in _list(given.get("analyzeTurns", [last]))
            ]
            if not turns:
                raise KanameError("analyzeTurns is empty")
        priority = self._number("priority", 0, -(2**63), 2**63, whole=True)
        with reading("priorities"):
            priorities = [
                number(p, "a priority", -(2**63), 2**63)
                for p in _list(given.get("priorities", [priority] * len(turns)))
            ]
            self.priorities = dict(zip(turns, priorities, strict=True))
        self._restrictions: list[tuple[bool, int, set[int]]] = []
        for field in ("avoidMoves", "allowMoves"):
            with reading(field):
                for rule in _list(given.get(field, [])):
                    moves = {_point(self._start, text) for text in _list(rule["moves"])}
                    self._restrictions.append(
                        (field == "allowMoves", parse_color(rule["player"]), moves)
                    )
                    if number(rule["untilDepth"], "untilDepth", 1, 2**31, whole=True) > 1:
                        self.warnings.append((field, "Only the first move is restricted"))

    def _read_outputs(self) -> None:
        for flag in _FLAGS:
            if not isinstance(self._given.get(flag, False), bool):
                raise FieldError(flag, f"{flag} must be true or false")
        if not isinstance(wanted := self._given.get("includeRelevance", False), bool):
            with reading("includeRelevance"):
                _point(self._start, wanted)
        self._line_length = self._number("analysisPVLen", 15, 1, 1000, whole=True) + 1
        self.report_every = self._number("reportDuringSearchEvery", 1e20, 0.001, 1e20)
        self.first_report = self._number(
            "firstReportDuringSearchAfter", self.report_every, 0.001, 1e20
        )
