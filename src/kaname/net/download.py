"""Fetching a well-known KataGo network."""

import os
from collections.abc import Callable
from pathlib import Path

import pooch

from kaname.errors import NetworkError
from kaname.files import replacing
from kaname.net.catalogue import DOWNLOADS, Download, download_path
from kaname.net.loading import read_network

Progress = Callable[[float | None], None]  # told the share done, or None if the size is unknown
_CHUNK_BYTES = 1 << 16
_TIMEOUT_SECONDS = 30


def download_named(name: str) -> Download:
    """The catalogue's entry. Raises NetworkError, which lists the names that there are."""
    if name not in DOWNLOADS:
        raise NetworkError(f"{name}: no such download; choose from {', '.join(DOWNLOADS)}")
    return DOWNLOADS[name]


def download(name: str, progress: Progress = lambda _: None) -> Path:
    """Fetch and check a network, and return its path. A file that fails a check is not kept.

    KANAME_MIRROR may name a server that holds the same file names.
    """
    wanted = download_named(name)
    mirror = os.environ.get("KANAME_MIRROR", "").rstrip("/")
    url = f"{mirror}/{wanted.file_name}" if mirror else wanted.url
    target = download_path(name)
    with replacing(target) as scratch:
        _fetch(url, scratch, progress)
        if wanted.sha256 and pooch.file_hash(str(scratch)) != wanted.sha256:
            raise NetworkError(f"{url}: the checksum does not match, so the download was discarded")
        try:
            read_network(scratch)
        except NetworkError as error:
            raise NetworkError(str(error).replace(str(scratch), url)) from None
    return target


def _fetch(url: str, path: Path, progress: Progress) -> None:
    downloader = pooch.HTTPDownloader(
        progressbar=_PoochBar(progress), chunk_size=_CHUNK_BYTES, timeout=_TIMEOUT_SECONDS
    )
    try:
        downloader(url, str(path), None)
    except OSError as error:  # which every error of requests is
        response = getattr(error, "response", None)
        if response is not None:
            raise NetworkError(f"{url}: the server answered {response.status_code}") from None
        raise NetworkError(f"{url}: {error.strerror or 'the connection failed'}") from None


class _PoochBar:
    """The part of tqdm's interface that Pooch drives."""

    def __init__(self, progress: Progress) -> None:
        self.total = 0  # in bytes; Pooch sets it
        self._done = 0
        self._progress = progress

    def update(self, count: int) -> None:
        self._done += count
        self._progress(min(self._done / self.total, 1) if self.total else None)

    def reset(self) -> None:
        self._done = 0

    def close(self) -> None:
        pass
