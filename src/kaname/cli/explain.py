"""kaname explain"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kaname.cli import common
from kaname.errors import IllegalMoveError, InvalidMoveError, KanameError, RecordError
from kaname.files import check_writable, write_file

if TYPE_CHECKING:
    from kaname.explain import Explanation

_WOOD, _SUPPORT, _OPPOSE = (222, 188, 125), (10, 111, 208), (213, 72, 10)


def _print_board(explanation: "Explanation") -> None:
    """Brackets carry the same message as the colours, for terminals and readers without them."""
    from rich.text import Text

    from kaname.games.points import BLACK, COLUMNS, WHITE

    position, terminal = explanation.position, common.console()
    stones, move = position.stones, position.parse_move(explanation.move)
    black, white = (
        ("\u25cf", "\u25cf") if terminal.color_system and not terminal.no_color else ("X", "O")
    )
    glyphs = {BLACK: (black, "#000000"), WHITE: (white, "#ffffff")}
    terminal.print("   " + "".join(f" {column} " for column in COLUMNS[: position.width]))
    for row in range(position.height):
        line = Text(f"{position.height - row:2} ")
        for point in range(row * position.width, (row + 1) * position.width):
            heat = explanation.heat.get(point, 0.0)
            glyph, ink = (
                ("*", "bold #000000")
                if point == move
                else glyphs.get(stones.flat[point], (".", "#5c4720"))
            )
            paper = [
                round(a + abs(heat) * (b - a))
                for a, b in zip(_WOOD, _SUPPORT if heat > 0 else _OPPOSE, strict=True)
            ]
            line.append(
                ("[{}]" if heat > 0 else "({})" if heat else " {} ").format(glyph),
                "{} on rgb({},{},{})".format(ink, *paper),
            )
        terminal.print(line, soft_wrap=True)


def _print_text(explanation: "Explanation") -> None:
    terminal, color = common.console(), "Black" if explanation.position.to_move > 0 else "White"
    terminal.print(
        f"\n* {color} {explanation.move}, to which the network gives {explanation.probability:.1%}",
        style="bold",
    )
    terminal.print(explanation.summary)
    for title, chains in (
        ("[ ] motivate it", explanation.supporting),
        ("( ) call for play elsewhere", explanation.opposing),
    ):
        if chains:
            terminal.print(
                f"{title}: " + ", ".join(f"{' '.join(c.points)} {c.relevance:+.1%}" for c in chains)
            )
    if contrast := explanation.contrast:
        favouring = [stone.point for stone in contrast.stones[:3] if stone.relevance > 0.2]
        changing = [*contrast.saved, *contrast.killed]
        for title, points in (
            (f"Favour it over {contrast.versus}", favouring),
            ("Should change owner", changing),
        ):
            if points:
                terminal.print(f"{title}: {' '.join(points)}")


def explain(
    game: Annotated[Path, typer.Argument(help="An SGF, GIB or NGF file, or - for standard input.")],
    move: Annotated[
        int,
        typer.Option(min=1, help="The move's number. One past the last asks what to play next."),
    ],
    at: Annotated[
        str | None,
        typer.Option(metavar="POINT", help="Explain this point in its place, or `best`."),
    ] = None,
    versus: Annotated[
        str | None, typer.Option(metavar="POINT", help="Compare with this point, or `best`.")
    ] = None,
    as_json: common.Json = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write an SVG picture.")
    ] = None,
    net: common.Net = None,
    komi: common.Komi = None,
    rules: common.Rules = None,
    encoding: common.Encoding = None,
    handicap: common.Handicap = None,
    pick: common.Pick = None,
    threads: common.Threads = None,
    seed: common.Seed = 0,
) -> None:
    """Show which stones motivate a move."""
    from kaname.explain import explain_move
    from kaname.records.reading import parse_one, read_source

    given = common.overrides(komi, rules, encoding, handicap, pick)
    record = parse_one(*read_source(game), given)
    if move > len(record.moves) + 1:
        raise RecordError(f"{game}: there is no move {move}; the game has {len(record.moves)}")
    if output:
        if output.resolve() == game.resolve():
            raise KanameError(f"{output}: writing there would overwrite the game")
        check_writable(output)
    position, engine = record.position(move - 1), common.open_engine(net, threads, seed)
    played = position.move_name(record.moves[move - 1][1]) if move <= len(record.moves) else "best"
    chosen, other = (
        engine.analyze(position).best.move if name == "best" else name
        for name in (at or played, versus)
    )
    try:
        explanation = explain_move(engine, position, chosen, versus=other)
    except (IllegalMoveError, InvalidMoveError) as error:
        raise KanameError(f"{game}: move {move}: {error}") from None
    for warning in record.warnings:
        common.note(f"{game}: {warning}")
    if as_json:
        print(json.dumps(explanation.to_json()))
    else:
        _print_board(explanation)
        _print_text(explanation)
    if output:
        write_file(output, explanation.to_svg())
        common.note(f"Wrote {output}")
