"""The tests' environment, and the fixtures that many of them share."""

import os
import tempfile
from pathlib import Path

import platformdirs

# These come before the other imports, as Numba and Kaname read them when they are imported.
# Every kernel checks its indices, here and in the processes that tests start.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ.setdefault("KANAME_CACHE", platformdirs.user_cache_dir("kaname-tests"))
os.environ["OMP_WAIT_POLICY"] = "PASSIVE"
# The user's own settings, networks and games are neither read nor changed.
_home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
os.environ["KANAME_CONFIG"] = _home.name
os.environ["KANAME_DATA"] = _home.name
os.environ["KANAME_OWN_NETWORKS"] = "1"
os.environ.pop("KANAME_CATALOGUE", None)
os.environ["KANAME_LANG"] = "en"  # whatever the system and its browser speak
os.environ["KANAME_OGS"] = "nowhere"  # not an address: a test that imports must serve a mock

import hypothesis  # noqa: E402
import pytest  # noqa: E402

import kaname  # noqa: E402

from support import KANAME, running_app, shared  # noqa: E402
from support.mirror import move_home, serving_mirror  # noqa: E402
from support.pseudo import write_catalogue  # noqa: E402

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("KANAME_EXAMPLES", 100)),
    suppress_health_check=list(hypothesis.HealthCheck),
)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--list-skipped", type=Path, help="a file for the skipped tests' names")
    parser.addoption("--browser", choices=["chromium", "firefox-esr"], default="chromium")


def pytest_make_parametrize_id(val, argname):
    """Bytes are left out of a test's name: an archive holds the time, and workers must agree."""
    return argname if isinstance(val, bytes) else None


def pytest_terminal_summary(terminalreporter, config):
    """CI runs the suite as a user would, and then the skipped tests with all that they need."""
    listing = config.getoption("--list-skipped")
    if listing and not hasattr(config, "workerinput"):
        names = {report.nodeid for report in terminalreporter.stats.get("skipped", [])}
        listing.write_text("".join(f"{name}\n" for name in sorted(names)), "utf-8")


@pytest.fixture(scope="session")
def engine():
    return kaname.Engine("bundled", threads=1)


@pytest.fixture(scope="session")
def block_engine():
    return kaname.Engine("kaname-blockgo", threads=1)


@pytest.fixture(scope="session")
def strong_engine():
    """For tests that need good judgement, which must not change when the bundled network does."""
    return kaname.Engine(shared("networks/g170e-b10c128.bin.gz"), threads=1)


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty folder for Kaname's settings and downloads, and for other programs' networks."""
    move_home(monkeypatch, tmp_path / "home")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def pseudo_catalogue(tmp_path_factory):
    path = tmp_path_factory.mktemp("words") / "pseudo.po"
    write_catalogue(path)
    return path


@pytest.fixture
def pseudo_language(pseudo_catalogue, monkeypatch):
    """This process, and any that it starts, speak the pseudo-language."""
    monkeypatch.setenv("KANAME_CATALOGUE", str(pseudo_catalogue))


@pytest.fixture
def mirror(monkeypatch):
    """The server that downloads go to."""
    with serving_mirror(monkeypatch) as served:
        yield served


@pytest.fixture(scope="module")
def browser(request):
    """Not for the whole session, as Playwright holds this thread's event loop while it runs."""
    from playwright.sync_api import sync_playwright

    from support.browser import launch

    with sync_playwright() as playwright:
        launched = launch(playwright, request.config.getoption("--browser"))
        yield launched
        launched.close()


@pytest.fixture
def page(browser):
    """A page on which any script error fails the test."""
    errors = []
    with browser.new_context(viewport={"width": 1280, "height": 820}) as context:
        opened = context.new_page()
        opened.on("pageerror", lambda error: errors.append(error))
        yield opened
    assert not errors


@pytest.fixture(scope="session")
def address():
    """Of the app, which runs in a process of its own."""
    with running_app(KANAME) as found:
        yield found
