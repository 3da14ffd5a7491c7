"""Where each game's review is written."""

import os
from pathlib import Path

import pytest

from kaname import KanameError
from kaname.records.overrides import Overrides
from kaname.review.outputs import Form, plan_reviews


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def planned(games, choices):
    return plan_reviews([Path(game) for game in games], choices, Overrides())


def reports(games, choice):
    return [plan.files[Form.HTML].as_posix() for plan in planned(games, {Form.HTML: choice})]


def test_one_games_report_goes_to_the_file_named():
    assert reports(["a.sgf"], "out") == ["out"]


def test_a_report_in_a_folder_is_named_after_its_game():
    assert reports(["games/a.sgf"], ".") == ["a.html"]


def test_standard_inputs_report_is_named_game():
    assert reports(["-"], ".") == ["game.html"]


def test_games_of_one_name_get_a_report_each():
    assert reports(["x/a.sgf", "y/A.sgf"], "out") == ["out/a.html", "out/A.2.html"]


def test_a_folder_of_one_game_gives_a_folder_of_reports():
    Path("games").mkdir()
    Path("games/a.sgf").write_text("(;B[aa])")
    assert reports(["games"], "out") == ["out/a.html"]


def test_a_folder_with_no_games_is_refused():
    with pytest.raises(KanameError, match="no SGF, GIB, NGF or UGF files"):
        reports(["."], "out")


def test_a_numbered_report_does_not_take_another_games_name():
    games = ["a/game.sgf", "b/game.sgf", "b/game.2.sgf"]
    assert reports(games, "out") == ["out/game.html", "out/game.3.html", "out/game.2.html"]


def test_a_last_slash_asks_for_a_folder_even_for_one_game():
    assert reports(["a.sgf"], "new/") == ["new/a.html"]


@pytest.mark.skipif(os.name == "nt", reason="needs /dev/null")
def test_any_number_of_reports_can_be_thrown_away():
    assert reports(["a.sgf", "b.sgf"], "/dev/null") == ["/dev/null", "/dev/null"]


@pytest.mark.parametrize("name", ["-", "/dev/stdout"])
def test_a_form_can_be_printed_or_left_out(name):
    (plan,) = planned(["a.sgf"], {Form.JSON: name, Form.SGF: None})
    assert plan.printed is Form.JSON
    assert not plan.files


@pytest.mark.parametrize("spelling", ["out", "{here}/out", "OUT"])
def test_two_forms_cannot_share_a_file(spelling):
    with pytest.raises(KanameError, match="overwrite"):
        planned(["a.sgf"], {Form.HTML: "out", Form.JSON: spelling.format(here=Path.cwd())})


def test_two_forms_can_share_a_folder():
    (plan,) = planned(["a.sgf"], {Form.HTML: "out/", Form.JSON: "out/"})
    assert plan.files == {Form.HTML: Path("out/a.html"), Form.JSON: Path("out/a.json")}


@pytest.mark.parametrize(
    ("games", "choices", "problem"),
    [
        (["a.sgf"], {Form.JSON: "-", Form.SGF: "-"}, "only one output"),
        (["a.sgf", "b.sgf"], {Form.HTML: "-"}, "several reports"),
        (["-", "-"], {Form.HTML: "out"}, "only once"),
    ],
)
def test_a_standard_stream_serves_once(games, choices, problem):
    with pytest.raises(KanameError, match=problem):
        planned(games, choices)
