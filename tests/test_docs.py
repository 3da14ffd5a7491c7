import re
from dataclasses import fields

import pytest

import kaname
from kaname.search.settings import SearchSettings
from kaname.train.recipe import Recipe

from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [code for page in PAGES for code in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)]


@pytest.mark.parametrize("code", EXAMPLES, ids=range(len(EXAMPLES)))
def test_examples_run(code, monkeypatch):
    monkeypatch.chdir(ROOT)
    exec(code, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("library", kaname.__all__),
        ("architecture", [setting.name for setting in fields(SearchSettings)]),
        ("training", [setting.name for section in fields(Recipe) for setting in fields(section.type)]),
    ],
)
def test_every_public_name_is_listed(page, names):
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    assert [name for name in names if not re.search(rf"[`.]{name}[`(]", text)] == []


def test_every_public_name_imports_and_positions_draw_themselves():
    assert all(getattr(kaname, name) is not None for name in kaname.__all__)
    assert kaname.Position(9).play("E5")._repr_svg_().count('r="0.47"') == 1
