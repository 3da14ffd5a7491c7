"""Reports in a browser."""

import pytest

from support.room import LAPTOP, made_up_review


@pytest.fixture
def show(page, tmp_path):
    """Opens a review's report, with lines that wait to be stepped through.

    The test fails if the page ever asks for another file.
    """
    path = tmp_path / "game.html"
    requests = set()
    page.on("request", lambda request: requests.add(request.url))
    page.set_viewport_size(LAPTOP)
    page.emulate_media(reduced_motion="reduce")

    def opened(review, fragment=""):
        path.write_text(review.to_html(), "utf-8")
        page.goto(path.as_uri() + fragment)
        return page

    yield opened
    assert requests == {path.as_uri()}


@pytest.fixture
def report(show):
    """Of the made-up review. It opens on why C5 is better than A9."""
    return show(made_up_review())
