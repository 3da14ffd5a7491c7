"""Tygem's GIB and WBaduk's NGF."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kaname import BLACK, WHITE, RecordError, parse

from support.records import final_stones, gib, ngf, old_ngf, ugf

JUNK = [b"-1", b"99", b"\n", b"nan", b"inf", b"\xb0", b"Z", b" ", b""]
SAMPLES = [gib(komi=0, handicap=2), ngf(komi=0, handicap=2), old_ngf(), ugf()]


@pytest.mark.parametrize(
    ("encoding", "name"), [("euc_kr", "김지석"), ("gb2312", "王星昊"), ("utf-8", "芝野")]
)
def test_a_gib_file_gives_its_players_komi_result_and_moves(encoding, name):
    record = parse(gib(name, "a]b\\c").replace("\n", "\r\n").encode(encoding))
    assert record.players == {"B": name, "W": "a]b\\c"}
    assert record.start.komi == 6.5
    assert record.result == "W+3.5"
    assert record.moves == [(BLACK, 5 * 19 + 2), (WHITE, 361), (BLACK, 18)]
    assert parse(record.to_sgf()).players == record.players


def test_a_gib_handicap_is_placed_as_tygem_places_it():
    record = parse(gib(komi=0, handicap=7))
    assert final_stones(record, BLACK) == {"Q16", "D4", "D16", "Q4", "D10", "Q10", "K10"}
    assert record.start.komi == 0


def test_a_gib_file_cut_inside_a_move_keeps_the_moves_before_it():
    whole = gib()
    record = parse(whole[: whole.index("18 0") + 1])
    assert len(record.moves) == 2
    assert "truncated" in record.warnings[0]


def test_an_ngf_file_gives_its_players_komi_result_and_moves():
    record = parse(ngf("박정환", komi=6).encode("euc_kr"))
    assert record.players == {"B": "박정환", "W": "white one"}
    assert record.start.komi == 6.5
    assert record.result == "B+T"
    assert record.moves == [(WHITE, 3 * 9 + 2), (BLACK, 81), (WHITE, 8 * 9)]


def test_an_ngf_handicap_game_gains_no_half_point():
    record = parse(ngf(size=19, handicap=3, komi=0))
    assert final_stones(record, BLACK) == {"Q16", "D4", "D16"}
    assert record.start.komi == 0


def test_an_ngf_header_may_be_of_gi_lines():
    record = parse(old_ngf("李载雄").replace("\n", "\r\n").encode("gbk"))
    assert record.players == {"B": "李载雄", "W": "white one"}
    assert record.tree.text("WR") == "初段"
    assert record.tree.text("DT") == "2024-01-05"
    assert record.start.komi == 6.5
    assert record.moves == parse(ngf()).moves


def test_such_a_file_with_fewer_moves_than_it_counts_is_truncated():
    assert "truncated; 3 moves" in parse(old_ngf(count=4)).warnings[0]


def test_an_ngf_title_may_start_with_gi():
    assert parse(ngf().replace("Game", "GIANT")).tree.text("GN") == "GIANT"


@given(st.sampled_from(SAMPLES), st.data())
def test_any_damage_gives_a_record_or_a_record_error(text, data):
    damaged = bytearray(text.encode())
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(damaged)))
        stop = start + data.draw(st.integers(0, 3))
        damaged[start:stop] = data.draw(st.sampled_from(JUNK))
    with suppress(RecordError):
        as_sgf = parse(bytes(damaged)).to_sgf()
        assert parse(as_sgf).summary()["moves"] <= 4
