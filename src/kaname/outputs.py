"""Where a command's results go, settled before its work starts so that no file is lost.

    outputs = Outputs(inputs=[game], force=force)
    picture = outputs.file("move.svg")
    folder = outputs.folder("runs/match", holding=["results.json"])

Planning changes nothing on disk. `kaname.files.write_file` does the writing, and makes the folders.
"""

import os
import re
import stat
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec

from kaname.errors import KanameError
from kaname.files import PathLike, cause

STANDARD_STREAM = Path("-")  # standard input as a source, and standard output as a target
RECORD_SUFFIXES = (".sgf", ".gib", ".ngf", ".ugf", ".ugi", ".mgt", ".blockgo")
_ARCHIVE_SUFFIXES = (".tar", ".tar.gz", ".tgz", ".tar.xz", ".txz", ".tar.bz2", ".tbz2", ".zip")
_STANDARD_OUTPUT_NAMES = ("-", "/dev/stdout", "/dev/fd/1")

_HEAD_BYTES = 16_000  # enough to tell a record by
_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xfe\xff"
_MARKUP_STARTS = (b"<!doctype html>", b"<svg")
# Looser than the readers, since a record too damaged to read is still somebody's game.
_RECORD_SIGN = re.compile(
    rb"""
      \( \s* ; [\s;]* [A-Za-z]{1,20} \s* \[     # SGF, perhaps below a mail's headers
    | \A \( \s* [A-Z]{1,2} \s* \[               # SGF that lacks its first semicolon
    | \A \\HS                                   # GIB
    | [\r\n] PM [A-Z]{2} [BW] [A-Z]{2}          # NGF
    | (?: \A | [\r\n] ) \[ (?i: header ) \]     # UGF
    """,
    re.VERBOSE,
)

_Identity = tuple[int, int]  # a file's device and inode, which all its names share


class RecordInTheWayError(KanameError):
    """An output would take the place of a game record, which only `force` allows."""


class _JsonRecord(msgspec.Struct):
    """What marks a record that is stored as JSON."""

    game: str
    moves: list[str]


class Outputs:
    """All that one command will write. Each method raises KanameError for a bad place.

    No two outputs may be one file, under any of its names, and none may be among the `inputs`.
    A game record is replaced only with `force`.
    """

    def __init__(self, inputs: Iterable[PathLike | None] = (), *, force: bool = False) -> None:
        self._force = force
        self._inputs = {_identity(path) for path in inputs if path} - {None}
        self._files: set[Path | _Identity] = set()  # by name, and by identity if they exist
        self._folders: set[Path] = set()
        self._is_printing = False

    def file(
        self,
        path: PathLike,
        *,
        updates: PathLike | None = None,
        is_expendable: Callable[[Path], bool] = lambda _: False,
    ) -> Path:
        """Claim a file.

        It may be the input that it `updates`. A record that is there already needs no `force` if
        `is_expendable` says that Kaname wrote it, and that nothing of the user's would go with it.
        """
        target = Path(path)
        if names_folder(path):
            raise KanameError(f"{path}: cannot write: is a directory")
        if is_device(target):
            return target
        _check_access(target, is_folder=False)
        identity = _identity(target)
        is_update = updates is not None and is_same_file(target, updates)
        if identity in self._inputs and not is_update:
            raise KanameError(f"{path}: writing there would overwrite an input")
        self._claim_file(target, identity)
        if not self._force and holds_record(target) and not is_expendable(target):
            raise RecordInTheWayError(f"{path}: will not overwrite a game record without --force")
        return target

    def folder(self, path: PathLike, holding: Iterable[str] = ()) -> Path:
        """Claim a folder, which need not exist yet, and the files that it will be `holding`."""
        target = Path(path)
        _check_access(target, is_folder=True)
        name = _comparable(target)
        self._claim_folders([name, *name.parents], target)
        for file in holding:
            self.file(target / file)
        return target

    def file_or_folder(self, path: PathLike, name: str) -> Path:
        """Claim the file at `path`; if that is a folder, `name` in it; if "-", standard output."""
        if names_standard_output(path):
            return self.standard_output()
        return self.file(Path(path, name) if names_folder(path) else path)

    def standard_output(self) -> Path:
        """Claim standard output, which has room for one form of result."""
        if self._is_printing:
            raise KanameError("only one output can go to standard output")
        self._is_printing = True
        return STANDARD_STREAM

    def _claim_file(self, target: Path, identity: _Identity | None) -> None:
        name = _comparable(target)
        if name in self._files or name in self._folders or identity in self._files:
            raise _clash(target)
        self._claim_folders(list(name.parents), target)
        self._files.add(name)
        if identity is not None:
            self._files.add(identity)

    def _claim_folders(self, names: list[Path], target: Path) -> None:
        if not self._files.isdisjoint(names):
            raise _clash(target)
        self._folders.update(names)


