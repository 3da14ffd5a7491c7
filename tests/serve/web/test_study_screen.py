"""Studying a game in a browser."""

import pytest
from playwright.sync_api import expect

from support.browser import page_width, pick, press, upload
from support.web import GAME

PHONE = {"width": 360, "height": 700}


@pytest.fixture
def form(address, page):
    page.goto(address)
    press(page, "Study")
    return page


@pytest.fixture
def study(form):
    """A finished review, which shows why A9 is a mistake."""
    upload(form, "game.sgf", GAME)
    expect(form.locator("h1")).to_contain_text("Ann")
    expect(form.locator("progress")).to_have_count(0)
    form.locator("[data-color=B] button", has_text="A9").click()
    return form


def test_after_a_file_that_is_no_record_another_opens_with_its_names_as_text(form):
    upload(form, "game.sgf", "hello")
    expect(form.locator("#toast")).to_contain_text("not an SGF")
    upload(form, "game.sgf", GAME)
    expect(form.locator("h1")).to_contain_text("<b>Ann</b>")


def test_lifting_a_stone_makes_the_ladder_that_catches_it_less_likely(study):
    pick(study, "D5")
    expect(study.locator(".card")).to_contain_text("Without D5")
    _, with_it, without = study.locator(".card tr", has_text="C5").inner_text().split()
    assert int(with_it.removesuffix("%")) > 2 * int(without.removesuffix("%"))
    study.reload()
    expect(study.locator(".faded[data-point=D5]")).to_have_count(1)


def test_a_move_that_is_tried_is_analysed_and_explained(study):
    card = study.locator(".card")
    pick(study, "C5")
    expect(card).to_contain_text("Trying C5")
    expect(study.locator(".mark.top")).to_have_count(1)
    press(study, "Why this move?")
    expect(card).to_contain_text("the stone at D5")


def test_a_mistake_is_retried_until_a_good_move_is_found(study):
    card = study.locator(".card")
    best = study.locator(".mark.better").get_attribute("data-point")
    press(study, "Retry it")
    pick(study, "J1")
    expect(card).to_contain_text("Try again")
    pick(study, best)
    expect(card).to_contain_text(f"Yes: {best}")
    study.set_viewport_size(PHONE)
    assert page_width(study) <= PHONE["width"]
