"""Commands that lay out stones before the first move: handicaps, and whole positions."""

import numpy as np

from kaname.errors import KanameError
from kaname.games.go import Position
from kaname.games.points import BLACK, WHITE, handicap_points, max_fixed_handicap, parse_color
from kaname.serve.gtp.go.board import MAX_INT
from kaname.serve.gtp.go.session import GoSession
from kaname.serve.numbers import parse_whole_number

_LEAST_HANDICAP = 2
_POINTS_A_FREE_STONE = 3  # a free handicap covers a third of the board at most
# The komi that keeps a handicap game even, so that the network still cares where it plays.
_KOMI_A_STONE = 14
_MAX_EVEN_KOMI = 150


def fixed_handicap(session: GoSession, stones: str) -> str:
    """Put Black's stones on GTP's standard points, and name them."""
    count = _parse_count(stones, most=max_fixed_handicap(*session.size))
    _require_empty(session)
    return _start_with_handicap(session, handicap_points(count, *session.size))


def place_free_handicap(session: GoSession, stones: str) -> str:
    """The standard points as far as they go, then the network's choice. It may place fewer."""
    board = _require_empty(session)
    asked = _parse_count(stones, most=board.shape.points - 1)
    room = max(board.shape.points // _POINTS_A_FREE_STONE, _LEAST_HANDICAP)
    count = min(asked, room)

    fixed_count = min(count, max_fixed_handicap(*session.size))
    points = handicap_points(fixed_count, *session.size) if fixed_count else []
    while len(points) < count:
        points.append(_next_free_point(session, points))
    return _start_with_handicap(session, points)


def set_free_handicap(session: GoSession, *vertices: str) -> None:
    """Put Black's stones where the client says."""
    board = _require_empty(session)
    points = [board.parse_move(vertex) for vertex in vertices]
    has_repeats = len(set(points)) < len(points)
    is_fit_count = _LEAST_HANDICAP <= len(points) < board.shape.points
    if has_repeats or board.pass_move in points or not is_fit_count:
        raise KanameError("bad vertex list")
    _start_with_handicap(session, points)


def set_position(session: GoSession, *words: str) -> None:
    """Start afresh from pairs of a colour and a point. Every stone must have a liberty."""
    if len(words) % 2 != 0:
        raise KanameError("syntax error: colours and vertices must come in pairs")
    colors = words[0::2]
    vertices = words[1::2]
    stones: dict[int, list[str]] = {BLACK: [], WHITE: []}
    for color, vertex in zip(colors, vertices, strict=True):
        stones[parse_color(color)].append(vertex)

    position = Position(*session.size, black=stones[BLACK], white=stones[WHITE])
    # A point that is named twice also leaves this count short.
    stones_with_liberties = np.count_nonzero(position.liberties())
    if stones_with_liberties != len(vertices):
        raise KanameError("illegal stone placements")
    session.new_game(position)


def _parse_count(text: str, most: int) -> int:
    count = parse_whole_number(text, "syntax error: a handicap", -MAX_INT, MAX_INT)
    if not _LEAST_HANDICAP <= count <= most:
        raise KanameError("invalid number of stones")
    return count


def _require_empty(session: GoSession) -> Position:
    board = session.position
    if board.stones.any():
        raise KanameError("board not empty")
    return board


def _next_free_point(session: GoSession, taken: list[int]) -> int:
    komi = min(_KOMI_A_STONE * len(taken), _MAX_EVEN_KOMI)
    position = Position(*session.size, black=taken, to_move=BLACK, komi=komi)
    priors = session.engine.evaluate([position]).priors[0, : position.pass_move]
    priors[taken] = -1
    return int(priors.argmax())


def _start_with_handicap(session: GoSession, points: list[int]) -> str:
    start = Position(*session.size, black=points)
    session.new_game(start)
    return " ".join(start.move_name(point) for point in points)
