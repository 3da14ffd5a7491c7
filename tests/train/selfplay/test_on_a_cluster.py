"""Self-play, a match and a teacher on Ray."""

import json
import os
import subprocess
import sys

from kaname.train.selfplay.episode import read_log

from support import ROOT, program, require
from support.training import TINY_SELF_PLAY

TWO_NODES = ROOT / "tests" / "clients" / "two_nodes.py"


def test_ray_is_not_imported_without_a_cluster():
    imports = "import sys, kaname.cli, kaname.train.selfplay.run, kaname.arena.match"
    subprocess.run([sys.executable, "-c", f"{imports}; sys.exit('ray' in sys.modules)"], check=True)


def run_isolated(command):
    """In a network namespace of its own, so that nothing leaves the machine."""
    unshare = [program("unshare"), "--net"]
    if os.geteuid() != 0:
        unshare.append("--map-root-user")
    require(subprocess.run([*unshare, "true"]).returncode == 0, "network namespaces")
    with_loopback = ["sh", "-c", f'{program("ip")} link set lo up && exec "$@"', "sh"]
    subprocess.run([*unshare, *with_loopback, *command], check=True, timeout=600)


def test_work_goes_on_when_one_of_two_ray_nodes_is_killed(tmp_path):
    run_isolated([sys.executable, TWO_NODES, tmp_path, *TINY_SELF_PLAY])
    found = json.loads((tmp_path / "found.json").read_text())
    episodes = read_log(tmp_path / "selfplay" / "games.jsonl")
    assert found["cores_before"] == 2
    assert found["cores_after"] == 1
    assert 0 < found["games_when_killed"] < 96
    assert sorted(episode.number for episode in episodes) == list(range(96))
    assert len(list((tmp_path / "match").glob("*.sgf"))) == 4
    assert found["steps_taught"] == 3
    assert "no Ray cluster answers" in found["refusal"]
