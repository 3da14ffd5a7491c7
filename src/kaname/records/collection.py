"""Finding the records in files, folders and archives. Archives are read in memory, never unpacked."""

import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from kaname.errors import RecordError
from kaname.files import cause, read_bytes
from kaname.records.record import MAX_BYTES, Record, parse

_TAR = (".tar", ".tar.gz", ".tgz", ".tar.xz", ".txz", ".tar.bz2", ".tbz2")
_ARCHIVE_ERRORS = (tarfile.TarError, zipfile.BadZipFile, EOFError, zlib.error, lzma.LZMAError, RuntimeError)


def _is_record(name: str) -> bool:
    return name.lower().endswith(".sgf") and not name.rpartition("/")[2].startswith("._")


def _is_archive(path: Path) -> bool:
    return path.name.lower().endswith((*_TAR, ".zip"))


def files_under(path: Path) -> list[Path]:
    if not path.exists():
        raise RecordError(f"{path}: no such file or directory")
    if not path.is_dir():
        return [path]
    return sorted(each for each in path.rglob("*") if (_is_record(each.name) or _is_archive(each)) and each.is_file())


def _members(archive: Path) -> Iterator[tuple[str, bytes]]:
    if archive.suffix.lower() == ".zip":
        with zipfile.ZipFile(archive) as zipped:
            for name in filter(_is_record, zipped.namelist()):
                with zipped.open(name) as stream:
                    yield name, stream.read(MAX_BYTES + 1)
    else:
        with tarfile.open(archive, "r:*") as tar:
            for member in tar:
                if member.isfile() and _is_record(member.name) and (content := tar.extractfile(member)):
                    yield member.name, content.read(MAX_BYTES + 1)


def _parsed(name: str, data: bytes) -> Record | RecordError:
    try:
        return parse(data, name) if len(data) <= MAX_BYTES else RecordError(f"{name}: the file is too large")
    except RecordError as error:
        return error


def read_all(path: Path) -> Iterator[Record | RecordError]:
    """Every record under `path`. One that cannot be read comes as its error, and the rest follow."""
    for file in files_under(path):
        try:
            if _is_archive(file):
                yield from (_parsed(f"{file}:{name}", data) for name, data in _members(file))
            else:
                yield _parsed(str(file), read_bytes(file, RecordError, MAX_BYTES))
        except RecordError as error:
            yield error
        except OSError as error:
            yield RecordError(f"{file}: {cause(error)}")
        except _ARCHIVE_ERRORS:
            yield RecordError(f"{file}: the archive is truncated or damaged")
