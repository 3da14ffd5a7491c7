"""Measuring a play screen, and getting about it by keyboard."""

from playwright.sync_api import expect

LAPTOP = {"width": 1366, "height": 768}
_MOST_TABS = 40


def page_height(page):
    return page.evaluate("document.documentElement.scrollHeight")


def places_of(locator):
    return [each.bounding_box() for each in locator.all()]


def assert_one_row(locator):
    assert len({box["y"] for box in places_of(locator)}) == 1


def tab_to(page, name):
    """Press Tab until the button of this name has the focus."""
    button = page.get_by_role("button", name=name, exact=True)
    expect(button).to_be_visible()
    for _ in range(_MOST_TABS):
        if button.evaluate("button => button === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {name}")
