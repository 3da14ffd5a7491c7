"""What the commands about many games share: taking games in, and reviewing those that are new."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from kaname.cli import common
from kaname.errors import KanameError, RecordError
from kaname.files import PathLike
from kaname.outputs import Outputs
from kaname.words import gettext, ngettext

if TYPE_CHECKING:
    from kaname.coach.copies import Term
    from kaname.coach.players import Student
    from kaname.coach.reviewer import StoreReviewer
    from kaname.coach.store import Store
    from kaname.people import Rank
    from kaname.records import Record
    from kaname.records.overrides import Overrides
    from kaname.review.reviewer import Progress

_GAMES_A_BATCH = 50


@dataclass
class Intake:
    """What came of giving files to the store."""

    games: list[int] = field(default_factory=list)  # their numbers there, each once
    new: int = 0
    failures: int = 0
    has_disputes: bool = False


@dataclass(frozen=True)
class NetworkOptions:
    """The options of these names, which say how games are reviewed."""

    net: str | None
    judge: str | None
    visits: int
    mistakes: int
    threads: int | None
    precision: str
    device: str

    def open(self) -> "StoreReviewer":
        """Start the engines, and say which judge is in use."""
        from kaname.coach.reviewer import StoreReviewer
        from kaname.net.judges import choose_lineup

        lineup = choose_lineup(self.net, self.judge, warn=common.note)
        engine, judge = common.open_engines(
            lineup, self.threads, 0, precision=self.precision, device=self.device
        )
        return StoreReviewer(engine, judge, visits=self.visits, mistakes=self.mistakes)


@dataclass(frozen=True)
class PlayerOptions:
    """Whose games: one player's, under any of the `names`, or else those of a class."""

    names: Sequence[str]
    students: Sequence[str]
    last: int | None  # so many of each one's games
    rank: "Rank | None"

    def __post_init__(self) -> None:
        if self.names and self.students:
            raise KanameError(gettext("give --player for one player, or --student for a class"))


def claim_outputs(store: "Store", inputs: Iterable[PathLike | None], *, force: bool) -> Outputs:
    """With the store among the inputs, and the records in any folder, so that none is replaced."""
    from kaname.records.collection import files_under

    files: list[PathLike] = []
    for source in filter(None, inputs):
        files += files_under(Path(source)) if Path(source).is_dir() else [source]
    return Outputs([*files, store.path], force=force)


def take_in(
    store: "Store",
    sources: Sequence[Path],
    given: "Overrides | None" = None,
    corrects: Collection["Term"] = (),
) -> Intake:
    """Add every game under `sources`. One that cannot be read gets its line; the rest go on."""
    common.announce_compiling()
    intake = Intake()
    with common.progress_bar() as update:
        records = (record for source in sources for record in _records_in(source, given))
        while True:
            some = list(islice(records, _GAMES_A_BATCH))
            if not some:
                break
            with store.batch():
                for record in some:
                    _take(store, record, corrects, intake)
            update(gettext("Reading games: {count:,}", count=len(intake.games)), None)
    if intake.has_disputes:
        common.note(gettext("`kaname games add --correct` makes a copy overrule the stored game"))
    intake.games = list(dict.fromkeys(intake.games))
    return intake


def _records_in(source: Path, given: "Overrides | None") -> Iterator["Record | RecordError"]:
    from kaname.records.collection import read_all

    is_empty = True
    try:
        for _, record in read_all(source, given):
            is_empty = False
            yield record
    except RecordError as error:
        yield error
        return
    if is_empty:
        yield RecordError(gettext("{path}: no SGF, GIB, NGF or UGF files in it", path=source))


def _take(
    store: "Store", record: "Record | RecordError", corrects: Collection["Term"], intake: Intake
) -> None:
    try:
        if isinstance(record, RecordError):
            raise record
        added = store.add(record, corrects=corrects)
    except RecordError as error:
        common.complain(error)
        intake.failures += 1
        return
    for line in added.report.news(record) + added.report.objections(record):
        common.note(line)
    intake.has_disputes |= bool(added.report.disputes)
    intake.games.append(added.game)
    if added.is_new:
        intake.new += 1


class Coaching:
    """A player's or a class's games, from `sources` or else the store, and what reviews them."""

    def __init__(
        self,
        store: "Store",
        sources: Sequence[Path],
        whose: PlayerOptions,
        networks: NetworkOptions,
    ) -> None:
        self.store = store
        self._intake = take_in(self.store, sources)
        if sources and not self._intake.games:
            raise typer.Exit(1)
        if not self.store.games.count():
            raise KanameError(
                gettext("the store has no games yet; name some, or use kaname import ogs")
            )
        self.players: list[Student] = []
        for player in self._choose(whose, self._intake.games if sources else None):
            newest = player.games(self.store)[: whose.last]
            self.players.append(replace(player, among=tuple(newest), rank=whose.rank))
        self._games = _games_of(self.store, self.players)
        self.reviewer = networks.open()

    def review_what_is_new(self) -> None:
        """Each review is kept as soon as it is finished, so an interrupted run loses only one."""
        new = self.store.reviews.missing(self._games, self.reviewer.settings)
        reused = len(self._games) - len(new)
        common.note(
            ngettext(
                "{count:,} game to review, and {reused:,} reviewed already",
                "{count:,} games to review, and {reused:,} reviewed already",
                len(new),
                reused=reused,
            )
        )
        with common.progress_bar() as update:
            for done, game in enumerate(new):

                def report(_: object, stage: str, share: float, done: int = done) -> None:
                    label = gettext(
                        "Game {number} of {total}: {stage}",
                        number=done + 1,
                        total=len(new),
                        stage=stage,
                    )
                    update(label, (done + share) / len(new))

                self._review(game, report)
            for done, game in enumerate(self._games):
                if self.store.reviews.add_profile(game):
                    update(gettext("Estimating ranks"), (done + 1) / len(self._games))

    def finish(self) -> None:
        """Fail the command if any game had to be left out."""
        if self._intake.failures:
            raise typer.Exit(1)

    def _review(self, game: int, report: "Progress") -> None:
        from kaname.coach.database import StoreError

        try:
            review = self.reviewer.review(self.store, game, report)
        except StoreError:
            raise
        except KanameError as error:  # such as a board that this network cannot play on
            common.complain(gettext("game {number}: {problem}", number=game, problem=error))
            self._intake.failures += 1
            return
        for warning in review.record.warnings:
            common.note(f"{review.record.name}: {warning}")

    def _choose(self, whose: PlayerOptions, games: list[int] | None) -> "list[Student]":
        from kaname.coach.players import choose_player, choose_students

        if whose.students:
            return choose_students(self.store, whose.students, games)
        player = choose_player(self.store, whose.names, games)
        if not whose.names:
            common.note(
                gettext(
                    "The player is {name}, who is in most games; --player names another",
                    name=player.name,
                )
            )
        others = len(games or []) - len(player.games(self.store))
        if others > 0:
            common.note(
                ngettext(
                    "Left out: {count:,} game that {name} did not play",
                    "Left out: {count:,} games that {name} did not play",
                    others,
                    name=player.name,
                )
            )
        return [player]


def _games_of(store: "Store", players: "Sequence[Student]") -> list[int]:
    """Two students may have played each other."""
    return list(dict.fromkeys(game for player in players for game in player.games(store)))
