"""How a page is put together, as a report shows it."""

import json
import re

import pytest
from playwright.sync_api import expect

from kaname import Position, Record, review_game

NAME = "</title></script><b>{{ 6 * 7 }} & Ann"


def review_of(engine, name):
    record = Record.of(Position(5).play("C3"), {"PB": name})
    return review_game(engine, record, visits=1, mistakes=0)


def opened(page, folder, html):
    file = folder / "report.html"
    file.write_text(html, "utf-8")
    page.goto(file.as_uri())
    expect(page.locator(".board")).to_be_visible()
    return page


def nonce_in(html):
    return re.search(r"'nonce-([^']+)'", html)[1]


@pytest.fixture(scope="module")
def review(engine):
    return review_of(engine, NAME)


def test_a_name_stays_text_in_the_title_and_in_the_data(review, page, tmp_path):
    opened(page, tmp_path, review.to_html())
    assert page.title() == f"{NAME} vs White: Kaname review"
    assert json.loads(page.locator("#data").text_content())["players"]["B"] == NAME


@pytest.mark.parametrize(
    "script",
    [
        "<script>window.hasRun = true</script>",
        '<script src="data:text/javascript,window.hasRun = true"></script>',
    ],
)
def test_a_script_without_the_nonce_does_not_run(review, page, tmp_path, script):
    opened(page, tmp_path, review.to_html().replace("</body>", f"{script}</body>"))
    assert page.evaluate("window.hasRun") is None


def test_the_same_review_gives_the_same_file(review):
    assert review.to_html() == review.to_html()


def test_the_nonce_depends_on_what_the_record_says(engine, review):
    assert nonce_in(review.to_html()) != nonce_in(review_of(engine, "Ben").to_html())
