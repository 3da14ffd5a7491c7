"""Analyze commands that GoGui draws on its board."""

from kaname.explain import Explanation, explain_move
from kaname.games.diagram import OPPOSE, SUPPORT
from kaname.serve.gtp.go.session import GoSession

_MENU = (
    "gfx/Why the best move/kaname-relevance",
    "gfx/Why this point/kaname-relevance %p",
    "gfx/Why the last move/kaname-relevance last",
    "string/The best move in words/kaname-explain",
    "dboard/Ownership/kaname-ownership",
)
_OWNERSHIP_VISITS = 64
_WHITE_CHANNEL = 255


def analyze_commands(session: GoSession) -> str:
    """GoGui's menu. Each line is a kind of drawing, a label and a command."""
    return "\n".join(_MENU)


def relevance(session: GoSession, vertex: str = "") -> str:
    """Shade and label the stones that motivate a move: the best one, a point, or "last"."""
    explanation = _explain(session, vertex)
    shades = []
    labels = []
    for point, heat in explanation.heat.items():
        name = explanation.position.move_name(point)
        shades.append(f"COLOR {_shade(heat)} {name}")
        labels.append(f"LABEL {name} {round(100 * heat):+}")
    lines = shades + labels
    if explanation.move != "pass":
        lines.append(f"CIRCLE {explanation.move}")
    lines.append(f"TEXT {explanation.summary}")
    return "\n".join(lines)


def explain(session: GoSession, vertex: str = "") -> str:
    """As `relevance`, in words alone."""
    return _explain(session, vertex).summary


def ownership(session: GoSession) -> str:
    """A row of the board on each line, from 1 for Black's points to -1 for White's."""
    analysis = session.engine.analyze(session.position, _OWNERSHIP_VISITS)
    lines = []
    for row in analysis.ownership:
        lines.append(" ".join(f"{owner:.2f}" for owner in row))
    return "\n".join(lines)


def _explain(session: GoSession, vertex: str) -> Explanation:
    position = session.position
    if vertex == "last" and position.moves:
        *earlier_moves, (color, move) = position.moves
        before, _ = position.initial().replay(earlier_moves)
        return explain_move(session.engine, before.with_turn(color), move)
    return explain_move(session.engine, position, vertex or None)


def _shade(heat: float) -> str:
    """A colour that runs from white, for no heat, to that of full support or opposition."""
    full_color = SUPPORT if heat > 0 else OPPOSE
    channels = [
        round(_WHITE_CHANNEL + abs(heat) * (channel - _WHITE_CHANNEL))
        for channel in bytes.fromhex(full_color.removeprefix("#"))
    ]
    return "#" + bytes(channels).hex()
