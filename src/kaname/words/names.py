"""The noun phrases that fill sentences' blanks: players, places, stones, moves and amounts."""

import math
from collections.abc import Sequence
from functools import reduce

from kaname.words.catalogue import N_, pgettext
from kaname.words.numbers import shown_points
from kaname.words.statements import Message, N_plural, Statement, Value, point

_PASS = "pass"  # a move's name, as in GTP


class Side(Message):
    """A player, by the letter of their colour."""

    B = N_("Black")
    W = N_("White")


class Owner(Message):
    """Whose stones or territory they are. The reader's own are "yours"."""

    B = N_("Black's")
    W = N_("White's")
    YOU = N_("your")


class Place(Message):
    """Mostly a ninth of the board. A language with particles can leave them to the sentence."""

    UPPER_LEFT = N_("in the upper left")
    TOP = N_("at the top")
    UPPER_RIGHT = N_("in the upper right")
    LEFT = N_("on the left side")
    CENTRE = N_("in the centre")
    RIGHT = N_("on the right side")
    LOWER_LEFT = N_("in the lower left")
    BOTTOM = N_("at the bottom")
    LOWER_RIGHT = N_("in the lower right")
    BETWEEN = N_("between {first} and {second}")
    AROUND = N_("around {point}")
    THERE = N_("there")  # one that has been named


class MoveKind(Message):
    """What players call a move for its shape."""

    ATARI = N_("the atari at {point}")
    ATTACHMENT = N_("the attachment at {point}")
    CAP = N_("the cap at {point}")
    DIAGONAL = N_("the diagonal move at {point}")
    HANE = N_("the hane at {point}")
    JUMP = N_("the jump at {point}")
    KNIGHTS_MOVE = N_("the knight's move at {point}")
    PEEP = N_("the peep at {point}")
    SHOULDER_HIT = N_("the shoulder hit at {point}")
    THREE_THREE = N_("the 3-3 invasion at {point}")


class Name(Message):
    """Stones, passes, amounts and lists."""

    STONE = N_("the stone at {point}")
    STONES = N_("the {number} stones at {point}")
    OWNED_STONE = N_("{owner} stone at {point}")
    OWNED_STONES = N_("{owner} {number} stones at {point}")
    SCATTERED_STONES = N_("{owner} stones at {points}")
    GROUP_IN = N_("{owner} group {region}")
    GROUP_AROUND = N_("{owner} group around {point}")
    CORNER = N_("the corner")
    # Translators: a stone or a group that has been named, as the object of a verb.
    IT = N_("it")
    THAT_STONE = N_("that stone")
    THAT_GROUP = N_("that group")
    # Translators: a few stones that have been named, as the object of a verb.
    THEM = N_("them")
    # Translators: the subject of a sentence.
    THAT_MOVE = N_("that move")
    # Translators: the subject of a sentence. It is a move that the opponent could play next.
    REPLY = N_("{side} can now play {point}, which")
    # Translators: the subject of a sentence, with a condition before it.
    OTHERWISE = N_("otherwise {side}'s {point}")
    # Translators: the subject of a sentence, with a condition before it. {moves} is a list.
    LATER_MOVE = N_("after {moves}, {side}'s {point}")
    # Translators: the subject of a sentence, with a condition before it.
    IF_ANSWERED = N_("if {side} answers at {reply}, {point}")
    # Translators: the subject of a sentence, with a condition before it.
    IF_IGNORED = N_("if {side} plays elsewhere, {point}")
    # Translators: the subject of a sentence.
    SAME_MOVE = N_("the same move")
    # Translators: the subject of a sentence.
    INSTEAD = N_("playing {move} instead")
    # Translators: the subject of a sentence. The opponent would play at the same point.
    FIRST = N_("taking {move} first")
    # Translators: one of a list of moves, as in "Black D4".
    MOVE_BY = N_("{side} {point}")
    A_PASS = N_("a pass")
    PASSING = N_("passing")
    POINTS = N_plural("{count} point", "{count} points")
    ONE_LIBERTY = N_("one liberty")
    LIBERTIES = N_("{number} liberties")
    # Translators: within a list of three or more.
    LIST = N_("{others}, {next}")
    LIST_END = N_("{others} and {last}")


class Number(Message):
    """How many stones or liberties, from two up."""

    TWO = N_("two")
    THREE = N_("three")
    FOUR = N_("four")
    FIVE = N_("five")
    SIX = N_("six")
    SEVEN = N_("seven")
    EIGHT = N_("eight")
    NINE = N_("nine")
    TEN = N_("ten")


def spelled(count: int) -> Value:
    """In a word if it is small, and else in digits."""
    words = dict(enumerate(Number, 2))
    return words[count]() if count in words else count


def liberty_count(count: int) -> Statement:
    """Such as "two liberties"."""
    return Name.ONE_LIBERTY() if count == 1 else Name.LIBERTIES(number=spelled(count))


def listed(items: Sequence[Statement]) -> Statement:
    """Such as "a, b and c"."""
    *others, last = items
    if not others:
        return last
    joined = reduce(lambda before, item: Name.LIST(others=before, next=item), others)
    return Name.LIST_END(others=joined, last=last)


def whole_points(points: float) -> Statement:
    """Such as "9 points". An estimate in a sentence claims no more."""
    return Name.POINTS(count=rounded_points(points))


def rounded_points(points: float) -> int:
    """The number in `whole_points`."""
    return max(math.floor(shown_points(points) + 0.5), 1)


def point_or_pass(move: str) -> Statement:
    """A move by its name, to fill a blank."""
    return Name.A_PASS() if move == _PASS else point(move)


def move_label(move: str) -> str:
    """A move by its name, as a heading or a list of moves shows it."""
    return pgettext("a move's name", "pass") if move == _PASS else move


def chain_name(stones: Sequence[str], owner: Owner | None = None) -> Statement:
    """Stones that are known by the first of them."""
    first = point(stones[0])
    number = spelled(len(stones))
    if owner is None:
        message = Name.STONE if len(stones) == 1 else Name.STONES
        return message(number=number, point=first).naming(stones)
    message = Name.OWNED_STONE if len(stones) == 1 else Name.OWNED_STONES
    return message(owner=owner(), number=number, point=first).naming(stones)
