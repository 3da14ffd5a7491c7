"""kaname review"""

import json
import os
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kaname.cli import common
from kaname.errors import KanameError, RecordError
from kaname.files import check_writable, write_file

if TYPE_CHECKING:
    from kaname.review import Review

_STANDARD_OUTPUT = Path("-")


def with_bare_json(arguments: list[str]) -> list[str]:
    """A bare `review --json` means standard output. Typer has no options whose value is optional."""
    if arguments[:1] != ["review"] or "--json" not in arguments:
        return arguments
    after = arguments.index("--json") + 1
    following = arguments[after] if after < len(arguments) else "--"
    bare = following != "-" and (
        following.startswith("-") or following.lower().endswith((".sgf", ".gib", ".ngf"))
    )
    return [*arguments[:after], *["-"] * bare, *arguments[after:]]


def _files(game: Path) -> list[Path]:
    from kaname.records.collection import files_under, is_archive

    if not os.path.isdir(game):  # noqa: PTH112 (unlike Path.is_dir, it does not raise on an overlong name)
        return [game]
    if not (found := [file for file in files_under(game) if not is_archive(file)]):
        raise RecordError(f"{game}: no SGF, GIB or NGF files in that folder")
    return found


def _targets(
    games: list[Path], choices: dict[str, Path | None], *, several: bool
) -> list[dict[str, Path]]:
    """For each game, the file for each suffix."""
    inputs, stems, targets = (
        {game.resolve() for game in games},
        Counter[str](),
        list[dict[str, Path]](),
    )
    for game in games:
        stem = "game" if str(game) == "-" else game.stem
        stems[stem.lower()] += 1
        stem += f".{stems[stem.lower()]}" * (stems[stem.lower()] > 1)
        targets.append({})
        for suffix, choice in choices.items():
            if choice is not None and choice != _STANDARD_OUTPUT:
                choice = choice / (stem + suffix) if several or choice.is_dir() else choice
                if choice.resolve() in inputs or choice in targets[-1].values():
                    raise KanameError(
                        f"{choice}: writing there would overwrite a game or another output"
                    )
                check_writable(choice)
            targets[-1] |= {suffix: choice} if choice else {}
    return targets


def _print_mistakes(result: "Review") -> None:
    from kaname.review.annotate import standing

    names, terminal = result.record.players, common.console()
    terminal.print(
        common.printable(f"{names['B'] or 'Black'} (B) vs {names['W'] or 'White'} (W)"),
        style="bold",
    )
    if result.moves:
        terminal.print(f"After move {len(result.moves)}: {standing(result.moves[-1])}\n")
    rows = [
        [
            move.number,
            f"{move.color} {move.move}",
            f"{move.loss:.1f}",
            move.best,
            result.explanations[move.number].summary,
        ]
        for move in result.mistakes
    ]
    if rows:
        common.print_table(["Move", "Played", "Loss", "Better", "Why"], rows, left=(1, 3, 4))
    else:
        terminal.print("No mistake stood out.")


def review(
    games: Annotated[
        list[Path],
        typer.Argument(
            metavar="GAME...",
            help="SGF, GIB or NGF files, folders of them, or - for standard input.",
        ),
    ],
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            show_default="GAME.html",
            help="The report; a folder for several games.",
        ),
    ] = Path(),
    json_file: Annotated[
        Path | None, typer.Option("--json", help="Also write JSON; with no file, print it.")
    ] = None,
    sgf: Annotated[
        Path | None, typer.Option(help="Also write the record with comments and variations.")
    ] = None,
    net: common.Net = None,
    visits: Annotated[
        int, typer.Option(min=1, help="For each move; suspect moves get eight times as many.")
    ] = 12,
    mistakes: Annotated[int, typer.Option(min=0, help="How many of each player's to explain.")] = 6,
    komi: common.Komi = None,
    rules: common.Rules = None,
    encoding: common.Encoding = None,
    handicap: common.Handicap = None,
    pick: common.Pick = None,
    threads: common.Threads = None,
    seed: common.Seed = 0,
) -> None:
    """Find the mistakes in a game, and explain the better moves."""
    from kaname.records.reading import parse_one, read_source
    from kaname.review import review_game

    given, files = (
        common.overrides(komi, rules, encoding, handicap, pick),
        [file for game in games for file in _files(game)],
    )
    engine, failed, choices = None, False, {".html": output, ".json": json_file, ".sgf": sgf}
    for game, targets in zip(
        files, _targets(files, choices, several=files != games[:1]), strict=True
    ):
        try:
            record = parse_one(*read_source(game), given)
            if not record.moves:
                raise RecordError(f"{record.name}: the game has no moves to review")
        except RecordError as error:
            common.complain(error)
            failed = True
            continue
        engine = engine or common.open_engine(net, threads, seed)
        for warning in record.warnings:
            common.note(f"{record.name}: {warning}")
        with common.progress_bar() as update:
            result = review_game(
                engine,
                record,
                visits=visits,
                mistakes=mistakes,
                progress=lambda _, *state: update(*state),
            )
        if _STANDARD_OUTPUT not in targets.values():
            _print_mistakes(result)
        for suffix, path in targets.items():
            forms = {".html": result.to_html, ".sgf": result.to_sgf}
            content = forms[suffix]() if suffix in forms else json.dumps(result.to_json()) + "\n"
            if path == _STANDARD_OUTPUT:
                print(content, end="", flush=True)
            else:
                write_file(path, content)
                common.note(f"Wrote {path}")
    raise typer.Exit(int(failed))
