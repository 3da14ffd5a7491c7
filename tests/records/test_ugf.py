"""Pandanet's UGF and UGI."""

import zipfile

import pytest

from kaname import BLACK, WHITE, RecordError, parse
from kaname.records.collection import read_all

from support.records import final_stones, ugf


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_gives_its_players_terms_result_and_moves(line_end):
    record = parse(ugf("代表").replace("\n", line_end).encode("cp932"))
    assert record.players == {"B": "代表", "W": "w=1"}
    assert record.tree.text("BR") == "2d"
    assert record.tree.text("DT") == "2024-01-05"
    assert record.start.komi == 6.5
    assert record.start.rules.name == "japanese"
    assert record.result == "W+2.5"
    assert record.moves == [(WHITE, 7 * 9 + 2), (BLACK, 81), (WHITE, 1 * 9 + 8)]
    assert record.warnings == []


@pytest.mark.parametrize(("coordinates", "white"), [("IGS", {"C2", "J8"}), ("JPN", {"C8", "J2"})])
def test_the_header_says_which_way_the_rows_count(coordinates, white):
    assert final_stones(parse(ugf(coordinates=coordinates)), WHITE) == white


def test_moves_numbered_zero_are_the_handicap():
    record = parse(ugf(handicap="2,-5.50", stones="CG,B1,0,0\nDD,B1,0,0\n"))
    assert final_stones(record, BLACK) == {"C7", "D4"}
    assert record.start.handicap == 2
    assert record.start.komi == -5.5
    assert len(record.moves) == 3


@pytest.mark.parametrize(
    ("winner", "result"),
    [("B,C", "B+R"), ("W,F2", "W+F"), ("B,10.00", "B+10"), ("D,", "Draw"), ("A,", ""), ("", "")],
)
def test_the_result_is_written_as_in_sgf(winner, result):
    assert parse(ugf(winner=winner)).result == result


def test_comments_may_come_before_the_header():
    assert len(parse("# saved by hand\n\n" + ugf()).moves) == 3


def test_a_file_cut_inside_a_move_keeps_the_moves_before_it():
    whole = ugf()
    record = parse(whole[: whole.index("IH,") + 3])
    assert len(record.moves) == 2
    assert "truncated" in record.warnings[0]


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ("CB,W1", "C?,W1", "the line 'C\\?,W1,1,0' is damaged"),
        ("CB,W1", "CK,W1", "move 1 is off the 9x9 board"),
        ("Size=9", "Size=big", "Size=big is not a board size"),
        ("[Data]", "[Other]", "truncated before the first move"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(good, bad, cause):
    with pytest.raises(RecordError, match=cause):
        parse(ugf().replace(good, bad))


def test_both_suffixes_are_found_in_folders_and_archives(tmp_path):
    (tmp_path / "a.ugf").write_text(ugf("one"))
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        archive.writestr("b.UGI", ugf("two"))
    assert [record.players["B"] for _, record in read_all(tmp_path)] == ["one", "two"]
