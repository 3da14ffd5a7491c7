"""How a move helps or harms some stones: by a deed, by their eyes, or else by its place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kaname.explain.reasons.deeds import briefly, deeds_of
from kaname.explain.reasons.futures import Future
from kaname.explain.reasons.stakes import Stake
from kaname.explain.reasons.steps import BESIDE, FEW_LIBERTIES, SAVING, Means
from kaname.games.go import Position
from kaname.games.points import EMPTY
from kaname.lazy import cached_property
from kaname.reading.eyes import is_shut_in
from kaname.reading.groups import FEW_STONES
from kaname.reading.tactical import Technique, techniques_of_move
from kaname.words.reasons import How

_HIGHEST_EYE_SPACE = 2  # line
_HIGHEST_BASE = 3
_LOWEST_CENTRE = 7
_LEAST_BASE = 1.5  # points of ownership, on the low lines beside the stones
_SHORT_PROOF = 3  # moves
_TAKING = ("capture", "ladder", "ko")
_OPEN_SHARE = 2 / 3  # of the points around a move


@dataclass
class Act:
    """The last of some `moves` that lead into the `future`, for or against a stake's stones."""

    stake: Stake
    future: Future
    moves: list[int]

    def means(self, remedy: Sequence[Means] = ()) -> list[Means]:
        """The most telling way in which it helps or harms them, and perhaps a deed besides.

        An opponent's move may also be about the stones that the mover's `remedy` names.
        """
        stones = self.stake.stones
        deeds = [self._from_their_side(deed) for deed in deeds_of(self.future, self.moves)]
        if len(self.moves) > 1:  # the opponent's other deeds are another story
            concerned = {*stones, self.moves[0]}.union(*(each.named for each in remedy))
            deeds = [deed for deed in deeds if deed.named & concerned or deed.theme in _TAKING]
        if self.stake.is_group:  # of which a stone or two are not the point
            deeds = [deed for deed in deeds if not _is_minor_rescue(deed, stones)]
        deeds.sort(key=lambda deed: deed.named.isdisjoint(stones) and deed.theme not in _TAKING)
        is_own = self._start.stones.flat[stones[0]] == self._before.to_move
        eyes = list(self._for_eyes() if is_own else self._against_eyes())[:1]
        if deeds and deeds[0].how is How.STARTS_KO:
            return deeds[:1]
        taken = [deed for deed in deeds if deed.how is How.CAPTURES]
        is_caught = any(each.proof for each in deeds)
        if eyes and not any(0 < len(each.proof) <= _SHORT_PROOF for each in deeds):
            return taken + eyes
        places = self._shelters() if is_own else self._presses()
        place = [replace(each, blanks={"group": stones, **each.blanks}) for each in places][:1]
        is_sealing = bool(place) and place[0].how is How.SEALS_IN
        if is_sealing and not (taken or is_caught):
            return briefly(place + deeds)
        is_running = bool(place) and place[0].how is How.RUNS_OUT and self.stake.lacks_eyes
        if is_running and not any(each.is_decisive for each in deeds):
            return place
        if place:
            deeds = [each for each in deeds if each.how is not How.PEEPS]
        if place and place[0].how is How.MAKES_EYE_SPACE and deeds and deeds[0].how is How.ATARI:
            return briefly(deeds)  # the room is won only if the stones are
        is_mere_threat = all(each.how in (How.ATARI, How.THREATENS) for each in deeds)
        is_new = bool(place) and place[0].how not in (How.TAKES_LIBERTY, How.GAINS_LIBERTIES)
        return briefly(deeds + place if is_mere_threat and is_new else deeds or place)

    def _from_their_side(self, deed: Means) -> Means:
        """Of two chains that it cuts or joins, the one at stake is named first."""
        group, rest = deed.blanks.get("group"), deed.blanks.get("rest")
        stones = self.stake.stones
        if deed.how is How.RACES or not (isinstance(rest, list) and isinstance(group, list)):
            return deed
        if rest[0] in stones and group[0] not in stones:
            return replace(deed, blanks={"group": rest, "rest": group})
        return deed

    def _for_eyes(self) -> Iterator[Means]:
        eyes = self.stake.eyes_in(self._before)
        if eyes and self._move in eyes.making_moves:
            yield self._about_eyes(How.MAKES_TWO_EYES if eyes.count else How.MAKES_ONE_EYE, "eye")

    def _against_eyes(self) -> Iterator[Means]:
        before, after = map(self.stake.eyes_in, (self._before, self._after))
        if before and self._move == before.vital_point and before.count == 1:
            yield self._about_eyes(How.VITAL_POINT, "vital point")
        is_false = Technique.FALSE_EYE in techniques_of_move(self._before, self._move)
        if is_false and after and after.count < 2:
            yield self._about_eyes(How.FALSE_EYE, "false eye")
        is_stopped = after and before and after.count == before.count and not after.making_moves
        if before and before.making_moves and (is_stopped or before.making_moves == [self._move]):
            yield self._about_eyes(
                How.STOPS_SECOND_EYE if before.count else How.STOPS_AN_EYE, "eye"
            )

    def _about_eyes(self, how: How, term: str) -> Means:
        return Means(how, {"group": self.stake.stones}, "life", (term,))

    def _shelters(self) -> Iterator[Means]:
        if self.stake.is_freed_from_ladder and len(self.moves) == 1:
            yield Means(How.BREAKS_LADDER, theme="ladder", terms=("ladder",))
        if self._has_base_at_stake:
            yield Means(How.MAKES_EYE_SPACE if self._is_a_group else How.MAKES_A_BASE)
        if self._is_outside and not self._is_shut_in(self._after):
            yield Means(How.RUNS_OUT)
        before, after = self._liberties
        if 0 < before <= FEW_LIBERTIES and after > before:
            yield Means(How.GAINS_LIBERTIES, {"liberties": after})

    def _presses(self) -> Iterator[Means]:
        if self._seals_them_in:
            yield Means(How.SEALS_IN, theme="safety")
        if self._has_base_at_stake:
            yield Means(How.TAKES_EYE_SPACE if self._is_a_group else How.TAKES_THE_BASE)
        if self._is_outside and len(self.stake.stones) > 1:
            yield Means(How.BLOCKS_WAY_OUT)
        before, after = self._liberties
        if 0 < after < min(before, FEW_LIBERTIES + 1) and self.stake.is_in_danger:
            yield Means(How.TAKES_LIBERTY, {"liberties": after})

    @property
    def _move(self) -> int:
        return self.moves[-1]

    @property
    def _start(self) -> Position:
        return self.stake.trial.position

    @cached_property
    def _before(self) -> Position:
        return self.future.lookahead.reached(self.moves[:-1])

    @cached_property
    def _after(self) -> Position:
        return self._before.play(self._move, strict=False)

    @property
    def _liberties(self) -> tuple[int, int]:
        """Before and after the move, or 0 unless the stones are one chain."""
        stones = self.stake.stones
        if not set(stones) <= set(self._before.chain_at(stones[0])):
            return 0, 0
        return int(self._before.liberties()[stones[0]]), int(self._after.liberties()[stones[0]])

    def _is_shut_in(self, position: Position) -> bool:
        return is_shut_in(position, self.stake.stones, self.stake.bad.blacks_ownership)

    @property
    def _seals_them_in(self) -> bool:
        """With a stone that is not lost itself, and is not underneath them."""
        is_lost = self._before.to_move * self.future.blacks_ownership[self._move] < 0
        nearest = self._start.nearest_first([self.stake.stones], self._move)[0]
        is_underneath = self._start.line_of(self._move) < self._start.line_of(nearest)
        if is_lost or is_underneath or not self._is_a_group:
            return False
        return self._is_shut_in(self._after) and not self._is_shut_in(self._before)

    @property
    def _is_a_group(self) -> bool:
        """Are there stones enough to surround an eye?"""
        return len(self.stake.stones) >= FEW_STONES

    @property
    def _has_base_at_stake(self) -> bool:
        """Is the move low, with the low points beside the stones changing hands?

        A stone or two have a base only while they have liberties to spare, and no contact.
        """
        start = self._start
        stones = self.stake.stones
        is_tight = self._before.liberties()[stones].min() <= FEW_LIBERTIES
        is_a_fight = is_tight or self._before.is_contact(self._move)
        if start.line_of(self._move) > _HIGHEST_BASE or (is_a_fight and not self._is_a_group):
            return False
        is_between = start.zone_near([self._move], BESIDE) & start.zone_near(stones, BESIDE)
        is_open = is_between & (start.stones.ravel() == EMPTY)
        low = [each for each in is_open.nonzero()[0] if start.line_of(each) <= _HIGHEST_EYE_SPACE]
        return bool(self.stake.trial.outlook.shift[low].sum() >= _LEAST_BASE)

    @property
    def _is_outside(self) -> bool:
        """Is the move beside the stones, higher than all of them, and with open space around it?"""
        start = self._start
        stones = self.stake.stones
        highest = min(max(map(start.line_of, stones)), _LOWEST_CENTRE)
        is_higher = start.line_of(self._move) >= max(_HIGHEST_BASE + 1, highest)
        around = self._before.stones.ravel()[start.zone_near([self._move], BESIDE)]
        is_open = (around == EMPTY).mean() > _OPEN_SHARE
        return bool(is_higher and is_open and start.is_near(stones, self._move, BESIDE))


def _is_minor_rescue(deed: Means, stones: list[int]) -> bool:
    return deed.how in SAVING and 2 * len(deed.named) < len(stones)
