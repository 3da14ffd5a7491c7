"""The report, in a browser."""

import pytest
from playwright.sync_api import expect

from support.reviews import BLUNDER, HOSTILE_NAME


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


def test_the_footer_names_a_stronger_network(report):
    expect(report.locator(".footer")).to_contain_text("kaname net get b10c128")


def test_the_page_fits_a_phone(report):
    report.locator("[data-color=B] button", has_text="A9").click()
    report.set_viewport_size({"width": 360, "height": 700})
    assert report.evaluate("document.documentElement.scrollWidth") <= 360
