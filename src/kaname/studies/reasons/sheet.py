"""A sheet of explanations beside their boards, for a reader who is to find fault with them."""

import io
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.console import Console

from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.explain import Explanation, explain_move
from kaname.explain.explanation import DEFAULT_VISITS, best_move
from kaname.explain.result import COLOR_LETTER
from kaname.explain.text_board import Mark, print_board
from kaname.people import Rank, stated_ranks
from kaname.reading.evaluator import CachedEvaluator
from kaname.records import Record
from kaname.records.teaching import TaughtGame
from kaname.review.moves import GRADES

SHEET = "sheet.txt"
_TRIES = 24  # moves of one game
_WIDTH = 200
_KEY = """\
X is Black and O is White. a is the move played, b the better move, and ( ) the move before them.
"""


@dataclass(frozen=True)
class Mistake:
    """Move `number` of a record, which is explained to its player."""

    record: Record
    number: int
    rank: Rank | None
    explanation: Explanation


def mistakes(
    engine: Engine, judge: Engine | None, games: Sequence[TaughtGame], seed: int
) -> Iterator[Mistake]:
    """One at random from each game, the games in a random order."""
    chance = random.Random(seed)
    for game in chance.sample(games, len(games)):
        try:
            record = game.record()
        except KanameError:
            continue
        numbers = list(range(1, len(record.moves) + 1))
        chance.shuffle(numbers)
        found = (_mistake(engine, judge, record, number) for number in numbers[:_TRIES])
        if mistake := next(filter(None, found), None):
            yield mistake


def _mistake(engine: Engine, judge: Engine | None, record: Record, number: int) -> Mistake | None:
    position = record.position(number - 1)
    color, played = record.moves[number - 1]
    if color != position.to_move or not position.accepts([played]):
        return None
    before, after = CachedEvaluator(engine).analyses([position, position.play(played)], 1)
    if color * (before.lead - after.lead) < GRADES["inaccuracy"]:  # a quick way to skip most moves
        return None
    better = best_move(engine, position, DEFAULT_VISITS, judge)
    if better == played:
        return None
    rank = stated_ranks(record).get(COLOR_LETTER[color])
    why = explain_move(engine, position, better, versus=played, judge=judge, you=True, rank=rank)
    is_mistake = why.contrast is not None and why.contrast.points >= GRADES["mistake"]
    return Mistake(record, number, rank, why) if is_mistake else None


def sheet_of(found: Sequence[Mistake]) -> str:
    """In plain text."""
    text = io.StringIO()
    console = Console(file=text, width=_WIDTH, markup=False, color_system=None, soft_wrap=True)
    console.print(_KEY)
    for index, mistake in enumerate(found, 1):
        _print_mistake(console, index, mistake)
    return text.getvalue()


def _print_mistake(console: Console, index: int, mistake: Mistake) -> None:
    why = mistake.explanation
    position = why.position
    color, played = mistake.record.moves[mistake.number - 1]
    console.print(
        f"{index}. {mistake.record.name}, move {mistake.number}."
        f" {COLOR_LETTER[color]} ({mistake.rank or 'no rank'})"
        f" played {position.move_name(played)}. Better is {why.move}."
    )
    marks = {last: Mark(brackets="()") for _, last in position.moves[-1:]}
    marks[played] = Mark(label="a")
    marks[position.parse_move(why.move)] = Mark(label="b")
    print_board(console, position, marks)
    console.print(why.summary)
    for name, points in why.mentions.items():
        if len(points) > 1 and name in why.summary:
            console.print(f"  {name}: {' '.join(points)}")
    console.print(f"  Line after the move played: {' '.join(why.punishment)}")
    console.print(f"  Line after the better move: {' '.join(why.line)}")
    for reason in why.reasons[:1]:
        if reason.line not in (why.line, why.punishment):
            console.print(f"  Line that the words speak of: {' '.join(reason.line)}")
    console.print()
