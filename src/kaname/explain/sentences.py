"""Facts into words: one to three sentences, fewer when there is less to say.

What the rules establish is stated flatly. What the search only expects carries "about" or "should".
"""

from kaname.explain.outlook import Outlook
from kaname.explain.tactics import Fact, tactical_facts
from kaname.games.go import Position
from kaname.games.points import COLOR_NAME

_NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_LEAST_POINTS = 1.5


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


class _Speaker:
    def __init__(self, position: Position, move: int) -> None:
        self.position, self.move = position, move

    def nearest(self, stones: list[int]) -> str:
        width = self.position.width
        row, column = divmod(self.move, width)
        return self.position.move_name(
            min(stones, key=lambda s: abs(s // width - row) + abs(s % width - column))
        )

    def chain(self, stones: list[int]) -> str:
        count = _NUMBERS[len(stones)] if len(stones) < len(_NUMBERS) else len(stones)
        return f"the {'stone' if len(stones) == 1 else f'{count} stones'} at {self.nearest(stones)}"

    def deed(self, fact: Fact) -> str:
        names = [self.chain(chain) for chain in fact.chains]
        return {
            "ko": "takes the ko",
            "capture": f"captures {listed(names)}",
            "escape": f"gets {listed(names)} out of atari",
            "ladder": f"catches {names[0]} in a ladder",
            "atari": f"puts {listed(names)} in {'double ' * (len(names) == 2)}atari",
            "cut": f"cuts {names[-1]} from {self.nearest(fact.chains[0])}",
            "connection": f"connects {names[-1]} to {self.nearest(fact.chains[0])}",
        }[fact.kind]


def _ladder_sentence(position: Position, facts: list[Fact]) -> str:
    for fact in facts:
        if fact.thanks_to is not None:
            stone = position.move_name(fact.thanks_to)
            if fact.kind == "ladder":
                return f"The ladder works because of {stone}."
            return f"It works because {stone} breaks the ladder."
    return ""


def _alternative_sentence(
    position: Position, other: int, outlook: Outlook, is_contrast: bool
) -> str:
    mover, opponent, points = (
        COLOR_NAME[position.to_move],
        COLOR_NAME[-position.to_move],
        round(abs(outlook.points)),
    )
    name = "a pass" if other == position.pass_move else position.move_name(other)
    if outlook.points < _LEAST_POINTS:
        if not is_contrast:
            return ""
        better = (
            f"about {points} points better" if outlook.points <= -_LEAST_POINTS else "about as good"
        )
        return f"{name[0].upper()}{name[1:]} is {better}."
    answer = ""
    if outlook.reply is not None and outlook.reply != position.pass_move:
        after = position.play(other, strict=False)
        answer = f"{opponent} plays {position.move_name(outlook.reply)}"
        if facts := tactical_facts(after, outlook.reply):
            answer += f", which {_Speaker(after, outlook.reply).deed(facts[0])},"
        answer += " and "
    where = f", mostly {outlook.where}" if outlook.where else ""
    condition = f"After {name}" if is_contrast else f"If {mover} passes instead"
    return f"{condition}, {answer}{mover} is about {points} points worse off{where}."


def summarise(
    position: Position,
    move: int,
    facts: list[Fact],
    key: list[list[int]],
    outlook: Outlook | None,
    versus: int | None,
) -> str:
    """`key` are the chains that support the move most. `outlook` compares it with `versus`, or with a pass."""
    speaker = _Speaker(position, move)
    name = "Passing" if move == position.pass_move else position.move_name(move)
    deeds = [speaker.deed(fact) for fact in facts]
    if outlook and outlook.points >= _LEAST_POINTS and len(deeds) < 2:
        mentioned = {stone for fact in facts for chain in fact.chains for stone in chain}
        for verb, stones in (("save", outlook.saved), ("kill", outlook.killed)):
            if len(stones) > 1 and not mentioned.intersection(stones) and len(deeds) < 2:
                deeds.append(f"should {verb} the group at {speaker.nearest(stones)}")
    sentences = [f"{name} {' and '.join(deeds)}."] if deeds else []
    if ladder := _ladder_sentence(position, facts):
        sentences.append(ladder)
    elif key and not facts:
        sentences.append(
            f"{'It' if deeds else name} is prompted most by {listed([speaker.chain(c) for c in key[:2]])}."
        )
    if not sentences:
        sentences.append(
            f"No stone stands out as the reason for {name.replace('Passing', 'passing')}."
        )
    if outlook:
        other = position.pass_move if versus is None else versus
        sentences.append(_alternative_sentence(position, other, outlook, versus is not None))
    return " ".join(filter(None, sentences))
