"""An explanation in a terminal."""

from rich.console import Console

from kaname.explain import wording
from kaname.explain.result import ChainRelevance, Contrast, Explanation
from kaname.explain.sentences import fill
from kaname.explain.statements import GO_SIDES
from kaname.explain.text_board import BLUE, RED, Mark, print_board, tinted

_MOVE_GLYPH = "*"
_MOST_FAVOURING = 3  # stones
_LEAST_FAVOUR = 0.2  # in log odds


def print_explanation(console: Console, explanation: Explanation) -> None:
    """The board with the key stones marked, then the summary and the figures."""
    position = explanation.position
    marks = {point: _mark(explanation, point) for point in range(position.shape.points)}
    print_board(console, position, marks)

    heading = fill(
        wording.MOVE_HEADING,
        side=GO_SIDES[position.to_move],
        move=explanation.move,
        probability=explanation.probability,
    )
    console.print()
    console.print(heading, style="bold")
    for line in _details(explanation):
        console.print(line)


def _mark(explanation: Explanation, point: int) -> Mark:
    name = explanation.position.move_name(point)
    heat = explanation.heat.get(point, 0.0)
    return Mark(
        brackets=_brackets(heat, name in _at_stake(explanation)),
        paper=tinted(BLUE if heat > 0 else RED, abs(heat)),
        label=_MOVE_GLYPH if name == explanation.move else "",
    )


def _at_stake(explanation: Explanation) -> list[str]:
    return explanation.reasons[0].stones if explanation.reasons else []


def _brackets(heat: float, is_at_stake: bool) -> str:
    if is_at_stake:
        return "<>"
    if heat > 0:
        return "[]"
    if heat < 0:
        return "()"
    return "  "


def _details(explanation: Explanation) -> list[str]:
    lines = [explanation.summary]
    for reason in explanation.reasons:
        if reason.text not in explanation.summary:
            lines.append(fill(wording.OTHER_REASON, text=reason.text))
    lines.append("")
    for first, *rest in filter(None, (explanation.line, explanation.punishment)):
        if rest:
            lines.append(fill(wording.BEST_LINE, move=first, line=" ".join(rest)))
    if _at_stake(explanation):
        lines.append(fill(wording.AT_STAKE, points=" ".join(_at_stake(explanation))))
    if explanation.supporting:
        lines.append(fill(wording.SUPPORTING_CHAINS, chains=_scored(explanation.supporting)))
    if explanation.opposing:
        lines.append(fill(wording.OPPOSING_CHAINS, chains=_scored(explanation.opposing)))
    if explanation.contrast is not None:
        lines += _contrast_details(explanation.contrast)
    return lines


def _scored(chains: list[ChainRelevance]) -> str:
    return ", ".join(f"{' '.join(chain.points)} {chain.relevance:+.1%}" for chain in chains)


def _contrast_details(contrast: Contrast) -> list[str]:
    strongest = contrast.stones[:_MOST_FAVOURING]
    favouring = [stone.point for stone in strongest if stone.relevance > _LEAST_FAVOUR]
    changing = contrast.saved + contrast.killed
    lines = []
    if favouring:
        points = " ".join(favouring)
        lines.append(fill(wording.FAVOURING_STONES, versus=contrast.versus, points=points))
    if changing:
        lines.append(fill(wording.CHANGING_STONES, points=" ".join(changing)))
    return lines
