"""Block Go on the shared search, match runner and explainer."""

import shlex
from types import SimpleNamespace

import numpy as np
import pytest

from kaname import BlockPosition
from kaname.variants import variant_named

from support import KANAME, kaname_here, played, refusal
from support.blocks import random_game
from support.matches import play_match

BLOCK_GO = variant_named("blockgo")
OPENING = "A4-B4-C4-D4 K10-L10-M10-N10 D1-D2-D3-E1 J13-K11-K12-K13 D10 K4 A10-B9-B10-C10 K5"


def test_the_bundled_network_is_small():
    assert BLOCK_GO.find_network(None).stat().st_size <= 2e6


def test_a_go_network_is_refused():
    assert "plays Go, not Block Go" in refusal("gtp", "--game", "blockgo", "--net", "kaname-b6c96")


def test_the_search_finds_the_best_last_move(block_engine):
    position = random_game(3)[-2]

    def margin(move):
        return position.to_move * position.play(move).score()

    chosen = block_engine.analyze(position, 3000).best.index
    assert margin(chosen) >= max(map(margin, position.legal_moves())) - 1


@pytest.fixture(scope="module")
def match(tmp_path_factory):
    """The bundled network, over GTP, against random moves."""
    folder = tmp_path_factory.mktemp("blockgo")
    ours = shlex.join([*KANAME, "gtp", "--game", "blockgo", "--visits", "8", "--threads", "1"])
    options = ["--game", "blockgo", "--games", 4, "--parallel", 1]
    results, _ = play_match(folder, f"ours={ours}", "random", *options)
    return SimpleNamespace(folder=folder, results=results)


def test_the_bundled_network_beats_random_moves(match):
    assert match.results["pairs"][0]["wins"] == 4


def test_a_matchs_games_are_played_to_the_end(match):
    files = list(match.folder.glob("*.blockgo"))
    assert len(files) == 4
    for file in files:
        assert BLOCK_GO.read_record(file.read_bytes(), file.name).position.is_over


def test_info_names_the_game_and_its_sides(match):
    shown = kaname_here("info", match.folder / "game-0001-1v2.blockgo").stdout
    assert "Block Go, ours (Red) vs random (Blue)" in shown


@pytest.fixture(scope="module")
def why(block_engine):
    position = played(BlockPosition(), OPENING)
    return BLOCK_GO.explain(block_engine, position, position.parse_move("D11-D12-D13-E13"))


def test_an_explanation_counts_the_land_that_a_move_closes_off(why):
    assert why.summary.startswith("It walls off 9 points at the top left.")


def test_an_explanation_weighs_every_piece(why):
    weighed = [piece["move"] for piece in why.to_json()["pieces"]]
    assert sorted(weighed) == sorted(OPENING.split())


def test_a_piece_is_lifted_whole():
    position = played(BlockPosition(), OPENING)
    _, first_piece = position.moves[0]
    lifted = position.lifted([first_piece])
    assert np.count_nonzero(lifted.stones) == np.count_nonzero(position.stones) - 4
