"""The Block Go study, from end to end."""

import numpy as np
import pytest

from kaname import KanameError
from kaname.studies.blockgo import paper as block_go
from kaname.studies.blockgo.games import read_games

from support.studies import finish, games_played

TINY = {
    "training_games": 30,
    "test_games": 2,
    "games": 4,
    "final_games": 4,
    "steps": 2,
    "transfer_steps": 2,
    "seeds": 2,
    "visits": 4,
    "final_seconds": 0.002,
}


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    return finish(block_go, tmp_path_factory.mktemp("block-go"), **TINY)


def test_the_first_two_pieces_may_lie_within_three_steps_of_a_star(study):
    # Four diamonds of 25 points, of which each two neighbours share a tip.
    assert [len(area) for area in study.results["widening_areas"][:2]] == [4 * 25 - 4] * 2


def test_table_1_keeps_the_papers_proportions(study):
    # 13, 19, 25, 30 and 36 parts in 36, of 30 games.
    assert [row["games"] for row in study.results["table_1"]] == [10, 15, 20, 25, 30]


def test_more_games_give_more_patterns(study):
    table = study.results["table_1"]
    assert table[0]["patterns"] < table[-1]["patterns"]


def test_five_programs_play_ten_matches_of_distinct_games(study):
    table = study.results["table_3"]
    assert [games_played(pair) for pair in table["pairs"]] == [4] * 10
    assert table["distinct"] == 40
    assert table["forfeits"] == 0


def test_the_bundled_network_beats_random_moves(study):
    assert study.results["finals"]["random"]["pairs"][0]["score"] >= 0.75


def test_the_gain_from_go_is_taken_seed_by_seed(study):
    transfer = study.results["transfer"]
    from_go = np.array([each["top1"] for each in transfer["from_go"]])
    from_nothing = np.array([each["top1"] for each in transfer["from_nothing"]])
    assert transfer["gain"]["by_seed"] == pytest.approx(from_go - from_nothing)
    assert transfer["from_go"][0]["curve"] != transfer["from_go"][1]["curve"]


def test_a_folder_of_records_can_be_learnt_from(study):
    assert len(read_games(study.folder / "quick-0" / "table-3")) == 40


def test_a_folder_without_games_is_refused(tmp_path):
    with pytest.raises(KanameError, match="needs a Block Go self-play run"):
        read_games(tmp_path)


def test_it_is_plotted_and_summed_up(study):
    assert study.plots == {"block-go-learning", "block-go-matches", "block-go-widening"}
    assert study.summary[0].startswith("Patterns from 10 games predict")
