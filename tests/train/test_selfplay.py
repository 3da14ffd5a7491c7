import json
import os
import shutil
import subprocess
import sys
import time

import pytest

from kaname import Engine, KanameError, Position
from kaname.arena.duel import duel
from kaname.train.recipe import load_recipe
from kaname.train.selfplay.episode import read_log, start_position
from kaname.train.selfplay.generate import play_games
from kaname.train.selfplay.run import SelfPlay
from kaname.train.trainer import new_network

from support import FIXTURES, KANAME, ROOT, kaname, program, refusal, require

TINY = [
    "network.blocks=1",
    "network.channels=8",
    "network.pooling_blocks=[]",
    "run.batch=16",
    "run.minutes=0",
]
TINY += [
    "selfplay.size=4",
    "selfplay.komi=2",
    "selfplay.games=6",
    "selfplay.visits=12",
    "selfplay.fast_visits=4",
]
TINY += ["selfplay.rating_games=4", "selfplay.rating_visits=2", "selfplay.reuse=1"]
FLAGS = [word for setting in TINY for word in ("--set", setting)]


def recipe(*settings, preset="katago"):
    return load_recipe(preset, [*TINY, *settings])


def test_games_are_legal_varied_seeded_and_capped_at_random():
    chosen, first, again = recipe("selfplay.smaller_share=0.3"), [], []
    for episodes in (first, again):
        play_games(new_network(chosen), chosen, range(30), episodes.append)
    assert first == again and sorted(each.number for each in first) == list(range(30))
    assert len({each.start[1] for each in first}) > 1 and len({each.start[2] for each in first}) > 3
    assert sum(len(each.trained) for each in first) / sum(
        len(each.moves) for each in first
    ) == pytest.approx(0.25, abs=0.06)
    for episode in first:
        game = start_position(episode.start)
        for move in episode.moves:
            game = game.play(move)
        assert episode.score == game.score() == sum(episode.owners) - episode.start[2]


def test_self_play_beats_the_network_that_it_began_with(tmp_path):
    settings = [
        "network.channels=32",
        "selfplay.games=24",
        "selfplay.generations=4",
        "selfplay.reuse=12",
        "selfplay.full_share=1",
    ]
    history = SelfPlay(
        recipe(*settings, "optimizer.rate=0.01", "optimizer.warmup_steps=5"), tmp_path, threads=1
    ).run()
    engines = [Engine(tmp_path / f"{name}.safetensors", threads=1) for name in ("latest", "first")]
    assert duel(engines, Position(4, rules="tromp-taylor", komi=2), 60, 4, [1]).interval[0] > 0.5
    assert history.generations[0].elo == 0 and (tmp_path / "elo.png").read_bytes().startswith(
        b"\x89PNG"
    )


def test_after_a_kill_no_game_is_lost_or_counted_twice(tmp_path):
    command, log = (
        ["selfplay", tmp_path, *FLAGS, "--set", "selfplay.generations=3", "--threads", "2"],
        tmp_path / "games.jsonl",
    )
    with subprocess.Popen([*KANAME, *map(str, command)]) as run:
        while run.poll() is None and (not log.exists() or log.read_bytes().count(b"\n") < 8):
            time.sleep(0.005)
        run.kill()
    before = log.read_bytes()
    log.write_bytes(before + b'{"format":1,"num')
    assert Engine(tmp_path / "latest.safetensors").analyze(Position(4), 2).visits == 2
    assert "3 generations, 18 games" in kaname(*command).stdout and log.read_bytes().startswith(
        before[: before.rindex(b"\n")]
    )
    episodes, state = list(read_log(log)), json.loads((tmp_path / "run.json").read_text())
    assert sorted(each.number for each in episodes) == list(range(18))
    assert state["generations"][-1]["positions"] == sum(len(each.trained) for each in episodes)
    assert "this run has selfplay.size = 4" in refusal(*command, "--set", "selfplay.size=5")


