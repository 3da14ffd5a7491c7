"""What the other move was trying to do, which is said before why it fails."""

from collections.abc import Iterator
from itertools import chain as one_after_another

import numpy as np

from kaname.explain.reasons.contacts import contact_of, stance_of
from kaname.explain.reasons.finding import Said
from kaname.explain.reasons.steps import BESIDE, Step
from kaname.explain.reasons.trial import Trial
from kaname.games.go.grid import LOCAL
from kaname.games.points import EMPTY
from kaname.reading.groups import Group
from kaname.words.reasons import Aim

# In ownership.
_LEAST_HELP = 0.15
_UNSETTLED = 0.6
_LEANING = 0.3
_LARGEST_WHOLE = 10  # stones
_AIMS = {"capture": Aim.CAPTURES, "escape": Aim.ESCAPES, "ladder": Aim.ATARI, "atari": Aim.ATARI}


def intent_of(trial: Trial) -> Said:
    """By what it does under the rules, or else by the stones or the ground that it is beside."""
    finders = (
        _by_the_rules,
        _against_liberties,
        _by_its_contact,
        _for_stones,
        _for_ground,
        _by_its_place,
    )
    return next(one_after_another.from_iterable(finder(trial) for finder in finders))


def _by_the_rules(trial: Trial) -> Iterator[Said]:
    step = Step(trial.rejected, [trial.other])
    for kind, chains in step.facts.items():
        stones = [step.named(chain) for chain in chains]
        if kind == "ko":
            yield Aim.TAKES_KO, {}
        elif kind == "capture":
            yield Aim.CAPTURES, {"group": step.named(*chains)}
        elif kind in _AIMS:
            yield _AIMS[kind], {"group": max(stones, key=len)}
        else:
            aim = Aim.CUTS if kind == "cut" else Aim.CONNECTS
            yield aim, {"group": stones[1], "rest": stones[0]}
    for chain in step.beside(trial.mover, 1):  # which runs, although a ladder takes it
        if step.before.liberties()[chain[0]] == 1 and trial.other in step.after.chain_at(chain[0]):
            yield Aim.ESCAPES, {"group": chain}


def _against_liberties(trial: Trial) -> Iterator[Said]:
    """A chain that it touches, and leaves with two liberties."""
    position = trial.position
    liberties = trial.rejected.position.liberties()
    for chain in position.chains_near(trial.other, 1, -trial.mover):
        if len(chain) > 1 and trial.other in position.around(chain) and liberties[chain[0]] == 2:
            yield Aim.TAKES_LIBERTY, {"group": position.nearest_first([chain], trial.other)}


def _by_its_contact(trial: Trial) -> Iterator[Said]:
    """What a move in a close fight was meant for is a guess, and its shape is not."""
    contact = contact_of(Step(trial.rejected, [trial.other]))
    if contact:
        yield contact.how, {**contact.blanks, "by": [trial.other]}


def _for_stones(trial: Trial) -> Iterator[Said]:
    """The unsettled group beside it that it does most for, or against."""
    position = trial.position
    gained = trial.rejected.ownership - trial.idle.ownership
    groups = [
        group
        for group in trial.groups
        if position.is_near(group.stones, trial.other, BESIDE)
        and gained[group.stones].mean() >= _LEAST_HELP
        and min(each.ownership_of(group.stones) for each in (trial.rejected, trial.idle))
        < _UNSETTLED
    ]
    for group in sorted(groups, key=lambda each: -gained[each.stones].sum()):
        aim = Aim.DEFENDS if group.color == trial.mover else Aim.ATTACKS
        yield aim, {"group": _part_beside(trial, group)}


def _part_beside(trial: Trial, group: Group) -> list[int]:
    """Of a sprawling group, only the chains that the other move is by."""
    position = trial.position
    chains = group.chains
    if len(group.stones) > _LARGEST_WHOLE:
        chains = [chain for chain in chains if position.is_near(chain, trial.other, BESIDE)]
    return position.nearest_first(chains, trial.other)


def _for_ground(trial: Trial) -> Iterator[Said]:
    """Whose the empty points are that it wins, if they are clearly somebody's."""
    position = trial.position
    gained = (trial.rejected.ownership - trial.idle.ownership).clip(min=0)
    points = np.flatnonzero(position.zone_near([trial.other], LOCAL) & (trial.colors == EMPTY))
    if gained[points].sum() < 1:
        return
    either_way = (trial.rejected.ownership + trial.idle.ownership) / 2
    leaning = np.average(either_way[points], weights=gained[points])
    region = position.region_of(points.tolist(), gained[points])
    if leaning > _LEANING:
        yield Aim.PROTECTS, {"region": region}
    elif leaning < -_LEANING:
        yield Aim.REDUCES, {"region": region, "owner": -trial.mover}


def _by_its_place(trial: Trial) -> Iterator[Said]:
    position = trial.position
    stance = stance_of(Step(trial.rejected, [trial.other]))
    if stance:
        yield stance.how, {**stance.blanks, "by": [trial.other]}
    yield Aim.BUILDS, {"region": position.region_of([trial.other])}
