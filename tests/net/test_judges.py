"""Which networks a review uses. One small file stands in for each of KataGo's."""

import pytest

from kaname import NetworkError
from kaname.net import catalogue
from kaname.net.catalogue import BUNDLED, find_network
from kaname.net.judges import choose_lineup
from kaname.net.loading import name_of

from support import shared
from support.mirror import put, stand_in

ANY = find_network(BUNDLED).read_bytes()
EVERY = "b6c96 b10c128 b15c192 b18c384 b10c384 b28c512"


@pytest.fixture
def install(home, monkeypatch):
    """A function that installs networks by name. "mine" is of unknown quality."""

    def install_each(names):
        data = shared("networks/g170-b6c96.bin.gz").read_bytes()
        for name in names.split():
            if name == "mine":
                put(home / "networks" / "mine.safetensors", ANY)
            else:
                stand_in(monkeypatch, name, data)
                put(catalogue.download_path(name), data)

    return install_each


def chosen(net=None, judge=None):
    """The names of the small network and the judge."""
    lineup = choose_lineup(net, judge, warn=pytest.fail)
    return name_of(lineup.small), lineup.judge and lineup.judge.network.name


@pytest.mark.parametrize(
    ("here", "judge"),
    [
        ("", None),
        ("mine b6c96 b28c512", None),
        ("b10c128 b28c512", "b10c128"),
        ("b10c128 b15c192 b18c384", "b10c128"),
        (EVERY, "b10c384"),
    ],
)
def test_the_best_suited_network_judges_unasked(install, here, judge):
    install(here)
    assert chosen() == (BUNDLED, judge)


@pytest.mark.parametrize(
    ("here", "default", "expected"),
    [
        ("b10c128", "b10c128", ("b10c128", None)),
        (EVERY, "b10c128", ("b10c128", "b10c384")),
        (EVERY, "b15c192", (BUNDLED, "b10c384")),
        (EVERY, "b10c384", (BUNDLED, "b10c384")),
        (EVERY, "b28c512", (BUNDLED, "b28c512")),
        ("mine b10c384", "mine", ("mine", None)),
    ],
)
def test_a_default_is_judged_only_by_a_network_known_to_be_stronger(
    install, here, default, expected
):
    install(here)
    catalogue.choose_default(default)
    assert chosen() == expected


@pytest.mark.parametrize(
    ("net", "judge", "expected"),
    [
        ("bundled", None, (BUNDLED, None)),
        (None, "none", ("b10c128", None)),
        (None, "b28c512", ("b10c128", "b28c512")),
        (None, "b6c96", (BUNDLED, "b6c96")),
        (None, "mine", ("b10c128", "mine")),
        ("mine", "b10c384", ("mine", "b10c384")),
    ],
)
def test_flags_overrule_what_is_here_and_the_default(install, net, judge, expected):
    install(f"{EVERY} mine")
    catalogue.choose_default("b10c128")
    assert chosen(net, judge) == expected


def test_a_weaker_judge_is_refused_whatever_the_files_are_called(home):
    stronger = put(home / "any.bin.gz", shared("networks/g170e-b10c128.bin.gz").read_bytes())
    with pytest.raises(NetworkError, match="weaker than any"):
        chosen(str(stronger), "bundled")


def test_a_network_of_another_game_is_refused_as_a_judge(home):
    with pytest.raises(NetworkError, match="cannot judge"):
        chosen(judge="kaname-blockgo")


@pytest.mark.parametrize("content", [b"", b"\x1f\x8b damaged", ANY], ids=["empty", "cut", "other"])
def test_a_file_that_is_not_what_its_name_says_is_passed_over(home, install, content):
    install("b10c128")
    impostor = put(home / ".katrain" / "b10c384h6nbttflrs.bin.gz", content)
    warnings = []
    assert choose_lineup(None, None, warn=warnings.append).judge.network.name == "b10c128"
    assert warnings == [f"{impostor}: the checksum does not match, so it is passed over"]


@pytest.mark.parametrize(
    ("here", "flags", "wanted"),
    [
        ("", (None, None), True),
        ("b10c128", (None, None), True),
        ("b10c384", (None, None), False),
        ("b18c384", (None, None), True),
        ("", ("bundled", None), False),
        ("", (None, "none"), False),
    ],
)
def test_a_download_is_wanted_only_where_it_would_be_used_and_gain(install, here, flags, wanted):
    install(here)
    assert choose_lineup(*flags, warn=pytest.fail).wants_download is wanted
