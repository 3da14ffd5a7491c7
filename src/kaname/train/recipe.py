"""A recipe: everything that decides what a training run makes, read from TOML."""

import tomllib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from kaname.errors import KanameError
from kaname.files import read_bytes

PRESETS = Path(__file__).parent / "presets"


def _choice(*options: str) -> Any:
    return field(default=options[0], metadata={"choices": options})


def _number(default: float, least: float = 0, most: float = float("inf")) -> Any:
    return field(default=default, metadata={"range": (least, most)})


@dataclass(frozen=True)
class NetworkRecipe:
    game: str = _choice("go", "blockgo")
    kind: str = _choice("residual", "plain")
    planes: list[int] = field(default_factory=list)  # those of the game's that it sees
    policy_by: str = _choice("form", "cell")
    blocks: int = _number(4, 1, 100)
    channels: int = _number(64, 1, 1024)
    pooling_blocks: list[int] = field(default_factory=lambda: [3])
    size: int = _number(19, 2, 19)
    layers: list[list[int]] = field(default_factory=lambda: [[3, 16, 0], [3, 16, 0]])
    disconnection: float = _number(0.0, 0, 1)


@dataclass(frozen=True)
class DataRecipe:
    validation_share: float = _number(0.02, 0, 0.9)
    validation_positions: int = _number(1024, 1)
    symmetries: bool = True


@dataclass(frozen=True)
class TeacherRecipe:
    network: str = ""
    sizes: list[list[int]] = field(
        default_factory=list
    )  # [side, weight]; by default, the records' sizes
    wander_share: float = _number(0.4, 0, 1)
    reuse: float = _number(1.0, 1, 100)
    window: int = _number(1024, 1)
    hints: list[list[int]] = field(default_factory=list)  # [our block, the teacher's block]


@dataclass(frozen=True)
class LossRecipe:
    kind: str = _choice("cross-entropy", "squared-error", "sigmoid")
    policy: float = _number(1.0)
    reply: float = _number(0.15)
    soft_policy: float = _number(1.0)
    value: float = _number(0.6)
    outcome: float = _number(0.0)
    lead: float = _number(0.5)
    score: float = _number(0.1)
    belief: float = _number(0.02)
    belief_cdf: float = _number(0.02)
    ownership: float = _number(1.5)
    hints: float = _number(24.0)
    l2: float = _number(0.0)


@dataclass(frozen=True)
class OptimizerRecipe:
    kind: str = _choice("muon", "adamw", "sgd", "adagrad")
    rate: float = _number(0.004, 1e-9, 10)
    momentum: float = _number(0.9, 0, 0.9999)
    weight_decay: float = _number(0.02)
    warmup_steps: int = _number(40)
    decay_share: float = _number(0.6, 0, 1)
    clip: float = _number(5.0)
    averaging: float = _number(0.99, 0, 0.99999)


@dataclass(frozen=True)
class RunRecipe:
    batch: int = _number(32, 1, 65536)
    steps: int = _number(0)
    minutes: float = _number(0.0)
    seed: int = _number(0)
    checkpoint_seconds: float = _number(60.0)
    reports: int = _number(20, 1)


@dataclass(frozen=True)
class SelfPlayRecipe:
    size: int = _number(7, 2, 19)
    komi: float = _number(7.0, -150, 150)
    komi_spread: float = _number(1.5, 0, 50)
    smaller_share: float = _number(0.1, 0, 1)
    games: int = _number(128, 1, 10**6)
    generations: int = _number(0)
    visits: int = _number(120, 1, 10**6)
    fast_visits: int = _number(24, 1, 10**6)
    full_share: float = _number(0.25, 0.01, 1)
    noise: float = _number(0.25, 0, 1)
    root_temperature: float = _number(1.0, 0.1, 10)
    stray_moves: float = _number(0.0, 0, 1000)
    temperature: float = _number(1.0, 0, 100)
    temperature_share: float = _number(0.15, 0, 10)
    late_temperature: float = _number(0.2, 0, 100)
    forced_playouts: float = _number(2.0, 0, 100)
    ban_after_passes: int = _number(4)
    pass_bias: float = _number(0.01, 0, 1)
    search_value: float = _number(0.0, 0, 1)
    window: int = _number(4000, 1)
    reuse: float = _number(8.0, 0.01, 1000)
    gating: float = _number(0.0, 0, 1)
    rating_games: int = _number(32, 2, 10**5)
    rating_visits: int = _number(8, 1, 10**6)
    grow: list[list[int]] = field(default_factory=lambda: [[8, 128]])  # [blocks, channels]
    grow_after: int = _number(20_000)


