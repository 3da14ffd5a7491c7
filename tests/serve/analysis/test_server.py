"""The queue of searches, and the actions."""

import pytest

from support.analysis import QUERY, replies_to

ENDLESS = QUERY | {"maxVisits": 10**7}


@pytest.fixture(scope="module")
def replies(engine):
    """To a client that ponders, asks other things meanwhile, and then ends what is left."""

    def has_two_reports(replies):
        return len(replies) >= 2

    def has_both_answers(replies):
        return {"urgent", "equal"} <= {reply["id"] for reply in replies}

    return replies_to(
        engine,
        ENDLESS | {"id": "ponder", "reportDuringSearchEvery": 0.02},
        QUERY | {"id": "never", "priority": -1},
        has_two_reports,
        QUERY | {"id": "urgent", "priority": 5},
        QUERY | {"id": "equal", "boardXSize": 5},
        has_both_answers,
        {"id": "t1", "action": "terminate", "terminateId": "never"},
        {"id": "t2", "action": "terminate", "terminateId": "ponder"},
    )


def last_reply(replies, request_id):
    return next(reply for reply in reversed(replies) if reply["id"] == request_id)


def test_a_long_search_reports_as_it_grows(replies):
    first, second = replies[:2]
    assert first["isDuringSearch"]
    assert first["rootInfo"]["visits"] <= second["rootInfo"]["visits"]


def test_an_endless_search_holds_up_only_less_urgent_queries(replies):
    final_ids = [reply["id"] for reply in replies if not reply.get("isDuringSearch")]
    assert final_ids == ["urgent", "equal", "t1", "never", "t2", "ponder"]


def test_terminate_is_echoed_and_the_search_gives_what_it_has(replies):
    assert last_reply(replies, "t2")["terminateId"] == "ponder"
    assert last_reply(replies, "ponder")["moveInfos"]


def test_a_search_that_never_began_has_no_results(replies):
    assert last_reply(replies, "never")["noResults"]


def test_terminate_all_ends_only_the_turns_that_it_lists(engine):
    action = {"id": "t", "action": "terminate_all", "turnNumbers": [0]}
    echo, ended, answered = replies_to(engine, QUERY | {"analyzeTurns": [0, 1]}, action)
    assert echo == action
    assert ended == {"id": "q", "turnNumber": 0, "isDuringSearch": False, "noResults": True}
    assert answered["moveInfos"]


def test_max_time_ends_a_search(engine):
    [answer] = replies_to(engine, ENDLESS | {"overrideSettings": {"maxTime": 0.05}})
    assert answer["moveInfos"]
    assert not answer["isDuringSearch"]
