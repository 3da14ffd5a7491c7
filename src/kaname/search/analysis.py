"""What a search has found. Win rates, leads and ownership are Black's."""

from dataclasses import dataclass, field

from kaname.jit import Array


@dataclass(frozen=True)
class Estimate:
    visits: int
    winrate: float
    lead: float  # the komi change that would make the game even
    score: float  # the expected final margin
    score_deviation: float
    utility: float


@dataclass(frozen=True)
class Candidate(Estimate):
    move: str
    index: int
    prior: float
    utility_bound: float  # the utility that the mover can be confident of
    variation: list[str]  # begins with the move
    variation_visits: list[int]


@dataclass(frozen=True)
class Analysis(Estimate):
    to_move: int
    candidates: list[Candidate] = field(repr=False)  # the best first; never empty
    policy: Array = field(repr=False, compare=False)  # [moves], -1 where illegal
    ownership: Array = field(repr=False, compare=False)  # [height, width]

    @property
    def best(self) -> Candidate:
        return self.candidates[0]
