"""Which games `kaname review` reads and which files it writes, settled before any work is done."""

import json
import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from kaname.errors import KanameError, RecordError
from kaname.files import check_writable
from kaname.records.collection import files_under, is_archive
from kaname.review.result import Review

STANDARD_STREAM = Path("-")  # standard input as a game, and standard output as a target


class Form(Enum):
    """A way to write a review. Its value is its files' suffix."""

    HTML = ".html"
    JSON = ".json"
    SGF = ".sgf"

    def text(self, review: Review) -> str:
        """The content of the file."""
        match self:
            case Form.HTML:
                return review.to_html()
            case Form.JSON:
                return json.dumps(review.to_json()) + "\n"
            case Form.SGF:
                return review.to_sgf()


@dataclass(frozen=True)
class Plan:
    """One game's file, and where each form of its review goes."""

    game: Path
    targets: dict[Form, Path]

    @property
    def uses_standard_output(self) -> bool:
        """If so, nothing else may be printed there."""
        return STANDARD_STREAM in self.targets.values()


def plan_reviews(sources: list[Path], choices: Mapping[Form, Path | None]) -> list[Plan]:
    """A plan for each game in `sources`, which are files or folders.

    A form's choice is a file, a folder, "-", or None to leave it out. For anything but one game's
    file, it is taken as a folder. Raises KanameError if a target cannot or must not be written.
    """
    games = []
    for source in sources:
        games += _games_in(source)
    is_one_file = games == sources[:1]
    inputs = {game.resolve() for game in games}

    plans = []
    for game, stem in zip(games, _distinct_stems(games), strict=True):
        targets: dict[Form, Path] = {}
        for form, target in choices.items():
            if target is None:
                continue
            if target != STANDARD_STREAM:
                if not is_one_file or target.is_dir():
                    target = target / (stem + form.value)
                _check_target(target, inputs, list(targets.values()))
            targets[form] = target
        plans.append(Plan(game, targets))
    return plans


def _games_in(source: Path) -> list[Path]:
    if not os.path.isdir(source):  # noqa: PTH112 (Path.is_dir raises on an overlong name)
        return [source]
    games = [file for file in files_under(source) if not is_archive(file)]
    if not games:
        raise RecordError(f"{source}: no SGF, GIB or NGF files in that folder")
    return games


def _distinct_stems(games: list[Path]) -> list[str]:
    """Names for the games' outputs. Those that differ only in case would clash on some disks."""
    seen: Counter[str] = Counter()
    stems = []
    for game in games:
        stem = "game" if game == STANDARD_STREAM else game.stem
        seen[stem.lower()] += 1
        count = seen[stem.lower()]
        stems.append(stem if count == 1 else f"{stem}.{count}")
    return stems


def _check_target(target: Path, inputs: set[Path], other_targets: list[Path]) -> None:
    if target.resolve() in inputs or target in other_targets:
        raise KanameError(f"{target}: writing there would overwrite a game or another output")
    check_writable(target)
