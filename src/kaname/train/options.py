"""Recipes as `kaname train` and `kaname selfplay` choose them: a preset or file, and options."""

import json
from collections.abc import Sequence

from kaname.train.recipe import Recipe, load_recipe

_FAIR_KOMI = {7: 9.0}  # by the board's side
_USUAL_KOMI = 7.0


def training_recipe(
    source: str,
    settings: Sequence[str] = (),
    *,
    minutes: float | None = None,
    steps: int | None = None,
    teacher: str | None = None,
) -> Recipe:
    """The options overrule `settings`. Either budget replaces both of the recipe's."""
    options = []
    if minutes is not None or steps:
        options += [f"run.minutes={minutes or 0}", f"run.steps={steps or 0}"]
    if teacher:
        quoted = json.dumps(teacher, ensure_ascii=False)  # which TOML reads too
        options.append(f"teacher.network={quoted}")
    return load_recipe(source, [*settings, *options])


def self_play_recipe(
    source: str,
    settings: Sequence[str] = (),
    *,
    game: str | None = None,
    size: int | None = None,
    komi: float | None = None,
    minutes: float | None = None,
    generations: int | None = None,
    seed: int | None = None,
) -> Recipe:
    """`settings` overrule the options. Either budget replaces both of the recipe's.

    A `size` with no `komi` gets a fair one.
    """
    if size and komi is None:
        komi = _FAIR_KOMI.get(size, _USUAL_KOMI)
    values = {"network.game": game, "run.seed": seed, "selfplay.size": size, "selfplay.komi": komi}
    options = [f"{name}={value}" for name, value in values.items() if value is not None]
    if minutes is not None or generations:
        options += [f"run.minutes={minutes or 0}", f"selfplay.generations={generations or 0}"]
    return load_recipe(source, [*options, *settings])
