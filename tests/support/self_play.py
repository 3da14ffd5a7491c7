"""Watching a self-play run from outside, and killing its processes."""

import glob
import time
from pathlib import Path

from kaname.train.selfplay.episode import read_log

_PATIENCE_SECONDS = 500  # only so that a broken run fails, and does not hang


def games_in(folder):
    log = folder / "games.jsonl"
    return log.read_bytes().count(b"\n") if log.exists() else 0


def whole_lines(folder):
    lines, _, _ = (folder / "games.jsonl").read_bytes().rpartition(b"\n")
    return lines


def numbers_in(folder):
    return sorted(episode.number for episode in read_log(folder / "games.jsonl"))


def wait_until(condition):
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def wait_for_games(process, folder, count):
    wait_until(lambda: process.poll() is not None or games_in(folder) >= count)
    assert process.poll() is None


def _proc_text(path):
    """Empty if the process or thread has gone."""
    try:
        return Path(path).read_text()
    except OSError:
        return ""


def descendants_of(process_id):
    """Their ids. Each thread lists its own children."""
    found = []
    for children in glob.glob(f"/proc/{process_id}/task/*/children"):  # noqa: PTH207 (it may go)
        for child in map(int, _proc_text(children).split()):
            found += [child, *descendants_of(child)]
    return found


def title_of(process_id):
    return _proc_text(f"/proc/{process_id}/cmdline")


def has_ended(process_id):
    return not title_of(process_id)
