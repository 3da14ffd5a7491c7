"""What the pages are given to draw."""

import json

import numpy as np

from kaname import Review
from kaname.review.viewer_data import ownership_text, stones_text, viewer_data

from support import drawn


def test_a_review_can_be_shown_before_any_move_is_judged(review):
    data = viewer_data(Review(review.record, review.network, review.positions))
    assert len(data["played"]) == 14
    assert data["moves"] == {}
    assert data["positions"][0] == {"stones": "." * 81, "to_move": "B"}


def test_a_finished_review_gives_every_position_its_estimates_as_json(review):
    positions = json.loads(json.dumps(viewer_data(review)))["positions"]
    assert len(positions) == 15
    for position in positions:
        assert position.keys() == {"stones", "to_move", "winrate", "lead", "ownership"}


def test_stones_are_written_row_by_row():
    assert stones_text(drawn("X . .\n. . O")) == "B....W"


def test_ownership_runs_from_a_for_white_to_u_for_black():
    assert ownership_text(np.array([-1.2, -1, 0, 0.5, 1])) == "aakpu"
