"""A record without what an earlier review added to it, and with all that a person did."""

from kaname.explain import wording
from kaname.records.sgf import Node
from kaname.review import former_words, notes
from kaname.review.findings import VARIATION_LENGTH

WINRATE = "SBKV"  # Sabaki's, for its graph
BAD_MOVE = "BM"
GOOD_MOVE = "TE"
# Private properties of a variation's first node, by which a person's additions can be told.
LINE_LENGTH = "KNLN"
OWN_MARKS = {"TR": "KNTR", "SQ": "KNSQ", "CR": "KNCR"}

_LEGENDS = {
    "TR": (wording.TRIANGLES, former_words.LEGENDS["TR"]),
    "SQ": (wording.SQUARES, former_words.LEGENDS["SQ"]),
    "CR": (wording.CIRCLES,),
}
_LONGEST_NUMBER = 4  # digits
# These describe the file, or are set anew by each review.
_RESTATED = {"FF", "GM", "CA", "AP", "KM", "RU", WINRATE}


def unannotated(tree: Node) -> Node:
    """A copy without Kaname's comments, marks and variations.

    One of its variations stays, as bare moves, if a person has added to it or made it a main line.
    """
    root = tree.copy()
    _clean(root)
    waiting = [root]
    while waiting:
        node = waiting.pop()
        kept: list[Node] = []
        for child in node.children:
            length = _own_line_length(child)
            _clean(child)
            if not kept or not _is_bare_line(child, length):
                kept.append(child)
        node.children = kept
        waiting += kept
    return root


def is_reviewed(tree: Node) -> bool:
    """Does the root's comment say that Kaname reviewed the game?"""
    return notes.has_credit(_comment(tree))


def is_contained(part: Node, whole: Node) -> bool:
    """Has `whole` every move, comment, mark and variation of `part`, in any order of variations?"""
    waiting = [(part, whole)]
    while waiting:
        node, counterpart = waiting.pop()
        if not _has_properties_of(node, counterpart):
            return False
        unmatched = list(counterpart.children)
        for child in node.children:
            match = next((each for each in unmatched if _has_properties_of(child, each)), None)
            if match is None:
                return False
            unmatched.remove(match)
            waiting.append((child, match))
    return True


def _has_properties_of(node: Node, counterpart: Node) -> bool:
    for name in node.properties.keys() - _RESTATED - {"C"}:
        if not set(node.properties[name]) <= set(counterpart.properties.get(name, [])):
            return False
    return _comment(node) in _comment(counterpart)


def _comment(node: Node) -> str:
    return "\n\n".join(node.properties.get("C", []))


def _own_line_length(node: Node) -> int:
    """How many of the moves from here on are a variation of Kaname's, at most."""
    stated = node.text(LINE_LENGTH)[:_LONGEST_NUMBER]
    if stated.isdecimal():
        return int(stated)
    return VARIATION_LENGTH if notes.has_explanation(_comment(node)) else 0


def _is_bare_line(first: Node, length: int) -> bool:
    """Is it at most `length` moves, with no branch and nothing said of them?"""
    node = first
    for _ in range(length):
        is_bare = len(node.properties) == 1 and node.has_move
        if not is_bare or len(node.children) > 1:
            return False
        if not node.children:
            return True
        node = node.children[0]
    return False


def _clean(node: Node) -> None:
    comment = _comment(node)
    if notes.has_mistake(comment) and _is_own_judgement(node, BAD_MOVE):
        del node.properties[BAD_MOVE]
    if notes.has_find(comment) and _is_own_judgement(node, GOOD_MOVE):
        del node.properties[GOOD_MOVE]
    if notes.has_standing(comment):
        node.properties.pop(WINRATE, None)
    _remove_own_marks(node, comment)
    node.properties.pop(LINE_LENGTH, None)
    remainder = notes.without_notes(comment)
    if remainder != comment:
        _set_or_remove(node, "C", [remainder] if remainder.strip() else [])


def _is_own_judgement(node: Node, mark: str) -> bool:
    """Kaname's mark follows the win rate. One that the record had already comes before it."""
    names = list(node.properties)
    if node.properties.get(mark) != ["1"] or WINRATE not in names:
        return False
    return names.index(mark) > names.index(WINRATE)


def _remove_own_marks(node: Node, comment: str) -> None:
    for mark, private_name in OWN_MARKS.items():
        marked = node.properties.get(mark, [])
        if private_name in node.properties:
            own = node.properties.pop(private_name)
        elif any(legend in comment for legend in _LEGENDS[mark]) and notes.has_explanation(comment):
            own = marked  # not every version of Kaname lists them, nor every editor keeps the list
        else:
            continue
        _set_or_remove(node, mark, [point for point in marked if point not in own])


def _set_or_remove(node: Node, name: str, values: list[str]) -> None:
    if values:
        node.properties[name] = values
    else:
        node.properties.pop(name, None)
