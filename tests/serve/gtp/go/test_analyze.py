"""Streams of analysis, from an engine in a process of its own."""

import subprocess
import threading

import pytest

from kaname import Position

from support import KANAME, shared

WATCHDOG_SECONDS = 300


@pytest.fixture
def process():
    network = shared("networks/g170-b6c96.bin.gz")
    command = [*KANAME, "gtp", "--ponder", "--visits", "30", "--net", network]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as running:
        watchdog = threading.Timer(WATCHDOG_SECONDS, running.kill)
        watchdog.start()
        # With this komi White is winning, which shows whose view a figure takes.
        running.stdin.write("boardsize 9\nkomi 40\nplay b E5\n")
        yield running
        watchdog.cancel()
        running.kill()


def read_until(process, prefix):
    return next(line for line in process.stdout if line.startswith(prefix))


def first_move_fields(line):
    words = line.split("info ")[1].split()
    return dict(zip(words[0::2], words[1::2], strict=False))


def test_kata_analyze_gives_the_movers_view_of_the_moves_not_avoided(process):
    process.stdin.write("5 kata-analyze w 5 ownership true avoid w C5,G5 1\n")
    assert read_until(process, "=5") == "=5\n"
    moves, _, ownership = read_until(process, "info").partition(" ownership ")
    best = first_move_fields(moves)
    assert float(best["winrate"]) > 0.6
    assert float(best["scoreLead"]) > 5
    assert best["pv"] == best["move"]
    assert best["move"] not in ("C5", "G5")
    assert len(ownership.split()) == 81


def test_any_input_ends_a_stream_and_pondering_gives_way(process):
    process.stdin.write("5 kata-analyze w 5\n")
    read_until(process, "info")
    process.stdin.write("\n")
    read_until(process, "\n")

    process.stdin.write("6 lz-analyze 5\n")
    read_until(process, "=6")
    leela_winrate = int(read_until(process, "info").split()[6])
    assert 6000 < leela_winrate <= 10_000

    process.stdin.write("7 kata-genmove_analyze w 5\n")
    read_until(process, "=7")
    _, move = read_until(process, "play ").split()
    board = Position(9)
    assert board.parse_move(move) != board.pass_move

    process.stdin.write("8 name\nquit\n")
    assert read_until(process, "=8") == "=8 Kaname\n"
    assert process.wait(60) == 0
