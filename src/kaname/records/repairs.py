"""Changes that put a main line in the form that other code, and other programs, expect."""

from kaname.errors import InvalidMoveError
from kaname.games.points import parse_point
from kaname.records.sgf import Node, point_value
from kaname.words import N_
from kaname.words.kept import gettext_kept, ngettext_kept

# What a record says of the whole game. SGF lets most of these stand in any node.
_GAME_INFO = ("SZ", "KM", "RU", "HA", "PB", "PW", "BR", "WR", "RE", "DT", "EV", "GN", "PC", "GC")
_STATED_TWICE = {
    "KM": N_(
        "the record gives the komi as {first!r} and later as {later!r}; the later one was ignored"
    ),
    "RU": N_(
        "the record gives the rules as {first!r} and later as {later!r}; the later one was ignored"
    ),
}
_STONES = ("B", "W", "AB", "AW")
_POINT_LISTS = (*_STONES, "AE", "CR", "MA", "SL", "SQ", "TR", "TB", "TW", "VW")


def move_game_info_to_root(root: Node, warnings: list[str]) -> None:
    """Of two statements, the first holds."""
    names = set(_GAME_INFO)
    later_nodes = [node for node in root.main_line()[1:] if not names.isdisjoint(node.properties)]
    for name in _GAME_INFO:
        stating = [node for node in later_nodes if node.text(name)]
        if stating and not root.text(name):
            root.properties[name] = stating.pop(0).properties.pop(name)
        others = [node.text(name) for node in stating if node.text(name) != root.text(name)]
        if others and name in _STATED_TWICE:
            warnings.append(
                gettext_kept(_STATED_TWICE[name], first=root.text(name)[:20], later=others[0][:20])
            )


def set_up_crowded_moves(root: Node, warnings: list[str]) -> None:
    """`B[aa][bb]` is no move, but some programs write it for `AB[aa][bb]`."""
    stones = 0
    for node in root.main_line():
        for letter in ("B", "W"):
            values = node.properties.get(letter, ())
            if len(values) < 2:
                continue
            points = [value for value in dict.fromkeys(values) if value.strip()]
            if len(points) > 1:
                del node.properties[letter]
                node.properties.setdefault(f"A{letter}", []).extend(points)
                stones += len(points)
            elif points:
                node.properties[letter] = points
    if stones:
        warnings.append(
            ngettext_kept(
                "a move names several points; {count} stone was read as a set-up stone",
                "a move names several points; {count} stones were read as set-up stones",
                stones,
            )
        )


def spell_named_points(root: Node, width: int, height: int) -> None:
    """GoGui can write `B[Q16]` for `B[pd]`. A file that does is mended in every variation."""
    stones = {
        values[0]
        for node in root.main_line()
        for name, values in node.properties.items()
        if name in _STONES
    }
    if not any(value.strip()[-1:].isdigit() for value in stones):
        return
    waiting = [root]
    while waiting:
        node = waiting.pop()
        waiting += node.children
        for name, values in node.properties.items():
            if name in _POINT_LISTS:
                values[:] = [_spelled(value, width, height) for value in values]
            elif name == "LB":
                labels = [value.partition(":") for value in values]
                values[:] = [f"{_spelled(at, width, height)}:{text}" for at, _, text in labels]


def _spelled(value: str, width: int, height: int) -> str:
    try:
        return point_value(parse_point(value, width, height), width, height)
    except InvalidMoveError:
        return value
