"""Analyze commands that GoGui draws on its board."""

from kaname.explain import Explanation, explain_move
from kaname.games.diagram import OPPOSE, SUPPORT
from kaname.serve.gtp.protocol import command
from kaname.serve.gtp.session import Session

_MENU = (
    "gfx/Why the best move/kaname-relevance",
    "gfx/Why this point/kaname-relevance %p",
    "gfx/Why the last move/kaname-relevance last",
    "string/The best move in words/kaname-explain",
    "dboard/Ownership/kaname-ownership",
)


@command("gogui-analyze_commands")
def analyze_commands(session: Session) -> str:
    return "\n".join(_MENU)


def _explain(session: Session, vertex: str) -> Explanation:
    position = session.position
    if vertex == "last" and position.moves:
        (color, move), before = (
            position.moves[-1],
            position.initial().replay(position.moves[:-1])[0],
        )
        return explain_move(session.engine, before.with_turn(color), move)
    return explain_move(session.engine, position, vertex or None)


def _shade(heat: float) -> str:
    full = bytes.fromhex((SUPPORT if heat > 0 else OPPOSE)[1:])
    return "#" + bytes(round(255 + abs(heat) * (channel - 255)) for channel in full).hex()


@command("kaname-relevance")
def relevance(session: Session, vertex: str = "") -> str:
    explanation = _explain(session, vertex)
    heat = {
        explanation.position.move_name(point): value for point, value in explanation.heat.items()
    }
    lines = [f"COLOR {_shade(value)} {point}" for point, value in heat.items()]
    lines += [f"LABEL {point} {round(100 * value):+}" for point, value in heat.items()]
    lines += [f"CIRCLE {explanation.move}"] * (explanation.move != "pass")
    return "\n".join([*lines, f"TEXT {explanation.summary}"])


@command("kaname-explain")
def explain(session: Session, vertex: str = "") -> str:
    return _explain(session, vertex).summary


@command("kaname-ownership")
def ownership(session: Session) -> str:
    rows = session.engine.analyze(session.position, 64).ownership
    return "\n".join(" ".join(f"{owner:.2f}" for owner in row) for row in rows)
