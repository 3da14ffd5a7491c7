"""A review as one HTML file that needs nothing else. The page is drawn by the modules in static/."""

import base64
import hashlib
import json
import re
from html import escape

from kaname.review.findings import Findings
from kaname.review.viewer_data import viewer_data
from kaname.ui import STATIC

_MODULES = (
    "dom.js",
    "board.js",
    "graph.js",
    "viewer.js",
    "report.js",
)  # each after those that it imports


def report_html(review: Findings) -> str:
    data = viewer_data(review)
    sources = "".join((STATIC / name).read_text("utf-8") for name in _MODULES)
    script = re.sub(r"^import .*\n|^export ", "", sources, flags=re.MULTILINE)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    # With "<" escaped, no name or comment can close the script element.
    payload = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'">
<link rel="icon" href="data:,">
<title>{escape(data["players"]["B"])} vs {escape(data["players"]["W"])}: Kaname review</title>
<style>{(STATIC / "style.css").read_text("utf-8")}</style>
</head>
<body>
<main id="review"><noscript>This report needs JavaScript.</noscript></main>
<script type="application/json" id="data">{payload}</script>
<script type="module">{script}</script>
</body>
</html>
"""
