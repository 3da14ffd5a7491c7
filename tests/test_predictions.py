"""`Engine.predict`: the network's opinion of many positions at once."""

import numpy as np
import pytest

from kaname import BlockPosition, Engine, KanameError, Position

from support import played, random_game


@pytest.fixture(scope="module")
def alone():
    return Engine(threads=1, precision="float32")


@pytest.mark.parametrize("moves", ["E5 C3", "E5 C3 G7"])
def test_a_prediction_is_what_a_search_of_one_visit_finds(alone, moves):
    position = played(Position(9, 11), moves)
    alone.forget()
    analysis = alone.analyze(position, visits=1)
    (prediction,) = alone.predict([position])
    assert prediction.winrate == pytest.approx(analysis.winrate, abs=1e-4)
    assert prediction.lead == pytest.approx(analysis.lead, abs=1e-3)
    assert prediction.policy == pytest.approx(analysis.policy.clip(min=0), abs=1e-3)
    assert prediction.ownership == pytest.approx(analysis.ownership, abs=0.01)


@pytest.mark.parametrize("to_move", [1, -1])
def test_the_figures_are_blacks_whoever_is_to_move(alone, to_move):
    position = Position(9, black=["C3", "G3", "C7", "G7", "E5"], to_move=to_move)
    (prediction,) = alone.predict([position])
    assert prediction.winrate > 0.9
    assert prediction.lead > 10
    assert prediction.ownership.mean() > 0.2


def test_the_policy_is_shared_among_the_legal_moves(alone):
    position = random_game(Position(7), 0, 20)[-1]
    (prediction,) = alone.predict([position])
    assert np.flatnonzero(prediction.policy).tolist() == position.legal_moves()
    assert prediction.policy.sum() == pytest.approx(1, abs=1e-5)


def test_positions_of_several_sizes_come_back_in_their_order(alone, monkeypatch):
    monkeypatch.setattr("kaname.engine._POSITIONS_AT_ONCE", 2)
    positions = [Position(side, komi=komi) for komi in (-9, 0, 9) for side in (5, 9)]
    one_by_one = [alone.predict([position])[0].lead for position in positions]
    together = [prediction.lead for prediction in alone.predict(iter(positions))]
    assert together == pytest.approx(one_by_one, abs=1e-3)


def test_a_symmetry_shows_the_network_a_turned_board(alone):
    (flipped,) = alone.predict([played(Position(9), "C3 F4")], symmetry=1)
    (mirror_image,) = alone.predict([played(Position(9), "C7 F6")], symmetry=0)
    assert flipped.ownership == pytest.approx(np.flipud(mirror_image.ownership), abs=1e-4)


def test_no_positions_give_no_predictions(alone):
    assert alone.predict([]) == []


def test_block_go_is_predicted_by_its_own_network(block_engine):
    (prediction,) = block_engine.predict([BlockPosition()])
    assert prediction.policy.argmax() in BlockPosition().legal_moves()


def test_another_games_position_is_refused(alone):
    with pytest.raises(KanameError, match="for go, not for blockgo"):
        alone.predict([BlockPosition()])


@pytest.mark.parametrize("symmetry", [-1, 8])
def test_a_symmetry_that_does_not_exist_is_refused(alone, symmetry):
    with pytest.raises(KanameError, match="symmetry must be from 0 to 7"):
        alone.predict([Position(9)], symmetry=symmetry)
