"""What an answer holds."""

import pytest

from support.analysis import POINTS, QUERY, replies_to


@pytest.fixture(scope="module")
def answers(engine):
    """By turn."""
    query = QUERY | {
        "analyzeTurns": [0, 1],
        "includeMovesOwnership": True,
        "includeRelevance": "D3",
        "includePVVisits": True,
        "allowMoves": [{"player": "W", "moves": ["A1", "(6,0)"], "untilDepth": 1}],
    }
    return sorted(replies_to(engine, query), key=lambda reply: reply["turnNumber"])


def test_each_turn_gets_one_answer_for_its_player(answers):
    assert [answer["rootInfo"]["currentPlayer"] for answer in answers] == ["B", "W"]


def test_the_final_answer_comes_at_the_visits_asked_for(answers):
    assert answers[0]["rootInfo"]["visits"] == QUERY["maxVisits"]
    assert answers[0]["isDuringSearch"] is False


def test_only_the_allowed_moves_are_searched(answers):
    assert {info["move"] for info in answers[1]["moveInfos"]} <= {"A1", "G5"}


def test_a_move_has_its_own_ownership_and_visits_on_request(answers):
    best = answers[1]["moveInfos"][0]
    assert len(best["ownership"]) == POINTS
    assert len(best["pvVisits"]) == len(best["pv"])


def test_relevance_explains_the_move_named(answers):
    relevance = answers[1]["relevance"]
    assert relevance["move"] == "D3"
    assert [stone["point"] for stone in relevance["stones"]] == ["C3"]


def test_what_was_not_asked_for_is_left_out(engine):
    [answer] = replies_to(engine, QUERY)
    assert list(answer) == ["id", "turnNumber", "isDuringSearch", "rootInfo", "moveInfos"]
