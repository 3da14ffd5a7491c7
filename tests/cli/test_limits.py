"""Input past the limits, and machines that are short of something."""

import gzip
import io
import os
import subprocess
import sys
import tarfile
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kaname import Engine, NetworkError, Position, RecordError, parse
from kaname.net.loading import read_network
from kaname.records.collection import read_all

from support import EXAMPLE, KANAME, ROOT, kaname, refusal, require, shared

resource = pytest.importorskip("resource")
MEGA = 1 << 20


def limited(kind, amount):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (amount, amount))}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"(;C[" + b"x" * 33 * MEGA + b"])", "over the limit of 32 MB"),
        (lambda: b"(;" * 15 * MEGA, "more than 500,000 nodes"),
        (lambda: b"(;C[" + b"\\]" * 15 * MEGA + b"])", "more than 500,000 nodes"),
        (lambda: b"(;" + b";B[];W[]" * 2501 + b")", "5002 moves is over the limit"),
        (lambda: b"(;" + b";AE[aa:ss]" * 100_000 + b")", "set-up stones"),
        (lambda: b"\\HS" + b"\n" * 30 * MEGA, "more than 500,000 lines"),
    ],
)
def test_a_record_past_a_limit_is_refused_within_a_cap_on_memory(tmp_path, make, cause):
    (tmp_path / "big.sgf").write_bytes(make())
    assert cause in refusal(
        "info", tmp_path / "big.sgf", **limited(resource.RLIMIT_DATA, 900 * MEGA)
    )


def test_a_long_comment_is_read_whole():
    assert len(parse(b"(;C[" + b"x" * 9 * MEGA + b"];B[aa])").tree.text("C")) == 9 * MEGA


def test_an_archive_that_unpacks_to_far_more_than_its_size(tmp_path):
    with tarfile.open(tmp_path / "bomb.tar.gz", "w:gz") as tar:
        (member := tarfile.TarInfo("padding")).size = 150 * MEGA
        tar.addfile(member, io.BytesIO(bytes(member.size)))
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as zipped:
        for number in range(5):
            zipped.writestr(f"{number}.sgf", b" " * 30 * MEGA)
    for name in ("bomb.tar.gz", "bomb.zip"):
        *_, (_, last) = read_all(tmp_path / name)
        assert isinstance(last, RecordError) and "over 200 times its size" in str(last)


def test_a_network_of_packed_zeros_is_refused_unopened(tmp_path):
    (tmp_path / "net.bin.gz").write_bytes(gzip.compress(bytes(700 * MEGA), 1))
    line = refusal(
        "net", "info", tmp_path / "net.bin.gz", **limited(resource.RLIMIT_DATA, 600 * MEGA)
    )
    assert "not a KataGo or Kaname network" in line


@pytest.fixture(scope="module")
def transformer():
    return gzip.decompress(next(shared("networks").glob("b7c96*")).read_bytes())


@settings(max_examples=settings().max_examples // 3)
@given(st.data())
def test_any_damage_to_katagos_format_is_refused_or_harmless(transformer, tmp_path_factory, data):
    text = transformer.find(b"\n", data.draw(st.integers(0, 999)) * len(transformer) // 1000)
    at = transformer.rfind(b"@BIN@", 0, text) - data.draw(st.integers(0, 60))
    junk = data.draw(
        st.sampled_from([b"", b"0", b"-1", b"99999999999", b"\n", b"nan", b"\xff", b" 7 "])
    )
    path = tmp_path_factory.getbasetemp() / "damaged.bin"
    path.write_bytes(
        transformer[: max(at, 0)] + junk + transformer[max(at, 0) + data.draw(st.integers(0, 2)) :]
    )
    try:
        assert Engine(read_network(path), threads=1).evaluate(
            [Position(3)]
        ).priors.sum() == pytest.approx(1)
    except NetworkError as error:
        assert "\n" not in str(error)


def test_a_full_disk_loses_nothing(tmp_path):
    (tmp_path / "game.sgf").write_text("(;SZ[5];B[cc];W[bb])")
    (report := tmp_path / "game.html").write_text("the old report")
    done = kaname(
        "review", "game.sgf", cwd=tmp_path, check=False, **limited(resource.RLIMIT_FSIZE, 2000)
    )
    assert (
        done.returncode == 1
        and done.stderr.splitlines()[-1] == "kaname: game.html: cannot write: file too large"
    )
    assert report.read_text() == "the old report" and len(list(tmp_path.iterdir())) == 2


def test_a_full_standard_output_is_one_line():
    with open(require(os.path.exists("/dev/full") and "/dev/full", "/dev/full"), "w") as full:  # noqa: PTH110, PTH123
        done = subprocess.run(
            [*KANAME, "info", "--json", EXAMPLE], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert (
        done.returncode == 1 and "no space left" in done.stderr and "Traceback" not in done.stderr
    )


def test_the_kernel_cache_may_be_unwritable_full_shared_or_damaged(tmp_path):
    def start(cache, **options):
        environment = os.environ | {"KANAME_CACHE": str(cache), "PYTHONDONTWRITEBYTECODE": "1"}
        return subprocess.Popen(
            [*KANAME, "info", EXAMPLE],
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **options,
        )

    (tmp_path / "file").touch()
    runs = [
        start(tmp_path / "file" / "cache"),
        start(tmp_path / "full", **limited(resource.RLIMIT_FSIZE, 100)),
    ]
    runs += [start(tmp_path / "caché x"), start(tmp_path / "caché x")]
    answers = [run.communicate()[0] for run in runs]
    stored = list((tmp_path / "caché x").rglob("*.kernel"))
    assert stored
    for path in stored:
        path.write_bytes(path.read_bytes()[:100])
    answers.append(start(tmp_path / "caché x").communicate()[0])
    assert "19x19" in answers[0] and len(set(answers)) == 1


def test_a_wheel_reviews_and_serves_elsewhere_without_the_extras(tmp_path):
    """Only the core dependencies are installed, in an environment of their own."""
    require(os.environ.get("KANAME_NO_SKIPS"), "a package index, which .ci/run has")
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, ROOT], check=True
    )
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    python = tmp_path / "env" / "bin" / "python"
    subprocess.run(
        [
            sys.executable,
            "-m",
            "pip",
            "--python",
            python,
            "install",
            "-q",
            "--no-compile",
            *tmp_path.glob("*.whl"),
        ],
        check=True,
    )
    (tmp_path / "game.sgf").write_text("(;SZ[9];B[ee];W[aa];B[cc])")

    def run(*arguments):
        return subprocess.run(
            [python.with_name("kaname"), *arguments], cwd=tmp_path, capture_output=True, text=True
        )

    assert run("review", "game.sgf").returncode == 0 and (tmp_path / "game.html").exists()
    assert (
        "pip install '.[train]'" in run("selfplay", "x").stderr
        and "'.[cluster]'" in run("match", "random", "random", "--cluster", "auto").stderr
    )
    with subprocess.Popen(
        [python.with_name("kaname"), "play", "--no-browser", "--port", "0"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        from test_app import request

        address = server.stdout.readline().split()[3]
        pages = [request(address, path)[0] for path in ("", "static/board.js", "static/blockgo.js")]
        server.kill()
    assert pages == [200] * 3 and "bundled" in next(
        line for line in run("net", "list").stdout.splitlines() if "blockgo" in line
    )
