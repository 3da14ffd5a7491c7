"""Opening a network file of any kind."""

import re
import zlib
from pathlib import Path

from kaname.errors import KanameError, NetworkError
from kaname.files import PathLike, read_bytes
from kaname.games.points import MAX_SIZE
from kaname.net.graph import Network
from kaname.net.katago_file import parse_katago
from kaname.net.native_file import is_safetensors, parse_native

MAX_BYTES = 2 << 30  # packed or unpacked; KataGo's largest is 0.3 GB
_PLAUSIBLE = re.compile(rb"\s*\S{1,200}\s+[0-9]{1,4}\s|[!-~\s]{0,300}\Z")  # a name and a version
_SUFFIXES = re.compile(r"(\.bin|\.txt|\.gz|\.safetensors)+$")


def name_of(path: PathLike) -> str:
    return _SUFFIXES.sub("", Path(path).name)


def _unpacked(data: bytes) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    inflater = zlib.decompressobj(wbits=31)
    try:
        if not _PLAUSIBLE.match(
            start := zlib.decompressobj(wbits=31).decompress(data[: 1 << 16], 4096)
        ) and not is_safetensors(start):
            return start  # for the reader to refuse, without gigabytes unpacked first
        data = inflater.decompress(data, MAX_BYTES)
    except zlib.error:
        raise NetworkError("the file is damaged") from None
    if not inflater.eof:
        too_large = len(data) == MAX_BYTES
        raise NetworkError(
            f"it unpacks to over {MAX_BYTES >> 30} GB" if too_large else "the file is truncated"
        )
    return data


def read_network(path: PathLike) -> Network:
    data = read_bytes(path, NetworkError, MAX_BYTES)
    try:
        data = _unpacked(data)
        network = (parse_native if is_safetensors(data) else parse_katago)(data, name_of(path))
        network.extents(*network.board or (MAX_SIZE, MAX_SIZE))
    except KanameError as error:
        raise NetworkError(f"{path}: {error}") from None
    return network
