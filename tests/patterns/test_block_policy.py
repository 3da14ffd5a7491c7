"""Block Go's fast policy: its rollouts, its patterns and its widening rules."""

from collections import Counter

import numpy as np
import pytest

from kaname import BlockPosition, Engine
from kaname.games.blockgo.pieces import COVERED, POINTS, SIZE
from kaname.games.protocol import describe_all
from kaname.patterns.block_fitting import fit_tables, widening_areas
from kaname.patterns.block_policy import BlockPolicy

from support import FIXTURES, block_oracle, played
from support.blocks import points_of, random_game
from support.patterns import priors_of, table_player

QUARTER_TURN = 5  # among the symmetries


def contacts(position, move):
    """How many opposing stones a placement touches."""
    covered = {divmod(point, SIZE) for point in COVERED[move]}
    return len(block_oracle.around(covered) & points_of(position, -position.to_move))


def clinging_game(random):
    """Of six placements drawn at each turn, the one with the most contacts is played."""
    position = BlockPosition()
    while not position.is_over:
        options = random.choice(position.legal_moves(), 6).tolist()
        counts = [contacts(position, move) for move in options]
        position = position.play(options[np.argmax(counts)])
    return [move for _, move in position.moves]


@pytest.fixture(scope="module")
def games():
    random = np.random.default_rng(0)
    return [clinging_game(random) for _ in range(60)]


@pytest.fixture(scope="module")
def clinger(games):
    return table_player(BlockPosition(), fit_tables(games))


def final_scores(position):
    return Counter(position.play(move).score() for move in position.legal_moves())


def test_uniform_rollouts_draw_the_last_piece_evenly():
    last_turns = (random_game(seed)[-2] for seed in range(99))
    position = next(each for each in last_turns if len(final_scores(each)) > 3)
    exact = final_scores(position)
    scores = np.zeros((1, 20_000))
    BlockPolicy({}).play_out(
        position.shape,
        describe_all([position]),
        rows=np.zeros(1, int),
        seeds=np.ones(1, np.uint64),
        scores=scores,
        owners=np.zeros((1, POINTS), np.float32),
    )
    assert set(scores[0]) == exact.keys()
    for score, ways in exact.items():
        assert (scores == score).mean() == pytest.approx(ways / exact.total(), abs=0.012)


def test_a_habit_of_clinging_is_learnt(clinger):
    position = random_game(5)[10]
    legal = position.legal_moves()
    touching = np.array([contacts(position, move) for move in legal])
    assert priors_of(clinger, position)[legal] @ touching > 1.5 * touching.mean()


def test_what_is_learnt_holds_in_another_orientation(clinger):
    position = random_game(5)[10]
    shown = position.shape.layout.moves[QUARTER_TURN]
    turned = BlockPosition()
    for _, move in position.moves:
        turned = turned.play(shown.tolist().index(move))
    expected = priors_of(clinger, position)[shown]
    assert priors_of(clinger, turned) == pytest.approx(expected, rel=1e-4)


def test_widening_leaves_a_prior_only_to_placements_inside_the_area(games):
    areas = widening_areas(games, share=0.5)
    third_turn = random_game(5)[2]
    priors = priors_of(table_player(third_turn, {"areas": areas}), third_turn)
    for move in third_turn.legal_moves():
        assert (priors[move] > 1e-5) == areas[2, list(COVERED[move])].all()


def test_stored_tables_give_their_stored_prior():
    engine = Engine(FIXTURES / "patterns-1.safetensors", threads=1)
    priors = priors_of(engine, played(BlockPosition(), "D4 K10"))
    assert priors.max() == pytest.approx(0.0236351, rel=1e-4)
