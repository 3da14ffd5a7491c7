"""What the rules say of a move, in words. With no search to draw on, that is the whole summary."""

from dataclasses import dataclass

from kaname.explain import statements as st
from kaname.explain.statements import Statement
from kaname.explain.tactics import Fact
from kaname.games.go import Position

MOST_DEEDS = 2
_MOST_KEY_CHAINS = 2


@dataclass(frozen=True)
class _Viewpoint:
    """A move, from which a chain is known by its nearest stone."""

    position: Position
    move: int

    def subject(self) -> str | st.Passing:
        if self.move == self.position.pass_move:
            return st.Passing()
        return self.position.move_name(self.move)

    def nearest(self, stones: list[int]) -> str:
        move_row, move_column = divmod(self.move, self.position.width)

        def steps_away(stone: int) -> int:
            row, column = divmod(stone, self.position.width)
            return abs(row - move_row) + abs(column - move_column)

        return self.position.move_name(min(stones, key=steps_away))

    def chain(self, stones: list[int]) -> st.Chain:
        if len(stones) == 1:
            return st.Stone(self.nearest(stones))
        return st.Stones(len(stones), self.nearest(stones))

    def deed(self, fact: Fact) -> Statement:
        chains = [self.chain(stones) for stones in fact.chains]
        match fact.kind:
            case "ko":
                return st.TakesKo()
            case "capture":
                return st.Captures(chains)
            case "escape":
                return st.Escapes(chains)
            case "ladder":
                return st.CatchesInLadder(chains[0])
            case "atari" if len(chains) == 2:
                return st.GivesDoubleAtari(chains)
            case "atari":
                return st.GivesAtari(chains)
            case "cut":
                larger, smaller = chains
                return st.Cuts(smaller, larger.point)
            case "connection":
                larger, smaller = chains
                return st.Connects(smaller, larger.point)


def deed_of(position: Position, move: int, fact: Fact) -> Statement:
    """A fact as a phrase, with each chain known by its stone nearest to the move."""
    return _Viewpoint(position, move).deed(fact)


def about_move(
    position: Position, move: int, facts: list[Fact], key_chains: list[list[int]]
) -> list[Statement]:
    """What the move does, or else its `key_chains`, of which the strongest comes first."""
    viewpoint = _Viewpoint(position, move)
    if facts:
        deeds = [viewpoint.deed(fact) for fact in facts[:MOST_DEEDS]]
        return [st.Does(viewpoint.subject(), deeds), *_about_ladder(position, facts)]
    if key_chains:
        chains = [viewpoint.chain(stones) for stones in key_chains[:_MOST_KEY_CHAINS]]
        return [st.PromptedBy(viewpoint.subject(), chains)]
    return [st.NoStoneStandsOut(viewpoint.subject())]


def _about_ladder(position: Position, facts: list[Fact]) -> list[Statement]:
    """The first distant stone that decides a ladder, if one does."""
    for fact in facts:
        if fact.thanks_to is None:
            continue
        point = position.move_name(fact.thanks_to)
        if fact.kind == "ladder":
            return [st.LadderWorks(point)]
        return [st.LadderIsBroken(point)]
    return []
