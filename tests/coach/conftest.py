"""An empty store, which the commands use too, and a server that stands in for OGS."""

import pytest

from kaname.coach.store import Store

from support.ogs import serving_ogs


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("KANAME_DATA", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    return Store()


@pytest.fixture
def ogs(monkeypatch):
    with serving_ogs(monkeypatch) as server:
        yield server