@dataclass(frozen=True)
class Recipe:
    network: NetworkRecipe = field(default_factory=NetworkRecipe)
    data: DataRecipe = field(default_factory=DataRecipe)
    teacher: TeacherRecipe = field(default_factory=TeacherRecipe)
    loss: LossRecipe = field(default_factory=LossRecipe)
    optimizer: OptimizerRecipe = field(default_factory=OptimizerRecipe)
    run: RunRecipe = field(default_factory=RunRecipe)
    selfplay: SelfPlayRecipe = field(default_factory=SelfPlayRecipe)

    def check_resumes(
        self, stored: dict[str, Any], path: Path, *also_fixed: tuple[str, str]
    ) -> None:
        """The network's settings and `also_fixed` must be those of the `stored` recipe."""
        now = asdict(self)
        for section, name in (*(("network", name) for name in now["network"]), *also_fixed):
            if (old := stored.get(section, {}).get(name, now[section][name])) != now[section][name]:
                raise KanameError(
                    f"{path}: this run has {section}.{name} = {old}; use another folder to change it"
                )


_ROW_LENGTHS = {
    "pooling_blocks": 0,
    "planes": 0,
    "grow": 2,
    "layers": 3,
    "sizes": 2,
    "hints": 2,
}  # 0 for a flat list


def preset_names() -> list[str]:
    return sorted(path.stem for path in PRESETS.glob("*.toml"))


def _is_table(value: list[Any], row_length: int) -> bool:
    rows = value if row_length else [value]
    shaped = all(isinstance(row, list) and len(row) == (row_length or len(row)) for row in rows)
    return shaped and all(
        type(number) is int and 0 <= number <= 4096 for row in rows for number in row
    )


def _section(title: str, kind: Any, given: Any) -> Any:
    known, usual, values = {each.name: each.metadata for each in fields(kind)}, kind(), {}
    if not isinstance(given, dict):
        raise KanameError(f"{title} must be a section")
    for name, value in given.items():
        if name not in known:
            raise KanameError(f"[{title}] has no setting {name!r}; it has {', '.join(known)}")
        expected = type(getattr(usual, name))
        values[name] = value = float(value) if expected is float and type(value) is int else value
        if type(value) is not expected or (
            isinstance(value, list) and not _is_table(value, _ROW_LENGTHS[name])
        ):
            raise KanameError(f"{title}.{name} cannot be {value!r}")
        if value not in known[name].get("choices", [value]):
            raise KanameError(f"{title}.{name} must be one of {', '.join(known[name]['choices'])}")
        if (
            "range" in known[name]
            and not known[name]["range"][0] <= value <= known[name]["range"][1]
        ):
            raise KanameError(
                "{}.{} must be from {:g} to {:g}".format(title, name, *known[name]["range"])
            )
    return kind(**values)


def _override(tables: dict[str, Any], setting: str) -> None:
    path, equals, text = setting.partition("=")
    title, dot, name = path.strip().partition(".")
    if not (equals and dot):
        raise KanameError(f"{setting!r} is not of the form section.name=value")
    try:
        value = tomllib.loads(f"value={text}")["value"]
    except tomllib.TOMLDecodeError:
        value = text
    if isinstance(tables.setdefault(title, {}), dict):
        tables[title][name] = value


def load_recipe(source: str, overrides: Sequence[str] = ()) -> Recipe:
    """`source` is a preset's name or a file. Each override is `section.name=value`."""
    path = PRESETS / f"{source}.toml" if source in preset_names() else Path(source)
    if not path.exists():
        raise KanameError(
            f"{source}: no such recipe file or preset; the presets are {', '.join(preset_names())}"
        )
    data, sections = (
        read_bytes(path, KanameError, 1 << 20),
        {each.name: each.type for each in fields(Recipe)},
    )
    try:
        tables = tomllib.loads(data.decode("utf-8-sig"))
        for setting in overrides:
            _override(tables, setting)
        if unknown := sorted(tables.keys() - sections.keys()):
            raise KanameError(
                f"there is no section [{unknown[0]}]; there are {', '.join(sections)}"
            )
        return Recipe(
            **{title: _section(title, sections[title], given) for title, given in tables.items()}
        )
    except (tomllib.TOMLDecodeError, UnicodeError, KanameError) as error:
        raise KanameError(f"{source}: {error}") from None
