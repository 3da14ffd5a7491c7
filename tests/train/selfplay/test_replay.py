"""From finished games to batches."""

import pytest

from kaname.train.selfplay.replay import batch_of, window_size

from support.training import TWO_MOVES


@pytest.mark.parametrize(
    ("seen", "size"), [(0, 0), (700, 700), (1000, 1000), (16_000, round(1000 + 400 * 7 / 0.75))]
)
def test_the_window_grows_by_katagos_rule(seen, size):
    assert window_size(seen, least=1000) == size


@pytest.fixture
def batch():
    return batch_of([(TWO_MOVES, 0), (TWO_MOVES, 1)], search_value=0.5)


def test_the_policy_target_is_each_moves_share_of_the_weights(batch):
    assert batch["policy"][0, [4, 1]].tolist() == [0.75, 0.25]


def test_the_last_move_has_no_reply(batch):
    assert batch["reply"].sum(1).tolist() == [1, 0]


def test_score_and_ownership_are_the_movers(batch):
    assert batch["score"].tolist() == [7.5, -7.5]
    assert batch["ownership"].mean(1).tolist() == [1, -1]


def test_the_value_target_mixes_the_result_with_the_searchs_estimate(batch):
    assert batch["value"][:, 0] == pytest.approx([0.75, 0.2])
