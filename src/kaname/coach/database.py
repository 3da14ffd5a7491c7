"""The store's SQLite file: making it, checking it, and saying in one line what is wrong with it."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path

from kaname.errors import KanameError
from kaname.files import cause, user_folder
from kaname.words import N_
from kaname.words.kept import gettext_kept

VERSION = 2
_APPLICATION_ID = int.from_bytes(b"KNME")  # tells a store from any other program's database
_SCHEMA = Path(__file__).parent / "schema.sql"
_SMALLEST_DATABASE = 512  # bytes. SQLite takes some shorter files for empty, and writes over them.
_PATIENCE_SECONDS = 30.0  # while another process writes
_PRIMARY_CODE = 0xFF  # the bits of an extended error code that say what kind it is

_DAMAGED = N_(
    "{path}: the store is damaged, and was left as it is; restore a copy, or move it away"
)
_PROBLEMS = {
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_FULL: N_("{path}: cannot write: the disk is full"),
    sqlite3.SQLITE_IOERR: N_("{path}: cannot read or write the store: the disk is full or failing"),
    sqlite3.SQLITE_READONLY: N_("{path}: cannot write: the store or its folder is read-only"),
    sqlite3.SQLITE_CANTOPEN: N_(
        "{path}: cannot open the store: check that it and its folder can be written"
    ),
    sqlite3.SQLITE_BUSY: N_("{path}: another program keeps the store locked"),
}


class StoreError(KanameError):
    """The store cannot be read or written. Whatever it held is still in it."""


class DamagedDocumentError(Exception):
    """Raised in a transaction, which then fails with a StoreError that names the file."""


def default_path() -> Path:
    """Where the commands and the app keep their store."""
    return user_folder("data") / "games.sqlite"


class _Batch(threading.local):
    """What a thread holds open inside `Database.batch`."""

    stack: ExitStack | None = None
    connection: sqlite3.Connection | None = None


class Database:
    """A file with the tables of schema.sql, for any number of threads and processes at once.

    Each transaction has a connection of its own, so there is nothing to close.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._batch = _Batch()
        self._prepare_place()
        with self.reading() as connection:
            if not self._is_blank(connection):
                self._check(connection)
            version = _pragma(connection, "user_version")
        if version < VERSION:
            self._bring_up_to_date()

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        """A connection that sees one state of the store. Writers wait for it, so be brief."""
        if self._batch.connection:
            return _savepoint(self._batch.connection)
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        """A connection whose changes are on disk when the block ends, or undone if it raises."""
        batch = self._batch
        if batch.stack is None:
            return self._transaction("BEGIN IMMEDIATE")
        if batch.connection is None:
            batch.connection = batch.stack.enter_context(self._transaction("BEGIN IMMEDIATE"))
        return _savepoint(batch.connection)

    @contextmanager
    def batch(self) -> Iterator[None]:
        """This thread's writes go to disk together at the end. Other writers wait, so be brief."""
        self._batch.stack = ExitStack()
        try:
            with self._batch.stack:
                yield
        finally:
            self._batch.stack = None
            self._batch.connection = None

    def damaged(self) -> StoreError:
        """The error for something stored that turns out to make no sense."""
        return StoreError(gettext_kept(_DAMAGED, path=self.path))

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        try:
            connection = sqlite3.connect(self.path, _PATIENCE_SECONDS, isolation_level=None)
            with closing(connection):  # which undoes whatever is not committed
                connection.execute("PRAGMA foreign_keys = ON")
                connection.execute(begin)
                yield connection
                connection.execute("COMMIT")
        except sqlite3.Error as error:
            raise self._explained(error) from error
        except DamagedDocumentError:
            raise self.damaged() from None

    def _prepare_place(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            size = self.path.stat().st_size if self.path.exists() else 0
        except OSError as error:
            message = gettext_kept(
                "{path}: cannot open the store: {cause}", path=self.path, cause=cause(error)
            )
            raise StoreError(message) from None
        if 0 < size < _SMALLEST_DATABASE:
            raise self.damaged()

    def _is_blank(self, connection: sqlite3.Connection) -> bool:
        has_tables = connection.execute("SELECT 1 FROM sqlite_master").fetchone() is not None
        return not has_tables and _pragma(connection, "user_version") == 0

    def _check(self, connection: sqlite3.Connection) -> None:
        if _pragma(connection, "application_id") != _APPLICATION_ID:
            raise StoreError(
                gettext_kept(
                    "{path}: this is not a store of Kaname's, and was left as it is; move it away",
                    path=self.path,
                )
            )
        version = _pragma(connection, "user_version")
        if version > VERSION:
            raise StoreError(
                gettext_kept(
                    "{path}: a later Kaname wrote this store (version {version}); "
                    "upgrade to open it",
                    path=self.path,
                    version=version,
                )
            )
        (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if version < 1 or verdict != "ok":
            raise self.damaged()

    def _bring_up_to_date(self) -> None:
        with self.writing() as connection:
            version = _pragma(connection, "user_version")  # another process may have been quicker
            if version == 0:
                # Not `executescript`, which would first commit, and so let go of the lock.
                for statement in _schema_statements():
                    connection.execute(statement)
                connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            elif version == 1:
                from kaname.coach.migration import upgrade_version_1  # it loads the rules' kernels

                upgrade_version_1(connection, _schema_statements())
            connection.execute(f"PRAGMA user_version = {VERSION}")

    def _explained(self, error: sqlite3.Error) -> StoreError:
        if hasattr(error, "sqlite_errorcode"):
            message = _PROBLEMS.get(error.sqlite_errorcode & _PRIMARY_CODE)
        else:
            is_garbled_text = isinstance(error, sqlite3.OperationalError)  # Python's own error
            message = _DAMAGED if is_garbled_text else None
        return StoreError(
            gettext_kept(message, path=self.path) if message else f"{self.path}: {error}"
        )


def _schema_statements() -> list[str]:
    """Those that make an empty store."""
    return _SCHEMA.read_text("utf-8").split(";\n")


@contextmanager
def _savepoint(connection: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    """A transaction within another."""
    connection.execute("SAVEPOINT part")
    try:
        yield connection
    except KanameError:  # the batch may go on without this part. Any other error ends it.
        connection.execute("ROLLBACK TO part")
        raise
    connection.execute("RELEASE part")


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    (value,) = connection.execute(f"PRAGMA {name}").fetchone()
    return value
