"""What a move does that can be checked on the board: captures, cuts, links and their like."""

from collections.abc import Iterator

from kaname.explain.reasons import captures, cuts
from kaname.explain.reasons.futures import Future
from kaname.explain.reasons.patterns import HEAD_OF_TWO, matched
from kaname.explain.reasons.steps import FEW_LIBERTIES, PARTING, Means, Step
from kaname.words.reasons import How

_LOWEST_HEAD = 3  # line. Below it, a hane is about territory.
_MOST_IN_A_ROW = 3


def deeds_of(future: Future, moves: list[int]) -> list[Means]:
    """Of the last of some `moves` that lead into the `future`, the most telling first."""
    if moves[-1] == future.position.pass_move:
        return []
    step = Step(future, moves)
    finders = (
        captures.takes,
        captures.catches,
        captures.rescues,
        cuts.parts,
        captures.ataris,
        captures.races,
        cuts.joins,
        cuts.guards,
        cuts.extends_cut,
        _hanes,
        captures.threatens,
        cuts.peeps,
    )
    firsts = [next(finder(step), None) for finder in finders]
    deeds = [deed for deed in firsts if deed]
    if any(deed.how in PARTING for deed in deeds):  # for which a lack of liberties is the reason
        deeds += list(captures.tightens(step))[:1]
    return deeds


def decisive_deed(future: Future, moves: list[int]) -> Means | None:
    """The first of `deeds_of` that wins stones or cuts, with no time spent on the rest."""
    if moves[-1] == future.position.pass_move:
        return None
    step = Step(future, moves)
    finders = [captures.takes, captures.catches, captures.ataris]
    if "cut" in step.facts:
        finders.append(cuts.parts)
    deeds = (next(finder(step), None) for finder in finders)
    return next((deed for deed in deeds if deed and deed.is_decisive), None)


def briefly(deeds: list[Means]) -> list[Means]:
    """The first, and a second only where one of the two is a mere threat or a sealing move."""
    if len(deeds) < 2 or deeds[0].proof or deeds[0].how is How.STARTS_KO:
        return deeds[:1]
    if deeds[0].how in (How.ATARI, How.THREATENS, How.PEEPS, How.SEALS_IN):
        return deeds[:2]
    seconds = [deed for deed in deeds[1:] if deed.how in (How.ATARI, How.TAKES_LIBERTY)]
    return [deeds[0], *seconds[:1]]


def _hanes(step: Step) -> Iterator[Means]:
    head = matched(step.before, step.point, HEAD_OF_TWO, "O")
    if not head or step.start.line_of(step.point) < _LOWEST_HEAD:
        return
    chain = step.before.chain_at(head[0])
    is_short = 1 < step.after.liberties()[head[0]] <= FEW_LIBERTIES + 1
    if is_short and len(step.named(chain)) == len(chain) <= _MOST_IN_A_ROW:
        yield Means(How.HEAD_OF_TWO, {"group": step.named(chain)}, "shape", ("head of two",))
