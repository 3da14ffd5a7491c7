"""Stones whose fate turns on the move: life and death, attack and defence, and captures to come."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kaname.explain.groups import FEW_STONES, Group, line_of
from kaname.explain.reasons.enclosure import count_eyes, is_shut_in
from kaname.explain.reasons.finding import Claim, Finding
from kaname.explain.reasons.trial import Scene, Trial
from kaname.explain.reasons.words import Say
from kaname.explain.themes import Theme
from kaname.games.points import EMPTY, neighbours

SURE = 0.75  # of a fate, for stones to be said to live or die
_SURE_AT_FIRST = 0.6  # before the line is played on
_LEAST_SWING = 0.15  # in a chain's ownership, which runs from -1 to 1
_SHARE_OF_MOST = 0.5  # of a group's largest swing, for a chain to be at stake too
_WITHIN_REACH = 4  # lines from the move
_SWING_FROM_AFAR = 0.9  # for stones that are not
_SWING_UNPROMPTED = 0.5  # for stones that neither the move nor the reply is beside
_DECISIVE_SWING = 0.7
_SWING_WHEN_SHUT_IN = 0.3  # enough to be about life, for a group with nowhere to run
_STRONG = 0.8  # a group whose fate stays above this is under no real attack
_HOPELESS = -0.6  # nor is one that stays below this worth defending
_IN_DANGER = 0.1
_IN_DOUBT = 0.3
_FEW_LIBERTIES = 3
_AROUND = 2  # lines from the stones, in which points change hands with them
_HIGHEST_BASE = 3  # line
_LEAST_STAKE = 2.5  # points
_LEAST_BASE = 2.0  # points of ownership, on the low lines beside a group
_MOST_STAKES = 3


@dataclass
class _Stake:
    """Stones of one group that fare differently after the move and in a `worse` scene."""

    trial: Trial
    chains: list[list[int]]
    worse: Scene
    reply: int | None  # the opponent's move there, if it is aimed at these stones

    @cached_property
    def stones(self) -> list[int]:
        return self.trial.nearest_first(self.chains, self.trial.move)

    @property
    def is_ours(self) -> bool:
        return self.trial.colors[self.stones[0]] == self.trial.mover

    @property
    def fates(self) -> list[float]:
        """The stones' own worse fate, then their better one."""
        return sorted(
            self.trial.fate(each, self.stones) for each in (self.trial.chosen, self.worse)
        )

    @property
    def swing(self) -> float:
        low, high = self.fates
        return high - low

    @cached_property
    def points(self) -> float:
        is_around = self.trial.distances(self.stones)[:-1] <= _AROUND
        is_counted = is_around & (self.trial.colors == EMPTY)
        is_counted[self.stones] = True
        shift = self.trial.chosen.ownership - self.worse.ownership
        return max(float(shift[is_counted].sum()), 0.0)

    @property
    def is_the_moves_doing(self) -> bool:
        """Stones far from the move may fare better only because of who gets to them first."""
        is_near = self.trial.is_near(self.stones, self.trial.move, _WITHIN_REACH)
        return is_near or self.swing >= _SWING_FROM_AFAR

    @property
    def prefix(self) -> list[int]:
        """The moves that a sentence about the worse scene names."""
        return [self.trial.other] if self.reply is None else [self.trial.other, self.reply]

    def is_sure(self, scene: Scene, fate: int) -> bool:
        """Do the stones live (1) or die (-1) there, and still once the line is played on?"""
        trial = self.trial
        if fate * trial.fate(scene, self.stones) < _SURE_AT_FIRST:
            return False
        return fate * trial.fate(trial.ending(scene), self.stones) >= SURE

    def death_in(self, scene: Scene) -> list[int] | None:
        """The line in which the stones die although they resist, or None if that is not sure."""
        if not self.is_sure(scene, -1):
            return None
        if scene is self.trial.rejected and self.reply is not None:
            scene = self.trial.answered or scene
        resisted = self.trial.resisted(scene, self.stones)
        return resisted.moves if self.trial.fate(resisted, self.stones) <= -SURE else None

    def is_shut_in(self, moves: list[int]) -> bool:
        position, _ = self.trial.position.replay(_colored(self.trial, moves))
        return is_shut_in(position, self.stones, self.trial.mover * self._owners_best.ownership)

    @property
    def _owners_best(self) -> Scene:
        """The scene in which the stones fare worse, and so the stones around them live."""
        return self.worse if self.is_ours else self.trial.chosen

    @property
    def is_short_of_breath(self) -> bool:
        return bool(self.trial.position.liberties()[self.stones].max() <= _FEW_LIBERTIES)

    @property
    def eyes(self) -> int | None:
        """Known only of a whole group, since a part of one may share the eyes of the rest."""
        is_whole = any(set(group.stones) == set(self.stones) for group in self.trial.groups)
        return count_eyes(self.trial.position, self.stones) if is_whole else None

    @property
    def is_eyeless(self) -> bool:
        low, _ = self.fates
        return len(self.stones) > FEW_STONES and low < _SURE_AT_FIRST and self.eyes == 0

    @property
    def is_about_a_base(self) -> bool:
        """Are the stones low and in the open, and the move a quiet one beside them?"""
        position = self.trial.position
        is_low = min(line_of(position, stone) for stone in self.stones) <= _HIGHEST_BASE + 1
        has_breath = position.liberties()[self.stones].min() >= _FEW_LIBERTIES
        around = neighbours(self.trial.move, position.width, position.height)
        is_quiet = -self.trial.mover not in self.trial.colors[around]
        return is_low and has_breath and is_quiet and self.has_base_at_stake

    @property
    def has_base_at_stake(self) -> bool:
        """Is the move low, with the low points beside the stones changing hands?"""
        trial = self.trial
        if line_of(trial.position, trial.move) > _HIGHEST_BASE:
            return False
        is_by_move = trial.distances([trial.move])[:-1] <= _AROUND
        is_by_stones = trial.distances(self.stones)[:-1] <= _AROUND
        near = np.flatnonzero(is_by_move & is_by_stones).tolist()
        low = [
            point
            for point in near
            if trial.colors[point] == EMPTY and line_of(trial.position, point) < _HIGHEST_BASE
        ]
        shift = trial.chosen.ownership - self.worse.ownership
        return trial.is_near(self.stones, trial.move) and shift[low].sum() >= _LEAST_BASE


