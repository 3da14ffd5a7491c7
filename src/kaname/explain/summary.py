"""What is worth saying about a move: one to three statements, fewer when there is less to say."""

from dataclasses import dataclass

from kaname.explain import statements as st
from kaname.explain.outlook import Outlook
from kaname.explain.statements import GO_SIDES, Statement
from kaname.explain.tactics import Fact, tactical_facts
from kaname.games.go import Position

MOST_DEEDS = 2
_MOST_KEY_CHAINS = 2
_LEAST_POINTS = 1.5  # for one move to count as better than another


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


def about_move(
    position: Position,
    move: int,
    facts: list[Fact],
    key_chains: list[list[int]],
    outlook: Outlook | None,
) -> list[Statement]:
    """What the move does, and why. `key_chains` are those that support it, the strongest first."""
    viewpoint = _Viewpoint(position, move)
    deeds = [viewpoint.deed(fact) for fact in facts]
    if outlook is not None:
        deeds += _expected_deeds(viewpoint, facts, outlook)

    said: list[Statement] = []
    if deeds:
        said.append(st.Does(viewpoint.subject(), deeds[:MOST_DEEDS]))
    if facts:
        said += _about_ladder(position, facts)
    elif key_chains:
        chains = [viewpoint.chain(stones) for stones in key_chains[:_MOST_KEY_CHAINS]]
        if deeds:
            said.append(st.ItIsPromptedBy(chains))
        else:
            said.append(st.PromptedBy(viewpoint.subject(), chains))
    return said or [st.NoStoneStandsOut(viewpoint.subject())]


def _expected_deeds(viewpoint: _Viewpoint, facts: list[Fact], outlook: Outlook) -> list[Statement]:
    """The groups that the search expects the move to save or kill, unless a fact names them."""
    if outlook.points < _LEAST_POINTS:
        return []
    mentioned: set[int] = set()
    for fact in facts:
        mentioned.update(*fact.chains)

    def is_news(stones: list[int]) -> bool:
        return len(stones) > 1 and mentioned.isdisjoint(stones)

    deeds: list[Statement] = []
    if is_news(outlook.saved):
        deeds.append(st.ShouldSave(viewpoint.nearest(outlook.saved)))
    if is_news(outlook.killed):
        deeds.append(st.ShouldKill(viewpoint.nearest(outlook.killed)))
    return deeds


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


def about_alternative(position: Position, versus: int | None, outlook: Outlook) -> list[Statement]:
    """How `versus` compares with the move. With no `versus`, what a pass costs, if that is much."""
    is_worse = outlook.points >= _LEAST_POINTS
    if versus is None:
        if not is_worse:
            return []
        consequence = _consequence(position, position.pass_move, outlook)
        return [st.IfPasses(GO_SIDES[position.to_move], consequence)]

    name = st.APass() if versus == position.pass_move else position.move_name(versus)
    if is_worse:
        return [st.After(name, _consequence(position, versus, outlook))]
    if outlook.points <= -_LEAST_POINTS:
        return [st.IsBetter(name, -outlook.points)]
    return [st.IsAsGood(name)]


def _consequence(position: Position, alternative: int, outlook: Outlook) -> Statement:
    """The opponent's answer to the alternative, and the loss."""
    mover = GO_SIDES[position.to_move]
    if outlook.region is None:
        loss = st.WorseOff(mover, outlook.points)
    else:
        loss = st.WorseOffIn(mover, outlook.points, outlook.region)
    if outlook.reply is None or outlook.reply == position.pass_move:
        return loss

    opponent = GO_SIDES[-position.to_move]
    reply = position.move_name(outlook.reply)
    after = position.play(alternative, strict=False)
    facts = tactical_facts(after, outlook.reply)
    if not facts:
        return st.Replies(opponent, reply, loss)
    deed = _Viewpoint(after, outlook.reply).deed(facts[0])
    return st.RepliesWithDeed(opponent, reply, loss, deed)
