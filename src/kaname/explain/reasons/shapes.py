"""Named shapes. One is mentioned only where the search finds a loss in the same fight.

In a pattern, * is the move, X a stone of its player's, O an opposing one, . an empty point and
? anything. A pattern matches however it is turned or flipped.
"""

from collections.abc import Iterator

import numpy as np

from kaname.explain.reasons.finding import Finding
from kaname.explain.reasons.trial import Trial
from kaname.explain.reasons.words import Say
from kaname.games.go import Position
from kaname.games.points import EMPTY

_EMPTY_TRIANGLES = (["X*", "X."], ["*X", "X."])
_HEAD_OF_TWO = ["*.", "OX", "OX", ".?"]
_TIGERS_MOUTHS = (["?*?", "X.X", "?.?"], ["?X?", "*.X", "?.?"])
_BAMBOO_JOINT = ["X*", "..", "XX"]


def find(trial: Trial) -> Iterator[Finding]:
    """The other move's bad shape, or else the move's good one."""
    if not trial.is_better:
        return
    position = trial.position
    reply = trial.rejected.reply
    head = _matched(position, trial.move, _HEAD_OF_TWO, "O")
    if head and not _matched(position, trial.other, _HEAD_OF_TWO, "O"):
        finding = Finding("shape", "head of two", head, trial.gain, trial.local_line(trial.chosen))
        yield finding.say(Say.HANE_AT_HEAD, group=head)
    head = _matched(trial.rejected.position, reply, _HEAD_OF_TWO, "O")
    if head and trial.other not in head and trial.is_near([trial.move], reply, 1):
        line = trial.local_line(trial.rejected)
        finding = Finding("shape", "head of two", head, trial.gain, line)
        yield finding.say(Say.HEAD_OF_TWO, group=head, reply=reply)
    if trial.is_same_fight:
        yield from _in_one_fight(trial)


def _in_one_fight(trial: Trial) -> Iterator[Finding]:
    def stones_of(move: int, *patterns: list[str]) -> list[int]:
        matches = (_matched(trial.position, move, pattern, "X") for pattern in patterns)
        return next(filter(None, matches), [])

    triangle = stones_of(trial.other, *_EMPTY_TRIANGLES)
    if triangle and not stones_of(trial.move, *_EMPTY_TRIANGLES):
        line = trial.local_line(trial.rejected)
        yield Finding("shape", "empty triangle", triangle, trial.gain, line).say(Say.EMPTY_TRIANGLE)
        return
    good_shapes = {Say.BAMBOO_JOINT: [_BAMBOO_JOINT], Say.TIGERS_MOUTH: list(_TIGERS_MOUTHS)}
    for template, patterns in good_shapes.items():
        stones = stones_of(trial.move, *patterns)
        if (
            stones
            and not stones_of(trial.other, *patterns)
            and trial.is_near(stones, trial.other, 1)
        ):
            line = trial.local_line(trial.chosen)
            yield Finding("shape", "good shape", stones, trial.gain, line).say(template)
            return


def _matched(position: Position, move: int, pattern: list[str], wanted: str) -> list[int]:
    """The points under the letter `wanted`, if the move makes the pattern, or else none."""
    if move == position.pass_move:
        return []
    row, column = divmod(move, position.width)
    colors = {"X": position.to_move, "O": -position.to_move, ".": EMPTY}
    stones = position.stones
    letters = np.array([list(text) for text in pattern])
    turns = [np.rot90(face, turn) for face in (letters, letters.T) for turn in range(4)]
    for turned in turns:
        ((rows_above, columns_before),) = np.argwhere(turned == "*")
        top = row - rows_above
        left = column - columns_before
        window = stones[max(top, 0) : top + turned.shape[0], max(left, 0) : left + turned.shape[1]]
        if window.shape != turned.shape:
            continue
        if all((window[turned == letter] == color).all() for letter, color in colors.items()):
            places = np.argwhere(turned == wanted).tolist()
            return [(top + down) * position.width + left + across for down, across in places]
    return []
