"""A short game with a blunder, and things of a stranger's that a review must keep intact."""

from kaname import Position, Record
from kaname.records.sgf import Node

from support import played

HOSTILE_NAME = "</script><img src=x onerror=\"document.title='owned'\"> ]"
BLUNDER = 9  # Black's A9, on the first line, leaves two stones to be captured
MOVES = "E5 E4 D4 F4 D3 F5 E6 D5 A9 C5 C4 D6 pass pass"


def blunder_game():
    """It has a comment on the blunder, and a variation for move 3."""
    record = Record.of(played(Position(9, komi=6.5), MOVES), {"PB": HOSTILE_NAME})
    nodes = record.tree.main_line()
    nodes[BLUNDER].properties["C"] = ["my own note"]
    nodes[2].children.append(Node({"B": ["aa"], "C": ["my own variation"]}))
    return record
