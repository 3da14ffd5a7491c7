"""Gzipped files that swell far more than networks usually do."""

import gzip
import tracemalloc
import zlib
from dataclasses import replace

import numpy as np
import pytest

from kaname import NetworkError
from kaname.net.loading import read_network
from kaname.net.native_file import save_network

from support import FIXTURES

MEGABYTE = 1 << 20
GZIP_FORMAT = 31
STARTS = {
    "katago": b"net\n8\n22\n19\ntrunk\n6\n96\n96\n64\n32\n32\nconv1\n5\n5\n22\n96\n1\n1\n",
    "safetensors": (64).to_bytes(8, "little") + b'{"__metadata__":',
}


def bomb(start, megabytes):
    """A gzip stream of `start` and then spaces, in which one packed megabyte is repeated."""
    packer = zlib.compressobj(wbits=GZIP_FORMAT)
    head = packer.compress(start) + packer.flush(zlib.Z_FULL_FLUSH)
    spaces = packer.compress(b" " * MEGABYTE) + packer.flush(zlib.Z_FULL_FLUSH)
    return head + spaces * megabytes


@pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
def test_a_small_file_that_unpacks_to_gigabytes_is_refused_in_little_memory(tmp_path, start):
    path = tmp_path / "net.gz"
    path.write_bytes(bomb(start, megabytes=10_000))
    tracemalloc.start()
    try:
        with pytest.raises(NetworkError, match="it unpacks to over"):
            read_network(path)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 250 * MEGABYTE


def test_a_network_that_is_nearly_all_zeros_opens(tmp_path):
    zeros = np.zeros(5 * MEGABYTE, np.float32)
    network = replace(read_network(FIXTURES / "network-1.safetensors"), tables={"zeros": zeros})
    save_network(network, tmp_path / "net")
    (tmp_path / "net.gz").write_bytes(gzip.compress((tmp_path / "net").read_bytes()))
    assert np.array_equal(read_network(tmp_path / "net.gz").tables["zeros"], zeros)
