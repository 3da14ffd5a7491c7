"""A reason and the board, together."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from kaname.explain.result import Reason

from support.browser import press
from support.reviews import BLUNDER
from support.room import LAST_WORD, PHONE, REASON, made_up_review, points_of, press_keys, tab_to

CUTTING_STONES = ["E5", "E6"]


def words(page, text):
    return page.locator(".card .mention", has_text=text)


def test_the_reason_comes_under_its_theme_and_the_summary_does_not_repeat_it(report):
    expect(report.locator(".reason h3")).to_contain_text("Capturing and saving stones")
    expect(report.locator(".reason p")).to_have_text(REASON)
    expect(report.locator(".card .summary")).to_have_text(LAST_WORD)


def test_the_stones_at_stake_come_first_and_the_key_stones_have_a_view_of_their_own(report):
    assert points_of(report, ".stake rect") == CUTTING_STONES
    assert points_of(report, ".heat") == []
    expect(report.locator(".card")).to_contain_text("stones at stake")
    press(report, "Key stones")
    assert points_of(report, ".stake rect") == []
    assert points_of(report, ".heat.support") == ["D5"]
    assert points_of(report, ".heat.oppose") == ["F5"]


@pytest.mark.parametrize(("text", "lit"), [("Your two cutting", CUTTING_STONES), ("D6", ["D6"])])
def test_pointing_at_words_lights_their_points_until_the_pointer_leaves(report, text, lit):
    words(report, text).hover()
    assert points_of(report, ".lit") == lit
    report.locator("h1").hover()
    assert points_of(report, ".lit") == []


def test_tabbing_to_words_lights_their_points(report):
    tab_to(report, ".mention[data-lights='E5 E6']")
    assert points_of(report, ".lit") == CUTTING_STONES


def test_a_tap_lights_the_points_and_a_tap_elsewhere_puts_them_out(browser, tmp_path):
    path = tmp_path / "game.html"
    path.write_text(made_up_review().to_html(), "utf-8")
    with browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True) as phone:
        page = phone.new_page()
        page.goto(path.as_uri())
        words(page, "Your two cutting").tap()
        assert points_of(page, ".lit") == CUTTING_STONES
        page.locator(".card h2").tap()
        expect(page.locator(".lit")).to_have_count(0)


def test_every_point_in_a_sentence_bears_the_same_sign_as_on_the_board(report):
    signed = report.locator(".card .mention [data-sign]")
    signs = dict(signed.evaluate_all("(all) => all.map((it) => [it.textContent, it.dataset.sign])"))
    assert signs.keys() == {"A9", "C5", "D5", "D6"}
    for point, sign in signs.items():
        expect(report.locator(f".board g[data-point={point}] text")).to_have_text(sign)


def test_a_phrase_of_two_points_has_a_sign_for_each_and_the_gain_is_not_said_twice(show):
    review = made_up_review()
    phrase = "your stones at E5 and D4"
    reason = Reason("cut", f"C5 links {phrase}.", [], 1.0, [])
    review.explanations[BLUNDER] = replace(
        review.explanations[BLUNDER],
        summary=f"{reason.text} In all, C5 is about 12 points better.",
        reasons=[reason],
        mentions={phrase: ["E5", "D4"]},
    )
    page = show(review)
    expect(words(page, phrase).locator("[data-sign=a]")).to_have_text("E5")
    expect(words(page, phrase).locator("[data-sign=b]")).to_have_text("D4")
    expect(page.locator(".card")).not_to_contain_text("In all")


def test_a_line_is_captioned_only_with_a_reason_that_it_shows(report):
    press(report, "Better line")
    expect(report.locator(".card")).to_contain_text(REASON)
    press(report, "Punishment")
    expect(report.locator(".card")).not_to_contain_text(REASON)


def test_the_played_moves_mark_is_a_stone_of_its_colour(report):
    played = report.locator(".mark.played circle")
    expect(played).to_have_css("fill", 'url("#stone-B")')
    press_keys(report, "p")
    expect(played).to_have_css("fill", 'url("#stone-W")')


def test_a_ring_leaves_most_of_its_stone_visible(report):
    press(report, "Key stones")
    ring = report.locator(".heat.support .ring")
    inner = float(ring.get_attribute("r")) - float(ring.get_attribute("stroke-width")) / 2
    assert inner > 0.8 * float(report.locator(".stone").first.get_attribute("r"))
    expect(ring).to_have_css("fill", "none")


def test_the_difference_rings_only_a_few_stones_when_all_of_them_sway_it(report):
    press(report, "Difference")
    assert points_of(report, ".heat") == ["D5", "E5", "E6", "F5"]


def test_the_punishment_steps_move_by_move_and_captures(report):
    press(report, "Punishment")
    expect(report.locator(".controls output")).to_have_text("1 / 6")
    press_keys(report, "End", "ArrowLeft")
    assert set(CUTTING_STONES) < set(points_of(report, ".stone"))
    press(report, "Next move")
    assert set(CUTTING_STONES).isdisjoint(points_of(report, ".stone"))
    expect(report.locator(".card")).to_contain_text("White plays F6 and captures 2 stones")


def test_the_better_line_plays_by_itself_to_its_capture(report):
    report.emulate_media(reduced_motion="no-preference")
    press(report, "Show me")
    expect(report.locator(".controls output")).to_have_text("3 / 3")
    assert "D5" not in points_of(report, ".stone")


def test_leaving_a_line_returns_to_the_reason(report):
    press_keys(report, "x", "ArrowRight", "Escape")
    expect(report.locator(".controls output")).to_have_text("9 / 14")
    assert points_of(report, ".stake rect") == CUTTING_STONES


@pytest.mark.parametrize("view", ["Reason", "Key stones", "Difference"])
def test_the_words_are_a_players(report, view):
    press(report, view)
    shown = report.locator("body").inner_text()
    assert not [word for word in ("motivate", "elsewhere", "Visits", "Ownership") if word in shown]
