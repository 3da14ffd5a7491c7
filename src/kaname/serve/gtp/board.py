"""Commands that set up the board, play on it and count it."""

from dataclasses import replace

import numpy as np

from kaname.errors import KanameError
from kaname.games.go import Position
from kaname.games.go.position import MAX_KOMI
from kaname.games.go.state import SUPERKO
from kaname.games.points import (
    BLACK,
    LETTER,
    MAX_SIZE,
    MIN_SIZE,
    WHITE,
    handicap_points,
    max_fixed_handicap,
    parse_color,
)
from kaname.play.counting import final_count
from kaname.records import Record, load
from kaname.records.record import MAX_MOVES
from kaname.serve.gtp.protocol import EVERY_GAME, command
from kaname.serve.gtp.session import Session
from kaname.serve.katago_terms import number


def _names(position: Position, points: list[int]) -> str:
    return " ".join(map(position.move_name, points))


@command("boardsize", "rectangular_boardsize")
def boardsize(session: Session, width: str, height: str = "") -> None:
    sides = [*width.split(":", 1), height or width][:2]
    across, down = (
        number(side, "syntax error: a size", -(2**31), 2**31, whole=True) for side in sides
    )
    if not (min(across, down) >= MIN_SIZE and max(across, down) <= MAX_SIZE):
        raise KanameError("unacceptable size")
    session.size = across, down
    session.new_game([])


@command("clear_board", games=EVERY_GAME)
def clear_board(session: Session) -> None:
    session.new_game([])


@command("komi")
def komi(session: Session, value: str) -> None:
    session.komi = number(value, "syntax error: komi", -MAX_KOMI, MAX_KOMI)


@command("get_komi", games=EVERY_GAME)
def get_komi(session: Session) -> str:
    return f"{session.komi:g}"


@command("play")
def play(session: Session, color: str, vertex: str) -> None:
    """A repeated position is let through: the server's ko rule may not be the one we were told."""
    player, position = parse_color(color), session.position
    _, broken = position.replay([(player, position.parse_move(vertex))])
    if (broken and broken[0][1] != SUPERKO) or len(session.history) > MAX_MOVES:
        raise KanameError("illegal move")
    session.push(position.parse_move(vertex), player)


@command("undo", games=EVERY_GAME)
def undo(session: Session) -> None:
    if len(session.history) < 2:
        raise KanameError("cannot undo")
    session.history.pop()


def _require_empty(session: Session) -> Position:
    if session.position.stones.any():
        raise KanameError("board not empty")
    return session.position


def _set_handicap(session: Session, points: list[int]) -> str:
    session.new_game([Position(*session.size, black=points)])
    return _names(session.position, points)


def _stone_count(text: str, most: int) -> int:
    count = number(text, "syntax error: a handicap", -(2**31), 2**31, whole=True)
    if not 2 <= count <= most:
        raise KanameError("invalid number of stones")
    return count


@command("fixed_handicap")
def fixed_handicap(session: Session, stones: str) -> str:
    count = _stone_count(stones, max_fixed_handicap(*session.size))
    _require_empty(session)
    return _set_handicap(session, handicap_points(count, *session.size))


@command("place_free_handicap")
def place_free_handicap(session: Session, stones: str) -> str:
    """The fixed points as far as they go, then the network's choice, up to a third of the board."""
    empty = _require_empty(session)
    count = min(_stone_count(stones, empty.pass_move - 1), max(empty.pass_move // 3, 2))
    fixed = min(count, max_fixed_handicap(*session.size))
    points = handicap_points(fixed, *session.size) if fixed else []
    while len(points) < count:
        priors = session.engine.evaluate(
            [Position(*session.size, black=points, to_move=BLACK, komi=min(14 * len(points), 150))]
        ).priors
        points.append(
            int(np.where(np.isin(np.arange(empty.pass_move), points), -1, priors[0, :-1]).argmax())
        )
    return _set_handicap(session, points)


@command("set_free_handicap")
def set_free_handicap(session: Session, *vertices: str) -> None:
    empty = _require_empty(session)
    points = [empty.parse_move(vertex) for vertex in vertices]
    if (
        len(set(points) - {empty.pass_move}) != len(points)
        or not 2 <= len(points) < empty.pass_move
    ):
        raise KanameError("bad vertex list")
    _set_handicap(session, points)


@command("set_position")
def set_position(session: Session, *pairs: str) -> None:
    if len(pairs) % 2:
        raise KanameError("syntax error: colours and vertices must come in pairs")
    stones = [
        (parse_color(color), vertex) for color, vertex in zip(pairs[::2], pairs[1::2], strict=True)
    ]
    black, white = (
        [vertex for stone, vertex in stones if stone == color] for color in (BLACK, WHITE)
    )
    position = Position(*session.size, black=black, white=white)
    if np.count_nonzero(position.liberties()) != len(stones):
        raise KanameError("illegal stone placements")
    session.new_game([position])


@command("loadsgf")
def loadsgf(session: Session, file: str, before_move: str = "") -> str:
    try:
        record = load(file)
    except KanameError as error:
        raise KanameError(f"cannot load file: {error}") from None
    stop = (
        number(before_move, "syntax error: a move number", 1, 2**31, whole=True)
        if before_move
        else None
    )
    if record.tree.text("RU"):
        session.rules = record.start.rules
    session.size, session.komi = (record.start.width, record.start.height), record.start.komi
    session.new_game(list(record.positions())[:stop])
    return {BLACK: "black", WHITE: "white"}[session.position.to_move]


@command("printsgf")
def printsgf(session: Session, file: str = "-") -> str | None:
    record = Record.of(session.position)
    if file == "-":
        return record.to_sgf()
    record.save(file)
    return None


@command("showboard")
def showboard(session: Session) -> str:
    position = session.position
    taken = "Captured by Black: {}, by White: {}".format(*position.prisoners.values())
    return f"{LETTER[position.to_move]} to move\n{position}\n{taken}"


@command("final_score")
def final_score(session: Session) -> str:
    """The count of a finished game; before that, the search's estimate to half a point."""
    position = session.position
    counted = final_count(session.engine, position)
    if not position.is_over:
        lead = session.engine.analyze(position, 64).lead
        counted = (
            counted
            if abs(lead - counted.score) < 1.5
            else replace(counted, score=round(2 * lead) / 2)
        )
    return counted.result


@command("final_status_list")
def final_status_list(session: Session, status: str) -> str:
    if status not in ("alive", "dead", "seki"):
        raise KanameError("syntax error: the status is alive, dead or seki")
    position = session.position
    counted = final_count(session.engine, position)

    def status_of(stone: int) -> str:
        return "dead" if stone in counted.dead else "seki" if stone in counted.seki else "alive"

    return "\n".join(
        _names(position, chain) for chain in position.chains() if status_of(chain[0]) == status
    )
