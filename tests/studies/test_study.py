"""A study's folder, which remembers its stages."""

import pytest

from kaname import KanameError
from kaname.backends.choice import BackendChoice
from kaname.studies.study import Study, of_size

from support.studies import crawling_games


def test_a_finished_stage_is_not_computed_again(tmp_path):
    Study(tmp_path, "quick").remembered("stage", lambda: "first")
    assert Study(tmp_path, "quick").remembered("stage", lambda: "second") == "first"


@pytest.mark.parametrize(("scale", "seed"), [("full", 0), ("quick", 1)])
def test_another_scale_or_seed_starts_afresh(tmp_path, scale, seed):
    Study(tmp_path, "quick").remembered("stage", lambda: "first")
    assert Study(tmp_path, scale, seed=seed).remembered("stage", lambda: "second") == "second"


def test_another_precision_starts_afresh(tmp_path):
    Study(tmp_path, "quick").remembered("stage", lambda: "first")
    other = Study(tmp_path, "quick", backend=BackendChoice("float32"))
    assert other.remembered("stage", lambda: "second") == "second"


def test_a_damaged_stage_is_named(tmp_path):
    study = Study(tmp_path, "quick")
    study.remembered("stage", list)
    (study.work / "stage.json").write_text("[")
    with pytest.raises(KanameError, match=r"stage\.json: the file is damaged"):
        study.remembered("stage", list)


def test_a_board_with_too_few_games_is_refused(tmp_path):
    with pytest.raises(KanameError, match="at least eight games on 13x13"):
        of_size(crawling_games(tmp_path), (13, 13))
