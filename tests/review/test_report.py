"""The report, in a browser."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from kaname.review.findings import Episode

from support.reviews import (
    BLUNDER,
    FIND,
    HOSTILE_NAME,
    REPEAT,
    blunder_game,
    with_leads,
    with_story,
)


@pytest.fixture(scope="module")
def report_address(review, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "game.html"
    path.write_text(review.to_html(), "utf-8")
    return path.as_uri()


@pytest.fixture
def report(page, report_address):
    """The open page. The test fails if it ever asks for another file."""
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report_address)
    yield page
    assert requests == [report_address]


@pytest.fixture
def show(page, tmp_path):
    """Opens the report of any review."""

    def opened(review):
        path = tmp_path / "other.html"
        path.write_text(review.to_html(), "utf-8")
        page.goto(path.as_uri())
        return page

    return opened


def test_keys_and_the_graph_move_through_the_game(report):
    counter = report.locator(".controls output")
    steps = [
        ("Home", 0, 0),
        ("ArrowRight", 1, 1),
        ("PageDown", 11, 11),
        ("ArrowLeft", 10, 10),
        ("End", 14, 12),
    ]
    for key, number, stones in steps:
        report.keyboard.press(key)
        expect(counter).to_have_text(f"{number} / 14")
        expect(report.locator(".board .stone")).to_have_count(stones)

    graph = report.locator(".graph")
    middle = graph.bounding_box()["width"] * 223 / 440
    graph.click(position={"x": middle, "y": 60})
    expect(counter).to_have_text("7 / 14")


def test_a_mistake_shows_the_better_move_its_stones_and_its_line(report, review):
    best = review.moves[BLUNDER - 1].best
    report.locator("[data-color=B] button", has_text="A9").click()
    expect(report.locator(".board .stone")).to_have_count(8)
    expect(report.locator(".mark.better")).to_have_attribute("data-point", best)
    assert report.locator(".heat.support").count() > 0

    report.get_by_role("button", name="Better line").click()
    expect(report.locator(".variation").first).to_have_attribute("data-point", best)

    report.keyboard.press("o")
    assert report.locator(".owner").count() > 10


def test_a_players_name_stays_text(report):
    expect(report.locator("h1")).to_contain_text(HOSTILE_NAME)
    assert report.title() != "owned"


def test_the_footer_names_the_network_and_its_error_and_offers_the_judge_once(report):
    expect(report.locator(".footer")).to_contain_text("kaname-b6c96")
    expect(report.locator(".footer")).to_contain_text("points on average")
    assert report.locator("body").inner_text().count("kaname net get b10c384") == 1


def test_the_summary_and_the_whole_board_fit_a_laptop(report):
    report.set_viewport_size({"width": 1366, "height": 768})
    for part in (".overview", ".board", ".controls"):
        expect(report.locator(part)).to_be_in_viewport(ratio=1)


def test_the_page_fits_a_phone(report):
    report.locator("[data-color=B] button", has_text="A9").click()
    report.set_viewport_size({"width": 360, "height": 700})
    assert report.evaluate("document.documentElement.scrollWidth") <= 360


def test_with_one_side_reviewed_the_summary_and_the_lists_have_that_side_alone(show, review):
    one_blunder = with_leads(review, [0.0] * BLUNDER + [-12.0])
    page = show(replace(one_blunder, colors=("B",)))
    figures = page.locator(".overview tr:has(.dot) td")
    expect(figures).to_have_text(["2.0", "0.0", "\N{EN DASH}", "6", "0", "0", "0", "1"])
    expect(page.locator(".lists h2")).to_have_text(["Black's mistakes"])


def test_the_summary_leads_to_the_turning_point_and_the_finds(show, review):
    page = show(with_story(review))
    page.locator(".story button", has_text=f"move {FIND}").click()
    expect(page.locator(".card")).to_contain_text("4.2 points better than the obvious G7")
    page.locator(".story button", has_text=f"move {BLUNDER}").click()
    expect(page.locator(".card")).to_contain_text("The game turns here")


def test_a_mistake_and_its_later_miss_lead_to_each_other(show, review):
    page = show(with_story(review))
    counter = page.locator(".controls output")
    expect(page.locator(".graph .again")).to_have_count(1)
    page.locator(".card .link").click()
    expect(counter).to_have_text(f"{REPEAT} / 14")
    page.locator(".card .link").click()
    expect(counter).to_have_text(f"{BLUNDER} / 14")


def test_mistakes_are_in_the_order_of_the_lessons_and_not_of_their_losses(show, review):
    explanations = dict.fromkeys([1, BLUNDER], review.explanations[BLUNDER])
    episodes = [Episode(1, "B", []), Episode(BLUNDER, "B", [])]
    page = show(replace(review, episodes=episodes, explanations=explanations))
    expect(page.locator(".lists button small")).to_have_text(["1", str(BLUNDER)])


def test_the_records_own_comment_is_shown_as_text(show, review):
    record = blunder_game()
    record.tree.main_line()[BLUNDER].properties["C"] = [HOSTILE_NAME]
    page = show(replace(with_story(review), record=record))
    expect(page.locator(".comment")).to_have_text(HOSTILE_NAME)


def test_an_unknown_network_is_flagged_at_the_top(show, review):
    page = show(replace(review, network_keys=("unknown",)))
    expect(page.locator(".overview .warning")).to_contain_text("unknown quality")
