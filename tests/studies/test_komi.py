"""kaname study komi, and games of GNU Go that all differ."""

import json

import pytest

from kaname.arena.gtp_client import GtpClient
from kaname.arena.players import PlayerSpec
from kaname.games.go import Position
from kaname.studies.gnu_go import distinct_games
from kaname.studies.matches import nine_by_nine
from kaname.studies.study import Study

from support import program
from support.studies import quick_study


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    program("gnugo")
    return quick_study("komi", tmp_path_factory.mktemp("komi"))


def gnu_gos_count(moves, komi):
    with GtpClient([program("gnugo"), "--mode=gtp"]) as scorer:
        scorer.ask("boardsize 9")
        scorer.ask(f"komi {komi}")
        for number, move in enumerate(moves):
            scorer.ask(f"play {'BW'[number % 2]} {Position(9).move_name(move)}")
        return scorer.ask("final_score")


def games_at(study, komi):
    return json.loads((study.folder / "quick-0" / f"komi-{komi}" / "0.json").read_text())


@pytest.mark.parametrize(("row", "komi"), [(0, 0), (1, 5.5)])
def test_blacks_results_are_those_of_the_games(study, row, komi):
    winners = [game["winner"] for game in games_at(study, komi)]
    pair = study.results["pairs"][row]
    assert len(winners) == 2
    assert (pair["wins"], pair["losses"]) == (winners.count(1), winners.count(-1))


def test_gnu_go_counts_the_same_winners(study):
    agreed = [
        gnu_gos_count(game["moves"], komi)[0] == {1: "B", 0: "0", -1: "W"}[game["winner"]]
        for komi in (0, 5.5)
        for game in games_at(study, komi)
    ]
    assert sum(agreed) >= 3  # GNU Go takes a living group for dead in one of them


def test_it_is_plotted_and_summed_up(study):
    assert study.plots == {"komi"}
    assert any(line.startswith("Black against White with komi 5.5") for line in study.summary)


@pytest.mark.parametrize("repeat", ["C4", "G4", "D3"], ids=["as it was", "mirrored", "turned"])
def test_a_repeated_game_is_replaced_by_a_later_one(tmp_path, repeat):
    study = Study(tmp_path, "quick", threads=1)
    board = Position(9)
    for stage, firsts in enumerate([("C4", repeat), ("E5", "C3")]):
        games = [{"moves": [board.parse_move(first)], "winner": 1} for first in firsts]
        study.remembered(f"games/{stage}", list, games)
    games = distinct_games(study, "games", PlayerSpec("unused", "random"), nine_by_nine(study), 2)
    assert [board.move_name(game["moves"][0]) for game in games] == ["C4", "E5"]
