"""Analyses a game with KaTrain's own classes, and prints what they made of it. Arguments: the engine, a game."""

import json
import sys
import time

from katrain.core.base_katrain import KaTrainBase
from katrain.core.constants import OUTPUT_ERROR
from katrain.core.engine import KataGoEngine
from katrain.core.game import Game, KaTrainSGF

errors = []


class Headless(KaTrainBase):
    def log(self, message, level=1):
        if level == OUTPUT_ERROR:
            errors.append(message)

    def update_state(self, *_, **__):
        pass


def wait_for(condition):
    while not condition():
        assert engine.check_alive() and not errors, errors
        time.sleep(0.05)


katrain = Headless(force_package_config=True)
settings = {"katago": sys.argv[1], "model": sys.argv[2], "max_visits": 12, "allow_recovery": False}
engine = KataGoEngine(katrain, katrain.config("engine") | settings)
game = Game(katrain, engine, KaTrainSGF.parse_file(sys.argv[3]))
nodes = game.root.nodes_in_tree
wait_for(lambda: all(node.analysis_complete for node in nodes))
nodes[3].analyze(engine, ponder=True)
wait_for(lambda: nodes[3].root_visits > 60)
engine.stop_pondering()
wait_for(engine.is_idle)
engine.shutdown(finish=True)
found = [
    {
        "lost": node.points_lost,
        "ownership": len(node.ownership),
        "best": node.candidate_moves[0]["move"],
    }
    for node in nodes
]
print(json.dumps({"errors": errors, "nodes": found}))
