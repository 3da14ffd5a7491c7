"""What everything that prints to a terminal shares."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.table import Table


def printable(text: object) -> str:
    """Names and comments come from strangers' files, and must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in str(text))


def new_table(headings: Sequence[str], *, left: Sequence[int] = (0,)) -> "Table":
    """With no rows yet. Columns are aligned to the right but for those in `left`."""
    from rich.table import Table  # slow to import, and `kaname --help` needs none

    table = Table(box=None, pad_edge=False, header_style="bold")
    for index, heading in enumerate(headings):
        table.add_column(heading, justify="left" if index in left else "right", overflow="fold")
    return table
