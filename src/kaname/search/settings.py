"""What can be tuned in the search. docs/architecture.md says what each technique is."""

import functools
from dataclasses import astuple, dataclass, fields

import numpy as np


@dataclass(frozen=True)
class SearchSettings:
    exploration: float = 1.0
    exploration_growth: float = 0.45  # added for each e-fold of visits past 500
    variance_scaling: float = 0.85  # how far exploration follows the spread of a node's results
    first_play_reduction: float = 0.2
    root_first_play_reduction: float = 0.1
    virtual_loss: float = 0.3  # the weight, in visits, of the loss assumed for a pending evaluation
    visits_per_pending: float = (
        20.0  # a small tree with many leaves out at once would be searched blindly
    )
    score_weight: float = 0.1  # utility for points, around an even game
    relative_score_weight: float = 0.3  # utility for points, around the root's expected score
    good_child_bias: float = 0.25  # how far a node's average leans towards its better children
    noise_pruning: float = (
        0.15  # the utility gap over which visits beyond a move's prior stop counting; 0 is off
    )
    bias_correction: float = (
        0.45  # how much of the error seen in the same local tactic is taken off
    )
    transpositions: bool = True
    confidence: float = (
        5.0  # standard errors in the lower bound that picks the move; 0 picks by visits
    )
    root_widening: float = 0.0  # flattens the root's priors, to analyse more moves
    forced_playouts: float = (
        0.0  # k: a root move once tried gets sqrt(k * prior * all visits) visits
    )
    pass_bias: float = 0.0  # utility added to a pass at the root
    rollout_weight: float = 0.0  # AlphaGo's lambda: the rollouts' share in a move's value
    visit_cap: float = 2.0**30
    memory_mb: float = 128.0  # a tree stops growing at this size


SETTINGS = np.dtype([(field.name, np.float64) for field in fields(SearchSettings)])


@functools.lru_cache(64)
def as_row(settings: SearchSettings) -> tuple[float, ...]:
    return astuple(settings)
