"""Komi and rules, however a record writes them."""

import pytest

from kaname import parse

from support.records import MOVES


@pytest.mark.parametrize(
    ("header", "komi"),
    [
        ("KM[6.50]", 6.5),
        ("KM[-5,5]", -5.5),
        ("KM[3.75]", 7.5),
        ("KM[0]", 0),
        ("KM[50]", 50),
        ("AP[foxwq]KM[50]", 0.5),
        ("AP[foxwq]KM[275]", 5.5),
        ("AP[foxwq]KM[350]", 7),
        ("AP[foxwq]KM[700]", 7),
        ("AP[foxwq]KM[0]RU[Chinese]", 7.5),
        ("AP[GNU Go:3.8]KM[0]", 0),
        ("KM[?]RU[NZ]", 7),
        ("KM[none]", 0),
        ("KM[6 1/2]", 6.5),
        ("KM[5\u00bd]", 5.5),
        ("KM[\uff16\uff0e\uff15]", 6.5),
        ("KM[五目半]", 5.5),
        ("KM[6집반]", 6.5),
        ("KM[黑贴3又3/4子]", 7.5),
        ("KM[二又四分之三子]", 5.5),
        ("KM[3.5子]", 7),
        ("KM[逆コミ5目半]", -5.5),
        ("KM[7.5 points]", 7.5),
    ],
)
def test_komi_is_read_as_points(header, komi):
    assert parse(f"(;{header}{MOVES})").start.komi == komi


def test_missing_rules_and_komi_are_assumed_with_a_warning_each():
    assert parse(f"(;{MOVES})").warnings == [
        "the record gives no rules; Japanese rules were assumed",
        "the record gives no komi; 6.5 was assumed",
    ]


def test_overrides_win_and_silence_the_assumptions():
    record = parse(f"(;{MOVES})", komi=1, rules="AGA")
    assert record.start.komi == 1
    assert record.start.rules.name == "aga"
    assert record.warnings == []
