"""Changes that put a main line in the form that other code, and other programs, expect."""

from kaname.records.sgf import Node

# What a record says of the whole game. SGF lets most of these stand in any node.
_GAME_INFO = ("SZ", "KM", "RU", "HA", "PB", "PW", "BR", "WR", "RE", "DT", "EV", "GN", "PC", "GC")
_TERMS = {"KM": "komi", "RU": "rules"}


def move_game_info_to_root(root: Node, warnings: list[str]) -> None:
    """Of two statements, the first holds."""
    names = set(_GAME_INFO)
    later_nodes = [node for node in root.main_line()[1:] if not names.isdisjoint(node.properties)]
    for name in _GAME_INFO:
        stating = [node for node in later_nodes if node.text(name)]
        if stating and not root.text(name):
            root.properties[name] = stating.pop(0).properties.pop(name)
        others = [node.text(name) for node in stating if node.text(name) != root.text(name)]
        if others and name in _TERMS:
            warnings.append(
                f"the record gives the {_TERMS[name]} as {root.text(name)[:20]!r} "
                f"and later as {others[0][:20]!r}; the later one was ignored"
            )


def set_up_crowded_moves(root: Node, warnings: list[str]) -> None:
    """`B[aa][bb]` is no move, but some programs write it for `AB[aa][bb]`."""
    stones = 0
    for node in root.main_line():
        for letter in ("B", "W"):
            values = node.properties.get(letter, [])
            points = [value for value in dict.fromkeys(values) if value.strip()]
            if len(points) > 1:
                del node.properties[letter]
                node.properties.setdefault(f"A{letter}", []).extend(points)
                stones += len(points)
            elif points:
                node.properties[letter] = points
    if stones:
        warnings.append(f"a move names several points; {stones} stones were read as set-up stones")
