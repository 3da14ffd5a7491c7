"""The many ways to write a handicap, and whose turn it is."""

import pytest

from kaname import BLACK, WHITE, parse

from support.records import final_stones

NO_STONES_GIVEN = "(;HA[2]RU[AGA]KM[0.5];W[jj])"


@pytest.mark.parametrize(
    ("text", "handicap", "black"),
    [
        ("HA[3];B[pd];W[];B[dp];W[tt];B[pp];W[dd]", 3, "Q16 D4 Q4"),
        ("HA[2];AB[pd];AB[dp];W[dd]", 2, "Q16 D4"),
        ("AB[pd][dp];W[dd]", 2, "Q16 D4"),
        ("HA[三子];W[jj]", 3, "D4 Q16 D16"),
        ("HA[4]AB[pd][dp];W[dd]", 2, "Q16 D4"),
        ("HA[2];B[pd];W[dd]", 0, "Q16"),
        ("HA[2]AB[pd];B[dp];W[dd]", 2, "Q16 D4"),
    ],
)
def test_the_handicap_is_what_the_stones_make_it(text, handicap, black):
    record = parse(f"(;{text})")
    assert record.start.handicap == handicap
    assert final_stones(record, BLACK) == set(black.split())


def test_a_handicap_played_as_moves_counts_as_one_and_stays_moves():
    record = parse("(;SZ[9]RU[Chinese]KM[0.5];B[cc];B[gg];B[cg];W[ee])")
    turns = [position.to_move for position in record.positions()]
    assert record.start.handicap == 3
    assert len(record.moves) == 4
    assert turns == [BLACK, BLACK, BLACK, WHITE, BLACK]


def test_assumed_handicap_points_are_noted():
    assert "usual points" in parse(NO_STONES_GIVEN).warnings[0]


def test_the_user_can_name_the_handicap_points():
    record = parse(NO_STONES_GIVEN, handicap=["C3", "R17"])
    assert final_stones(record, BLACK) == {"C3", "R17"}
    assert record.start.handicap == 2
    assert record.warnings == []


@pytest.mark.parametrize(
    ("text", "turns"),
    [
        ("PL[W]", "W"),
        ("PL[2]", "W"),
        (";B[aa];W[bb];AB[cc]PL[W]", "BWW"),
        (";B[aa];PL[b];C[later]", "BB"),
        (";B[aa]PL[Black]", "BB"),
        (";B[aa];PL[B];PL[?]", "BB"),
        (";B[aa];PL[B];B[bb]", "BBW"),
        (";B[aa];PL[B];W[bb]", "BWB"),
    ],
)
def test_pl_says_who_plays_unless_the_next_move_shows_it(text, turns):
    found = [position.to_move for position in parse(f"(;SZ[9]{text})").positions()]
    assert found == [{"B": BLACK, "W": WHITE}[letter] for letter in turns]
