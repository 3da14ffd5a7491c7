"""Moves that fail, or do harm. Each check yields its fault, if that holds."""

from collections.abc import Iterator

from kaname.explain.reasons.cuts import connecting_move
from kaname.explain.reasons.deeds import decisive_deed
from kaname.explain.reasons.faults.weighing import (
    CLEAR,
    deed_of_answer,
    groups_beside,
    is_dead,
    is_settled,
    named,
    new_fault,
    worth_of_other,
)
from kaname.explain.reasons.finding import Claim, Finding
from kaname.explain.reasons.narration import tell_punishment
from kaname.explain.reasons.patterns import EMPTY_TRIANGLES, matched
from kaname.explain.reasons.steps import BESIDE, Step
from kaname.explain.reasons.trial import Trial
from kaname.explain.themes import Theme
from kaname.reading.groups import FEW_STONES
from kaname.reading.ownership import LEANING, SURE
from kaname.reading.tactics import decisive_stone, ladder_line, tactical_facts
from kaname.words.principles import Principle
from kaname.words.reasons import Aim, But, Say

_LEAST_HARM = 2.0
_TURN = 0.35
_MOST_FOR_SHAPE = 10.0  # points. A larger loss is about something else.


def self_atari(trial: Trial) -> Iterator[Finding]:
    """The other move can be taken at once, and takes nothing."""
    after = trial.rejected.position
    takes_nothing = after.prisoners == trial.position.prisoners
    if not trial.is_better or after.liberties()[trial.other] != 1 or not takes_nothing:
        return
    if trial.other in trial.chosen.ending.moves[2::2]:  # a throw-in, which only comes too early
        return
    (liberty,) = after.liberties_of(after.chain_at(trial.other))
    if after.accepts([liberty]) and trial.rejected.ownership[trial.other] < 0:
        fault = new_fault(trial, "capture", Principle.COUNT_LIBERTIES, [trial.other, liberty])
        yield fault.say(But.SELF_ATARI, reply=liberty)


def lost_ladder(trial: Trial) -> Iterator[Finding]:
    """The other move runs in a ladder that works, or starts one that does not."""
    if not trial.is_better:
        return
    before = trial.position
    after = trial.rejected.position
    runners = [stone for stone in after.chain_at(trial.other) if before.liberties()[stone] == 1]
    if runners and after.liberties()[trial.other] == 2 and trial.other in after.laddered():
        line = [trial.other, *ladder_line(after, trial.other)]
        fault = new_fault(trial, "ladder", Principle.READ_LADDERS, line)
        fault.terms.append("ladder")
        fault.punishment = line
        yield fault.say(But.RUNS_IN_LADDER)
    for fact in tactical_facts(before, trial.other):
        target = fact.chains[0][0]
        is_run_out = trial.rejected.reply in after.liberties_of(fact.chains[0])
        if fact.kind != "atari" or target in after.laddered() or not is_run_out:
            continue
        breaker = decisive_stone(after, target, -trial.mover)
        if breaker is not None:
            fault = new_fault(trial, "ladder", Principle.READ_LADDERS)
            fault.terms.append("ladder")
            yield fault.say(But.LADDER_FAILS, group=[breaker])


def wrong_atari(trial: Trial) -> Iterator[Finding]:
    """Both moves put one chain in atari, and after the other it runs out on the move's point."""
    position = trial.position
    for chain in position.chains_near(trial.move, 1, -trial.mover):
        is_same_chain = position.liberties_of(chain) == {trial.move, trial.other}
        if is_same_chain and trial.is_better and trial.rejected.reply == trial.move:
            fault = new_fault(trial, "capture", Principle.AIM_THE_ATARI)
            fault.points = trial.gain
            fault.punishment = fault.line
            yield fault.say(But.WRONG_ATARI, reply=trial.move)


def left_in_atari(trial: Trial) -> list[int]:
    """The mover's stones that only the move gets out of atari."""
    for fact in tactical_facts(trial.position, trial.move):
        if fact.kind == "escape" and trial.rejected.position.liberties()[fact.chains[0][0]] == 1:
            return named(trial, fact.chains[:1])
    return []


def ignored_atari(trial: Trial) -> Iterator[Finding]:
    """The other move leaves stones in atari, beside the place where it is played."""
    stones = left_in_atari(trial)
    if stones and not trial.comes_back:
        fault = new_fault(trial, "capture", Principle.WATCH_ATARI)
        yield fault.say(But.LEFT_IN_ATARI, group=stones)


def bad_atari(trial: Trial) -> Iterator[Finding]:
    """The chain that it threatens simply runs out."""
    future = trial.rejected
    for fact in tactical_facts(future.position, future.reply):
        if fact.kind == "escape" and trial.position.liberties()[fact.chains[0][0]] > 1:
            fault = new_fault(trial, "capture", Principle.KEEP_FORCING_MOVES)
            fault.punishment = fault.line
            yield fault.say(But.BAD_ATARI, reply=future.reply)


