"""From what the readings found to a `Solution`, with its sentence."""

from dataclasses import dataclass, field, replace

import numpy as np

from kaname.explain.groups import FEW_STONES, Group, group_name
from kaname.explain.life import wording
from kaname.explain.life.attempts import Attempt
from kaname.explain.life.frame import Frame
from kaname.explain.life.proofs import Prover, ends_in_seki
from kaname.explain.life.results import LETTERS, Solution
from kaname.explain.life.verdicts import Verdict
from kaname.games.go import Position
from kaname.play.counting.impression import chain_health

_CORNER_SHARE = 0.28  # of the board's side. A group centred nearer to two edges is "the corner".
_SURE = 0.5  # the health, either way, from which a chain is said to be saved or captured


@dataclass(frozen=True)
class Finding:
    """A first move and what it does, in a frame's points.

    Attributes:
        chains: those whose fate it changes, of both colours, the one most at stake first.
        result: the reading of that one. None if there is none.
        settled: the problem's main group, if no move was found to change its fate.
    """

    move: int
    chains: list[list[int]] = field(default_factory=list)
    result: Attempt | None = None
    settled: Verdict | None = None

    @property
    def is_success(self) -> bool:
        """Was the move read to a kill or a rescue, if only by ko?"""
        return self.result is not None and self.result.works and self.result.is_clear

    @property
    def is_clean_success(self) -> bool:
        """And with no ko?"""
        return self.is_success and self.result is not None and not self.result.is_ko


def solution_of(frame: Frame, finding: Finding) -> Solution:
    """With its points named as on the original board."""
    color = LETTERS[frame.position.to_move]
    finding = _with_proven_seki(frame.position, finding)
    result = finding.result
    line = frame.line(result.line if result else [finding.move], frame.position.to_move)
    if result is None:
        return Solution(color=color, move=line[0], line=line, summary=_no_result(frame, finding))

    main, other = _groups_at_stake(frame, finding.chains, result)
    is_own = main.color == frame.position.to_move
    is_seki = is_own and ends_in_seki(
        frame.position, result.line, result.ownership, finding.chains[0][0]
    )
    if not finding.is_success:
        template = wording.TRIES_TO_SAVE if is_own else wording.TRIES_TO_KILL
    elif result.is_ko:
        template = wording.KO_TO_LIVE if is_own else wording.KO_TO_KILL
    elif is_seki:
        template = wording.SEKI
    else:
        template = _plain_template(frame.original, main)
    name = _name(frame.original, main)
    summary = template.format(side=wording.SIDES[color], move=line[0], name=name)
    stones = main.stones
    if finding.is_clean_success and other.chains:
        clause = wording.AND_CAPTURES if is_own else wording.AND_SAVES
        summary += clause.format(name=group_name(frame.original, other))
        stones += other.stones
    return Solution(
        color=color,
        move=line[0],
        line=line,
        summary=f"{summary}.",
        stones=[frame.original.move_name(stone) for stone in stones],
        ko=result.is_ko,
    )


def _with_proven_seki(position: Position, finding: Finding) -> Finding:
    """A small network is unsure of a seki, so the rules overrule it where they show one."""
    result = finding.result
    if result is None or result.is_pass:
        return finding
    mover = position.to_move
    prover = Prover(position.play(finding.move), result.ownership)
    own_stones = np.flatnonzero(position.stones == mover).tolist()
    saved = [stone for stone in own_stones if prover.is_in_proven_seki(stone)]
    if finding.chains[0][0] not in saved:
        return finding
    ownership = result.ownership.copy()
    ownership[saved] = mover
    return replace(finding, result=replace(result, value=1.0, ownership=ownership))


def _no_result(frame: Frame, finding: Finding) -> str:
    sentences = [wording.NOTHING_FOUND]
    if finding.settled:
        group = finding.settled.group
        placed = Group(group.color, [frame.placed(chain) for chain in group.chains])
        state = wording.STATES[finding.settled.status]
        name = group_name(frame.original, placed)
        sentences.append(wording.SEEMS_SETTLED.format(name=name, state=state))
    if finding.move != frame.position.pass_move:
        side = wording.SIDES[LETTERS[frame.position.to_move]]
        (move,) = frame.names([finding.move])
        sentences.append(wording.BEST_GUESS.format(side=side, move=move))
    return " ".join(sentences)


def _groups_at_stake(frame: Frame, chains: list[list[int]], result: Attempt) -> tuple[Group, Group]:
    """On the original board: the first chain's side, and then the other side's.

    A chain besides the first is left out unless it surely ends up as the mover's.
    """
    position = frame.position
    colors = position.stones.ravel()
    movers_share = position.to_move * colors * chain_health(position, result.ownership)
    first, *rest = chains
    kept = [first, *(chain for chain in rest if movers_share[chain[0]] > _SURE)]
    color = int(colors[first[0]])
    same = [frame.placed(chain) for chain in kept if colors[chain[0]] == color]
    # Stones thrown into an eye space live or die with it, and are not worth a mention.
    others = [frame.placed(chain) for chain in kept if colors[chain[0]] == -color]
    return Group(color, same), Group(-color, [chain for chain in others if len(chain) > 1])


def _plain_template(position: Position, group: Group) -> str:
    if group.color == position.to_move:
        return wording.LIVES_IN_CORNER if _is_corner(position, group) else wording.SAVES_STONES
    return wording.KILLS_GROUP if len(group.stones) > FEW_STONES else wording.CAPTURES_STONES


def _name(position: Position, group: Group) -> str:
    return wording.CORNER if _is_corner(position, group) else group_name(position, group)


def _is_corner(position: Position, group: Group) -> bool:
    """Is it more than a few stones, and centred near a corner?"""
    if len(group.stones) <= FEW_STONES:
        return False
    sizes = np.array([position.height, position.width])
    centre = np.mean(np.divmod(group.stones, position.width), axis=1) + 0.5
    from_edges = np.minimum(centre, sizes - centre)
    return bool((from_edges < _CORNER_SHARE * sizes).all())
