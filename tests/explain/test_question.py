"""Choosing which move of a record to explain."""

import pytest

from kaname import KanameError, RecordError, parse
from kaname.explain.question import Question


@pytest.fixture
def record():
    return parse("(;SZ[5];B[cc];W[aa])")


def test_the_move_played_is_explained_unless_another_is_named(engine, record):
    assert Question(record, "game", 2).answer(engine).move == "A5"
    assert Question(record, "game", 2, at="B2").answer(engine).move == "B2"


def test_one_past_the_last_move_asks_what_to_play_next(engine, record):
    explanation = Question(record, "game", 3).answer(engine)
    assert explanation.move == engine.analyze(record.position()).best.move


def test_a_move_that_the_game_lacks_is_refused_without_an_engine(record):
    with pytest.raises(RecordError, match="game: there is no move 4; the game has 2"):
        Question(record, "game", 4)


def test_a_bad_point_is_refused_with_the_record_and_the_move(engine, record):
    with pytest.raises(KanameError, match="game: move 2: 'Z9' is not a point"):
        Question(record, "game", 2, versus="Z9").answer(engine)
