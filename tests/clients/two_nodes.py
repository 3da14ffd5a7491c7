"""Self-play on two Ray nodes, one of which dies; then a match and a teacher on the other."""

import json
import os
import subprocess
import sys
from pathlib import Path

os.environ["RAY_USAGE_STATS_ENABLED"] = "0"

import ray.cluster_utils

from kaname.cli import run
from kaname.cluster import Cluster
from kaname.net.loading import read_network
from kaname.train.recipe import load_recipe
from kaname.train.selfplay.run import SelfPlay

folder, settings, found = Path(sys.argv[1]), sys.argv[2:], {}
node = {"num_cpus": 1, "node_ip_address": "127.0.0.1", "object_store_memory": 100 << 20}
health = {
    "health_check_initial_delay_ms": 0,
    "health_check_period_ms": 1000,
    "health_check_timeout_ms": 20_000,
}
nodes = ray.cluster_utils.Cluster(
    True, head_node_args=node | {"include_dashboard": False, "_system_config": health}
)
try:
    doomed = nodes.add_node(**node)
    cluster, log = Cluster(nodes.address), folder / "selfplay" / "games.jsonl"
    found["cores"] = [cluster.cores]

    def watch(doing, share):
        if "games_when_killed" not in found and log.exists():
            found["games_when_killed"] = log.read_text().count("\n")
            nodes.remove_node(doomed, allow_graceful=False)

    recipe = load_recipe("katago", [*settings, "selfplay.games=96", "selfplay.generations=1"])
    SelfPlay(recipe, log.parent, threads=1, cluster=cluster).run(watch)
    remote = ["--cluster", nodes.address]
    player = f"kaname:net={log.parent / 'latest.safetensors'},visits=2"
    assert not run(
        [
            "match",
            player,
            "random",
            "--size",
            "5",
            "--games",
            "4",
            "-o",
            str(folder / "match"),
            *remote,
        ]
    )
    teaching = [
        "--teacher",
        "bundled",
        "--steps",
        "3",
        "--set",
        "teacher.sizes=[[5,1]]",
        "--set",
        "run.reports=1",
    ]
    assert not run(
        ["train", str(folder / "match"), "-o", str(folder / "train"), *teaching, *remote]
    )
    found["steps_taught"] = read_network(folder / "train" / "network.safetensors").training["steps"]
    found["cores"].append(cluster.cores)
    nowhere = [
        sys.executable,
        "-m",
        "kaname",
        "match",
        "random",
        "random",
        "--cluster",
        "127.0.0.1:1",
    ]
    found["refusal"] = subprocess.run(nowhere, cwd=folder, capture_output=True, text=True).stderr
    (folder / "found.json").write_text(json.dumps(found))
finally:
    ray.shutdown()
    nodes.shutdown()
