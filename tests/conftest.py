import os
import re
import subprocess
import tempfile

import platformdirs

# Before Numba is imported: every kernel checks its indices, here and in the processes that tests start.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ.setdefault("KANAME_CACHE", platformdirs.user_cache_dir("kaname-tests"))
os.environ["OMP_WAIT_POLICY"] = "PASSIVE"
_home = tempfile.TemporaryDirectory()
os.environ["KANAME_CONFIG"] = os.environ["KANAME_DATA"] = _home.name

import hypothesis  # noqa: E402
import pytest  # noqa: E402

import kaname  # noqa: E402

from support import KANAME, program, shared  # noqa: E402

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("KANAME_EXAMPLES", 100)),
    suppress_health_check=list(hypothesis.HealthCheck),
)
hypothesis.settings.load_profile("seeded")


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
def page():
    """A Chromium page on which any script error fails the test."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=flags)
        opened, errors = browser.new_context(viewport={"width": 1280, "height": 820}).new_page(), []
        opened.on("pageerror", errors.append)
        yield opened
        browser.close()
    assert not errors


@pytest.fixture(scope="session")
def address():
    with subprocess.Popen(
        [*KANAME, "play", "--no-browser", "--port", "0", "--threads", "1"],
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        server.kill()
