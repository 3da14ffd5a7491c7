"""What a move does to the links between chains.

Stones are said to be joined or parted only if the shape shows it, the tactical reader finds no
way round, and the network thinks that one of the two ends is the better or worse for it.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from kaname.explain.reasons.steps import FEW_LIBERTIES, NODES, Means, Step
from kaname.games.go import Position
from kaname.reading import tactical
from kaname.reading.groups import FEW_STONES, find_groups
from kaname.reading.ownership import LIKELY
from kaname.reading.tactical import Technique
from kaname.reading.tactics import tactical_facts
from kaname.words.reasons import How

_MOST_CUTTING_STONES = 4
_LARGEST_SIDE = 20  # stones. A reader cannot see more as one group.
_LEAST_PRIOR = 0.05
_LEAST_DIFFERENCE = 0.12  # in an end's ownership, between having the point and not


def parts(step: Step) -> Iterator[Means]:
    """By a cut, or by taking the point on which two chains would link up."""
    holder = step.color * step.future.blacks_ownership[step.point]
    if holder < -LIKELY or step.after.liberties()[step.point] <= 1:
        return
    chains = step.facts.get("cut", [])
    if (ends := _ends(step, chains)) and not _can_connect(step.after, chains):
        if Technique.CROSSCUT in tactical.techniques_of_move(step.before, step.point):
            yield Means(How.CROSSCUTS, ends, "cut", ("crosscut",))
        yield Means(How.CUTS, ends, "cut", ("cut",))
    for pair in _hinged(step, -step.color, step.if_theirs, step.after):
        if not are_linked(step.future.ending.position, pair[0][0], pair[1][0]):
            yield Means(How.KEEPS_APART, _ends(step, pair), "cut")


def joins(step: Step) -> Iterator[Means]:
    """Two chains that the opponent would part by playing there."""
    chains = step.facts.get("connection", [])
    is_needed = step.if_theirs and chains and not _can_connect(step.if_theirs, chains)
    if is_needed and (ends := _ends(step, chains)):
        yield Means(How.CONNECTS, ends, "cut")
    for pair in _hinged(step, step.color, step.after, step.if_theirs):
        is_solid = pair[0][0] in step.after.chain_at(pair[1][0])
        if is_solid or _stays_linked(step, pair):
            yield Means(How.CONNECTS if is_solid else How.LINKS_UP, _ends(step, pair), "cut")


def _stays_linked(step: Step, pair: list[list[int]]) -> bool:
    """To the end of the line that the move begins, if it begins one."""
    is_first = step.point == step.first
    return not is_first or are_linked(step.future.ending.position, pair[0][0], pair[1][0])


def guards(step: Step) -> Iterator[Means]:
    """A point beside the move, at which the opponent would like to cut and no longer can."""
    their_turn = step.before.with_turn(-step.color)
    is_beside = step.before.distances([step.point]) == 1
    priors = np.where(is_beside, step.future.lookahead.player.analysis(their_turn).policy, 0)
    for point in np.flatnonzero(priors >= _LEAST_PRIOR).tolist():
        is_gone = not step.after.accepts([point]) or not _is_cut(step.after, point)
        if _is_cut(their_turn, point) and is_gone:
            yield Means(How.GUARDS_CUT, {"point": point}, "cut")


def peeps(step: Step) -> Iterator[Means]:
    """A point beside the move, at which a cut would now work."""
    again = step.after.with_turn(step.color)
    for point in step.after.neighbours(step.point):
        if again.accepts([point]) and _is_cut(again, point):
            works_at_once = step.before.accepts([point]) and _is_cut(step.before, point)
            if not works_at_once:
                yield Means(How.PEEPS, {"point": point}, "cut", ("peep",))


def _is_cut(position: Position, move: int) -> bool:
    return any(fact.kind == "cut" for fact in tactical_facts(position, move))


def extends_cut(step: Step) -> Iterator[Means]:
    """It gives more liberties to cutting stones that are short of them."""
    for chain in step.beside(step.color, 1):
        before, after = (each.liberties()[chain[0]] for each in (step.before, step.after))
        if not before < after or before > FEW_LIBERTIES or step.future.ownership_of(chain) < 0:
            continue
        ends = list(filter(None, map(step.named, parted_by(step.before, chain))))
        if len(ends) > 1 and all(step.before.liberties()[end[0]] > 1 for end in ends):
            blanks: dict[str, object] = {"group": chain, "first": ends[0], "second": ends[1]}
            yield Means(How.EXTENDS_CUT, blanks, "cut", ("cutting stones",))


def parted_by(position: Position, stones: list[int]) -> list[list[int]]:
    """Two enemy chains that these few stones cut apart, as in a crosscut, or none."""
    colors = position.stones.ravel()
    for stone in stones if len(stones) <= _MOST_CUTTING_STONES else []:
        enemies = [each for each in position.neighbours(stone) if colors[each] == -colors[stone]]
        for first, second in combinations(enemies, 2):
            opposite = first + second - stone
            is_cut = position.distance([first], second) == 1 and colors[opposite] == colors[stone]
            if is_cut and not are_linked(position, first, second):
                chains = [position.chain_at(end) for end in (first, second)]
                return [position.nearest_first([chain], stone) for chain in chains]
    return []


def are_linked(position: Position, first: int, second: int) -> bool:
    """By the shape of the stones alone."""
    return any({first, second} <= set(group.stones) for group in find_groups(position))


def _ends(step: Step, chains: list[list[int]]) -> dict[str, object]:
    """The blanks for two chains, the weaker first, if both can be named."""
    named = sorted(
        filter(None, map(step.named, _sides(step, chains))), key=step.future.ownership_of
    )
    return {"group": named[0], "rest": named[1]} if len(named) > 1 else {}


def _sides(step: Step, chains: list[list[int]]) -> list[list[int]]:
    """In place of a stone or two, the whole group that they lead to once the chains are parted."""
    if len(chains) < 2:
        return chains
    is_cutting = step.before.stones.flat[chains[0][0]] != step.color
    numbers = step.links[0] if is_cutting else step.links[1]
    ends = [numbers.get(chain[0]) for chain in chains]
    if None in ends or len(set(ends)) < len(ends):
        return chains
    groups = [[stone for stone, number in numbers.items() if number == end] for end in ends]
    if not is_cutting:  # stones that the line gives up are not what the link is for
        groups = [[each for each in group if not _is_given_up(step, each)] for group in groups]
    return [
        group if len(chain) < FEW_STONES < len(group) <= _LARGEST_SIDE else chain
        for chain, group in zip(chains, groups, strict=True)
    ]


def _is_given_up(step: Step, stone: int) -> bool:
    return bool(step.color * step.future.blacks_ownership[stone] < 0)


def connecting_move(position: Position, chains: list[list[int]]) -> int | None:
    """By which the player to move is proven to keep two chains together, if one is needed."""
    one, other = (chain[0] for chain in chains[:2])
    if not position.liberties()[[one, other]].all():
        return None
    answer = tactical.connect(position, one, other, nodes=NODES)
    is_sure = answer.works and answer.proven and not answer.ko
    return answer.move if is_sure and answer.move != position.pass_move else None


def _can_connect(position: Position, chains: list[list[int]]) -> bool:
    """With their owner to move. Not if one of them has been captured."""
    one, other = (chain[0] for chain in chains)
    if not position.liberties()[[one, other]].all():
        return False
    return tactical.connect(position, one, other, nodes=NODES).works


def _hinged(
    step: Step, color: int, joined: Position | None, parted: Position | None
) -> Iterator[list[list[int]]]:
    """Pairs of chains that are linked in one position and not the other, if that matters."""
    pairs = list(combinations(step.beside(color), 2))
    if joined is None or parted is None or not pairs:
        return
    together, apart = step.links if color == step.color else step.links[::-1]
    for pair in pairs:
        one, other = (chain[0] for chain in pair)
        is_there = {one, other} <= together.keys() & apart.keys()
        if not (is_there and together[one] == together[other] and apart[one] != apart[other]):
            continue
        if _matters(step, list(pair), joined, parted) and not _can_connect(parted, list(pair)):
            cut = tactical.cut(joined, one, other, nodes=NODES)
            if not (cut.works and cut.proven):
                yield list(pair)


def _matters(step: Step, chains: list[list[int]], joined: Position, parted: Position) -> bool:
    """Are both worth having when they are joined, and is one worse off when they are not?"""
    color = joined.stones.flat[chains[0][0]]
    with_link, without = (
        color * step.future.lookahead.player.analysis(each).ownership.ravel()
        for each in (joined, parted)
    )
    is_worth_having = all(with_link[chain].mean() > -LIKELY for chain in chains)
    loss = max((with_link - without)[chain].mean() for chain in chains)
    return is_worth_having and bool(loss >= _LEAST_DIFFERENCE)
