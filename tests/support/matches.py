"""Matches, and programs that play them badly."""

import json
import sys

from support import kaname_here

_BOT = """
import sys, time
for line in sys.stdin:
    if line.startswith("genmove"):
        {on_genmove}
    else:
        print("=\\n", flush=True)
"""


def play_match(folder, *arguments):
    """Run `kaname match`, and return its results and what it said on the way."""
    done = kaname_here("match", *arguments, "-o", folder, "--json")
    return json.loads(done.stdout), done.stderr


def bot_command(on_genmove):
    """A GTP program that agrees to anything, and runs one Python statement when asked to move."""
    return [sys.executable, "-c", _BOT.format(on_genmove=on_genmove)]
