"""What many tests need: peers, data, boards drawn as text, and the command line."""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from kaname import Position
from kaname.arena.gtp_client import GtpClient
from kaname.arena.players import RandomPlayer

ROOT = Path(__file__).parent.parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
EXAMPLE = ROOT / "examples" / "gnugo-game.sgf"
KANAME = [sys.executable, "-m", "kaname"]


def require(found, what):
    if not found:
        (pytest.fail if os.environ.get("KANAME_NO_SKIPS") else pytest.skip)(f"needs {what}")
    return found


def shared(name):
    path = ROOT.parent / "shared" / "data" / name
    return require(path.exists() and path, f"../shared/data/{name}")


def program(name):
    return require(shutil.which(name) or shutil.which(name, path="/usr/games"), name)


def katago_b28():
    weights = Path(program("katago")).resolve().parent.parent / "var" / "katago" / "weights"
    return require(
        next(weights.glob("kata1-b28c512nbt-s8209287936*"), None),
        "conda-forge's KataGo with its b28",
    )


def katago_gtp(model, folder):
    settings = "rules=chinese logAllGTPCommunication=false logSearchInfo=false numSearchThreads=1 maxVisits=2"
    (folder / "gtp.cfg").write_text(settings.replace(" ", "\n"))
    return GtpClient(
        [program("katago"), "gtp", "-model", str(model), "-config", str(folder / "gtp.cfg")]
    )


def kaname(*arguments, check=True, **options):
    done = subprocess.run(
        [*KANAME, *map(str, arguments)], capture_output=True, text=True, timeout=600, **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == 0 or not check, done.stderr
    return done


def refusal(*arguments, **options):
    """The one line with which a command fails."""
    done = kaname(*arguments, check=False, **options)
    lines = [line for line in done.stderr.splitlines() if not line.startswith("Compiling")]
    assert done.returncode == 1 and len(lines) == 1, done.stderr
    return lines[0]


def drawn(diagram, to_move="B", **options):
    """X is Black and O is White."""
    rows = [row.split() for row in diagram.strip().splitlines()]
    marks = [mark for row in rows for mark in row]
    black, white = ([point for point, mark in enumerate(marks) if mark == stone] for stone in "XO")
    return Position(
        len(rows[0]), len(rows), black=black, white=white, to_move=to_move, handicap=0, **options
    )


def played(position, moves):
    for move in moves.split():
        position = position.play(move)
    return position


def names(position, points):
    return {position.move_name(int(point)) for point in points}


def random_game(start, seed, length):
    """Positions of a game in which nobody fills an eye, with a lone pass now and then."""
    player, dice, game = RandomPlayer(), random.Random(seed), [start]
    player.start(start, seed)
    while len(game) <= length and not game[-1].is_over:
        game.append(
            game[-1].play(
                "pass" if dice.random() < 0.03 and not game[-1].passes else player.move(game[-1])
            )
        )
    return game


def parse_raw_nn(reply):
    """`kata-raw-nn`'s answer as {name: [numbers]}."""
    fields = {}
    for word in reply.split():
        if word[0].islower():
            values = fields.setdefault(word, [])
        else:
            values.append(float(word))
    return fields
