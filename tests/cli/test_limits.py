"""Input past the limits is refused in one line, without using up the machine."""

import gzip
import io
import tarfile
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kaname import Engine, NetworkError, Position, RecordError, parse
from kaname.net.loading import read_network
from kaname.records.collection import read_all

from support import refusal, shared
from support.rations import MEGABYTE, with_memory


@pytest.mark.parametrize(
    ("start", "piece", "times", "end", "cause"),
    [
        (b"(;C[", b"x", 33 * MEGABYTE, b"])", "over the limit of 32 MB"),
        (b"", b"(;", 15 * MEGABYTE, b"", "more than 500,000 nodes"),
        (b"(;C[", b"\\]", 15 * MEGABYTE, b"])", "more than 500,000 nodes"),
        (b"(;", b";B[];W[]", 2501, b")", "5002 moves is over the limit"),
        (b"(;", b";AE[aa:ss]", 100_000, b")", "set-up stones"),
        (b"\\HS", b"\n", 30 * MEGABYTE, b"", "more than 500,000 lines"),
    ],
    ids=["bytes", "depth", "escapes", "moves", "set-up", "lines"],
)
def test_a_record_past_a_limit_is_refused_within_a_cap_on_memory(
    tmp_path, start, piece, times, end, cause
):
    record = tmp_path / "big.sgf"
    record.write_bytes(start + piece * times + end)
    assert cause in refusal("info", record, **with_memory(900 * MEGABYTE))


def test_a_long_comment_is_read_whole():
    record = parse(b"(;C[" + b"x" * 9 * MEGABYTE + b"];B[aa])")
    assert len(record.tree.text("C")) == 9 * MEGABYTE


def write_swelling_tar(path):
    member = tarfile.TarInfo("padding")
    member.size = 150 * MEGABYTE
    with tarfile.open(path, "w:gz") as tar:
        tar.addfile(member, io.BytesIO(bytes(member.size)))


def write_swelling_zip(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as zipped:
        for number in range(5):
            zipped.writestr(f"{number}.sgf", b" " * 30 * MEGABYTE)


@pytest.mark.parametrize(
    ("name", "write"), [("games.tar.gz", write_swelling_tar), ("games.zip", write_swelling_zip)]
)
def test_an_archive_that_unpacks_to_far_more_than_its_size_is_refused(tmp_path, name, write):
    write(tmp_path / name)
    _, last = list(read_all(tmp_path / name))[-1]
    assert isinstance(last, RecordError)
    assert "over 200 times its size" in str(last)


def test_a_network_of_packed_zeros_is_refused_unopened(tmp_path):
    network = tmp_path / "net.bin.gz"
    network.write_bytes(gzip.compress(bytes(700 * MEGABYTE), compresslevel=1))
    line = refusal("net", "info", network, **with_memory(600 * MEGABYTE))
    assert "not a KataGo or Kaname network" in line


@pytest.fixture(scope="module")
def transformer():
    path = next(shared("networks").glob("b7c96*"))
    return gzip.decompress(path.read_bytes())


@settings(max_examples=settings().max_examples // 3)
@given(
    thousandths=st.integers(0, 999),
    back=st.integers(0, 60),
    junk=st.sampled_from([b"", b"0", b"-1", b"99999999999", b"\n", b"nan", b"\xff", b" 7 "]),
    dropped=st.integers(0, 2),
)
def test_any_damage_to_katagos_format_is_refused_or_harmless(
    transformer, tmp_path_factory, thousandths, back, junk, dropped
):
    """The damage is to the text that comes just before a block of weights."""
    line_end = transformer.find(b"\n", thousandths * len(transformer) // 1000)
    weights = transformer.rfind(b"@BIN@", 0, line_end)
    place = max(weights - back, 0)
    path = tmp_path_factory.getbasetemp() / "damaged.bin"
    path.write_bytes(transformer[:place] + junk + transformer[place + dropped :])
    try:
        leaves = Engine(read_network(path), threads=1).evaluate([Position(3)])
    except NetworkError as error:
        assert "\n" not in str(error)
    else:
        assert leaves.priors.sum() == pytest.approx(1)
