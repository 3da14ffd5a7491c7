"""The evaluator that plays games out, and the tables that it refuses."""

from dataclasses import replace

import numpy as np
import pytest

from kaname import BlockPosition, Engine, NetworkError, Position
from kaname.games.leaves import ROLLOUTS
from kaname.net import architectures
from kaname.net.graph import Network
from kaname.net.loading import read_network
from kaname.net.native_file import save_network
from kaname.patterns.rollouts import RolloutEvaluator

from support import FIXTURES
from support.gtp import talker
from support.patterns import table_player

STORED = FIXTURES / "patterns-1.safetensors"


def policy_only():
    return Engine(architectures.plain(Position(5).shape, [[3, 8, 0]]), threads=1)


def rollouts_a_visit(engine, position):
    return engine.evaluate([position]).values[0, ROLLOUTS]


def test_go_has_one_rollout_a_visit_or_two_beside_a_network():
    assert rollouts_a_visit(table_player(Position(5), {}), Position(5)) == 1
    assert rollouts_a_visit(policy_only(), Position(5)) == 2


def test_block_go_has_eight_uniform_rollouts_a_visit_or_one_with_patterns():
    start = BlockPosition()
    assert rollouts_a_visit(table_player(start, {}), start) == 8
    assert rollouts_a_visit(Engine(STORED, threads=1), start) == 1


def test_a_game_without_a_fast_policy_is_refused_by_name():
    with pytest.raises(NetworkError, match="the game 'noughts' has no fast policy"):
        RolloutEvaluator(Network("tables", 1, 1, game="noughts"), None)


def test_a_policy_with_no_value_or_pass_plays_a_game_to_its_end():
    say = talker(policy_only(), resign_below=0)
    say("boardsize 5")
    for color in "bw" * 100:
        if not say.session.position.is_over:
            assert say(f"genmove {color}").startswith("= ")
    assert say.session.position.is_over
    assert say.session.position.stones.any()


def assert_refused(network, folder):
    save_network(network, folder / "bad.safetensors")
    with pytest.raises(NetworkError, match=r"^bad: its"):
        Engine(folder / "bad.safetensors")


def test_gammas_that_do_not_match_their_keys_are_refused(tmp_path):
    network = read_network(STORED)
    tables = network.tables | {"keys": network.tables["keys"][1:]}
    assert_refused(replace(network, tables=tables), tmp_path)


def test_chunks_without_utilities_are_refused(tmp_path):
    assert_refused(replace(read_network(STORED), tables={"chunks": np.zeros(3)}), tmp_path)


def test_a_search_setting_out_of_range_is_refused(tmp_path):
    assert_refused(replace(read_network(STORED), search={"visit_cap": -1}), tmp_path)
