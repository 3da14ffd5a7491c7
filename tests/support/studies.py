"""Running a study far smaller even than --quick, on games with a habit that can be learnt."""

import json
import random
from dataclasses import dataclass, replace
from pathlib import Path

from kaname import Engine, Position, Record, explain_move
from kaname.games.points import neighbours
from kaname.studies.redrawing import redraw
from kaname.studies.study import Study
from kaname.train.data.games import GameSet

from support import kaname
from support.gtp import talker

SMALL_GAMES = 16
LARGE_GAMES = 8
GAME_LENGTH = 60


def _crawling_game(size, seed):
    """Each move touches the one before, wherever that is legal."""
    dice = random.Random(seed)
    position = Position(size)
    beside_last = []
    for _ in range(GAME_LENGTH):
        legal = [int(move) for move in position.legal_moves() if move != position.pass_move]
        touching = [move for move in legal if move in beside_last]
        move = dice.choice(touching or legal)
        position = position.play(move)
        beside_last = neighbours(move, size, size)
    return position


def crawling_games(folder):
    """Games on 9x9 and 19x19, with no passes."""
    for seed, size in enumerate([9] * SMALL_GAMES + [19] * LARGE_GAMES):
        Record.of(_crawling_game(size, seed)).save(folder / f"{seed:02}.sgf")
    return GameSet.open([folder])


def pictures_in(folder):
    return {path.stem: path.read_bytes() for path in folder.glob("*.png")}


@dataclass(frozen=True)
class Finished:
    """What a study left: its folder, the results that it wrote there, and its summary."""

    folder: Path
    results: dict
    summary: list[str]

    @property
    def plots(self):
        """Their names. Each must come out the same when it is drawn from the results alone."""
        drawn = pictures_in(self.folder)
        redraw(self.folder / "results.json", self.folder / "again")
        assert pictures_in(self.folder / "again") == drawn
        return set(drawn)


def finish(paper, folder, *inputs, **smaller):
    """Run a paper's quick plan, with some fields made `smaller`."""
    plan = replace(paper.PLANS["quick"], **smaller)
    returned = paper.run(Study(folder, "quick", threads=1), plan, *inputs)
    written = json.loads((folder / "results.json").read_text())
    assert written["format"] == 1
    return Finished(folder, written, paper.summary(returned))


def games_played(pair):
    return pair["wins"] + pair["draws"] + pair["losses"]


def assert_plays_and_explains(path):
    """The network in a file answers over GTP on 9x9, and weighs the stones on the board."""
    engine = Engine(path, threads=1)
    say = talker(engine)
    assert say("boardsize 9", "play b E5", "play w C3", "genmove b").startswith("=")
    position = say.session.position
    assert len(position.moves) == 3
    weighed = {stone.point for stone in explain_move(engine, position, visits=4).stones}
    assert {"E5", "C3"} <= weighed


def quick_study(name, folder):
    """From the command line."""
    printed = kaname("study", name, "--quick", "-o", folder).stdout
    results = json.loads((folder / "results.json").read_text())
    return Finished(folder, results, printed.splitlines())
