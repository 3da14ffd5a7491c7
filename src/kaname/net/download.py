"""Fetching a well-known KataGo network."""

import os
from pathlib import Path
from typing import Any

import pooch

from kaname.errors import NetworkError
from kaname.files import replacing
from kaname.net.catalogue import DOWNLOADS, download_path
from kaname.net.loading import read_network


def download(name: str, progress: Any = False) -> Path:
    """KANAME_MIRROR may name a server that holds the same file names. `progress` is a Pooch progress bar."""
    wanted, target = DOWNLOADS[name], download_path(name)
    mirror = os.environ.get("KANAME_MIRROR", "").rstrip("/")
    url = f"{mirror}/{wanted.url.rpartition('/')[2]}" if mirror else wanted.url
    with replacing(target) as scratch:
        try:
            pooch.HTTPDownloader(progressbar=progress, chunk_size=1 << 16, timeout=30)(
                url, str(scratch), None
            )
        except OSError as error:
            status = getattr(getattr(error, "response", None), "status_code", None)
            reason = (
                f"the server answered {status}"
                if status
                else error.strerror or "the connection failed"
            )
            raise NetworkError(f"{url}: {reason}") from None
        if wanted.sha256 not in (None, pooch.file_hash(str(scratch))):
            raise NetworkError(f"{url}: the checksum does not match, so the download was discarded")
        try:
            read_network(scratch)
        except NetworkError as error:
            raise NetworkError(str(error).replace(str(scratch), url)) from None
    return target
