"""Finding, fetching and choosing networks. Downloads come from a mirror that the test serves."""

import functools
import hashlib
import http.server
import threading
from dataclasses import replace

import pytest

from kaname import Engine, NetworkError
from kaname.net import catalogue
from kaname.net.download import download

from support import FIXTURES, kaname, refusal, shared

TINY = FIXTURES / "network-1.safetensors"
SMALL = "networks/g170-b6c96.bin.gz"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("KANAME_CONFIG", "KANAME_DATA", "HOME", "CONDA_PREFIX"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """A function that puts a download's bytes on the mirror."""

    def put(name, data):
        (tmp_path / catalogue.DOWNLOADS[name].file_name).write_bytes(data)

    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("KANAME_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield put
        server.shutdown()


def install(path):
    path.parent.mkdir(parents=True)
    path.write_bytes(TINY.read_bytes())
    return path


def test_naming_a_network_that_is_not_fetched_says_how_to_fetch_it():
    assert "net get b6c96" in refusal("net", "info", "b6c96")


def test_a_missing_download_gives_the_servers_status(publish):
    assert "404" in refusal("net", "get", "b6c96")


def test_a_download_with_the_wrong_checksum_is_discarded(home, publish):
    publish("b6c96", shared(SMALL).read_bytes()[:-1])
    assert "checksum" in refusal("net", "get", "b6c96")
    assert not list((home / "networks").iterdir())


def test_get_shows_the_licence_and_can_set_the_default_until_it_is_reset(publish):
    publish("b6c96", shared(SMALL).read_bytes())
    assert "CC0" in kaname("net", "get", "b6c96", "--use").stdout
    assert Engine().network.name == "b6c96"
    kaname("net", "use", "bundled")
    assert Engine().network.name == catalogue.BUNDLED


def test_a_download_with_no_checksum_must_at_least_load(publish):
    publish("b18c384", b"<html>Please log in</html>")
    with pytest.raises(NetworkError, match=r"http://.*not a KataGo"):
        download("b18c384")


def test_a_download_with_the_right_checksum_is_kept_and_reports_progress(publish, monkeypatch):
    data = TINY.read_bytes()
    publish("b18c384", data)
    entry = replace(catalogue.DOWNLOADS["b18c384"], sha256=hashlib.sha256(data).hexdigest())
    monkeypatch.setitem(catalogue.DOWNLOADS, "b18c384", entry)
    shares = []
    assert download("b18c384", shares.append).read_bytes() == data
    assert shares[-1] == 1


def test_list_finds_other_programs_networks_and_stars_the_default(home):
    install(home / ".katrain" / "theirs.bin.gz")
    install(home / "var" / "katago" / "weights" / "condas.txt.gz")
    kaname("net", "use", "theirs")
    rows = [line.split() for line in kaname("net", "list").stdout.splitlines()]
    assert ["*", "theirs", "KaTrain,"] in [row[:3] for row in rows]
    assert ["condas", "KataGo,"] in [row[:2] for row in rows]


def test_a_default_that_has_vanished_says_how_to_reset_it(home):
    path = install(home / ".katrain" / "theirs.bin.gz")
    catalogue.choose_default("theirs")
    path.unlink()
    assert "net use bundled" in refusal("net", "info")
