"""A review's few lines for a terminal: who played, how the game stands, and the mistakes."""

from kaname.explain import wording
from kaname.explain.sentences import fill
from kaname.review.findings import Findings

TEXT_COLUMNS = (1, 3, 4)  # of `mistake_rows`; the others hold numbers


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
