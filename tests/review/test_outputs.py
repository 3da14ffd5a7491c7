"""Where each game's review is written."""

from pathlib import Path

import pytest

from kaname import KanameError
from kaname.review.outputs import STANDARD_STREAM, Form, plan_reviews


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def reports(games, choice):
    plans = plan_reviews([Path(game) for game in games], {Form.HTML: Path(choice)})
    return [plan.targets[Form.HTML].as_posix() for plan in plans]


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
    with pytest.raises(KanameError, match="no SGF, GIB or NGF files"):
        reports(["."], "out")


def test_a_form_can_be_printed_or_left_out():
    (plan,) = plan_reviews([Path("a.sgf")], {Form.JSON: STANDARD_STREAM, Form.SGF: None})
    assert plan.targets == {Form.JSON: STANDARD_STREAM}
    assert plan.uses_standard_output


def test_two_forms_cannot_share_a_file():
    with pytest.raises(KanameError, match="overwrite"):
        plan_reviews([Path("a.sgf")], {Form.HTML: Path("out"), Form.JSON: Path("out")})
