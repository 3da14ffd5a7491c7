"""A review in a terminal: a summary of the game, its mistakes, and how far to trust it."""

from rich.console import Console
from rich.table import Table

from kaname.explain import wording
from kaname.explain.sentences import fill, phrase, points_text
from kaname.review import trust
from kaname.review.findings import Find, Findings, later_misses
from kaname.review.moves import GRADES, PHASES, MoveReview
from kaname.review.trust import download_offer
from kaname.terminal import new_table, printable

__all__ = ["download_offer", "print_review"]

_TEXT_COLUMNS = (1, 3, 4)  # of the mistakes; the others hold numbers


def print_review(review: Findings, console: Console) -> None:
    """Print a finished review. `download_offer` is left to the caller, to say once a run."""

    def say(text: str, style: str | None = None) -> None:
        console.print(printable(text), style=style, markup=False, emoji=False, highlight=False)

    names = review.player_names()
    say(fill(wording.PLAYERS, black=names["B"], white=names["W"]), "bold")
    warning = trust.warning(review)
    if warning:
        say(warning, "bold")
    if review.moves:
        last = review.moves[-1]
        say(fill(wording.FINAL_STANDING, number=last.number, standing=last.standing()))

    for table in (_losses(review), _grades(review)):
        console.print()
        console.print(table)
    console.print()
    highlights = _highlights(review)
    if highlights:
        for line in highlights:
            say(line)
        console.print()

    console.print(_mistakes(review) if review.episodes else wording.NO_MISTAKES)
    console.print()
    say(trust.note(review))


def _losses(review: Findings) -> Table:
    table = new_table([wording.LOSS_HEADING, *(wording.PHASE_NAMES[phase] for phase in PHASES)])
    for color, summary in review.summary.items():
        losses = [phase.loss_a_move for phase in summary.phases]
        cells = [wording.NO_MOVES if loss is None else points_text(loss) for loss in losses]
        table.add_row(wording.COLOR_NAMES[color], *cells)
    return table


def _grades(review: Findings) -> Table:
    table = new_table([wording.GRADES_HEADING, *(wording.GRADE_NAMES[grade] for grade in GRADES)])
    for color, summary in review.summary.items():
        table.add_row(wording.COLOR_NAMES[color], *map(str, summary.grades.values()))
    return table


def _highlights(review: Findings) -> list[str]:
    """The turning point and the best finds, a line each."""
    lines = []
    if review.turning_point is not None:
        lines.append(_turning_point(review.move(review.turning_point)))
    return lines + [_find(review.move(find.number), find) for find in review.finds]


def _turning_point(move: MoveReview) -> str:
    side = wording.COLOR_NAMES[move.color]
    return fill(
        wording.TURNING_POINT, number=move.number, side=side, move=move.move, points=move.loss
    )


def _find(move: MoveReview, find: Find) -> str:
    return fill(
        wording.FIND,
        side=wording.COLOR_NAMES[move.color],
        number=move.number,
        move=move.move,
        points=find.gain,
        obvious=find.obvious,
    )


def _mistakes(review: Findings) -> Table:
    """The one with most to teach is first."""
    table = new_table(wording.MISTAKE_HEADINGS, left=_TEXT_COLUMNS)
    for move in review.lessons:
        why = review.explanations[move.number].summary
        repeats = review.repeats(move)
        if repeats:
            why += " " + phrase(later_misses(repeats))
        played = f"{move.color} {move.move}"
        table.add_row(str(move.number), played, points_text(move.loss), move.best, why)
    return table
