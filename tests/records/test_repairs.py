"""Properties that stand in an unusual node, and moves that break SGF's form."""

import pytest

from kaname import BLACK, WHITE, parse

from support.records import final_stones

HEADER = "SZ[9]KM[7]RU[AGA]"


@pytest.mark.parametrize(
    "text",
    [
        "(;GM[1];SZ[9]KM[2.5]RU[NZ]PB[Ann]RE[B+1];B[aa];W[bb])",
        "(;SZ[9]KM[];B[aa]KM[2.5]PB[Ann];W[bb]RU[NZ]RE[B+1])",
    ],
)
def test_game_information_counts_in_any_node(text):
    record = parse(text)
    assert record.start.width == 9
    assert record.start.komi == 2.5
    assert record.start.rules.name == "new-zealand"
    assert record.players["B"] == "Ann"
    assert record.result == "B+1"
    assert record.warnings == []
    assert record.to_sgf().count("KM[") == 1


def test_each_branch_may_have_its_own_komi():
    text = "(;RU[AGA](;KM[1];B[aa])(;KM[2];B[bb]))"
    assert parse(text).start.komi == 1
    assert parse(text, branch=2).start.komi == 2


def test_of_two_komis_the_first_holds_with_a_warning():
    record = parse(f"(;{HEADER};B[aa]KM[0.5]RU[AGA])")
    assert record.start.komi == 7
    assert record.warnings == [
        "the record gives the komi as '7' and later as '0.5'; the later one was ignored"
    ]


def test_a_move_to_several_points_sets_them_all_up():
    record = parse(f"(;{HEADER};B[ee];W[aa][ba]AW[ca];B[ii])")
    assert final_stones(record, WHITE) == {"A9", "B9", "C9"}
    assert len(record.moves) == 2
    assert len(record.move_nodes(record.tree)) == 2
    assert "2 stones were read as set-up stones" in record.warnings[0]


def test_such_a_move_is_saved_as_well_formed_sgf():
    assert ";AB[aa][bb]" in parse(f"(;{HEADER};B[aa][bb])").to_sgf()


@pytest.mark.parametrize("move", ["B[aa][aa]", "B[aa]B[aa]", "B[][aa]"])
def test_one_point_is_one_move_however_often_it_is_written(move):
    assert parse(f"(;{HEADER};{move})").moves == [(BLACK, 0)]


def test_moves_without_semicolons_between_them_keep_their_order():
    record = parse(f"(;{HEADER};W[aa]B[ba]C[hi]W[ca]B[da])")
    assert record.moves == [(WHITE, 0), (BLACK, 1), (WHITE, 2), (BLACK, 3)]
