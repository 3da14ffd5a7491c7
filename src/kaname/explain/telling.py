"""From findings to statements: the names for their stones and moves, given what has been said."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import cycle

from kaname.explain.audience import Audience
from kaname.explain.naming import move_phrase, owner_of, side_phrase, stones_phrase
from kaname.explain.reasons.finding import Finding, Said
from kaname.explain.reasons.futures import ELSEWHERE
from kaname.explain.reasons.patterns import kind_of_move
from kaname.explain.reasons.trial import Trial
from kaname.explain.result import point_names
from kaname.games.go.grid import Region
from kaname.reading.groups import FEW_STONES
from kaname.reading.named_shapes import NamedShape
from kaname.words.life import ShapeName
from kaname.words.names import (
    MoveKind,
    Name,
    Place,
    chain_name,
    liberty_count,
    listed,
    whole_points,
)
from kaname.words.reasons import WITH_PLAIN_MOVE, Besides, But, How, Otherwise, Say
from kaname.words.statements import Message, Statement, Value

_LONGEST_COUNTED = 10  # stones
_FIRST_EXCHANGE = 2  # moves
_REMARKS = (Say.HAS_LIBERTIES, Say.UNSETTLED, Say.WIDEST_GAP, Say.IS_THEIR_SENTE)
_SAYING_FIRST = (How.KEEPS_JOINED, How.KEEPS_PARTED, How.CUTS_THERE)
_NEEDING_A_NAME = (How.CAPTURES, How.EXTENDS_CUT)
_PLAIN_TO_AN_EXPERT = (Say.IN_ATARI, Say.HAS_LIBERTIES, Say.MUST_STILL_RUN)


def _is_clear_from(last: Mapping[str, object], stones: object) -> bool:
    """Are these the only stones that the `last` sentence's blanks name?"""
    named = [set(each) for name, each in last.items() if isinstance(each, list) and name != "by"]
    return isinstance(stones, list) and named == [set(stones)]


def _is_aside(message: Message, blanks: Mapping[str, object]) -> bool:
    """A move's second deed, a later move of a line, or a remark that the story can do without."""
    line = blanks.get("by")
    is_later = isinstance(line, list) and len(line) > _FIRST_EXCHANGE
    is_second = bool(blanks.get("again")) and message not in (How.ATARI, How.ENDS_KO)
    return is_second or (is_later and not blanks.get("is_the_point")) or message in _REMARKS


def _pronoun(message: Message, stones: object, count: Value) -> Statement:
    """Where "it" is the other move, it cannot be the stones as well."""
    if count != 1:
        return Name.THEM()
    if not isinstance(message, But | Besides):
        return Name.IT()
    return Name.THAT_STONE() if isinstance(stones, list) and len(stones) == 1 else Name.THAT_GROUP()


