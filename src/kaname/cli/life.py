"""kaname status, kaname solve and kaname study life"""

from kaname.errors import KanameError


def status() -> None:
    """Say which groups are alive, dead, unsettled or in seki."""
    raise KanameError("not written yet")


def solve() -> None:
    """Solve a life-and-death problem."""
    raise KanameError("not written yet")


def study_life() -> None:
    """Measure status and solve on problems with known answers."""
    raise KanameError("not written yet")
