"""A review as comments and variations, added to a copy of the record's own tree."""

from itertools import pairwise

from kaname.games.points import LETTER
from kaname.records import sgf
from kaname.records.sgf import Node
from kaname.review.findings import Findings, MoveReview


def standing(move: MoveReview) -> str:
    return f"{'Black' if move.lead >= 0 else 'White'} leads by {abs(move.lead):.1f}; Black wins {move.winrate:.0%}."


def _comment(node: Node, text: str) -> None:
    node.properties["C"] = ["\n\n".join([*node.properties.get("C", []), text])]


def _variation(review: Findings, move: MoveReview) -> Node:
    position, explanation = review.positions[move.number - 1], review.explanations[move.number]

    def value(name: str) -> str:
        return sgf.point_value(position.parse_move(name), position.width, position.height)

    line = [
        Node({LETTER[position.to_move * (-1) ** ply]: [value(name)]})
        for ply, name in enumerate(move.variation)
    ]
    for node, following in pairwise(line):
        node.children.append(following)
    text = f"Kaname: {explanation.summary}"
    for mark, chains, legend in (
        ("TR", explanation.supporting, "Triangles motivate this move."),
        ("SQ", explanation.opposing, "Squares call for play elsewhere."),
    ):
        if chains:
            line[0].properties[mark] = [value(point) for chain in chains for point in chain.points]
            text += f"\n{legend}"
    _comment(line[0], text)
    return line[0]


def annotated_sgf(review: Findings) -> str:
    root, start = review.record.tree.copy(), review.record.start
    _comment(
        root,
        f"Reviewed by Kaname with {review.network}, {start.rules.name} rules, komi {start.komi:g}.",
    )
    nodes = review.record.move_nodes(root)
    for move in review.moves:
        parent, node = nodes[move.number - 1]
        text = f"Kaname: {standing(move)}"
        node.properties["SBKV"] = [f"{100 * move.winrate:.2f}"]  # Sabaki's win-rate graph
        if move.number in review.explanations:
            text += f"\n{move.move} loses {move.loss:.1f} points; {move.best} is better."
            text += f"\n{review.explanations[move.number].summary}"
            if not node.properties.keys() & {"BM", "TE", "DO", "IT"}:
                node.properties["BM"] = ["1"]
            if parent is not node:
                parent.children.append(_variation(review, move))
        _comment(node, text)
    return sgf.serialise(root)
