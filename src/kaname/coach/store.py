"""A player's games, kept in one file with their reviews and the history of practice."""

import datetime
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath
from typing import NamedTuple

import msgspec

from kaname.coach.database import Database, default_path
from kaname.coach.identity import date_of, fingerprint, name_key, storable
from kaname.coach.listing import Listing
from kaname.coach.reviews import Reviews
from kaname.errors import KanameError, RecordError
from kaname.files import PathLike
from kaname.records import Record, parse, sgf
from kaname.review.conditions import state_conditions
from kaname.review.unannotated import is_contained, unannotated


class NoSuchGameError(KanameError):
    """No game in the store has this number. It may have been removed a moment ago."""

    def __init__(self, game: int) -> None:
        super().__init__(f"there is no game {game} in the store")


class Added(NamedTuple):
    """What became of a record that was given to the store."""

    game: int  # its number there
    is_new: bool


class Store(Database):
    """Games, each under a number that is never used again. Any method may raise StoreError.

    `games` lists them and `reviews` keeps their reviews. The file is made if there is none.
    """

    def __init__(self, path: PathLike | None = None) -> None:
        super().__init__(default_path() if path is None else Path(path))
        self.games = Listing(self)
        self.reviews = Reviews(self, self.record)

    def add(self, record: Record, *, ended: datetime.datetime | None = None) -> Added:
        """Keep a game, unless it is here already. `ended` puts the games of one day in order.

        A second copy takes the first one's place if it only adds comments or variations, or
        corrects the komi or rules. Raises RecordError for a game with no moves.
        """
        if not record.moves:
            raise RecordError(f"{record.name}: the game has no moves")
        mark = fingerprint(record)
        game = self._find(mark)
        if game is not None:
            self._take_improvements(game, record)
            return Added(game, is_new=False)

        text = _sgf_to_keep(record)
        with self.writing() as connection:
            game = _find(connection, mark)  # another process may have been quicker
            if game is not None:
                return Added(game, is_new=False)
            game = _insert_game(connection, record, mark, ended)
            _write_record(connection, game, record, text)
        return Added(game, is_new=True)

    def find(self, record: Record) -> int | None:
        """The number of this game, if it is here."""
        return self._find(fingerprint(record))

    def record(self, game: int) -> Record:
        """A game with its own comments and variations. Raises NoSuchGameError."""
        with self.reading() as connection:
            query = "SELECT file, warnings, sgf FROM games JOIN records ON game = id WHERE id = ?"
            row = connection.execute(query, [_in_range(game)]).fetchone()
        if row is None:
            raise NoSuchGameError(game)
        file, warnings, text = row
        try:
            record = parse(text, file)
            record.warnings = msgspec.json.decode(warnings, type=list[str])
        except (RecordError, msgspec.DecodeError):
            raise self.damaged() from None
        return record

    def sgf(self, game: int) -> str:
        """A game as SGF. Several, one after another, are a collection. Raises NoSuchGameError."""
        with self.reading() as connection:
            query = "SELECT sgf FROM records WHERE game = ?"
            row = connection.execute(query, [_in_range(game)]).fetchone()
        if row is None:
            raise NoSuchGameError(game)
        return row[0]

    def export(self, games: Iterable[int] | None = None) -> Iterator[str]:
        """These games, or all from the oldest on, as the parts of an SGF collection."""
        return map(self.sgf, self.games.numbers() if games is None else games)

    def replace_record(self, game: int, record: Record) -> None:
        """Keep another copy of the same game in its place, such as one with other variations.

        Its reviews go if the komi or the rules differ.
        """
        earlier = self.record(game)
        if self.find(record) != game:
            raise RecordError(f"{record.name}: this is another game than the one in the store")
        text = _sgf_to_keep(record)
        with self.writing() as connection:
            _write_record(connection, game, record, text)
            connection.execute(_UPDATE_HEADER, _header(record) | {"id": game})
            if not _has_same_conditions(earlier, record):
                connection.execute("DELETE FROM reviews WHERE game = ?", [game])

    def remove(self, games: Iterable[int]) -> None:
        """With their reviews and practice. Raises NoSuchGameError, and then removes none."""
        with self.writing() as connection:
            for game in dict.fromkeys(games):
                cursor = connection.execute("DELETE FROM games WHERE id = ?", [_in_range(game)])
                if not cursor.rowcount:
                    raise NoSuchGameError(game)

    def _find(self, mark: str) -> int | None:
        with self.reading() as connection:
            return _find(connection, mark)

    def _take_improvements(self, game: int, record: Record) -> None:
        if _sgf_to_keep(record) == self.sgf(game):
            return
        earlier = self.record(game)
        if _has_same_conditions(earlier, record):
            tree = _tree_to_keep(record)
            is_better = is_contained(earlier.tree, tree) and not is_contained(tree, earlier.tree)
        else:
            # A komi that had to be assumed corrects nothing.
            is_better = len(record.warnings) <= len(earlier.warnings)
        if is_better:
            self.replace_record(game, record)


_LARGEST_INTEGER = 2**63 - 1  # in SQLite
_UPDATE_HEADER = """
    UPDATE games SET black_rank = :black_rank, white_rank = :white_rank, result = :result
    WHERE id = :id
"""


def _in_range(game: int) -> int:
    if abs(game) > _LARGEST_INTEGER:
        raise NoSuchGameError(game)
    return game


def _find(connection: sqlite3.Connection, mark: str) -> int | None:
    row = connection.execute("SELECT id FROM games WHERE fingerprint = ?", [mark]).fetchone()
    return row[0] if row else None


def _has_same_conditions(first: Record, second: Record) -> bool:
    return (first.start.komi, first.start.rules) == (second.start.komi, second.start.rules)


def _tree_to_keep(record: Record) -> sgf.Node:
    """Without Kaname's own notes, and such that no release need guess the komi or the rules."""
    tree = unannotated(record.tree)
    state_conditions(tree, record.start)
    return tree


def _sgf_to_keep(record: Record) -> str:
    return storable(sgf.serialise(_tree_to_keep(record)))


def _header(record: Record) -> dict[str, str]:
    """The columns that are copied from the record's root."""
    names = {"black": "PB", "white": "PW", "black_rank": "BR", "white_rank": "WR", "result": "RE"}
    return {column: storable(record.tree.text(name)) for column, name in names.items()}


def _insert_game(
    connection: sqlite3.Connection, record: Record, mark: str, ended: datetime.datetime | None
) -> int:
    header = _header(record)
    file = storable(PurePath(record.name).name)
    date = date_of(record)
    known_time = (ended or datetime.datetime.now()).astimezone(datetime.UTC)
    moment = date if date and not ended else known_time.isoformat(timespec="seconds")
    searched = [header["black"], header["white"], date, record.tree.text("EV"), file]
    row = header | {
        "fingerprint": mark,
        "file": file,
        "black_key": name_key(header["black"]),
        "white_key": name_key(header["white"]),
        "date": date,
        "moment": moment,
        "width": record.start.width,
        "height": record.start.height,
        "moves": len(record.moves),
        "words": "\n".join(name_key(storable(text)) for text in searched),
    }
    columns = ", ".join(row)
    values = ", ".join(f":{column}" for column in row)
    cursor = connection.execute(f"INSERT INTO games ({columns}) VALUES ({values})", row)
    assert cursor.lastrowid is not None  # a row was inserted
    return cursor.lastrowid


def _write_record(connection: sqlite3.Connection, game: int, record: Record, text: str) -> None:
    warnings = msgspec.json.encode([storable(warning) for warning in record.warnings]).decode()
    connection.execute("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", [game, warnings, text])
