"""No two screens disagree about a group: a review's reasons, its report, `status` and Study."""

import functools
import json
import re

import pytest

from kaname import Record, group_statuses, load, review_game
from kaname.app.assembly import Opening
from kaname.coach.stored_review import StoredReview
from kaname.review.report_data import report_data

from support import drawn, kaname_here, played, shapes, shared
from support.shapes import in_corner
from support.web import routes_of, send, serving

# Sentences by which, once the move has been played, the opponent can kill or capture their group.
THREAT = re.compile(r"(But|Besides)\.\w*(KILLED|CAPTURED|ENDANGERED)(_AT)?")
CORNER = """
    . . . O X . . . .
    O O O O X . . X .
    X X X X X . . . .
    . . . . X X X X X
    X X X X X O O O O
    O O O O O O . . .
    . . . . . . . O .
    . . O . . . . . .
    . . . . . . . . .
"""


def neglected_corner():
    """White plays elsewhere, and leaves a straight three to be killed."""
    return Record.of(played(drawn(CORNER, "W", komi=0.5), "E2"))


def amateurs_move(game, number):
    """A record of that move alone, as the whole game would take long to review."""
    record = load(shared(f"games/amateur/game-{game}.sgf"))
    _, move = record.moves[number - 1]
    return Record.of(record.position(number - 1).edited({}).play(move))


# Each record's first move is a mistake, after which the stone named can be killed.
CASES = {
    "a corner": (neglected_corner, "A8"),
    "game 3": (functools.partial(amateurs_move, "03", 106), "M12"),
    "game 8": (functools.partial(amateurs_move, "08", 158), "H5"),
}


def status_at(groups, point):
    (group,) = [each for each in groups if point in each.stones]
    return group.status


def threatened_stones(review):
    """The first of each group that a reason for move 1 says the opponent can kill."""
    reasons = review.explanations[1].reasons if 1 in review.explanations else []
    said = [(reason, each.statement.id) for reason in reasons for each in reason.sentences]
    return {reason.stones[0] for reason, message in said if THREAT.fullmatch(message)}


@pytest.mark.parametrize("case", CASES)
def test_no_screen_calls_stones_alive_that_can_be_killed(engine, case):
    make_record, stone = CASES[case]
    record = make_record()
    review = review_game(engine, record, visits=64, mistakes=1)  # enough to find game 3's cut
    report = report_data(review)
    before, after = ([report.groups[place] for place in report.groups_at[n]] for n in (0, 1))
    read = group_statuses(engine, record.position(1))

    for point in {stone, *threatened_stones(review)}:
        assert status_at(before, point) == "unsettled"
        assert status_at(after, point) != "alive"
        assert status_at(read, point) != "alive"
    for point in (point for group in read for point in group.stones):
        assert {status_at(read, point), status_at(after, point)} != {"alive", "dead"}


@pytest.mark.parametrize("first", ["B", "W"])
def test_a_group_that_the_next_move_settles_is_unsettled_until_then(engine, first):
    """Nobody errs, so there is no reason to say so, and best play shows only one fate."""
    record = Record.of(played(drawn(CORNER, first, komi=0.5), "B9"))
    review = review_game(engine, record, mistakes=0)
    stored = StoredReview.unpack(StoredReview.of(review).pack()).restore(record)
    expected = ["unsettled", "dead" if first == "B" else "alive"]
    read = [group_statuses(engine, position, at="A8", visits=48) for position in review.positions]
    assert [status_at(groups, "A8") for groups in read] == expected
    for report in map(report_data, (review, stored)):
        shown = [[report.groups[place] for place in report.groups_at[n]] for n in (0, 1)]
        assert [status_at(groups, "A8") for groups in shown] == expected


def test_the_reasons_name_the_corner_that_can_be_killed(engine):
    review = review_game(engine, neglected_corner(), mistakes=1)
    assert threatened_stones(review) & {"A8", "B8", "C8", "D8", "D9"}


def test_asking_about_one_group_leaves_out_what_can_be_cut_off(engine):
    position = amateurs_move("03", 106).position()
    (group,) = group_statuses(engine, position, at="Q18", visits=48)
    assert group.status == "alive"
    assert "M12" not in group.stones


def test_study_shows_what_status_prints(engine, tmp_path):
    record = Record.of(in_corner(shapes.STRAIGHT_THREE, 7))
    record.save(tmp_path / "game.sgf")
    printed = kaname_here("status", tmp_path / "game.sgf", "--json", "--net", "bundled").stdout
    with serving(routes_of(engine, Opening())) as url:
        shown = send(f"{url}api/study/groups", {"game": {"sgf": record.to_sgf()}}).json
    assert shown["groups"] == json.loads(printed)["groups"]
    assert "unsettled" in [group["status"] for group in shown["groups"]]
