"""The study that measures a review's judgement."""

import json

import pytest

from support import kaname


def test_the_study_scores_a_review_against_given_leads(review, tmp_path):
    review.record.save(tmp_path / "game.sgf")
    one_point_off = [move.lead + 1 for move in review.moves]
    (tmp_path / "game.json").write_text(json.dumps({"lead": [0, *one_point_off]}))
    kaname("study", "judgement", "--games", tmp_path, "-o", tmp_path, "--threads", 1)
    found = json.loads((tmp_path / "results.json").read_text())
    assert found["lead_error"] == pytest.approx(1)
    assert found["confirmed"]["share"] == 1
