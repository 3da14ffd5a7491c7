"""An explanation in a terminal. Brackets say the same as colours, for readers without them."""

from rich.console import Console
from rich.text import Text

from kaname.explain import wording
from kaname.explain.result import ChainRelevance, Contrast, Explanation
from kaname.explain.sentences import fill
from kaname.explain.statements import GO_SIDES
from kaname.games.points import BLACK, COLUMNS, EMPTY, WHITE

_WOOD = (222, 188, 125)
_SUPPORT = (10, 111, 208)
_OPPOSE = (213, 72, 10)
_INKS = {BLACK: "#000000", WHITE: "#ffffff", EMPTY: "#5c4720"}
_COLOURED_GLYPHS = {BLACK: "\u25cf", WHITE: "\u25cf", EMPTY: "."}
_PLAIN_GLYPHS = {BLACK: "X", WHITE: "O", EMPTY: "."}
_MOVE_GLYPH = "*"
_MOVE_INK = "bold #000000"
_MOST_FAVOURING = 3  # stones
_LEAST_FAVOUR = 0.2  # in log odds


def print_explanation(console: Console, explanation: Explanation) -> None:
    """The board with the key stones marked, then the summary and the figures."""
    has_colour = console.color_system is not None and not console.no_color
    glyphs = _COLOURED_GLYPHS if has_colour else _PLAIN_GLYPHS
    position = explanation.position
    console.print("   " + "".join(f" {column} " for column in COLUMNS[: position.width]))
    for row in range(position.height):
        console.print(_row(explanation, row, glyphs), soft_wrap=True)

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


def _row(explanation: Explanation, row: int, glyphs: dict[int, str]) -> Text:
    position = explanation.position
    move = position.parse_move(explanation.move)
    line = Text(f"{position.height - row:2} ")
    for column, color in enumerate(position.stones[row]):
        point = row * position.width + column
        heat = explanation.heat.get(point, 0.0)
        glyph = _MOVE_GLYPH if point == move else glyphs[color]
        ink = _MOVE_INK if point == move else _INKS[color]
        is_at_stake = position.move_name(point) in _at_stake(explanation)
        line.append(_bracketed(glyph, heat, is_at_stake), style=f"{ink} on {_paper(heat)}")
    return line


def _at_stake(explanation: Explanation) -> list[str]:
    return explanation.reasons[0].stones if explanation.reasons else []


def _bracketed(glyph: str, heat: float, is_at_stake: bool) -> str:
    if is_at_stake:
        return f"<{glyph}>"
    if heat > 0:
        return f"[{glyph}]"
    if heat < 0:
        return f"({glyph})"
    return f" {glyph} "


def _paper(heat: float) -> str:
    """The board's colour, tinted by as much as the heat."""
    tint = _SUPPORT if heat > 0 else _OPPOSE
    red, green, blue = (
        round(wood + abs(heat) * (full - wood)) for wood, full in zip(_WOOD, tint, strict=True)
    )
    return f"rgb({red},{green},{blue})"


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
