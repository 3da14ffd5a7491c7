"""Standard streams that are closed, full, or no longer read."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from support import KANAME, kaname, kaname_here, require

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX descriptors")
REVIEW = "review a.sgf b.sgf -o out --visits 1 --mistakes 0 --threads 1"


@pytest.fixture(autouse=True)
def in_a_folder_with_two_games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.sgf", "b.sgf"):
        Path(name).write_text("(;SZ[5]KM[0.5]RU[Japanese]PB[李];B[cc];W[bb])", "utf-8")


@contextmanager
def unread_pipe():
    """As `head` leaves it."""
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


def run(command, **options):
    options.setdefault("stderr", subprocess.PIPE)
    return subprocess.run([*KANAME, *command.split()], text=True, timeout=600, **options)


def reports():
    return sorted(path.name for path in Path("out").iterdir())


def complaints(done):
    usual = ("Wrote", "Compiling")
    lines = done.stderr.splitlines()
    return [line for line in lines if not line.startswith(usual) and "%" not in line]


def test_every_report_is_written_though_nobody_reads_either_stream():
    with unread_pipe() as pipe:
        done = run(REVIEW, stdout=pipe, stderr=pipe)
    assert done.returncode == 0
    assert reports() == ["a.html", "b.html"]


def test_every_report_is_written_though_all_three_streams_are_closed():
    done = run(f"{REVIEW} --json", preexec_fn=lambda: os.closerange(0, 3))
    assert done.returncode == 0
    assert reports() == ["a.html", "b.html"]


def test_a_full_standard_output_fails_the_run_but_costs_no_report():
    require(Path("/dev/full").exists(), "/dev/full")
    with Path("/dev/full").open("w") as full:
        done = run(REVIEW, stdout=full)
    assert done.returncode == 1
    assert complaints(done) == ["kaname: standard output: no space left on device"]
    assert reports() == ["a.html", "b.html"]


def test_one_failed_write_costs_no_other_file():
    require(Path("/dev/full").exists(), "/dev/full")
    done = kaname_here(*REVIEW.split(), "--json", "/dev/full", "--sgf", "out", check=False)
    assert done.returncode == 1
    assert "kaname: /dev/full: cannot write: no space left on device" in done.stderr
    assert reports() == ["a.html", "a.sgf", "b.html", "b.sgf"]


@pytest.mark.parametrize("command", ["--help", "info a.sgf", "explain a.sgf --move 1"])
def test_a_closed_pipe_is_quiet(command):
    with unread_pipe() as pipe:
        done = run(command, stdout=pipe)
    assert done.returncode == 0
    assert complaints(done) == []


def test_a_printed_record_is_utf_8_whatever_the_terminal_uses():
    arguments = [*REVIEW.split(), "--sgf", "-"]
    done = kaname(*arguments, env=os.environ | {"PYTHONIOENCODING": "ascii"}, encoding="utf-8")
    assert "PB[李]" in done.stdout
