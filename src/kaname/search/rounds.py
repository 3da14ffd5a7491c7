"""One thread's rounds of a search, in kernels: gather leaves, evaluate them, and back them up.

With many searches a round takes one leaf from each. With one, the threads share its tree under
virtual loss. `play_rounds` needs no GIL from start to end. A game or an evaluator that is written
in Python does its own part between the stages, which can each be called from Python too.
"""

from typing import Any, NamedTuple

import numpy as np

from kaname.arrays import Array
from kaname.games.leaves import Leaves
from kaname.jit import Struct, helper, long_kernel, widen
from kaname.jit.linking import ONE, array_at, call_linked
from kaname.jit.locks import acquire, release
from kaname.search.cache import Table, fetch_rows, store_rows
from kaname.search.seat import SEAT, has_room, settings_of, visits_left
from kaname.search.tree import Paths

_LEAST_ROUNDS = 4  # however many leaves are taken at once, a search gets this many turns

_LIMITS = ("size", "threads", "leaves_at_once")  # `size` rows should need evaluating
_ADDRESSES = ("take_leaves", "return_leaves", "workspace")
_COUNTS = (
    "rows",  # that are filled
    "wanted",  # of those, that need evaluating
    "spans",
    "fetched",  # of the spans, that have been looked up in the cache
    "next_turn",
    "evaluations",  # in all rounds
    "has_advanced",  # has any round found a leaf or made a visit?
)
ROUND = np.dtype([(name, np.int64) for name in (*_LIMITS, *_ADDRESSES, *_COUNTS)])
TURN = np.dtype([("seat", np.int64), ("held", np.int64), ("may_give_more", np.int64)])
SPAN = np.dtype([("turn", np.int64), ("start", np.int64), ("stop", np.int64)])


class Batch(NamedTuple):
    """One thread's rows."""

    round: Array  # [1] ROUND
    spans: Array  # [rows] SPAN: whose rows are whose
    paths: Paths
    leaves: Leaves
    cache: Table
    sleepers: Array  # [1] int64: how many threads wait to hear of a change


@helper
def _allowance(state: Struct, seat: Struct, held: int) -> int:
    """How many more leaves a thread may take, if it has `held` of the search's already."""
    for_its_goal = min(state.leaves_at_once, seat.goal // _LEAST_ROUNDS)
    for_its_size = widen(seat.visits / max(settings_of(seat).visits_per_pending, 1.0))
    most_pending = max(state.threads, for_its_goal, for_its_size)
    # A thread that took all that a young search allows would leave the others idle.
    own_part = (most_pending + state.threads - 1) // state.threads
    return min(most_pending - seat.pending, own_part - held)


@helper
def _take_turn(batch: Batch, turn: Struct, most: int) -> int:
    """Returns how many rows the search has filled."""
    state = batch.round[0]
    seats = array_at(turn.seat, ONE, SEAT)
    seat = seats[0]
    acquire(seat.lock)
    visits = seat.visits
    count = min(most, _allowance(state, seat, turn.held))
    found = 0
    if count > 0:
        found = call_linked(state.take_leaves, (seats, batch.paths, state.rows, count))
    # Visits to positions that the tree knows already need no rows.
    state.has_advanced |= found > 0 or seat.visits != visits
    release(seat.lock)
    turn.held += found
    turn.may_give_more = found > 0 and found == count
    return found


def _gather_more(batch: Batch, turns: Array) -> bool:
    """Look the last rows up in the cache, and fill the room that is left with paths to leaves.

    Returns whether there are new spans, which must be described before the next call.
    """
    state = batch.round[0]
    if state.spans == 0:
        state.next_turn = 0
        for turn in turns:
            turn.held = 0
            turn.may_give_more = True
    for span in batch.spans[state.fetched : state.spans]:
        is_exact = array_at(turns[span.turn].seat, ONE, SEAT)[0].is_repeatable
        state.wanted += fetch_rows(batch.cache, batch.leaves, span.start, span.stop, is_exact)
    state.fetched = state.spans

    share = max((state.size + len(turns) - 1) // len(turns), state.leaves_at_once)
    room = min(state.size - state.wanted, len(batch.spans) - state.rows)
    for _ in range(len(turns)):
        if room == 0:
            break
        index = state.next_turn % len(turns)
        state.next_turn += 1
        found = (
            _take_turn(batch, turns[index], min(share, room)) if turns[index].may_give_more else 0
        )
        if found:
            span = batch.spans[state.spans]
            span.turn = index
            span.start = state.rows
            span.stop = state.rows + found
            state.spans += 1
            state.rows += found
            room -= found
    return state.spans > state.fetched


def _end_round(batch: Batch, turns: Array) -> bool:
    """Keep the evaluations, and back them up. Returns whether every search can go on as it is."""
    state = batch.round[0]
    can_go_on = state.spans > 0
    for span in batch.spans[: state.spans]:
        seats = array_at(turns[span.turn].seat, ONE, SEAT)
        seat = seats[0]
        store_rows(batch.cache, batch.leaves, span.start, span.stop, seat.is_repeatable)
        acquire(seat.lock)
        call_linked(state.return_leaves, (seats, batch.paths, batch.leaves, span.start, span.stop))
        release(seat.lock)
    for turn in turns:
        seat = array_at(turn.seat, ONE, SEAT)[0]
        acquire(seat.lock)
        can_go_on &= visits_left(seat) > 0 and has_room(seat)
        release(seat.lock)
    state.evaluations += state.wanted
    state.rows = state.wanted = state.spans = state.fetched = 0
    return can_go_on


gather_more = long_kernel(_gather_more)
end_round = long_kernel(_end_round)
_gather = helper(_gather_more)
_end = helper(_end_round)


@long_kernel
def play_rounds(batch: Batch, turns: Array, evaluate: int, bench: Any, rounds: int) -> None:
    """At most so many, and fewer once a search or another thread needs the scheduler.

    `evaluate` and `bench` are a `LinkedEvaluator`'s. If it fails, or its address is 0, a round's
    rows are left for the caller to evaluate, and to pass to `end_round`.
    """
    state = batch.round[0]
    paths = batch.paths
    for _ in range(rounds):
        while _gather(batch, turns):
            for span in batch.spans[state.fetched : state.spans]:
                seat = array_at(turns[span.turn].seat, ONE, SEAT)[0]
                rows = (paths.moves, paths.lengths, batch.leaves, span.start, span.stop)
                call_linked(seat.describe, (state.workspace, seat.position, *rows))
        if evaluate == 0 or not call_linked(evaluate, (bench, batch.leaves, state.rows)):
            return
        if not _end(batch, turns) or batch.sleepers[0]:
            return
