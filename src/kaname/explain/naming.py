"""What a sentence calls the stones and moves of a position."""

from collections.abc import Iterable, Sequence

from kaname.explain.result import COLOR_LETTER, point_names
from kaname.games.go import Position
from kaname.reading.groups import FEW_STONES, Group
from kaname.words.names import Name, Owner, Place, Side, chain_name, listed, point_or_pass
from kaname.words.statements import Statement, phrase, point


def side_phrase(color: int) -> Statement:
    """The player of that colour."""
    return Side[COLOR_LETTER[color]]()


def owner_of(color: int, you: int | None = None) -> Owner:
    """`you` is the colour of the player who is spoken to, if one is."""
    return Owner.YOU if color == you else Owner[COLOR_LETTER[color]]


def move_phrase(position: Position, move: int) -> Statement:
    """Its point, or "a pass"."""
    return point_or_pass(position.move_name(move))


def grammatical_count(stones: Sequence[object]) -> int:
    """How many things their name speaks of. A group is one."""
    return len(stones) if len(stones) <= FEW_STONES else 1


def pronoun(stones: Sequence[object]) -> Statement:
    """For stones that have just been named."""
    return Name.IT() if grammatical_count(stones) == 1 else Name.THEM()


def stones_phrase(
    position: Position,
    stones: Sequence[int],
    others: Sequence[Group] = (),
    you: int | None = None,
    *,
    taken: Iterable[Statement] = (),
    by_place: bool = True,
) -> Statement:
    """A few stones are known by the first of each chain, and a group by its place.

    Part of one of the `others` goes by one of its stones, as does a group that shares its place.
    So does any group, unless `by_place`. The name is none of those that are `taken`.
    """
    names = point_names(position, stones)
    owner = owner_of(position.stones.flat[stones[0]], you)
    if len(stones) <= FEW_STONES:
        ends = [move_phrase(position, end) for end in _one_of_each_chain(position, stones)]
        if len(ends) == 1:
            return chain_name(names, owner)
        return Name.SCATTERED_STONES(owner=owner(), points=listed(ends)).naming(names)
    candidates = [Name.GROUP_AROUND(owner=owner(), point=point(name)) for name in names]
    is_part = any(set(stones) < set(other.stones) for other in others)
    if by_place and not is_part and not _shares_its_region(position, stones, others):
        region = Place[position.region_of(stones).name]
        candidates.insert(0, Name.GROUP_IN(owner=owner(), region=region()))
    used = [each.naming([]) for each in taken]
    return next((each for each in candidates if each not in used), candidates[-1]).naming(names)


def group_name(position: Position, group: Group, others: Sequence[Group] = ()) -> str:
    """Such as "White's group on the right side", told apart from the `others`."""
    return phrase(stones_phrase(position, group.stones, others))


def _shares_its_region(position: Position, stones: Sequence[int], others: Sequence[Group]) -> bool:
    region = position.region_of(stones)
    color = position.stones.flat[stones[0]]
    groups = [other.stones for other in others if other.color == color]
    rivals = [each for each in groups if len(each) > FEW_STONES and set(each).isdisjoint(stones)]
    return any(position.region_of(rival) is region for rival in rivals)


def _one_of_each_chain(position: Position, stones: Sequence[int]) -> list[int]:
    first_of: dict[tuple[int, ...], int] = {}
    for stone in stones:
        first_of.setdefault(tuple(position.chain_at(stone)), stone)
    return sorted(first_of.values())
