"""A review as comments and variations, added to a copy of the record's own tree."""

from itertools import cycle, pairwise

from kaname.explain import Explanation, wording
from kaname.explain import statements as st
from kaname.explain.result import ChainRelevance
from kaname.explain.sentences import fill, phrase
from kaname.games.go import Position
from kaname.games.points import LETTER
from kaname.records import sgf
from kaname.records.sgf import Node
from kaname.review import trust
from kaname.review.conditions import state_conditions
from kaname.review.findings import Findings, later_misses
from kaname.review.moves import GRADES, MoveReview
from kaname.review.unannotated import (
    BAD_MOVE,
    GOOD_MOVE,
    LINE_LENGTH,
    OWN_MARKS,
    WINRATE,
    unannotated,
)

_JUDGEMENTS = {"BM", "TE", "DO", "IT"}  # bad, tesuji, doubtful, interesting: a move may have one


def annotated_sgf(review: Findings) -> str:
    """The record's own comments, marks and variations are kept, and come first."""
    record = review.record
    root = unannotated(record.tree)
    state_conditions(root, record.start)
    _add_comment(root, _credit(review))

    nodes = record.move_nodes(root)
    for move in review.moves:
        parent, node = nodes[move.number - 1]
        # The win rate goes last, so that only a mark of Kaname's own follows it.
        node.properties.pop(WINRATE, None)
        node.properties[WINRATE] = [f"{100 * move.winrate:.2f}"]
        mark = _judgement(review, move)
        if mark and _JUDGEMENTS.isdisjoint(node.properties):
            node.properties[mark] = ["1"]
        _add_signed_comment(node, _remarks(review, move))
        explanation = review.explanations.get(move.number)
        # A move in the root node has no parent to branch from.
        if explanation is not None and parent is not node:
            parent.children.append(_variation(move, explanation))
            _add_punishment(node, move, explanation)
    return sgf.serialise(root)


def _credit(review: Findings) -> str:
    """The networks and the conditions, and a warning if one is due."""
    start = review.record.start
    rules = start.rules.name
    lines = [fill(wording.REVIEWED_BY, network=review.network, rules=rules, komi=start.komi)]
    if review.judge is not None:
        lines.append(fill(wording.JUDGED_BY, network=review.judge))
    warning = trust.warning(review)
    if warning:
        lines.append(warning)
    return "\n".join(lines)


def _first_miss(review: Findings, move: MoveReview) -> int | None:
    """Where the episode began, if the move is one of its later misses."""
    return next((each.number for each in review.episodes if move.number in each.repeats), None)


def _is_faulted(review: Findings, move: MoveReview) -> bool:
    """Is it a listed mistake, a later miss, the turning point, or any other large loss?"""
    if move.color not in review.colors:
        return False
    is_listed = move.number in review.explanations
    is_repeat = _first_miss(review, move) is not None
    is_large = move.loss >= GRADES["mistake"]
    return is_listed or is_repeat or is_large or move.number == review.turning_point


def _judgement(review: Findings, move: MoveReview) -> str | None:
    if _is_faulted(review, move):
        return BAD_MOVE
    is_find = any(find.number == move.number for find in review.finds)
    return GOOD_MOVE if is_find else None


def _remarks(review: Findings, move: MoveReview) -> list[str]:
    """The lines of a move's comment."""
    lines = [phrase(move.standing())]
    if _is_faulted(review, move):
        lines.append(phrase(st.Loses(move.move, move.loss, move.best)))
    if move.number in review.explanations:
        lines.append(review.explanations[move.number].summary)
    repeats = review.repeats(move)
    if repeats:
        lines.append(phrase(later_misses(repeats)))
    first_miss = _first_miss(review, move)
    if first_miss is not None:
        lines.append(phrase(st.FirstMissed(first_miss)))
    if move.number == review.turning_point:
        lines.append(phrase(st.TurnsTheGame()))
    for find in review.finds:
        if find.number == move.number:
            lines.append(phrase(st.IsAFind(find.gain, find.obvious)))
    return lines


def _variation(move: MoveReview, explanation: Explanation) -> Node:
    """The better line, with its first move explained and the stones that matter marked."""
    position = explanation.position
    first = _line_of_nodes(position, position.to_move, move.variation)
    lines = [explanation.summary]
    at_stake = explanation.reasons[0].stones if explanation.reasons else []
    legends = {
        "CR": (wording.CIRCLES, at_stake),
        "TR": (wording.TRIANGLES, _points_of(explanation.supporting)),
        "SQ": (wording.SQUARES, _points_of(explanation.opposing)),
    }
    marked: set[str] = set()  # SGF allows a point only one mark
    for mark, (legend, points) in legends.items():
        unmarked = [point for point in points if point not in marked]
        if unmarked:
            _mark(first, mark, [_point_value(position, name) for name in unmarked])
            marked.update(unmarked)
            lines.append(legend)
    _add_signed_comment(first, lines)
    return first


def _add_punishment(node: Node, move: MoveReview, explanation: Explanation) -> None:
    """As a variation after the mistake. After the last move it would pass for the game itself."""
    shown = [reason.line for reason in explanation.reasons if reason.line[:1] == [move.move]]
    line = (shown[0] if shown else explanation.punishment)[1:]
    if line and node.children:
        position = explanation.position
        first = _line_of_nodes(position, -position.to_move, line)
        _add_signed_comment(first, [fill(wording.PUNISHMENT, move=move.move)])
        node.children.append(first)


def _line_of_nodes(position: Position, first_player: int, moves: list[str]) -> Node:
    """The first of a chain of nodes, which says how long the chain is."""
    turns = cycle([LETTER[first_player], LETTER[-first_player]])
    line = [
        Node({letter: [_point_value(position, name)]})
        for letter, name in zip(turns, moves, strict=False)
    ]
    for node, following in pairwise(line):
        node.children.append(following)
    line[0].properties[LINE_LENGTH] = [str(len(line))]
    return line[0]


def _mark(node: Node, mark: str, values: list[str]) -> None:
    node.properties[mark] = values
    node.properties[OWN_MARKS[mark]] = list(values)


def _point_value(position: Position, name: str) -> str:
    return sgf.point_value(position.parse_move(name), position.width, position.height)


def _points_of(chains: list[ChainRelevance]) -> list[str]:
    return [point for chain in chains for point in chain.points]


def _add_signed_comment(node: Node, lines: list[str]) -> None:
    _add_comment(node, fill(wording.SIGNED, text="\n".join(lines)))


def _add_comment(node: Node, text: str) -> None:
    earlier = [comment for comment in node.properties.pop("C", []) if comment]
    node.properties["C"] = ["\n\n".join([*earlier, text])]