@dataclass
class Teller:
    """Speaks of one trial. `you` is the mover's colour, if the words are for the mover."""

    trial: Trial
    you: int | None
    audience: Audience
    _names: dict[frozenset[int], Statement] = field(default_factory=dict)
    _has_named_shape: bool = False

    def reason(self, finding: Finding) -> list[Statement]:
        """Stones that the sentence before was about are "it", and a region just named "there"."""
        is_against_a_pass = finding.is_against_a_pass or not self.trial.has_other
        statements = []
        last: Mapping[str, object] = {}
        actor = None  # the move that the last sentence of `How` was about
        for message, blanks in self._worth_saying(finding.said):
            values = self._values(blanks)
            is_named_again = message in _NEEDING_A_NAME and "by" not in blanks
            if _is_clear_from(last, blanks.get("group")) and not is_named_again:
                values["group"] = _pronoun(message, blanks["group"], values["count"])
            is_just_named = "region" in blanks and blanks["region"] == last.get("region")
            if is_just_named and "points" not in last:  # which would leave "there" unclear
                values["region"] = Place.THERE()
            if isinstance(message, How):
                values["subject"] = self._subject(message, blanks, actor, is_against_a_pass)
                is_aim = blanks.get("by") == [self.trial.other]
                actor = None if is_aim else blanks.get("by", [self.trial.move])
                if blanks.get("by") == [self.trial.other, last.get("reply")]:
                    values["subject"] = Name.THAT_MOVE()
            elif message is Say.STARTS_AT:
                actor = [self.trial.other, blanks["reply"]]
            elif is_against_a_pass and message.name in Otherwise.__members__:
                message = Otherwise[message.name]
            statements.append(message(**values))
            last = blanks
        return self.audience.glossed(statements)

    def statement(self, message: Message, **blanks: object) -> Statement:
        """With blanks as `Finding.say` takes them."""
        return message(**self._values(blanks))

    def _worth_saying(self, said: list[Said]) -> list[Said]:
        """Without what the audience knows, or the asides that would make it too long."""
        if self.audience.is_expert:
            said = [each for each in said if each[0] not in _PLAIN_TO_AN_EXPERT]
        asides = [index for index, each in enumerate(said) if _is_aside(*each)]
        excess = max(len(said) - self.audience.sentences, 0)
        left_out = asides[::-1][:excess]
        return [each for index, each in enumerate(said) if index not in left_out]

    def _subject(
        self, how: How, blanks: Mapping[str, object], actor: object, is_against_a_pass: bool
    ) -> Statement:
        """The last move of a line, or else the move: by its shape, the first time."""
        trial = self.trial
        if blanks.get("again"):
            return Name.SAME_MOVE()
        line = blanks.get("by")
        follows_the_move = isinstance(actor, list) and actor[0] == trial.move
        if line == [trial.other]:
            return move_phrase(trial.position, trial.other)
        if isinstance(line, list):
            return self._last_of(line, needs_start=follows_the_move and not is_against_a_pass)
        move = move_phrase(trial.position, trial.move)
        if actor == [trial.other, trial.move] and how not in _SAYING_FIRST:
            return Name.FIRST(move=move)
        kind = kind_of_move(trial.position, trial.move)
        has_own_sentence = kind in (MoveKind.ATARI, MoveKind.PEEP)
        is_plain = has_own_sentence or how in WITH_PLAIN_MOVE or self.audience.needs_glosses
        if kind and not is_plain and not self._has_named_shape:
            move = kind(point=move)
        self._has_named_shape = True
        return Name.INSTEAD(move=move) if actor and not follows_the_move else move

    def _last_of(self, line: list[int], *, needs_start: bool) -> Statement:
        """With what leads up to it. `needs_start` if the reader has the better line in mind."""
        trial = self.trial
        *between, last = (move_phrase(trial.position, move) for move in line[1:])
        sides = [side_phrase(-trial.mover), side_phrase(trial.mover)]
        if not between:
            name = Name.OTHERWISE if needs_start else Name.REPLY
            return name(side=sides[0], point=last)
        if len(between) == 1:
            is_answer = trial.position.is_near(line[:1], line[1], ELSEWHERE - 1)
            name = Name.IF_ANSWERED if is_answer else Name.IF_IGNORED
            return name(side=sides[0], reply=between[0], point=last)
        moves = [Name.MOVE_BY(side=side, point=move) for side, move in zip(cycle(sides), between)]
        return Name.LATER_MOVE(moves=listed(moves), side=sides[len(between) % 2], point=last)

    def _values(self, blanks: Mapping[str, object]) -> dict[str, Value]:
        """A phrase for each of the `blanks`, and for those that any sentence may have."""
        trial = self.trial
        position = trial.position
        values: dict[str, Value] = {
            "mover": side_phrase(trial.mover),
            "side": side_phrase(-trial.mover),
            "mine": owner_of(trial.mover, self.you)(),
        }
        for name, value in {"move": trial.move, "other": trial.other, **blanks}.items():
            match name, value:
                case "group", list(stones):
                    values[name] = self._stones(stones)
                    values["count"] = 1 if self._is_a_group(stones) else len(stones)
                case "rest" | "first" | "second", list(stones):
                    values[name] = self._stones(stones)
                case "move" | "other" | "reply" | "point", int(move):
                    values[name] = move_phrase(position, move)
                case "points" | "more", int(points) | float(points):
                    values[name] = whole_points(points)
                case "liberties" | "their_liberties", int(count):
                    values[name] = liberty_count(count)
                case "owner" | "own" | "opposing", int(color):
                    values[name] = owner_of(color, self.you)()
                case "region", _:
                    values[name] = self._place(value)
                case "shape", NamedShape() as shape:
                    values[name] = ShapeName[shape.name]()
                case "by" | "again" | "is_the_point", _:
                    pass
                case _:
                    raise TypeError(f"no phrase for {name}={value!r}")
        return values

    def _place(self, region: object) -> Statement:
        position = self.trial.position
        match region:
            case Region():
                return Place[region.name]()
            case int(stone):
                return Place.AROUND(point=move_phrase(position, stone))
            case (int(first), int(second)):
                ends = [move_phrase(position, end) for end in (first, second)]
                return Place.BETWEEN(first=ends[0], second=ends[1])
        raise TypeError(f"no phrase for the region {region!r}")

    def _is_a_group(self, stones: list[int]) -> bool:
        """A few stones, or a short chain within a group, are counted instead."""
        is_chain = set(stones) <= set(self.trial.position.chain_at(stones[0]))
        is_whole = any(set(stones) == set(group.stones) for group in self.trial.groups)
        is_short_chain = is_chain and not is_whole and len(stones) <= _LONGEST_COUNTED
        return len(stones) > FEW_STONES and not is_short_chain

    def _stones(self, stones: list[int]) -> Statement:
        """The same stones keep their name, and no others get it."""
        trial = self.trial
        position = trial.position
        color = position.stones.flat[stones[0]]
        if not color or (len(stones) > FEW_STONES and not self._is_a_group(stones)):
            owner = owner_of(color or trial.mover, self.you)  # a move's own stone is not there yet
            name = chain_name(point_names(position, stones), owner)
        else:
            # A large group's middle may be far from the part that matters, which comes first.
            by_place = position.region_of(stones) is position.region_of(stones[:1])
            taken = self._names.values()
            name = stones_phrase(
                position, stones, trial.groups, self.you, taken=taken, by_place=by_place
            )
        return self._names.setdefault(frozenset(stones), name)
