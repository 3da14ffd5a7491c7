"""A review as one HTML file that needs nothing else. The scripts in `kaname.ui` draw the page."""

from pathlib import Path

import msgspec

from kaname.review.findings import Findings
from kaname.review.report_data import report_data
from kaname.ui import STATIC, STYLE_SHEETS, pages

_TEMPLATE = Path(__file__).parent / "report.html.jinja"


def report_html(review: Findings) -> str:
    """The whole page, with its scripts and styles inside it. It may load nothing from outside."""
    data = report_data(review)
    data_json = pages.script_json(msgspec.to_builtins(data))
    import_map = pages.import_map([STATIC], pages.data_url)
    return pages.render(
        _TEMPLATE,
        players=data.players,
        styles=[(STATIC / name).read_text("utf-8") for name in STYLE_SHEETS],
        data=data_json,
        import_map=import_map,
        # A record cannot hold the hash of itself, so nothing in it can know this nonce. Unlike a
        # random one, it lets the same review give the same file.
        nonce=pages.digest(import_map + data_json),
    )