def _colored(trial: Trial, moves: list[int]) -> list[tuple[int, int]]:
    return [(trial.mover * (-1) ** turn, move) for turn, move in enumerate(moves)]


def find(trial: Trial) -> Iterator[Finding]:
    """A finding for each of the few groups that have most at stake."""
    stakes = [stake for group in trial.groups for stake in _stake_of(trial, group)]
    stakes = [stake for stake in stakes if stake.is_the_moves_doing]
    stakes.sort(key=lambda stake: -stake.points)
    stakes = [stake for stake in stakes[:_MOST_STAKES] if stake.points >= _LEAST_STAKE]
    for stake in stakes:
        finding = _about(stake)
        if finding is not None:
            yield finding
    yield from _mutual_fight(trial, stakes)


def _stake_of(trial: Trial, group: Group) -> Iterator[_Stake]:
    """By best play after the other move, or else by the opponent's taking the move's point."""
    chains = _swinging(trial, group, trial.rejected)
    stones = [stone for chain in chains for stone in chain]
    reply = trial.rejected.reply
    if chains and trial.is_near(stones, reply, _AROUND):
        yield _Stake(trial, chains, trial.rejected, reply)
        return
    if trial.is_near(group.stones, trial.move) and trial.taken is not None:
        exposed = _swinging(trial, group, trial.taken)
        if any(trial.is_near(chain, trial.move) for chain in exposed):
            yield _Stake(trial, exposed, trial.taken, trial.move)
            return
    if chains:
        stake = _Stake(trial, chains, trial.rejected, None)
        if trial.is_near(stones, trial.move) or stake.swing >= _SWING_UNPROMPTED:
            yield stake


def _swinging(trial: Trial, group: Group, worse: Scene) -> list[list[int]]:
    shift = trial.chosen.ownership - worse.ownership
    swings = [float(shift[chain].mean()) for chain in group.chains]
    least = max(_LEAST_SWING, _SHARE_OF_MOST * max(swings))
    return [chain for chain, swing in zip(group.chains, swings, strict=True) if swing >= least]


def _about(stake: _Stake) -> Finding | None:
    low, high = stake.fates
    if low > _STRONG or high < _HOPELESS:
        return None
    is_decisive = stake.swing >= _DECISIVE_SWING and low < _IN_DANGER
    is_group = len(stake.stones) > FEW_STONES
    if is_decisive and (not is_group or (stake.is_short_of_breath and len(stake.chains) == 1)):
        return _stones_lost(stake) if stake.is_ours else _stones_won(stake)
    is_cornered = is_group and stake.swing >= _SWING_WHEN_SHUT_IN and stake.is_shut_in([])
    if is_decisive or is_cornered:
        return _own_life(stake) if stake.is_ours else _their_life(stake)
    if is_group and low < _IN_DANGER:
        return _in_doubt(stake)
    return _defence(stake) if stake.is_ours else _attack(stake)


def _begin(stake: _Stake, theme: Theme, kind: str) -> Finding:
    """The line is the one in which the stones suffer."""
    scene = stake.worse if stake.is_ours else stake.trial.chosen
    line = stake.trial.local_line(scene, stake.stones)
    return Finding(theme, kind, stake.stones, stake.points, line)


