"""Which words a finding or a group's reading gets. No search is needed for that."""

from itertools import product
from types import SimpleNamespace

import pytest

from kaname import BLACK, group_statuses
from kaname.explain.audience import Audience
from kaname.explain.life import status
from kaname.explain.reasons.finding import Finding
from kaname.explain.telling import Teller
from kaname.games.go.grid import Region
from kaname.reading.groups import Group
from kaname.reading.life.group_reading import GroupReading
from kaname.words.life import WhoeverStarts
from kaname.words.reasons import But, How
from kaname.words.statements import paragraph, word

from support import drawn

POSITION = drawn("""
X X X X . . .
. . . . . . .
. . . . . . .
. . . . . . .
. . . . . . .
. . . . . . .
X X . . . . .
""")
GROUP = [POSITION.parse_move(name) for name in ("A7", "B7", "C7", "D7")]
TWO_STONES = [POSITION.parse_move(name) for name in ("B1", "A1")]
MOVE, REPLY = map(POSITION.parse_move, ("B3", "C2"))


def told(*findings, other="G4", you=None):
    trial = SimpleNamespace(
        position=POSITION,
        colors=POSITION.stones.ravel(),
        move=MOVE,
        other=POSITION.parse_move(other),
        has_other=other != "pass",
        mover=BLACK,
        groups=[],
    )
    teller = Teller(trial, you, Audience())
    return [paragraph(map(word, teller.reason(each))) for each in findings]


def finding():
    return Finding("safety", 1.0, [])


@pytest.mark.parametrize(
    ("other", "you", "owner", "opening"),
    [("G4", None, "Black's", "But now"), ("pass", BLACK, "your", "Otherwise")],
)
def test_a_reason_speaks_of_the_other_move_or_of_a_pass(other, you, owner, opening):
    saving = finding().say(How.DEFENDS, group=TWO_STONES).say(But.CAPTURED, group=TWO_STONES)
    assert told(saving, other=other, you=you) == [
        f"The jump at B3 defends {owner} two stones at B1. "
        f"{opening} White should be able to capture them."
    ]


def test_the_move_is_set_off_from_the_reply_and_called_by_its_shape_once():
    ground = {"region": Region.LEFT, "owner": BLACK}
    first = finding().say(How.PUSHES_IN, by=[0, REPLY], **ground).say(How.BUILDS, **ground)
    assert told(first, finding().say(How.DEFENDS, group=TWO_STONES)) == [
        "White can now play C2, which breaks into Black's area on the left side. "
        "Playing the jump at B3 instead builds up Black's framework there.",
        "B3 defends Black's two stones at B1.",
    ]


def test_two_groups_never_share_a_name():
    position = drawn("""
    . . . . . . . . . . . . .
    . . . . . . . . . . . . .
    . . . . . . . . . . . . .
    . . . . . . . . . . . . .
    . . . . O . O . O . . . .
    . . . . O . O . O . . . .
    . . . . . . . . . . . . .
    . . . . O . O . O . . . .
    . . . . O . O . O . . . .
    . . . . . . . . . . . . .
    . . . . . . . . . . . . .
    . . . . . . . . . . . . .
    . . . . . . . . . . . . .
    """)
    stones = position.stones.ravel().nonzero()[0].tolist()
    trial = SimpleNamespace(
        position=position, move=78, other=0, has_other=True, mover=BLACK, groups=[]
    )
    cut = finding().say(How.CUTS, group=stones[:6], rest=stones[6:])
    (statement,) = Teller(trial, None, Audience()).reason(cut)
    assert word(statement).text == (
        "A7 cuts White's group in the centre off from White's group around E6."
    )


def test_every_way_of_being_unsettled_has_its_sentence(monkeypatch):
    readings = []
    for stones, *flags in product([GROUP, TWO_STONES], *4 * [(False, True)]):
        kills_by_ko, lives_by_ko, is_weak, is_seki = flags
        kill = SimpleNamespace(line=[REPLY], is_ko=kills_by_ko)
        save = SimpleNamespace(line=[MOVE], is_ko=lives_by_ko)
        group = Group(BLACK, [stones])
        options = {"is_weak": is_weak, "is_saved_in_seki": is_seki}
        readings.append(GroupReading(group, "unsettled", kill, save, **options))
    monkeypatch.setattr(status, "read_groups", lambda *_, **__: readings)

    groups = group_statuses(None, POSITION)
    assert {each.sentences[1].statement.id for each in groups} == {
        each.id for each in WhoeverStarts
    }
    assert (
        "Black's two stones at B1 are unsettled. "
        "White captures with C2, and Black saves them with B3."
    ) in [group.summary for group in groups]
