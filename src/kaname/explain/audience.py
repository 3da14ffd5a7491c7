"""Whom an explanation is for: how much it says, and which of its terms it explains."""

from collections.abc import Iterator
from dataclasses import dataclass

from kaname.people.rank import Rank
from kaname.words.glossary import GLOSSES
from kaname.words.statements import Statement

_STRONGEST_BEGINNER = Rank.parse("13k").value
_WEAKEST_EXPERT = Rank.parse("2k").value
_MOST_GLOSSES = 2  # in a reason


@dataclass(frozen=True)
class Audience:
    """What is true does not depend on it. The defaults are for a club player.

    Attributes:
        reasons: how many are given, at most.
        summarised: how many of them the summary has.
        sentences: in a reason, past which asides are left out. Glosses are not counted.
        line_length: moves of a line, unless the words or a capture need more.
        needs_glosses: is a term explained after the sentence that first uses it?
        is_expert: hears no maxims and no liberty counts, and hears of sente wherever it matters.
    """

    reasons: int = 2
    summarised: int = 1
    sentences: int = 6
    line_length: int = 8
    needs_glosses: bool = False
    is_expert: bool = False

    @staticmethod
    def of(rank: Rank | None) -> "Audience":
        """A player of no known rank is taken for a club player."""
        if rank is not None and rank.value <= _STRONGEST_BEGINNER:
            return Audience(reasons=1, sentences=4, line_length=4, needs_glosses=True)
        if rank is not None and rank.value >= _WEAKEST_EXPERT:
            return Audience(summarised=2, is_expert=True)
        return Audience()

    def glossed(self, statements: list[Statement]) -> list[Statement]:
        """With the meaning of each term, if that is needed."""
        if not self.needs_glosses:
            return statements
        said: list[Statement] = []
        given = 0
        for statement in statements:
            said.append(statement)
            glosses = [GLOSSES[each]() for each in _ids_in(statement) if each in GLOSSES]
            new = [gloss for gloss in glosses if gloss not in said]
            if new and given < _MOST_GLOSSES:
                said.append(new[0])
                given += 1
        return said


def _ids_in(statement: Statement) -> Iterator[str]:
    yield statement.id
    for value in statement.values.values():
        if isinstance(value, Statement):
            yield from _ids_in(value)
