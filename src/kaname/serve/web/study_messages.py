"""The study screen's requests and answers. Points and moves go by their names, such as "D4"."""

from typing import Annotated

from msgspec import Meta, Struct

from kaname.serve.web.routes import Request


class Upload(Struct):
    """A file of any form that Kaname reads, turned into SGF."""

    sgf: str
    warnings: list[str]


class AnalyzeRequest(Request, frozen=True):
    """Asks for the search to go on towards `visits`."""

    visits: Annotated[int, Meta(ge=1, le=100_000)]


class ShownCandidate(Struct):
    """A move that the search has tried. The lead and win rate are Black's."""

    move: str
    visits: int
    lead: float
    winrate: float
    variation: list[str]


class ShownAnalysis(Struct):
    """What the search has found so far. The lead and win rate are Black's."""

    visits: int
    lead: float
    winrate: float
    candidates: list[ShownCandidate]
    ownership: str  # a letter a point, from "a" for White's to "u" for Black's


class LiftRequest(Request, frozen=True):
    """Asks what changes when the stones on `points` are taken off the board."""

    points: list[str]


class Odds(Struct):
    """A move's probability before and after some stones are lifted."""

    move: str
    before: float
    after: float


class Lift(Struct):
    """The moves that are likeliest with or without the lifted stones."""

    moves: list[Odds]


class ReviewRequest(Request, frozen=True):
    """Asks how far a record's review has got. The first such request starts it."""

    sgf: str
