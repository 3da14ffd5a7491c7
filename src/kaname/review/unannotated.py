"""A record without what an earlier review added to it, and with all that a person did."""

from kaname.records.sgf import Node
from kaname.review.seals import Fingerprint, fingerprints_in, users_text

WINRATE = "SBKV"  # Sabaki's, for its graph
BAD_MOVE = "BM"
GOOD_MOVE = "TE"
_MARKS = (BAD_MOVE, GOOD_MOVE, "CR", "TR", "SQ")  # all that a review makes
# These describe the file, or are set anew by each review.
_RESTATED = {"FF", "GM", "CA", "AP", "KM", "RU", WINRATE}


def unannotated(tree: Node) -> Node:
    """A copy without the comments, marks and variations that Kaname's seals vouch for.

    One of its variations stays, as bare moves, if a person has changed it or made it a main line.
    """
    root = tree.copy()
    _clean(root)
    waiting = [root]
    while waiting:
        node = waiting.pop()
        kept: list[Node] = []
        for child in node.children:
            if "C" not in child.properties:
                kept.append(child)
                continue
            sealed = fingerprints_in(_comment(child))
            _clean(child)
            if not kept or not _is_untouched_variation(child, sealed):
                kept.append(child)
        node.children = kept
        waiting += kept
    return root


def mark_fingerprint(name: str, values: list[str]) -> Fingerprint:
    """Of a property's values, in any order."""
    return Fingerprint.of(sorted(values), name)


def variation_fingerprint(first: Node) -> Fingerprint:
    """Of the moves from this node on."""
    moves = [f"B{node.text('B')}W{node.text('W')}" for node in first.main_line()]
    return Fingerprint.of(moves, ";")


def is_reviewed(tree: Node) -> bool:
    """Has the root a comment of Kaname's?"""
    return bool(fingerprints_in(_comment(tree)))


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


def _is_untouched_variation(first: Node, sealed: list[Fingerprint]) -> bool:
    """Is it the moves that Kaname wrote, with no branch and nothing said of them?"""
    if not sealed or variation_fingerprint(first) not in sealed:
        return False
    return all(len(node.properties) == 1 and len(node.children) <= 1 for node in first.main_line())


def _clean(node: Node) -> None:
    comment = _comment(node)
    sealed = fingerprints_in(comment)
    if not sealed:
        return
    node.properties.pop(WINRATE, None)
    for name in _MARKS:
        _set_or_remove(node, name, _users_values(name, node.properties.get(name, []), sealed))
    remainder = users_text(comment)
    _set_or_remove(node, "C", [remainder] if remainder.strip() else [])


def _users_values(name: str, values: list[str], sealed: list[Fingerprint]) -> list[str]:
    """An editor adds points after Kaname's. If those were changed as well, all are the user's."""
    for each in sealed:
        if mark_fingerprint(name, values[: each.length]) == each:
            return values[each.length :]
    return values


def _set_or_remove(node: Node, name: str, values: list[str]) -> None:
    if values:
        node.properties[name] = values
    else:
        node.properties.pop(name, None)
