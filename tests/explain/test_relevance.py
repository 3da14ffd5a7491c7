"""Relevance by removal, against boards built by hand and sums done by hand."""

import numpy as np
import pytest

from kaname import Position, explain_move
from kaname.explain import relevance
from kaname.games.protocol import describe_all

from support import drawn, played

BLACK_STONES = {"E5", "D4", "D3", "E6"}
WHITE_STONES = {"E4", "F4", "F5", "D5"}
FIGHT = "E5 E4 D4 F4 D3 F5 E6 D5"
KO = """
. X O . .
X O . O .
. X O . .
. . . . X
"""

# Among the real moves, the policy becomes 0.2, 0.2, 0.6: the rivals go from 1:1 to 1:3.
BEFORE = np.array([0.5, 0.25, 0.25, 0.0])
AFTER = np.array([[0.1, 0.1, 0.3, 0.5]])
SAMENESS = 1 / (1 + 0.5 * np.log(2) + 0.5 * np.log(2 / 3))


@pytest.fixture(scope="module")
def fight():
    return played(Position(9, rules="chinese"), FIGHT)


@pytest.fixture(scope="module")
def explanation(engine, fight):
    return explain_move(engine, fight, "C5")


@pytest.fixture(scope="module")
def probability_without(engine, fight):
    """C5's, on a board that is built without some stones."""

    def probability(*removed):
        black = BLACK_STONES.difference(removed)
        white = WHITE_STONES.difference(removed)
        board = Position(9, rules="chinese", black=black, white=white)
        priors = engine.evaluate([board], symmetry=0).priors[0]
        return priors[fight.parse_move("C5")] / priors[fight.legal_moves()].sum()

    return probability


def test_the_probability_is_that_of_a_board_with_no_history(explanation, probability_without):
    assert explanation.probability == pytest.approx(probability_without(), abs=1e-5)


def test_a_stones_relevance_is_the_probability_lost_without_it(explanation, probability_without):
    assert len(explanation.stones) == 8
    for stone in explanation.stones:
        lost = probability_without() - probability_without(stone.point)
        assert stone.relevance == pytest.approx(lost, abs=1e-5)


def test_a_chains_relevance_is_the_probability_lost_without_it(explanation, probability_without):
    assert len(explanation.chains) == 4
    for chain in explanation.chains:
        lost = probability_without() - probability_without(*chain.points)
        assert chain.relevance == pytest.approx(lost, abs=1e-5)


def test_the_stone_that_a_move_captures_matters_most(explanation):
    assert explanation.stones[0].point == "D5"
    assert explanation.supporting[0].points == ["D5"]


def test_lifting_hides_the_order_of_moves():
    position = drawn(KO).play("C3")
    history_planes = describe_all([position.lifted()]).planes[0, :, 9:14]
    assert not history_planes.any()


def test_lifting_keeps_a_ko_only_while_it_is_one():
    position = drawn(KO).play("C3")
    retake = position.parse_move("B3")
    assert retake not in position.lifted(["E1"]).legal_moves()
    assert retake in position.lifted(["A3"]).legal_moves()


@pytest.mark.parametrize(
    ("method", "by_hand"),
    [
        ("plain", 0.4),
        ("renormalised", 0.3),
        ("sarfa", 2 * 0.3 * SAMENESS / (0.3 + SAMENESS)),
        ("specific", 0.5 - 1 / (1 + 2 * 3**0.5)),
    ],
)
def test_each_method_agrees_with_a_sum_done_by_hand(method, by_hand):
    assert relevance.METHODS[method](BEFORE, AFTER, 0) == pytest.approx([by_hand])
