"""A review's few lines for a terminal: who played, how the game stands, and the mistakes."""

from rich.console import Console
from rich.table import Table

from kaname.explain import wording
from kaname.explain.sentences import fill
from kaname.net.catalogue import BUNDLED
from kaname.review.findings import Findings

TEXT_COLUMNS = (1, 3, 4)  # of `mistake_rows`; the others hold numbers


def print_review(review: Findings, console: Console) -> None:
    """Print all that a terminal shows of a finished review, but for `download_offer`."""
    names = "".join(each if each.isprintable() else " " for each in title(review))
    console.print(names, style="bold", markup=False)
    console.print(final_standing(review))
    console.print()
    table = Table(*wording.MISTAKE_HEADINGS, box=None, pad_edge=False)
    for row in mistake_rows(review):
        table.add_row(*row)
    console.print(table if table.rows else wording.NO_MISTAKES)


def download_offer(review: Findings) -> str | None:
    """What a download would gain, if the bundled network had the last word. Say it once a run."""
    return wording.BUNDLED_NOTE if (review.judge or review.network) == BUNDLED else None


def title(review: Findings) -> str:
    """The players' names. They come from a stranger's file, and are not made safe to print."""
    names = review.player_names()
    return fill(wording.PLAYERS, black=names["B"], white=names["W"])


def final_standing(review: Findings) -> str:
    """Who is ahead after the last move. The game must have one."""
    last = review.moves[-1]
    return fill(wording.FINAL_STANDING, number=last.number, standing=last.standing())


def mistake_rows(review: Findings) -> list[list[str]]:
    """A row a mistake, the worst first, to stand under `wording.MISTAKE_HEADINGS`."""
    rows = []
    for move in review.mistakes:
        played = f"{move.color} {move.move}"
        why = review.explanations[move.number].summary
        rows.append([str(move.number), played, f"{move.loss:.1f}", move.best, why])
    return rows
