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
_SUFFIXES = re.compile(r"(\.bin|\.txt|\.gz|\.safetensors)+$")
_GZIP_MAGIC = b"\x1f\x8b"
_GZIP_FORMAT = 31  # as zlib's `wbits`
_PACKED_HEAD_BYTES = 1 << 16
_HEAD_BYTES = 4096
# A name and a version, or too little text to tell.
_KATAGO_START = re.compile(rb"\s*\S{1,200}\s+[0-9]{1,4}\s|[!-~\s]{0,300}\Z")


def name_of(path: PathLike) -> str:
    """A network is named after its file, without the suffixes."""
    return _SUFFIXES.sub("", Path(path).name)


def read_network(path: PathLike) -> Network:
    """KataGo's format or Kaname's, gzipped or not, and checked. Raises NetworkError."""
    data = read_bytes(path, NetworkError, MAX_BYTES)
    try:
        if data.startswith(_GZIP_MAGIC):
            data = _unpacked(data)
        parse = parse_native if is_safetensors(data) else parse_katago
        network = parse(data, name_of(path))
        width, height = network.board or (MAX_SIZE, MAX_SIZE)
        network.extents(width, height)
    except KanameError as error:
        raise NetworkError(f"{path}: {error}") from None
    return network


def _unpacked(packed: bytes) -> bytes:
    inflater = zlib.decompressobj(_GZIP_FORMAT)
    try:
        head = inflater.copy().decompress(packed[:_PACKED_HEAD_BYTES], _HEAD_BYTES)
        may_be_a_network = _KATAGO_START.match(head) or is_safetensors(head)
        if not may_be_a_network:
            return head  # for the parser to refuse, without gigabytes unpacked first
        data = inflater.decompress(packed, MAX_BYTES)
    except zlib.error:
        raise NetworkError("the file is damaged") from None
    if inflater.eof:
        return data
    if len(data) == MAX_BYTES:
        raise NetworkError(f"it unpacks to over {MAX_BYTES >> 30} GB")
    raise NetworkError("the file is truncated")
