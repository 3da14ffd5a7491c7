"""A review as comments and variations, added to a copy of the record's own tree."""

from itertools import cycle, pairwise

from kaname.explain import Explanation, wording
from kaname.explain.result import ChainRelevance
from kaname.explain.sentences import fill, phrase
from kaname.explain.statements import Loses
from kaname.games.go import Position
from kaname.games.points import LETTER
from kaname.records import sgf
from kaname.records.sgf import Node
from kaname.review.conditions import state_conditions
from kaname.review.findings import Findings
from kaname.review.moves import MoveReview
from kaname.review.unannotated import LINE_LENGTH, OWN_MARKS, WINRATE, unannotated

_JUDGEMENTS = {"BM", "TE", "DO", "IT"}  # bad, tesuji, doubtful, interesting: a move may have one


def annotated_sgf(review: Findings) -> str:
    """The record's own comments, marks and variations are kept, and come first."""
    record = review.record
    root = unannotated(record.tree)
    state_conditions(root, record.start)
    credit = fill(
        wording.REVIEWED_BY,
        network=review.network,
        rules=record.start.rules.name,
        komi=record.start.komi,
    )
    _add_comment(root, credit)

    nodes = record.move_nodes(root)
    for move in review.moves:
        parent, node = nodes[move.number - 1]
        # The win rate goes last, so that only a BM of Kaname's own follows it.
        node.properties.pop(WINRATE, None)
        node.properties[WINRATE] = [f"{100 * move.winrate:.2f}"]
        lines = [phrase(move.standing())]
        explanation = review.explanations.get(move.number)
        if explanation is not None:
            lines.append(phrase(Loses(move.move, move.loss, move.best)))
            lines.append(explanation.summary)
            if _JUDGEMENTS.isdisjoint(node.properties):
                node.properties["BM"] = ["1"]
            # A move in the root node has no parent to branch from.
            if parent is not node:
                parent.children.append(_variation(move, explanation))
        _add_signed_comment(node, lines)
    return sgf.serialise(root)


def _variation(move: MoveReview, explanation: Explanation) -> Node:
    """The better line, with its first move explained and the key chains marked."""
    position = explanation.position
    turns = cycle([LETTER[position.to_move], LETTER[-position.to_move]])
    line = [
        Node({letter: [_point_value(position, name)]})
        for letter, name in zip(turns, move.variation, strict=False)
    ]
    for node, following in pairwise(line):
        node.children.append(following)

    first = line[0]
    first.properties[LINE_LENGTH] = [str(len(line))]
    lines = [explanation.summary]
    if explanation.supporting:
        _mark(first, "TR", _chain_values(position, explanation.supporting))
        lines.append(wording.TRIANGLES)
    if explanation.opposing:
        _mark(first, "SQ", _chain_values(position, explanation.opposing))
        lines.append(wording.SQUARES)
    _add_signed_comment(first, lines)
    return first


def _mark(node: Node, mark: str, values: list[str]) -> None:
    node.properties[mark] = values
    node.properties[OWN_MARKS[mark]] = list(values)


def _point_value(position: Position, name: str) -> str:
    return sgf.point_value(position.parse_move(name), position.width, position.height)


def _chain_values(position: Position, chains: list[ChainRelevance]) -> list[str]:
    values = []
    for chain in chains:
        values += [_point_value(position, name) for name in chain.points]
    return values


def _add_signed_comment(node: Node, lines: list[str]) -> None:
    _add_comment(node, fill(wording.SIGNED, text="\n".join(lines)))


def _add_comment(node: Node, text: str) -> None:
    earlier = [comment for comment in node.properties.pop("C", []) if comment]
    node.properties["C"] = ["\n\n".join([*earlier, text])]
