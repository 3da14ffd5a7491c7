import re
import shlex
from dataclasses import fields

import pytest
import typer

import kaname
from kaname.cli import app
from kaname.cli.review import with_bare_json
from kaname.search.settings import SearchSettings
from kaname.train.recipe import Recipe, SelfPlayRecipe

from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    code
    for page in PAGES
    for code in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
]
COMMANDS = [
    line
    for page in PAGES
    for line in re.findall(r"^    (?:.* )??kaname ([a-z].*)", page.read_text("utf-8"), re.MULTILINE)
]


@pytest.mark.parametrize("code", EXAMPLES, ids=range(len(EXAMPLES)))
def test_examples_run(code, monkeypatch):
    monkeypatch.chdir(ROOT)
    exec(code, {})


@pytest.mark.parametrize("line", COMMANDS)
def test_commands_are_understood(line):
    """Most need files or hours, so they are parsed and not run."""
    command, words = typer.main.get_command(app), with_bare_json(shlex.split(line, comments=True))
    while hasattr(command, "commands"):
        command = command.commands[words.pop(0)]
    assert command.make_context("kaname", words).params is not None


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("library", kaname.__all__),
        ("architecture", [setting.name for setting in fields(SearchSettings)]),
        (
            "training",
            [setting.name for section in fields(Recipe)[:-1] for setting in fields(section.type)],
        ),
        ("self-play", [setting.name for setting in fields(SelfPlayRecipe)]),
    ],
)
def test_every_public_name_is_listed(page, names):
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    assert [name for name in names if not re.search(rf"[`.]{name}[`(]", text)] == []


def test_every_public_name_imports_and_positions_draw_themselves():
    assert all(getattr(kaname, name) is not None for name in kaname.__all__)
    assert kaname.Position(9).play("E5")._repr_svg_().count('r="0.47"') == 1
