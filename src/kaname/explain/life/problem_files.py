"""Problems as people save them: which position of a record is meant, and the answer as SGF."""

import re

from kaname.explain.life import wording
from kaname.explain.life.results import Solution
from kaname.games.go import Position
from kaname.games.points import BLACK, WHITE
from kaname.records import Record, sgf
from kaname.records.sgf import Node

_PLAYERS = {"B": BLACK, "W": WHITE, "1": BLACK, "2": WHITE}  # by the first character of PL
_CAPTIONS = ("C", "GN", "N", "GC")
_TASK = r"(?:'s)?\s+(?:to\s+(?:play|move|kill|live|capture|save)|first|turn|plays\s+first)"
# English, then Chinese and Japanese, then Korean.
_TURN_PHRASES = {
    BLACK: re.compile(rf"\bblack{_TASK}|[黑黒][先番]|흑\s?선", re.IGNORECASE),
    WHITE: re.compile(rf"\bwhite{_TASK}|白[先番]|백\s?선", re.IGNORECASE),
}


def problem_in(record: Record, move: int | None = None, color: int | None = None) -> Position:
    """The position after `move`; or else the one that is set up, or the end of a game.

    The moves that follow set-up stones are taken for the file's own solution. Unless `color` says
    whose turn it is, the file does; if it does not, the record gains a warning.
    """
    if move is None:
        move = _moves_before_problem(record)
    position = record.position(move)
    if color is None and move == 0:
        color = _stated_turn(record)
        if color is None and position.to_move == BLACK and position.stones.any():
            record.warnings.append(wording.ASSUMED_TURN)
    return position.with_turn(color or position.to_move)


def solution_sgf(position: Position, solution: Solution) -> str:
    """The problem as set-up stones, with those at stake marked, and the line as its main line."""
    played = position.edited({})
    for move in solution.line:
        played = played.play(move)
    task = wording.TO_PLAY.format(side=wording.SIDES[solution.color])
    record = Record.of(played, {"C": f"{task}."})
    first_move = record.tree.children[0]
    first_move.properties["C"] = [solution.summary]
    if solution.stones:
        points = map(position.parse_move, solution.stones)
        values = [sgf.point_value(point, position.width, position.height) for point in points]
        record.tree.properties["TR"] = values
    return record.to_sgf()


def _moves_before_problem(record: Record) -> int:
    start = record.start
    is_set_up = (start.stones == WHITE).any() or (start.stones.any() and not start.handicap)
    if not is_set_up and not record.setups:
        return len(record.moves)
    number = max(record.setups, default=0)
    # An editor with no way to set the turn hands it over with a pass.
    is_handed_over = number < len(record.moves) and record.moves[number][1] == start.pass_move
    return number + 1 if is_handed_over else number


def _stated_turn(record: Record) -> int | None:
    """By PL, or else by the solution's first move, or else by a caption."""
    nodes = _set_up_nodes(record.tree)
    for node in reversed(nodes):
        letter = node.text("PL")[:1].upper()
        if letter in _PLAYERS:
            return _PLAYERS[letter]
    if record.moves:
        color, _ = record.moves[0]
        return color
    captions = " ".join(node.text(name) for node in nodes for name in _CAPTIONS)
    named = [color for color, phrase in _TURN_PHRASES.items() if phrase.search(captions)]
    return named[0] if len(named) == 1 else None


def _set_up_nodes(root: Node) -> list[Node]:
    nodes = []
    for node in root.main_line():
        if node.has_move:
            break
        nodes.append(node)
    return nodes