def dead_stones(trial: Trial) -> Iterator[Finding]:
    """The other move's own stone dies, with any that it tries to help."""
    if not is_settled([trial.other], trial.rejected, -1):
        return
    for group in groups_beside(trial, BESIDE):
        stones = named(trial, group.chains)
        is_lost_anyway = group.color == trial.mover and trial.chosen.ownership_of(stones) < -SURE
        if is_lost_anyway and is_dead(stones, trial.rejected):
            theme: Theme = "life" if len(stones) > FEW_STONES else "capture"
            fault = new_fault(trial, theme, Principle.LEAVE_DEAD_STONES)
            fault.claims.append(Claim("dies", [trial.other], stones))
            yield fault.say(But.DEAD_ALREADY, group=stones)
    if len(trial.rejected.position.chain_at(trial.other)) == 1:
        is_cut = any(fact.kind == "cut" for fact in tactical_facts(trial.position, trial.other))
        fault = new_fault(trial, "cut" if is_cut else "capture", Principle.READ_THE_REPLY)
        fault.claims.append(Claim("dies", [trial.other], [trial.other]))
        yield fault.say(But.DIES_ITSELF)


def backfire(trial: Trial) -> Iterator[Finding]:
    """The other move is worse than a pass where it is played, and the answer to it is there."""
    position = trial.position
    moves = trial.rejected.line[:2]
    harm = (trial.idle.ownership - trial.rejected.ownership)[position.zone_near(moves[:1], CLEAR)]
    is_answered = position.is_near([trial.other], moves[-1], BESIDE) and len(moves) == 2
    if is_answered and min(-worth_of_other(trial), harm.sum()) >= _LEAST_HARM:
        fault = new_fault(trial, "capture", Principle.READ_THE_REPLY).say(But.BACKFIRES)
        tell_punishment(trial, fault, moves, deed_of_answer(trial, moves))
        shift = trial.idle.ownership - trial.rejected.ownership
        turning = [
            each for each in groups_beside(trial, BESIDE) if shift[each.stones].mean() > _TURN
        ]
        if turning and not trial.is_same_fight:  # or else the move's own story tells of them
            largest = max(turning, key=lambda each: len(each.stones))
            fault.say(Say.AT_STAKE, group=named(trial, largest.chains))
        yield fault


def punished(trial: Trial) -> Iterator[Finding]:
    """The other move wins nothing where it is, and the opponent then takes stones there."""
    moves = trial.rejected.line[:2]
    is_answered = len(moves) == 2 and trial.position.is_near(moves[:1], moves[1])
    if not is_answered or trial.comes_in_both(moves[1]) or trial.points_by(trial.other) < 0:
        return
    deed = decisive_deed(trial.rejected, moves)
    if deed and deed.wins_stones:
        fault = new_fault(trial, deed.theme or "capture", Principle.READ_THE_REPLY)
        tell_punishment(trial, fault.say(But.IS_PUNISHED), moves, [deed])
        yield fault


def wasted_cut(trial: Trial) -> Iterator[Finding]:
    """The other move cuts to no purpose, or connects what needed no connecting."""
    for fact in tactical_facts(trial.position, trial.other)[:1]:  # which is its aim
        if fact.kind not in ("cut", "connection"):
            continue
        is_cut = fact.kind == "cut"
        future = trial.rejected if is_cut else trial.swapped
        if not future or not all(is_settled(chain, future, 1) for chain in fact.chains):
            continue
        link = connecting_move(future.position, fact.chains)
        principle = Principle.READ_THE_REPLY if is_cut else Principle.TRUST_LIVING_GROUPS
        fault = new_fault(trial, "cut", principle, future.local_line())
        fault.claims += [Claim("lives", future.moves, chain) for chain in fact.chains]
        if link is not None:
            fault.line = [*future.moves, link]
            yield fault.say(
                But.CUT_FAILS if is_cut else But.CONNECTED_ALREADY, reply=link, point=link
            )
        elif not is_cut:
            yield fault.say(But.NEEDLESS_CONNECTION)
        else:
            fault.principle = Principle.CUT_WEAK_STONES_ONLY
            yield fault.say(But.CUTS_NOTHING)


def heavy(trial: Trial) -> Iterator[Finding]:
    """The other move adds to a few stones that the better line gives up, and they stay weak."""
    position = trial.position
    step = Step(trial.rejected, [trial.other])
    chains = {tuple(position.chain_at(stone)) for stone in step.touched(trial.mover)}
    stones = named(trial, [list(chain) for chain in sorted(chains)])
    if not trial.is_better or not 0 < len(stones) <= FEW_STONES or "capture" in step.facts:
        return
    is_given_up = trial.chosen.ownership_of(stones) < -LEANING
    if is_given_up and trial.rejected.ownership_of(stones) < LEANING:
        fault = new_fault(trial, "size", Principle.GIVE_UP_SMALL_STONES)
        fault.aim = None if step.facts else (Aim.DEFENDS, {"group": stones})
        yield fault.say(But.HEAVY, group=stones)


def empty_triangle(trial: Trial) -> Iterator[Finding]:
    """The other move makes one, and the move does not."""

    def makes_one(move: int) -> bool:
        return any(matched(trial.position, move, each, "X") for each in EMPTY_TRIANGLES)

    connects = len(trial.rejected.position.chains()) < len(trial.position.chains())
    is_about_shape = trial.is_better and trial.gain <= _MOST_FOR_SHAPE and not connects
    if is_about_shape and makes_one(trial.other) and not makes_one(trial.move):
        fault = new_fault(trial, "shape", Principle.GOOD_SHAPE)
        fault.terms.append("empty triangle")
        yield fault.say(But.EMPTY_TRIANGLE)
