"""The words of Block Go's reasons: short sentences, for a child. To translate them, start here."""

from collections import Counter

from kaname.explain.blocks.findings import Change, Finding, Theme
from kaname.explain.blocks.ground import Points, letter_of
from kaname.games.blockgo.pieces import COVERED, SINGLE_STONE, SIZE
from kaname.games.blockgo.position import SIDE_NAME

TEMPLATES: dict[Theme, str] = {
    "wall": "It walls off {points}{place}. {other} can never get in.",
    "capture": "It captures {stones} of {other}'s. {other} has no land there, and no room for any.",
    "lose": "It leaves {stones} of {mover}'s shut in with no land, so they count as captured.",
    "stop": "{other}'s {piece} could have walled off {points}{place}.",
    "fit": "Now {other}'s {piece} does not fit anywhere.",
    "star": "It takes the star{place}, so {other} cannot start there.",
    "prepare": "Next, {mover}'s {piece} could wall off {points}{place}.",
    "build": "It adds to a wall. {mover}'s {piece} could finish it and get {points}{place}.",
    "block": "It blocks the way. {other}'s next piece cannot get to {points}{place}.",
    "reach": "It reaches toward {points}{place}. Now {mover} is closer to them than {other}.",
    "fill": "It covers {points} of {mover}'s own land.",
}
NO_LONGER_FITS = "Now it does not fit there."
STEPS_IN = "Now {mover} has got in first."
SOME_REMAIN = " {other}'s next piece can still get {anyway} of them."
LAST_STAR = "It takes the last star. From now on, every piece must touch its own colour."
MUST_PASS = "{mover} has no place for a piece, and must pass."
NO_REASON = "It walls off no land yet."
NO_REASON_AT_END = "It makes no new land."

_PLACES = (
    ("at the top left", "at the top", "at the top right"),
    ("on the left", "in the middle", "on the right"),
    ("at the bottom left", "at the bottom", "at the bottom right"),
)
_THIRD_OF_LINE = (0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 2)
_MIDDLE = 1
_PLACE_SHARE = 0.6  # of an area, that must lie in a place to be called after it


def sentences(finding: Finding, change: Change) -> str:
    """A finding about a move, in one or two sentences."""
    count = len(finding.area)
    return _template(finding, change).format(
        **_sides(change.mover),
        anyway=finding.anyway,
        points=_counted(count, "point"),
        stones=_counted(count, "stone"),
        place=_place(finding.area),
        piece=_piece_name(finding.piece.move) if finding.piece else "",
    )


def no_reason(change: Change) -> str:
    """For a move of which the rules show nothing."""
    is_last_piece = not change.after.hands[change.mover]
    return NO_REASON_AT_END if is_last_piece else NO_REASON


def must_pass(mover: int) -> str:
    """Why a pass, which is never a choice."""
    return MUST_PASS.format(**_sides(mover))


def _template(finding: Finding, change: Change) -> str:
    if finding.theme == "star" and not change.after.free_stars:
        return LAST_STAR
    template = TEMPLATES[finding.theme]
    if finding.theme == "stop" and finding.piece:
        is_in_its_place = bool(change.covered.intersection(COVERED[finding.piece.move]))
        ending = NO_LONGER_FITS if is_in_its_place else STEPS_IN
        remainder = SOME_REMAIN if finding.anyway else ""
        return f"{template} {ending}{remainder}"
    return template


def _sides(mover: int) -> dict[str, str]:
    return {"mover": SIDE_NAME[mover], "other": SIDE_NAME[-mover]}


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def _piece_name(move: int) -> str:
    letter = letter_of(move)
    return "single stone" if letter == SINGLE_STONE else f"{letter} piece"


def _place(area: Points) -> str:
    """Such as " at the top", or nothing for an area that lies all over."""
    thirds = [_thirds_of(point) for point in area]
    ninths = [_PLACES[row][column] for row, column in thirds]
    sides = [_PLACES[_MIDDLE][column] for _, column in thirds if column != _MIDDLE]
    sides += [_PLACES[row][_MIDDLE] for row, _ in thirds if row != _MIDDLE]
    for places in (ninths, sides):
        for place, count in Counter(places).most_common(1):
            if count >= _PLACE_SHARE * len(area):
                return f" {place}"
    return ""


def _thirds_of(point: int) -> tuple[int, int]:
    row, column = divmod(point, SIZE)
    return _THIRD_OF_LINE[row], _THIRD_OF_LINE[column]
