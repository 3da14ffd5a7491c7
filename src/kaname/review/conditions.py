"""Making a written record state the komi, rules and handicap under which it was reviewed."""

import numpy as np

from kaname.errors import RecordError
from kaname.games.go import Position
from kaname.records import Record, parse, sgf
from kaname.records.sgf import Node

_SET_UP = ("HA", "AB", "AW", "AE")


def state_conditions(root: Node, start: Position) -> None:
    """Edit a tree so that its game begins at `start`. What it says rightly is left as spelled."""
    header = Record.of(start).tree
    for name in ("KM", "RU"):
        if not any(node.text(name) for node in root.main_line()):
            root.properties[name] = header.properties[name]

    read = _read_start(root)
    if read is None or not _states_stones(root, read, start):
        _replace(_nodes_up_to_first_move(root), _SET_UP, header)
        read = _read_start(root)
    if read is None or read.komi != start.komi:
        _replace(root.main_line(), ("KM",), header)
        read = _read_start(root)
    if read is not None and read.komi != start.komi:
        root.properties.pop("AP", None)  # it names a server whose komi is read in other units
        read = _read_start(root)
    if read is None or read.rules != start.rules:
        _replace(root.main_line(), ("RU",), header)


def _states_stones(root: Node, read: Position, start: Position) -> bool:
    if read.handicap != start.handicap:
        return False
    if not np.array_equal(read.stones, start.stones):
        return False
    is_assumed = not any("AB" in node.properties for node in _nodes_up_to_first_move(root))
    return not (is_assumed and start.handicap and start.stones.any())


def _read_start(root: Node) -> Position | None:
    """None if the game can be read only with the user's corrections."""
    try:
        return parse(sgf.serialise(root)).start
    except RecordError:
        return None


def _nodes_up_to_first_move(root: Node) -> list[Node]:
    nodes = []
    for node in root.main_line():
        nodes.append(node)
        if node.has_move:
            break
    return nodes


def _replace(line: list[Node], names: tuple[str, ...], header: Node) -> None:
    """Give the root these properties as `header` has them, and take them from the other nodes."""
    root, *others = line
    for name in names:
        for node in others:
            node.properties.pop(name, None)
        if name in header.properties:
            root.properties[name] = header.properties[name]
        else:
            root.properties.pop(name, None)
