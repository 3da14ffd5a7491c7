"""A game that lives in the tests is searched, trained and played in matches, once registered."""

import json

import pytest

from kaname import Engine
from kaname.variants import VARIANTS, register

from support import kaname_here, refusal_here
from support.flips import Flips, FlipsPosition
from support.matches import play_match

TINY_RUN = [
    "network.blocks=1",
    "network.channels=16",
    "network.pooling_blocks=[]",
    "run.batch=16",
    "selfplay.games=16",
    "selfplay.visits=16",
    "selfplay.fast_visits=4",
    "selfplay.rating_games=4",
    "selfplay.grow=[]",
]


def best_score(position):
    """Black's margin after perfect play by both."""
    if position.is_over:
        return position.score()
    scores = [best_score(position.play(move)) for move in position.legal_moves()]
    return max(scores, key=lambda score: position.to_move * score)


@pytest.fixture(scope="module", autouse=True)
def registered():
    register(Flips())
    yield
    del VARIANTS[Flips.name]


@pytest.fixture(scope="module")
def self_play(tmp_path_factory):
    """The folder of a finished run."""
    folder = tmp_path_factory.mktemp("flips")
    options = ["--game", "flips", "--generations", 2, "--threads", 1]
    settings = [f"--set={setting}" for setting in TINY_RUN]
    kaname_here("selfplay", folder, *options, *settings)
    return folder


@pytest.fixture(scope="module")
def network(self_play):
    return self_play / "latest.safetensors"


@pytest.fixture(scope="module")
def match(tmp_path_factory, network):
    """The folder of a finished match."""
    folder = tmp_path_factory.mktemp("flips-match")
    searcher = f"searcher=kaname:net={network},visits=300"
    options = ["--game", "flips", "--judge", network, "--opening-moves", 0, "--games", 10]
    play_match(folder, searcher, "random", *options, "--parallel", 1)
    return folder


def test_self_play_plays_whole_games_by_the_rules(self_play):
    lines = (self_play / "games.jsonl").read_text().splitlines()
    assert len(lines) == 2 * 16
    for game in map(json.loads, lines):
        end = FlipsPosition().after(game["moves"])
        assert end.is_over
        assert end.score() == game["score"]


def test_self_play_trains_a_network_for_the_game(network):
    trained = Engine(network, threads=1).network
    assert trained.game == "flips"
    assert trained.training["steps"] > 0


@pytest.mark.parametrize("moves", [[0, 1, 6], [4, 5, 1], [0, 1, 4, 5], [4, 5, 0, 1]])
def test_the_search_finds_the_only_winning_move(network, moves):
    position = FlipsPosition().after(moves)
    winning = [
        move
        for move in position.legal_moves()
        if position.to_move * best_score(position.play(move)) > 0
    ]
    # The network has hardly been trained, so the search needs visits enough for the whole tree.
    analysis = Engine(network, threads=1).analyze(position, 5000)
    assert [analysis.best.index] == winning


def test_a_search_beats_random_moves_in_a_match(match):
    (pair,) = json.loads((match / "results.json").read_text())["pairs"]
    assert pair["wins"] >= 8


def test_a_match_keeps_records_that_info_reads(match):
    shown = kaname_here("info", match / "game-0001-1v2.flips").stdout
    assert "Flips, searcher (Black) vs random (White), 9 moves" in shown


def test_the_game_is_refused_a_network_for_another():
    line = refusal_here("match", "kaname:net=kaname-b6c96", "random", "--game", "flips")
    assert "plays Go, not Flips" in line
