"""The which-stones study, from end to end, and its search for a diamond's filter."""

import numpy as np
import pytest

from kaname import Position
from kaname.explain.filters import Example
from kaname.studies.which_stones import paper as which_stones
from kaname.studies.which_stones.diamond import best_showing, diamonds, find_filter

from support import played
from support.studies import crawling_games, finish


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    games = crawling_games(tmp_path_factory.mktemp("games"))
    tiny = {"steps": 2, "test_positions": 20, "filter_positions": 20, "filters": 1}
    return finish(which_stones, tmp_path_factory.mktemp("which-stones"), games, **tiny)


def test_accuracy_stands_beside_the_bundled_networks_and_the_papers(study):
    assert list(study.results["accuracy"]) == ["here", "bundled", "paper"]


def test_the_bundled_network_foresees_moves_that_touch_the_last_far_above_chance(study):
    # It answers contact locally. Five guesses at random would find one move in sixty.
    assert study.results["accuracy"]["bundled"]["top5"] >= 0.15


def test_the_curve_ends_after_two_batches_of_64(study):
    assert study.results["curve"][-1]["positions"] == 128


def test_the_papers_figures_are_drawn(study):
    assert (study.folder / "figure-1b.svg").read_text("utf-8").startswith("<svg")
    assert "Filter 0" in (study.folder / "figure-3.html").read_text("utf-8")


def test_every_layer_is_searched_for_the_diamonds_filter(study):
    assert [search["layer"] for search in study.results["layers"]] == [1, 2, 3, 4]
    assert "layer4" in (study.folder / "figure-3-layer-4.html").read_text("utf-8")


def test_it_is_plotted_and_summed_up(study):
    assert study.plots == {"which-stones"}
    assert "paper: top-1 35.0%, top-3 55.0%, top-5 64.0%" in study.summary


def test_a_diamond_is_an_empty_point_between_four_opposing_stones():
    stones = np.array([[0, -1, 0], [-1, 0, -1], [0, -1, 0]])
    assert np.argwhere(diamonds(stones)).tolist() == [[1, 1]]


def test_an_eye_in_a_solid_group_is_no_diamond():
    stones = np.array([[-1, -1, 0], [-1, 0, -1], [0, -1, 0]])
    assert not diamonds(stones).any()


def test_a_filter_shows_a_diamond_only_if_those_four_stones_matter_most():
    position = played(Position(9), "E4 A1 E6 A3 D5 A5 F5")

    def example(**relevance):
        by_point = {position.parse_move(name): value for name, value in relevance.items()}
        return Example(position, (range(9), range(9)), 1.0, by_point)

    on_it = example(E4=4, E6=3, D5=2, F5=1, A1=0.5, A3=-9)
    beside_it = example(E4=4, E6=3, D5=2, F5=1, A1=1.5)
    showing = best_showing([[beside_it, beside_it], [on_it, beside_it]])
    assert showing == {"filter": 1, "examples": 1, "by_filter": [0, 1]}


class PlantedFilters:
    """Three filters that are silent, but for filter 1 just below the centre of a 9x9 board."""

    def responses(self, positions):
        responses = np.zeros((len(positions), 9, 9, 3))
        responses[:, 5, 4, 1] = 1
        return responses


def test_a_filter_planted_beside_a_diamond_is_found():
    position = played(Position(9), "E4 A1 E6 A3 D5 A5 F5")
    # One response of 1 among 80 of 0 stands the square root of 80 deviations above their mean.
    assert find_filter(PlantedFilters(), [position], filters=3) == {
        "filter": 1,
        "offset": [1, 0],
        "deviations": pytest.approx(80**0.5),
        "diamonds": 1,
    }