def names_folder(path: PathLike) -> bool:
    """Is it a folder, or spelled like one? Pass what the user typed: a Path drops a last slash."""
    text = os.fspath(path)
    ends_like_folder = text.replace(os.sep, "/").endswith(("/", "/.", "/.."))
    return ends_like_folder or stat.S_ISDIR(_mode(Path(text)))


def names_standard_output(path: PathLike) -> bool:
    """Is it "-", or one of the system's names for the same?"""
    return os.fspath(path) in _STANDARD_OUTPUT_NAMES


def stem_of(source: Path) -> str:
    """What the outputs made from `source` are named after."""
    return "game" if source == STANDARD_STREAM else source.stem


def is_device(path: PathLike) -> bool:
    """Is it like /dev/null, which takes any number of outputs?"""
    return stat.S_ISCHR(_mode(path))


def is_same_file(first: PathLike, second: PathLike) -> bool:
    """Do both name one file that exists, through whatever links and spellings?"""
    identity = _identity(first)
    return identity is not None and identity == _identity(second)


def holds_record(path: Path) -> bool:
    """Is there a game record at `path`, in any format and by any name, or an archive of them?"""
    if not stat.S_ISREG(_mode(path)):
        return False
    real = path.resolve()
    try:
        with real.open("rb") as file:
            head = file.read(_HEAD_BYTES)
    except OSError:
        return True  # for all that can be told
    if not head:
        return False
    return real.name.lower().endswith(RECORD_SUFFIXES + _ARCHIVE_SUFFIXES) or _starts_record(head)


def _starts_record(head: bytes) -> bool:
    narrowed = head.replace(b"\0", b"")  # from UTF-16 or UTF-32
    text = narrowed.lstrip(_BYTE_ORDER_MARKS).lstrip()
    # Reports, pictures and JSON may quote a name that looks like SGF.
    if text.startswith(_MARKUP_STARTS):
        return False
    if text.startswith(b"{"):
        return _is_json_record(text)
    return _RECORD_SIGN.search(text) is not None


def _is_json_record(text: bytes) -> bool:
    try:
        msgspec.json.decode(text, type=_JsonRecord)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return False
    return True


def _check_access(target: Path, *, is_folder: bool) -> None:
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        mode = None
    except OSError as error:
        raise KanameError(f"{target}: cannot write: {cause(error)}") from None

    real = Path(os.path.realpath(target))
    folder = next(parent for parent in [real, *real.parents] if parent.is_dir())
    if mode is None:
        to_be_changed = [folder]
    elif is_folder and not stat.S_ISDIR(mode):
        raise KanameError(f"{target}: cannot write: not a directory")
    elif stat.S_ISREG(mode):
        to_be_changed = [target, folder]  # its replacement is made beside it
    else:
        to_be_changed = [target]
    if not all(os.access(each, os.W_OK) for each in to_be_changed):
        raise KanameError(f"{target}: cannot write: permission denied")


def folded(name: str) -> str:
    """The same for any two names that some disk takes for one, by case or by accents' spelling."""
    return unicodedata.normalize("NFD", name).casefold()


def _comparable(path: Path) -> Path:
    return Path(folded(os.path.realpath(path)))


def _identity(path: PathLike) -> _Identity | None:
    status = _status(path)
    return (status.st_dev, status.st_ino) if status else None


def _mode(path: PathLike) -> int:
    status = _status(path)
    return status.st_mode if status else 0


def _status(path: PathLike) -> os.stat_result | None:
    """Of the file that a write would reach, even by way of a folder that is yet to be made."""
    for spelling in (path, os.path.realpath(path)):
        try:
            return Path(spelling).stat()
        except OSError:
            continue
    return None


def _clash(target: Path) -> KanameError:
    return KanameError(f"{target}: writing there would overwrite another output")