def _own_life(stake: _Stake) -> Finding:
    trial = stake.trial
    group = stake.stones
    finding = _begin(stake, "life", "own life")
    is_shut_in_later = stake.is_shut_in(stake.prefix)
    if is_shut_in_later:
        _say_eyes(finding, stake)
    if is_shut_in_later and not stake.is_shut_in([]) and not stake.is_shut_in([trial.move]):
        finding.say(Say.WAY_OUT, group=group)
    elif stake.is_sure(trial.chosen, 1):
        finding.say(Say.MAKES_LIFE if stake.is_shut_in([trial.move]) else Say.SAVES, group=group)
        finding.claims.append(Claim("lives", [trial.move], group))
    elif stake.has_base_at_stake and not stake.is_short_of_breath:
        finding.say(Say.MAKES_EYE_SPACE, group=group)
    else:
        finding.say(_help(stake), group=group)

    death = stake.death_in(stake.worse)
    if death is None:
        return _say_danger(finding, stake)
    finding.line = death
    finding.claims.append(Claim("dies", stake.prefix, group))
    if stake.reply is None:
        return finding.say(Say.KILLED, group=group)
    is_sealed_by_reply = is_shut_in_later and not stake.is_shut_in([trial.other])
    template = Say.SEALED_AND_KILLED if is_sealed_by_reply else Say.KILLED_AT
    return finding.say(template, group=group, reply=stake.reply)


def _say_eyes(finding: Finding, stake: _Stake) -> None:
    if stake.eyes == 1:
        finding.say(Say.ONE_EYE, group=stake.stones)


def _help(stake: _Stake) -> Say:
    _, high = stake.fates
    before = stake.trial.position.liberties()[stake.stones]
    after = stake.trial.chosen.position.liberties()[stake.stones]
    if stake.is_short_of_breath and after.min() > before.min():
        return Say.GAINS_LIBERTIES
    return Say.PROTECTS if high > _SURE_AT_FIRST else Say.GIVES_A_CHANCE


def _say_danger(finding: Finding, stake: _Stake) -> Finding:
    low, _ = stake.fates
    if low >= _IN_DOUBT:
        return _say_attack(finding, stake)
    if stake.reply is None:
        return finding.say(Say.ENDANGERED, group=stake.stones)
    return finding.say(Say.ENDANGERED_AT, group=stake.stones, reply=stake.reply)


def _say_attack(finding: Finding, stake: _Stake) -> Finding:
    if stake.reply is None:
        return finding.say(Say.LEFT_WEAK, group=stake.stones) if stake.trial.has_other else finding
    is_group = len(stake.stones) > FEW_STONES
    is_sealed = (
        is_group and stake.is_shut_in(stake.prefix) and not stake.is_shut_in([stake.trial.other])
    )
    if stake.reply == stake.trial.move and not is_sealed:
        return finding.say(Say.ATTACKED_THERE, group=stake.stones, reply=stake.reply)
    template = Say.SEALED_IN if is_sealed else Say.ATTACKED_AT
    return finding.say(template, group=stake.stones, reply=stake.reply)


def _their_life(stake: _Stake) -> Finding:
    trial = stake.trial
    group = stake.stones
    finding = _begin(stake, "life", "their life")
    low, _ = stake.fates
    death = stake.death_in(trial.chosen)
    if death is not None:
        finding.line = death
        is_inside = stake.is_shut_in([]) and stake.has_base_at_stake
        _say_eyes(finding, stake)
        finding.say(Say.KILLS_FROM_INSIDE if is_inside else Say.KILLS, group=group)
        finding.claims.append(Claim("dies", [trial.move], group))
    else:
        finding.say(Say.THREATENS_LIFE if low < _SURE_AT_FIRST else Say.ATTACKS, group=group)
    return _say_escape(finding, stake, Say.LIVES_AT)


def _say_escape(finding: Finding, stake: _Stake, if_sure: Say | None) -> Finding:
    if stake.reply is None:
        return finding.say(Say.LET_OFF, group=stake.stones) if stake.trial.has_other else finding
    if if_sure is None or not stake.is_sure(stake.worse, 1):
        if stake.reply == stake.trial.move:
            return finding
        return finding.say(Say.DEFENDED_AT, group=stake.stones, reply=stake.reply)
    finding.claims.append(Claim("lives", stake.prefix, stake.stones))
    return finding.say(if_sure, group=stake.stones, reply=stake.reply)


