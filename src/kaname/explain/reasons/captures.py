"""What a move does to chains that are short of liberties, by the rules and the tactical reader."""

from collections.abc import Iterator

from kaname.explain.reasons.steps import FEW_LIBERTIES, NODES, Means, Step
from kaname.games.go import Position
from kaname.reading import tactical
from kaname.reading.groups import FEW_STONES
from kaname.reading.ownership import LEANING, LIKELY
from kaname.reading.tactical import TacticalAnswer, Technique
from kaname.reading.tactics import decisive_stone, tactical_facts
from kaname.words.reasons import How

_MOST_LIBERTIES = 4  # of a chain that the reader is asked to catch
_MOST_IN_A_RACE = 6  # liberties
_RACE_SWING = 0.2  # in ownership
_SNAPBACK = 3  # moves
_CATCHES = {
    Technique.LADDER: How.LADDER,
    Technique.NET: How.NET,
    Technique.SNAPBACK: How.SNAPBACK,
    Technique.THROW_IN: How.THROW_IN,
    Technique.SHORTAGE_OF_LIBERTIES: How.SHORTAGE_OF_LIBERTIES,
    Technique.CONNECT_AND_DIE: How.CONNECT_AND_DIE,
    Technique.SQUEEZE: How.SQUEEZE,
}


def proven_capture(
    position: Position, stone: int, first: int | None = None
) -> TacticalAnswer | None:
    """Of the stone's chain, by its opponent moving first, with no ko."""
    if not 0 < position.liberties()[stone] <= _MOST_LIBERTIES + 1:
        return None
    caught = tactical.capture(position, stone, first=first, nodes=NODES)
    is_proven = caught.works and caught.proven and not caught.ko
    return caught if is_proven and caught.start.accepts(caught.line) else None  # or superko forbids


def _can_capture(position: Position, stone: int, first: int | None = None) -> bool:
    return tactical.capture(position, stone, first=first, nodes=NODES).works


def takes(step: Step) -> Iterator[Means]:
    """Stones off the board, or the last word in a ko."""
    if "ko" in step.facts:
        yield Means(How.TAKES_KO, theme="ko", terms=("ko",))
    if taken := step.named(*step.facts.get("capture", [])):
        yield Means(How.CAPTURES, {"group": taken}, "capture")
    if not step.facts.keys() & {"ko", "capture"} and _offers_a_ko(step):
        yield Means(How.STARTS_KO, theme="ko", terms=("ko",))
    if step.if_theirs is not None:
        their_facts = tactical_facts(step.before.with_turn(-step.color), step.point)
        if any(fact.kind == "ko" for fact in their_facts):
            yield Means(How.ENDS_KO, theme="ko", terms=("ko",))


def _offers_a_ko(step: Step) -> bool:
    """Can the move's stone be taken, but only in a ko?"""
    liberties = step.after.liberties_of(step.after.chain_at(step.point))
    if len(liberties) != 1 or not step.after.accepts(list(liberties)):
        return False
    return any(fact.kind == "ko" for fact in tactical_facts(step.after, *liberties))


def tightens(step: Step) -> Iterator[Means]:
    """A chain of some size that it leaves with two liberties."""
    for chain in step.beside(-step.color, 1):
        before, after = (each.liberties()[chain[0]] for each in (step.before, step.after))
        if len(chain) >= FEW_STONES and before > after == 2:
            yield Means(How.TAKES_LIBERTY, {"group": chain, "liberties": 2})


def races(step: Step) -> Iterator[Means]:
    """A liberty that it takes, where two chains touch and who moves first decides their fates."""
    before = step.before
    liberties = before.liberties()

    def is_racing(chain: list[int]) -> bool:
        return len(chain) > 1 and 1 < liberties[chain[0]] <= _MOST_IN_A_RACE

    pairs = [
        (theirs, ours)
        for theirs in map(before.chain_at, step.touched(-step.color))
        for ours in before.chains()
        if before.stones.flat[ours[0]] == step.color
        and is_racing(theirs)
        and is_racing(ours)
        and not before.around(theirs).isdisjoint(ours)
    ]
    if not pairs:
        return
    positions = [step.after, before.play(before.pass_move, strict=False)]
    analyses = step.future.lookahead.player.analyses(positions, symmetries=1)
    first, second = (step.color * each.ownership.ravel() for each in analyses)
    for theirs, ours in pairs:
        can_win = first[theirs].mean() > -LEANING
        can_lose = second[ours].mean() < LIKELY
        turns_on_it = min((first - second)[each].mean() for each in (theirs, ours)) >= _RACE_SWING
        left = int(step.after.liberties()[theirs[0]])
        group = step.named(theirs)
        rest = step.named(ours)
        if can_win and can_lose and turns_on_it and left > 1 and group and rest:
            blanks: dict[str, object] = {"group": group, "rest": rest, "liberties": left}
            yield Means(How.RACES, blanks, "capture", ("capturing race",))


