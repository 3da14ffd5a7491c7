"""A self-play run's files: after a kill, from an earlier version, and damaged."""

import json
import shutil
import subprocess
import time

import pytest

from kaname import Engine, KanameError, Position
from kaname.train.selfplay.episode import read_log
from kaname.train.selfplay.run import SelfPlay

from support import FIXTURES, KANAME, kaname, refusal
from support.self_play import games_in
from support.training import TINY_SELF_PLAY, as_flags, tiny_self_play


def test_after_a_kill_no_game_is_lost_or_counted_twice(tmp_path):
    flags = as_flags([*TINY_SELF_PLAY, "selfplay.generations=3"])
    command = ["selfplay", str(tmp_path), *flags, "--threads=2"]
    log = tmp_path / "games.jsonl"
    with subprocess.Popen([*KANAME, *command]) as process:
        while process.poll() is None and games_in(tmp_path) < 8:
            time.sleep(0.005)
        process.kill()
    whole_lines, _, _ = log.read_bytes().rpartition(b"\n")
    with log.open("ab") as file:
        file.write(b'{"format":1,"num')
    assert Engine(tmp_path / "latest.safetensors").analyze(Position(4), 2).visits == 2

    assert "3 generations, 18 games" in kaname(*command).stdout
    assert log.read_bytes().startswith(whole_lines)
    episodes = list(read_log(log))
    assert sorted(episode.number for episode in episodes) == list(range(18))
    last = json.loads((tmp_path / "run.json").read_text())["generations"][-1]
    assert last["positions"] == sum(len(episode.trained) for episode in episodes)
    assert "this run has selfplay.size = 4" in refusal(*command, "--set=selfplay.size=5")


@pytest.fixture
def stored_run(tmp_path):
    shutil.copytree(FIXTURES / "selfplay-1", tmp_path, dirs_exist_ok=True)
    recipe = tiny_self_play("selfplay.generations=2", "selfplay.games=2", preset="zero")
    return SelfPlay(recipe, tmp_path, threads=1)


def test_a_run_of_format_1_resumes(stored_run):
    assert [generation.games for generation in stored_run.run().generations] == [0, 2, 4]


@pytest.mark.parametrize(
    ("name", "good", "bad", "complaint"),
    [
        ("games.jsonl", '"moves":[', '"moves":[999,', "line 1 is damaged: it is not a game"),
        ("games.jsonl", '"moves":[0,', '"moves":[999,', "line 1 is damaged: it is not a game"),
        ("games.jsonl", '"trained":[0', '"trained":[99', "line 1 is damaged: it is not a game"),
        ("games.jsonl", '"moves":[0', '"moves":["A1"', r"line 1 is damaged: .*\$\.moves\[0\]"),
        ("games.jsonl", '"positional"', '"none"', r"line 1 is damaged: .*\$\.start\[3\]"),
        ("games.jsonl", '["go"', '["chess"', "line 1 is damaged: unknown game 'chess'"),
        ("games.jsonl", '"format":1', '"format":2', ".*self-play format 2 needs a newer Kaname"),
        ("run.json", '"games": 0', '"games": "none"', r"not the .*\$\.generations\[0\]\.games"),
        ("run.json", '"number": 0', '"number": 7', "not the state of a self-play run"),
        ("run.json", '"format": 1', '"format": 2', "self-play format 2 needs a newer Kaname"),
    ],
)
def test_a_damaged_file_is_named_with_what_is_wrong(stored_run, name, good, bad, complaint):
    path = stored_run.folder / name
    path.write_text(path.read_text().replace(good, bad, 1))
    with pytest.raises(KanameError, match=f"{name}: {complaint}"):
        stored_run.run()
