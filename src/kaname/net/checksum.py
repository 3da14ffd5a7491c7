"""A checksum inside a safetensors file, which covers its tensors and the rest of its header.

It is one more entry in the metadata, so readers that know nothing of it still open the file.
"""

import hashlib
import json
from typing import Any

import msgspec

_METADATA = "__metadata__"
_CHECKSUM = "kaname_sha256"
_LENGTH_BYTES = 8  # a safetensors file starts with the length of its JSON header
_ALIGNMENT = 8  # of the tensors that follow it

Header = dict[str, Any]  # an entry for each tensor, and the metadata


def with_checksum(data: bytes) -> bytes:
    """A safetensors file with its checksum added or renewed. The tensors' bytes do not change."""
    header, tensors = _split(data)
    header[_METADATA].pop(_CHECKSUM, None)
    header[_METADATA][_CHECKSUM] = _digest(header, tensors)
    text = json.dumps(header, separators=(",", ":")).encode()
    text += b" " * (-len(text) % _ALIGNMENT)
    return b"".join([len(text).to_bytes(_LENGTH_BYTES, "little"), text, tensors])


def checked_metadata(data: bytes) -> dict[str, str]:
    """A safetensors file's metadata, less the checksum. Raises ValueError if the file is damaged.

    A file that has no checksum is taken on trust.
    """
    header, tensors = _split(data)
    metadata = header[_METADATA]
    stated = metadata.pop(_CHECKSUM, None)
    if stated is not None and stated != _digest(header, tensors):
        raise ValueError("the checksum does not match")
    return metadata


def _split(data: bytes) -> tuple[Header, memoryview]:
    """The header, which is given metadata if it has none, and the tensors' bytes."""
    end = _LENGTH_BYTES + int.from_bytes(data[:_LENGTH_BYTES], "little")
    try:
        header = msgspec.json.decode(memoryview(data)[_LENGTH_BYTES:end], type=Header)
        header[_METADATA] = msgspec.convert(header.get(_METADATA) or {}, dict[str, str])
    except (msgspec.DecodeError, RecursionError):
        raise ValueError("not a safetensors header") from None
    return header, memoryview(data)[end:]


def _digest(header: Header, tensors: memoryview) -> str:
    digest = hashlib.sha256(json.dumps(header, sort_keys=True).encode())
    digest.update(tensors)
    return digest.hexdigest()
