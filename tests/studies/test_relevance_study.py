"""The study that measures relevance, and its puzzles."""

import json

import numpy as np
import pytest

from kaname import Position
from kaname.studies.puzzles import KINDS

from support import EXAMPLE, kaname, shared


def puzzles_of(kind):
    random = np.random.default_rng(0)
    attempts = [KINDS[kind](Position(), random) for _ in range(60)]
    return [puzzle for puzzle in attempts if puzzle is not None]


@pytest.mark.parametrize("kind", KINDS)
def test_puzzles_have_their_key_on_the_board(kind):
    puzzles = puzzles_of(kind)
    assert len(puzzles) > 5
    for puzzle in puzzles:
        assert puzzle.position.stones.ravel()[puzzle.key].all()


def test_a_ladder_puzzles_move_is_caught_without_its_key():
    for puzzle in puzzles_of("ladder"):
        unaided = puzzle.position.lifted(puzzle.key).play(puzzle.move)
        assert puzzle.move in unaided.laddered()


def test_the_study_finds_that_deleting_relevant_stones_hurts_the_move(tmp_path):
    judge = shared("networks/g170-b6c96.bin.gz")
    options = ["--games", EXAMPLE, "--judge", judge, "--positions", 6]
    kaname("study", "relevance", *options, "-o", tmp_path)
    deletion = json.loads((tmp_path / "results.json").read_text())["deletion"]
    assert deletion["nearest"]["ratio"] == 1
    assert deletion["renormalised"]["nats"] > 0
    assert (tmp_path / "relevance.png").stat().st_size > 1000
