"""kaname explain"""

import json
from pathlib import Path
from typing import Annotated

import typer

from kaname.cli import common
from kaname.errors import KanameError
from kaname.files import check_writable, write_file

GameFile = Annotated[Path, typer.Argument(help="An SGF, GIB or NGF file, or - for standard input.")]
MoveNumber = Annotated[
    int, typer.Option(min=1, help="The move's number. One past the last asks what to play next.")
]
At = Annotated[
    str | None, typer.Option(metavar="POINT", help="Explain this point in its place, or `best`.")
]
Versus = Annotated[
    str | None, typer.Option(metavar="POINT", help="Compare with this point, or `best`.")
]
Picture = Annotated[Path | None, typer.Option("--output", "-o", help="Write an SVG picture.")]


def explain(
    game: GameFile,
    *,
    move: MoveNumber,
    at: At = None,
    versus: Versus = None,
    as_json: common.Json = False,
    output: Picture = None,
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
    from kaname.explain.question import Question
    from kaname.explain.terminal import print_explanation
    from kaname.records.reading import parse_one, read_source

    overrides = common.overrides(komi, rules, encoding, handicap, pick)
    data, name = read_source(game)
    record = parse_one(data, name, overrides)
    question = Question(record, source=str(game), number=move, at=at, versus=versus)
    if output is not None:
        _check_output(output, game)

    explanation = question.answer(common.open_engine(net, threads, seed))

    for warning in record.warnings:
        common.note(f"{game}: {warning}")
    if as_json:
        print(json.dumps(explanation.to_json()))
    else:
        print_explanation(common.console(), explanation)
    if output is not None:
        write_file(output, explanation.to_svg())
        common.note(f"Wrote {output}")


def _check_output(output: Path, game: Path) -> None:
    if output.resolve() == game.resolve():
        raise KanameError(f"{output}: writing there would overwrite the game")
    check_writable(output)
