"""Sabaki's own GTP library as the client."""

import json
import os
import subprocess

from kaname import Position

from support import KANAME, ROOT, played, program, require


def test_sabakis_controller_plays_a_game_to_its_end():
    require(os.environ.get("NODE_PATH"), "NODE_PATH, with @sabaki/gtp installed")
    client = [program("node"), ROOT / "tests" / "clients" / "sabaki.js"]
    engine = [*KANAME, "gtp", "--visits", "16", "--resign", "0"]
    game = json.loads(subprocess.check_output([*client, *engine], timeout=400))

    assert played(Position(7), " ".join(game["moves"])).is_over
    assert len(game["moves"]) > 12
    assert game["score"].startswith(("B", "W", "0"))
    assert game["updates"] >= len(game["moves"])