def test_gating_keeps_the_old_network_unless_the_new_one_wins(tmp_path):
    settings = [
        "selfplay.generations=2",
        "selfplay.gating=1",
        "selfplay.rating_games=20",
        "optimizer.rate=1e-9",
    ]
    history = SelfPlay(recipe(*settings, preset="zero"), tmp_path, threads=1).run()
    first, latest = (
        Engine(tmp_path / f"{name}.safetensors").network for name in ("first", "latest")
    )
    assert [each.accepted for each in history.generations] == [
        True,
        False,
        False,
    ] and not latest.training
    assert all((weight == latest.weights[name]).all() for name, weight in first.weights.items())


@pytest.mark.parametrize(("after", "grown"), [(6, 1), (999, 0)])
def test_a_larger_network_takes_over_when_its_loss_has_caught_up(tmp_path, after, grown):
    settings = [
        "selfplay.grow=[[2,32]]",
        f"selfplay.grow_after={after}",
        "selfplay.generations=3",
        "selfplay.reuse=8",
    ]
    history = SelfPlay(recipe(*settings), tmp_path, threads=1).run()
    assert (
        history.grown == grown
        and (history.generations[-1].parameters > history.generations[0].parameters) == grown
    )


def test_it_goes_on_from_a_given_network_and_plays_block_go(tmp_path, block_engine):
    chosen = load_recipe(
        "blockgo",
        [
            "selfplay.games=2",
            "selfplay.visits=4",
            "selfplay.rating_games=2",
            "selfplay.generations=1",
            "run.batch=8",
        ],
    )
    history = SelfPlay(chosen, tmp_path, start=block_engine.network, threads=1).run()
    latest = Engine(tmp_path / "latest.safetensors").network
    assert (
        history.generations[1].losses["policy"] > 0
        and latest.training["started_from"]["name"] == "kaname-blockgo"
    )
    with pytest.raises(KanameError, match="for blockgo, not for go"):
        SelfPlay(recipe("selfplay.generations=1"), tmp_path / "other", start=latest).run()


def test_a_stored_run_resumes_and_a_damaged_log_is_named(tmp_path):
    shutil.copytree(FIXTURES / "selfplay-1", tmp_path, dirs_exist_ok=True)
    chosen = recipe("selfplay.generations=2", "selfplay.games=2", preset="zero")
    assert [each.games for each in SelfPlay(chosen, tmp_path, threads=1).run().generations] == [
        0,
        2,
        4,
    ]
    log = tmp_path / "games.jsonl"
    log.write_text(log.read_text().replace('"moves":[', '"moves":[999,', 1))
    with pytest.raises(KanameError, match=r"games\.jsonl: line 1 is damaged"):
        SelfPlay(chosen, tmp_path, threads=1).run()


def test_ray_is_not_imported_without_a_cluster():
    script = "import sys, kaname.cli, kaname.train.selfplay.run, kaname.arena.match; sys.exit('ray' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_two_ray_nodes_with_one_killed(tmp_path):
    """In a network namespace of their own, so that nothing leaves the machine."""
    isolated = [program("unshare"), "--net", *["--map-root-user"] * bool(os.geteuid())]
    require(subprocess.run([*isolated, "true"]).returncode == 0, "network namespaces")
    script = [sys.executable, ROOT / "tests" / "clients" / "two_nodes.py", tmp_path, *TINY]
    subprocess.run(
        [*isolated, "sh", "-c", f'{program("ip")} link set lo up && exec "$@"', "sh", *script],
        check=True,
        timeout=600,
    )
    found = json.loads((tmp_path / "found.json").read_text())
    assert found["cores"] == [2, 1] and 0 < found["games_when_killed"] < 96
    assert sorted(each.number for each in read_log(tmp_path / "selfplay" / "games.jsonl")) == list(
        range(96)
    )
    assert len(list((tmp_path / "match").glob("*.sgf"))) == 4 and found["steps_taught"] == 3
    assert "no Ray cluster answers" in found["refusal"]
