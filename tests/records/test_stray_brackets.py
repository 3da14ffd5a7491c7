"""A `]` that its writer did not escape costs no move, and well-formed files are not touched."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kaname import RecordError, parse
from kaname.records.collection import read_all

from support.records import MOVES

RIGHT_MOVES = parse(f"(;{MOVES})").moves
CHAT = ["Ann", "Bob", "B ", "W ", "and", "[3d]", "[2k?]", ":]", ":)", "(", ")", " ", "\n", "é"]
SYNTAX = ["(", ")", ";", "[", "\\]", "\\\\", "B", "AB", "aa", " "]


def with_text_everywhere(text):
    return f"(;US[{text}]SZ[19]PW[{text}];B[pd]C[{text}](;C[{text}]W[dp])(;W[aa]C[{text}]))"


@pytest.mark.parametrize(
    "text",
    [
        "name[3d]",
        "]",
        "Ann [3d]: hi\nBob [2d]: hello",
        "Ann[3d]\nBob[2d]",
        "B [3d] W [2d] drew",
        "(see [1]) and smile :] ) twice",
        "first [1]; Bob[3d] agreed",
        "in [1] B[aa] is better",
        "a]: b [c",
        "one \\] escaped, one ] not",
    ],
)
def test_a_value_keeps_its_brackets_and_the_game_its_moves(text):
    record = parse(with_text_everywhere(text))
    assert record.moves == RIGHT_MOVES
    assert record.tree.text("US") == text.replace("\\", "")
    assert "lacks its backslash" in record.warnings[0]
    assert not any("backslash" in warning for warning in parse(record.to_sgf()).warnings)


@given(st.lists(st.sampled_from(CHAT), max_size=12).map("".join))
def test_no_chat_costs_a_move(text):
    assert parse(with_text_everywhere(text)).moves == RIGHT_MOVES


def test_a_doubled_bracket_after_a_move_is_skipped():
    assert parse("(;B[pd]];W[dp]])").moves == RIGHT_MOVES


@given(
    st.lists(st.sampled_from(SYNTAX), max_size=8).map("".join),
    st.sampled_from(["GC", " GameComment ", ";Comment", "(;Name"]),
)
def test_a_well_formed_value_ends_at_its_first_bracket(text, name):
    record = parse(f"(;US[a]{name}[{text}]{MOVES}))")
    assert record.tree.text("US") == "a"
    assert record.moves == RIGHT_MOVES


def test_a_move_is_never_taken_into_a_value():
    record = parse("(;B[pd]C[hi] stray words;W[dp])")
    assert record.moves == RIGHT_MOVES


def test_brackets_between_games_do_not_join_them(tmp_path):
    game = f"(;{MOVES}C[the end])"
    (tmp_path / "games.sgf").write_text(f"[Game 1]\n{game}\n- [Game 2]\n{game}\n(by [Ann])")
    assert [record.moves for _, record in read_all(tmp_path)] == [RIGHT_MOVES, RIGHT_MOVES]


def test_many_values_that_might_run_on_share_one_look_ahead():
    """Looking afresh from each would take billions of steps."""
    record = parse("(;" + "Comment[x]" * 90_000 + f"{MOVES})")
    assert record.moves == RIGHT_MOVES


def test_endless_brackets_are_refused():
    with pytest.raises(RecordError, match="more than 500,000"):
        parse("(;C[" + "]" * 600_000 + f"{MOVES})")
