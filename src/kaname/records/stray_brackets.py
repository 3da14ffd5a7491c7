"""Where an SGF value ends, if its writer did not escape the `]` inside it.

    US[name[3d]];B[pd]          C[Ann [3d]: hi :) Bob [2d]: hello];W[dp]
               ^                                                 ^

A value runs to the first bracket that SGF's syntax follows, unless that bracket closes a later
property. In a well-formed file it always does, so such a file is read by the letter.
"""

import re

_MAX_BRACKETS = 100_000  # in one value
_UP_TO_A_BRACKET = re.compile(rb"(?P<text> (?: [^\\\]]++ | \\. )*+ ) \]", re.DOTALL | re.VERBOSE)
_SYNTAX = re.compile(
    rb"""
      \s*+ \[ [a-z]{2} [:\]]                                       # the next point of a list
    | \s*+ (?! [BW] \s*+ \[ ) [A-Z]{1,64} \s*+ \[                  # a property other than a move
    | \s*+ [BW] \s*+ \[ (?: [a-z]{2} )? \] \s*+ [A-Z;()\[]         # a move, and not talk of one
    | [\s()]*+ ; [\s();]*+ (?: [A-Z]{1,64} | Black | White ) \s*+ \[   # a node
    | [\s(;]*+ \) [^\[\]]*? (?: \Z | \( \s*+ ; )                   # the end of the game
    | [\s(;]*+ \Z                                                  # or of a file cut short
    """,
    re.VERBOSE,
)
_PROPERTY_START = re.compile(rb"\b[A-Z]{1,2}\[|;\s*+[A-Z][A-Za-z]{0,63}\s*+\[")
# Old property names, stray words, or whatever is written between two games.
_LOOSE_SYNTAX = re.compile(rb"[\sA-Za-z();]*+\[|[\s;]*+\)")


class ValueEnds:
    """Answers for one file, in order. It remembers what lies ahead, so that time stays linear."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._ahead = -1  # the next bracket that syntax follows, or the end of the file
        self._has_opener = False  # does a `[` stand between that bracket and the one before it?
        self._closes_property = False  # and a property's name before the `[`?

    def true_end(self, first_bracket: int) -> int:
        """The place of the bracket that closes a value, given that of the first in it."""
        after = first_bracket + 1
        if _SYNTAX.match(self._data, after):
            return first_bracket
        if self._ahead < after:
            self._look_ahead(after)
        if self._ahead == len(self._data) or self._closes_property:
            return first_bracket
        if self._has_opener and _LOOSE_SYNTAX.match(self._data, after):
            return first_bracket
        return self._ahead

    def _look_ahead(self, place: int) -> None:
        self._ahead = len(self._data)
        for _ in range(_MAX_BRACKETS):
            stretch = _UP_TO_A_BRACKET.match(self._data, place)
            if not stretch:
                return
            place = stretch.end()
            if _SYNTAX.match(self._data, place):
                self._ahead = stretch.end("text")
                self._has_opener = b"[" in stretch["text"]
                self._closes_property = _PROPERTY_START.search(stretch["text"]) is not None
                return