def catches(step: Step) -> Iterator[Means]:
    """A chain that the move is proven to capture, and a pass is not."""
    before = step.before
    for chain in sorted(step.beside(-step.color), key=len, reverse=True):
        stone = chain[0]
        if step.after.liberties()[stone] > _MOST_LIBERTIES or step.future.ownership_of(chain) > 0:
            continue
        caught = proven_capture(before, stone, step.point)
        if caught and not _can_capture(before, stone, first=before.pass_move):
            yield _catch(step, chain, caught)


def _catch(step: Step, chain: list[int], caught: TacticalAnswer) -> Means:
    blanks: dict[str, object] = {"group": chain, "liberties": int(step.after.liberties()[chain[0]])}
    how = next((_CATCHES[each] for each in caught.techniques if each in _CATCHES), How.TRAPS)
    if how is How.SNAPBACK and len(caught.line) > _SNAPBACK:
        how = How.TRAPS  # the snapback only ends the fight
    elif how is How.SNAPBACK:
        blanks |= {"reply": caught.line[-2], "point": caught.line[-1]}
    terms = tuple(technique.value for technique in caught.techniques)
    if how is not How.LADDER:
        return Means(how, blanks, "capture", terms, caught.line)
    breaker = decisive_stone(step.after, chain[0], step.color)
    thanks_to = [] if breaker is None else step.named([breaker])
    return Means(how, blanks, "ladder", terms, caught.line, thanks_to)


def ataris(step: Step) -> Iterator[Means]:
    """One chain or two."""
    chains = step.facts.get("atari") or step.facts.get("ladder") or []
    threatened = list(filter(None, map(step.named, chains)))
    if len(threatened) > 1 and step.after.liberties()[step.point] > 1:
        blanks: dict[str, object] = {"group": threatened[0], "rest": threatened[1]}
        yield Means(How.DOUBLE_ATARI, blanks, "capture", ("double atari",))
    if threatened:
        yield Means(How.ATARI, {"group": threatened[0]})


def threatens(step: Step) -> Iterator[Means]:
    """A chain that a second move would catch, and a first would not."""
    for chain in sorted(step.beside(-step.color, 1), key=len, reverse=True):
        stone = chain[0]
        is_short = 1 < step.after.liberties()[stone] <= FEW_LIBERTIES
        if not is_short or step.future.ownership_of(chain) < -LIKELY:
            continue
        caught = proven_capture(step.after, stone)
        if caught and caught.move is not None and not _can_capture(step.before, stone):
            is_quiet = caught.move == step.start.pass_move
            if not is_quiet:
                yield Means(How.THREATENS, {"group": chain, "point": caught.move})


def rescues(step: Step) -> Iterator[Means]:
    """A chain of its own that the opponent could catch before the move, and cannot after it."""
    for chain in sorted(step.beside(step.color), key=len, reverse=True):
        stone = chain[0]
        before, after = (int(each.liberties()[stone]) for each in (step.before, step.after))
        if before > FEW_LIBERTIES or step.future.ownership_of(chain) < 0:
            continue
        if before == 1 and after > 1:
            yield Means(How.ESCAPES, {"group": chain, "liberties": after}, "capture")
        caught = proven_capture(step.before, stone)
        is_threatened = caught and caught.move not in (None, step.start.pass_move)
        if caught and is_threatened and not _can_capture(step.after, stone):
            how = How.SAVES if caught.move == step.point else How.RESCUES
            yield Means(how, {"group": chain, "point": caught.move}, "capture")
