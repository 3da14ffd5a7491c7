"""Finding the records in files, folders and archives. Archives are read in memory, never unpacked."""

import bz2
import gzip
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kaname.errors import RecordError
from kaname.files import cause
from kaname.records.reading import MAX_BYTES, Overrides, parse_all, read_source
from kaname.records.record import Record

MAX_EXPANSION = 200
SUFFIXES = (".sgf", ".gib", ".ngf", ".mgt")
_OPENERS = {b"\x1f\x8b": gzip.open, b"\xfd7": lzma.open, b"BZ": bz2.open}
_DAMAGED = "the archive is truncated or damaged"
_TAR = (".tar", ".tar.gz", ".tgz", ".tar.xz", ".txz", ".tar.bz2", ".tbz2")
_ARCHIVE_ERRORS = (
    tarfile.TarError,
    zipfile.BadZipFile,
    EOFError,
    zlib.error,
    lzma.LZMAError,
    RuntimeError,
    ValueError,
)


def _is_record(name: str) -> bool:
    return name.lower().endswith(SUFFIXES) and not name.rpartition("/")[2].startswith("._")


def is_archive(path: Path) -> bool:
    return path.name.lower().endswith((*_TAR, ".zip"))


def files_under(path: Path) -> list[Path]:
    if not path.exists():
        raise RecordError(f"{path}: no such file or directory")
    if not path.is_dir():
        return [path]
    return sorted(
        each
        for each in path.rglob("*")
        if (_is_record(each.name) or is_archive(each)) and each.is_file()
    )


class _Rationed:
    """A stream that refuses to give more than so many bytes in all."""

    def __init__(self, archive: Path) -> None:
        self._name, self._left = archive, MAX_EXPANSION * archive.stat().st_size + 2 * MAX_BYTES
        self.stream: Any = None

    def read(self, count: int) -> bytes:
        self._left -= len(data := self.stream.read(count))
        if self._left < 0:
            raise RecordError(f"{self._name}: it unpacks to over {MAX_EXPANSION} times its size")
        return data


def _members(archive: Path) -> Iterator[tuple[str, bytes]]:
    rationed: Any = _Rationed(archive)
    if archive.suffix.lower() == ".zip":
        with zipfile.ZipFile(archive) as zipped:
            for name in filter(_is_record, zipped.namelist()):
                with zipped.open(name) as rationed.stream:
                    yield name, rationed.read(MAX_BYTES + 1)
        return
    with archive.open("rb") as file:
        opener: Any = _OPENERS.get(file.read(2), open)
    with opener(archive, "rb") as rationed.stream, tarfile.open(fileobj=rationed, mode="r|") as tar:
        for member in tar:
            if member.isfile() and _is_record(member.name) and (content := tar.extractfile(member)):
                yield member.name, content.read(MAX_BYTES + 1)


def read_all(
    path: Path, given: Overrides | None = None
) -> Iterator[tuple[str, Record | RecordError]]:
    """Every record under `path`, with its file's name. One that cannot be read comes as its error."""
    for file in [path] if str(path) == "-" else files_under(path):
        try:
            sources = (
                ((data, f"{file}:{name}") for name, data in _members(file))
                if is_archive(file)
                else [read_source(file)]
            )
            for data, name in sources:
                too_large = [
                    RecordError(f"{name}: the file is over the limit of {MAX_BYTES >> 20} MB")
                ]
                records = (
                    too_large
                    if len(data) > MAX_BYTES
                    else parse_all(data, name, given or Overrides())
                )
                yield from ((name, record) for record in records)
        except RecordError as error:
            yield str(file), error
        except OSError as error:
            yield str(file), RecordError(f"{file}: {cause(error) if error.errno else _DAMAGED}")
        except _ARCHIVE_ERRORS:
            yield str(file), RecordError(f"{file}: {_DAMAGED}")
