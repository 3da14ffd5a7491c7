"""Which games the players are given, and what becomes of those that they deliver."""

from dataclasses import replace

import pytest

from kaname import KanameError
from kaname.train.selfplay.generate import Played
from kaname.train.selfplay.players import job_size
from kaname.train.selfplay.schedule import Schedule

from support.self_play import numbers_in
from support.training import TWO_MOVES, tiny_self_play


def game(number):
    return Played(replace(TWO_MOVES, number=number))


def collected(schedule, games):
    return [played.episode.number for played in schedule.collect(games, on_arrival=lambda: None)]


@pytest.fixture
def schedule(tmp_path):
    """Games 10 to 15 are allowed, and 12 is in the log."""
    made = Schedule(tmp_path / "games.jsonl", first=10, in_log=[game(12)])
    made.allow(16, "old network", generation=1)
    return made


def test_only_games_that_are_allowed_and_not_in_the_log_are_given_out(schedule):
    assert schedule.take(99, wait=False).numbers == [10, 11, 13, 14, 15]
    assert schedule.take(99, wait=False) is None


def test_a_job_gets_the_newest_network_however_long_ago_its_games_were_allowed(schedule):
    schedule.allow(18, "new network", generation=2)
    assert schedule.take(2, wait=False) == ("new network", 2, [10, 11])


def test_the_unfinished_games_of_a_dead_player_are_given_out_first(schedule):
    job = schedule.take(3, wait=False)
    schedule.deliver(game(11))
    schedule.give_back(job)
    assert schedule.take(3, wait=False).numbers == [10, 13, 14]


def test_a_game_that_is_delivered_again_is_logged_once(schedule, tmp_path):
    schedule.deliver(game(10))
    schedule.deliver(game(10))
    collected(schedule, range(10, 11))
    schedule.deliver(game(10))
    assert numbers_in(tmp_path) == [10]


def test_a_generation_gets_its_own_games_and_none_that_were_played_ahead(schedule):
    for number in (13, 11, 10):
        schedule.deliver(game(number))
    assert collected(schedule, range(10, 13)) == [12, 11, 10]


def test_the_trainer_hears_why_its_games_will_not_come(schedule):
    schedule.fail(KanameError("no more players"))
    with pytest.raises(KanameError, match="no more players"):
        collected(schedule, range(10, 13))


@pytest.mark.parametrize(
    ("cores", "staleness", "size"), [(2, 0, 64), (2, 9, 64), (64, 0, 2), (64, 8, 16), (999, 1, 1)]
)
def test_many_cores_get_larger_jobs_if_they_may_play_further_ahead(cores, staleness, size):
    recipe = tiny_self_play("selfplay.games=128", f"selfplay.staleness={staleness}")
    assert job_size(recipe.selfplay, cores) == size
