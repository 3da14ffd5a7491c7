"""Which network a name stands for: the bundled one, a download, or one that another program has installed."""

import importlib.util
import os
import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kaname.errors import NetworkError
from kaname.files import PathLike, user_folder, write_file
from kaname.net.loading import name_of

BUNDLED = "kaname-b6c96"
_BUNDLED_PATHS = {
    path.stem: path for path in sorted((Path(__file__).parent / "bundled").glob("*.safetensors"))
}
_G170_LICENCE = "By David Wu, from KataGo's g170 run. In the public domain (CC0)."
_KATA1_LICENCE = (
    "By David Wu and the contributors to KataGo's kata1 run. Under the KataGo Neural Network License, whose "
    "notice must stay with any copy: https://katagotraining.org/network_license/"
)
_RELEASES = "https://github.com/lightvector/KataGo/releases/download"
_KATA1 = "https://media.katagotraining.org/uploaded/networks/models/kata1"


@dataclass(frozen=True)
class Download:
    url: str
    sha256: str | None
    about: str
    licence: str


DOWNLOADS = {
    "b6c96": Download(
        "https://raw.githubusercontent.com/lightvector/KataGo/6a1fc5de9fc253723ac475a0683bf0b9d9b7bd19/"
        "cpp/tests/models/g170-b6c96-s175395328-d26788732.bin.gz",
        "f5d32604e3675c480c7c8f6aa579a1ea857135628a0afccc8fa56330fbacd38d",
        "4 MB, very fast",
        _G170_LICENCE,
    ),
    "b10c128": Download(
        "https://katagoarchive.org/g170/neuralnets/g170e-b10c128-s1141046784-d204142634.bin.gz",
        "1a8e05a4ea3fca20dab79410cbb566c760767fcdd2fa0b701cfe259a84cc8b04",
        "11 MB, the best for reviews on a CPU",
        _G170_LICENCE,
    ),
    "b15c192": Download(
        f"{_RELEASES}/v1.3.2/g170e-b15c192-s1672170752-d466197061.txt.gz",
        None,
        "stronger and slower",
        _G170_LICENCE,
    ),
    "b10c384": Download(
        f"{_RELEASES}/v1.17.1/b10c384h6nbttflrs.bin.gz",
        "0ba27eced5180b3e3d0b898b280c541112989765e789d1eb6cd0d31b2b2c1229",
        "38 MB, a transformer, KaTrain's default",
        _KATA1_LICENCE,
    ),
    "b18c384": Download(
        f"{_KATA1}/kata1-b18c384nbt-s9996604416-d4316597426.bin.gz",
        None,
        "very strong, slow on a CPU",
        _KATA1_LICENCE,
    ),
    "b28c512": Download(
        f"{_KATA1}/kata1-b28c512nbt-s8209287936-d4596492266.bin.gz",
        "98cc831c49753972f5afb8e2132d6bcfcecaddaf479f1021c46ab722322e77da",
        "very strong, very slow on a CPU",
        _KATA1_LICENCE,
    ),
}


def download_path(name: str) -> Path:
    return (
        user_folder("data") / "networks" / (name + "".join(Path(DOWNLOADS[name].url).suffixes[-2:]))
    )


def _folders() -> list[tuple[str, Path]]:
    folders = [
        ("downloaded", user_folder("data") / "networks"),
        ("KaTrain", Path.home() / ".katrain"),
    ]
    if (katrain := importlib.util.find_spec("katrain")) and katrain.origin:
        folders.append(("KaTrain", Path(katrain.origin).parent / "models"))
    prefixes = [Path(prefix) for prefix in (os.environ.get("CONDA_PREFIX"), sys.prefix) if prefix]
    if katago := shutil.which("katago"):
        prefixes.append(Path(katago).resolve().parent.parent)
    return folders + [("KataGo", prefix / "var" / "katago" / "weights") for prefix in prefixes]


def installed() -> dict[str, tuple[str, Path]]:
    """Name: (where it came from, file)."""
    found = {name: ("bundled", path) for name, path in _BUNDLED_PATHS.items()}
    for origin, folder in _folders():
        with suppress(OSError):
            for path in sorted(folder.iterdir()):
                if path.name.endswith((".bin.gz", ".txt.gz", ".safetensors")):
                    found.setdefault(name_of(path), (origin, path))
    return found


def _choice_file() -> Path:
    return user_folder("config") / "network"


def default_choice() -> str:
    with suppress(OSError, UnicodeError):
        return _choice_file().read_text("utf-8").strip() or BUNDLED
    return BUNDLED


def choose_default(net: str) -> None:
    path = find_network(net).resolve()
    write_file(_choice_file(), BUNDLED if path == _BUNDLED_PATHS[BUNDLED].resolve() else str(path))


def find_network(net: PathLike | None) -> Path:
    """`net` is a file, an installed network's name, or None for the default."""
    if net is None:
        try:
            return find_network(default_choice())
        except NetworkError as error:
            raise NetworkError(
                f"{error}; it is the default, which `kaname net use bundled` resets"
            ) from None
    name = BUNDLED if net == "bundled" else os.fspath(net)
    if os.path.isfile(name):  # noqa: PTH113 (unlike Path.is_file, it does not raise on an overlong name)
        return Path(name)
    if name in (found := installed()):
        return found[name][1]
    if name in DOWNLOADS:
        raise NetworkError(f"{name} is not downloaded yet: run `kaname net get {name}`")
    raise NetworkError(f"{name}: no such network file or name; `kaname net list` shows the names")
