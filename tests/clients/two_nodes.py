"""Self-play on two Ray nodes, one of which dies. On the other, self-play whose worker and trainer
are killed, a match and a teacher.

    python two_nodes.py FOLDER SETTING...

What it saw goes to FOLDER/found.json.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

os.environ["RAY_USAGE_STATS_ENABLED"] = "0"

import ray.cluster_utils

from kaname import cli
from kaname.cluster import Cluster
from kaname.net.loading import read_network
from kaname.train.recipe import load_recipe
from kaname.train.selfplay.run import SelfPlay

from support.self_play import (
    descendants_of,
    games_in,
    numbers_in,
    title_of,
    wait_for_games,
    wait_until,
    whole_lines,
)

NODE = {"num_cpus": 1, "node_ip_address": "127.0.0.1", "object_store_memory": 100 << 20}
HEALTH_CHECKS = {
    "health_check_initial_delay_ms": 0,
    "health_check_period_ms": 1000,
    "health_check_timeout_ms": 20_000,
}
HEAD = NODE | {"include_dashboard": False, "_system_config": HEALTH_CHECKS}


def kaname(*arguments):
    status = cli.run([str(argument) for argument in arguments])
    assert not status


def self_play(folder, settings, cluster, kill_node):
    """Calls `kill_node` once games begin to arrive, and returns how many had.

    The first generation does not train until the second's games are in.
    """
    games_when_killed = None

    def watch(doing, share):
        nonlocal games_when_killed
        if games_when_killed is None and games_in(folder):
            games_when_killed = games_in(folder)
            kill_node()
        if doing.endswith("training"):
            wait_until(lambda: games_in(folder) == 96)

    recipe = load_recipe("katago", [*settings, "selfplay.games=48", "selfplay.generations=2"])
    SelfPlay(recipe, folder, threads=1, cluster=cluster).run(watch)
    return games_when_killed


def kill_ray_worker():
    """One that is running a job, as the title that Ray gives its process shows."""
    while True:
        for process_id in descendants_of(os.getpid()):
            if title_of(process_id).startswith("ray::_call"):
                os.kill(process_id, signal.SIGKILL)
                return


def self_play_through_kills(folder, address):
    """Extends the run in `folder`. Returns whether its log was kept, and the games that are due."""
    arguments = ["selfplay", str(folder), "--threads=1", "--cluster", address]
    command = [sys.executable, "-m", "kaname", *arguments, "--generations=999"]
    with subprocess.Popen(command) as trainer:
        try:
            wait_for_games(trainer, folder, games_in(folder) + 5)
            kill_ray_worker()
            wait_for_games(trainer, folder, games_in(folder) + 60)
        finally:
            trainer.kill()
    before = whole_lines(folder)
    generations = 2 + max(numbers_in(folder)) // 48
    kaname(*arguments, f"--generations={generations}")
    return {"log_was_kept": whole_lines(folder).startswith(before), "games": 48 * generations}


def match(network, folder, address):
    players = [f"kaname:net={network},visits=2", "random"]
    kaname("match", *players, "--size=5", "--games=4", "-o", folder, "--cluster", address)


def teach(records, folder, address):
    """Returns the number of steps that the network says it took."""
    flags = ["--teacher=bundled", "--steps=3", "--set=teacher.sizes=[[5,1]]", "--set=run.reports=1"]
    kaname("train", records, *flags, "-o", folder, "--cluster", address)
    return read_network(folder / "network.safetensors").training["steps"]


def refusal_of_a_closed_port(folder):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        _, port = closed.getsockname()
        arguments = ["match", "random", "random", f"--cluster=127.0.0.1:{port}"]
        command = [sys.executable, "-m", "kaname", *arguments]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True).stderr


def observe(nodes, folder, settings):
    doomed = nodes.add_node(**NODE)
    cluster = Cluster(nodes.address)

    def kill_node():
        nodes.remove_node(doomed, allow_graceful=False)

    found = {"cores_before": cluster.cores}
    found["games_when_killed"] = self_play(folder / "selfplay", settings, cluster, kill_node)
    extended = shutil.copytree(folder / "selfplay", folder / "extended")
    found["after_kills"] = self_play_through_kills(extended, nodes.address)
    match(folder / "selfplay" / "latest.safetensors", folder / "match", nodes.address)
    found["steps_taught"] = teach(folder / "match", folder / "train", nodes.address)
    found["cores_after"] = cluster.cores
    found["refusal"] = refusal_of_a_closed_port(folder)
    return found


def main(folder, *settings):
    nodes = ray.cluster_utils.Cluster(initialize_head=True, head_node_args=HEAD)
    try:
        found = observe(nodes, Path(folder), settings)
    finally:
        ray.shutdown()
        nodes.shutdown()
    Path(folder, "found.json").write_text(json.dumps(found))


if __name__ == "__main__":
    main(*sys.argv[1:])