def _in_doubt(stake: _Stake) -> Finding:
    """The group's life is open with either move, and this one shifts the odds."""
    finding = _begin(stake, "life", "life in doubt")
    if stake.is_ours:
        return _say_attack(finding.say(Say.HELPS_IN_DOUBT, group=stake.stones), stake)
    return _say_escape(finding.say(Say.HARMS_IN_DOUBT, group=stake.stones), stake, None)


def _stones_lost(stake: _Stake) -> Finding:
    trial = stake.trial
    stones = stake.stones
    finding = _begin(stake, "capture", "stones lost")
    if stake.is_sure(trial.chosen, 1):
        finding.say(Say.SAVES, group=stones)
        finding.claims.append(Claim("lives", [trial.move], stones))
    else:
        finding.say(_help(stake), group=stones)
    death = stake.death_in(stake.worse)
    if death is None:
        return _say_danger(finding, stake)
    finding.line = death
    finding.claims.append(Claim("captured", stake.prefix, stones))
    if stake.reply is None:
        return finding.say(Say.CAPTURED, group=stones)
    return finding.say(Say.CAPTURED_AT, group=stones, reply=stake.reply)


def _stones_won(stake: _Stake) -> Finding:
    trial = stake.trial
    finding = _begin(stake, "capture", "stones won")
    death = stake.death_in(trial.chosen)
    if death is not None:
        finding.line = death
        finding.say(Say.TRAPS, group=stake.stones)
        finding.claims.append(Claim("captured", [trial.move], stake.stones))
    else:
        finding.say(Say.GOES_AFTER, group=stake.stones)
    return _say_escape(finding, stake, Say.RESCUED_AT)


def _defence(stake: _Stake) -> Finding:
    trial = stake.trial
    finding = _begin(stake, "safety", "defence")
    heights = [line_of(trial.position, stone) for stone in stake.stones]
    is_outwards = line_of(trial.position, trial.move) > max(*heights, _HIGHEST_BASE + 1)
    is_beside = trial.is_near(stake.stones, trial.move, _AROUND)
    if stake.is_about_a_base:
        template = Say.MAKES_A_BASE
    elif is_outwards and is_beside and not trial.is_contact(trial.move):
        template = Say.RUNS_OUT
    elif stake.is_eyeless:
        template = Say.DEFENDS_EYELESS
    else:
        template = Say.STRENGTHENS
    return _say_attack(finding.say(template, group=stake.stones), stake)


def _attack(stake: _Stake) -> Finding:
    finding = _begin(stake, "safety", "attack")
    is_group = len(stake.stones) > FEW_STONES
    if is_group and stake.is_shut_in([stake.trial.move]) and not stake.is_shut_in([]):
        template = Say.SEALS_IN
    elif stake.is_about_a_base:
        template = Say.TAKES_THE_BASE
    elif stake.is_eyeless:
        template = Say.ATTACKS_EYELESS
    else:
        template = Say.ATTACKS
    return _say_escape(finding.say(template, group=stake.stones), stake, None)


def _mutual_fight(trial: Trial, stakes: list[_Stake]) -> Iterator[Finding]:
    """Two groups touch, and as one comes nearer to life, the other comes nearer to death."""
    decisive = [stake for stake in stakes if stake.swing >= _DECISIVE_SWING]
    ours = next((stake for stake in decisive if stake.is_ours), None)
    theirs = next((stake for stake in decisive if not stake.is_ours), None)
    if ours is None or theirs is None or trial.distances(ours.stones)[theirs.stones].min() > 1:
        return
    are_shut_in = ours.is_shut_in([]) and theirs.is_shut_in([])
    if are_shut_in and theirs.is_sure(trial.chosen, -1) and ours.is_sure(ours.worse, -1):
        yield _capturing_race(trial, ours, theirs)
    elif all(len(each.stones) > FEW_STONES and each.fates[0] < 0 for each in (ours, theirs)):
        finding = _begin(ours, "life", "fight for life")
        finding.stones = ours.stones + theirs.stones
        finding.points += theirs.points
        finding.say(Say.TIPS_THE_FIGHT, group=ours.stones, rest=theirs.stones)
        yield _say_danger(finding, ours)


def _capturing_race(trial: Trial, ours: _Stake, theirs: _Stake) -> Finding:
    stones = ours.stones + theirs.stones
    line = trial.local_line(trial.chosen, stones)
    finding = Finding("capture", "capturing race", stones, ours.points + theirs.points, line)
    finding.claims.append(Claim("captured", [trial.move], theirs.stones))
    finding.claims.append(Claim("captured", ours.prefix, ours.stones))
    finding.say(Say.WINS_THE_RACE, group=ours.stones, rest=theirs.stones)
    if ours.reply is None:
        return finding.say(Say.CAPTURED, group=ours.stones)
    return finding.say(Say.CAPTURED_AT, group=ours.stones, reply=ours.reply)
