"""Whatever a record's encoding is, and whatever it is taken to be, the moves come through."""

import encodings
import pkgutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kaname import KanameError, parse

from support.records import MOVES, gib

RIGHT_MOVES = parse(f"(;{MOVES})").moves
CODECS = sorted(module.name for module in pkgutil.iter_modules(encodings.__path__))
# In Shift-JIS, 表 ends in a backslash and 評 in a bracket. é starts a character there, and in GBK.
TRAPS = [
    ("cp932", "代表"),
    ("cp932", "講評"),
    ("cp932", "評(good)評;"),
    ("cp932", "表\\] 黒\\]"),
    ("cp950", "許功蓋"),
    ("cp1252", "José"),
    ("cp1252", "[é\\]: hi"),
    ("utf-8", "李é"),
]
GUESSES = ["utf-8", "latin-1", "cp1251", "shift_jis", "gbk", "big5", "euc-kr", "euc-jp"]


def with_text_everywhere(text, header=""):
    return f"(;{header}PB[{text}]SZ[19]PW[{text}];B[pd]C[{text}](;W[dp]C[{text}])(;W[aa]C[{text}]))"


@pytest.mark.parametrize("declared", ["", "CA[UTF-8]", "CA[no-such]"])
@pytest.mark.parametrize(
    ("encoding", "black", "white"),
    [
        ("gbk", "聂卫平", "马晓春"),
        ("gbk", "柯洁", "辜梓豪"),
        ("big5", "周俊勳", "許皓鋐"),
        ("euc_kr", "이창호", "조훈현"),
        ("euc_kr", "하늘바다", "돌부처"),
        ("shift_jis", "井山裕太", "一力遼"),
        ("shift_jis", "さくら", "ヒカル"),
        ("euc_jp", "本因坊秀策", "井上因碩"),
        ("cp1252", "Müller", "François Pérez"),
        ("cp1251", "Илья Шикшин", "Динерштейн"),
        ("utf-16-le", "Zoë", "李"),
    ],
)
def test_the_encoding_is_found_when_none_that_is_possible_is_declared(
    declared, encoding, black, white
):
    record = parse(f"(;{declared}PB[{black}]PW[{white}]{MOVES})".encode(encoding))
    assert record.players == {"B": black, "W": white}
    assert record.moves == RIGHT_MOVES


def test_a_detected_encoding_is_noted():
    record = parse(f"(;PB[聂卫平]PW[马晓春]{MOVES})".encode("gbk"))
    assert "it was read as gb18030" in record.warnings[0]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("utf-16", "Zoë"),
        ("cp932", "表ソ能"),
        ("cp950", "許功蓋"),
        ("cp949", "이세돌"),
        ("cp1250", "Łódź"),
    ],
)
def test_a_declared_encoding_is_used(encoding, name):
    record = parse(f"(;CA[{encoding}]PB[{name}]{MOVES})".encode(encoding))
    assert record.players["B"] == name


def test_valid_utf8_counts_for_more_than_a_declaration():
    assert parse(f"(;CA[gb2312]PB[柯洁]{MOVES})".encode()).players["B"] == "柯洁"


def test_one_broken_character_does_not_spoil_the_rest_of_utf8():
    data = f"(;PB[死神永生]PW[王元均]{MOVES})".encode().replace(b"\x9d", b"?")
    record = parse(data)
    assert record.players["B"] == "死神永生"
    assert "not valid UTF-8" in record.warnings[0]


def test_the_users_encoding_overrules_the_records():
    data = f"(;CA[gb2312]PB[Łódź]{MOVES})".encode("cp1250")
    assert parse(data).players["B"] != "Łódź"
    assert parse(data, encoding="cp1250").players["B"] == "Łódź"


@pytest.mark.parametrize(("encoding", "text"), TRAPS)
def test_a_wrong_encoding_costs_no_move(encoding, text):
    undeclared = with_text_everywhere(text).encode(encoding)
    assert parse(undeclared).moves == RIGHT_MOVES
    for guess in GUESSES:
        declared = with_text_everywhere(text, f"CA[{guess}]").encode(encoding)
        assert parse(declared).moves == RIGHT_MOVES, guess
        assert parse(undeclared, encoding=guess).moves == RIGHT_MOVES, guess


@pytest.mark.parametrize(("encoding", "text"), TRAPS)
def test_the_right_encoding_changes_no_text(encoding, text):
    written = with_text_everywhere(text, f"CA[{encoding}]")
    assert parse(written.encode(encoding)).to_sgf() == parse(written).to_sgf()


@given(st.lists(st.integers(128, 255), min_size=1, max_size=9), st.sampled_from(["", *GUESSES]))
def test_no_bytes_in_a_name_cost_a_move(name, declared):
    data = with_text_everywhere("@", f"CA[{declared}]").encode().replace(b"@", bytes(name))
    assert parse(data).moves == RIGHT_MOVES


def test_a_name_that_looks_like_a_move_stays_a_name():
    record = parse("(;PB[é\\];B[aa];W[dp])".encode())
    assert record.players["B"] == "é];B[aa"


def test_any_of_pythons_codecs_may_be_declared():
    assert "idna" in CODECS
    for codec in CODECS:
        data = f"(;CA[{codec}]PB[\xff]{MOVES})".encode("latin-1")
        assert parse(data).moves == RIGHT_MOVES, codec


@pytest.mark.parametrize("name", ["\xff", "\x1b.J\x1bNP\x1b(B"])
def test_any_of_pythons_codecs_is_used_or_refused_as_an_override(name):
    data = f"(;PB[{name}]{MOVES})".encode("latin-1")
    refused = set()
    for codec in CODECS:
        try:
            assert parse(data, encoding=codec).moves == RIGHT_MOVES, codec
        except KanameError:
            refused.add(codec)
    assert {"idna", "punycode", "rot_13", "hex_codec", "undefined"} <= refused


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_servers_file_may_have_been_saved_as_unicode(encoding):
    assert parse(gib("김지석").encode(encoding)).players["B"] == "김지석"


def test_a_servers_file_in_two_encodings_keeps_its_moves():
    mixed = gib("@", "古力").encode().replace(b"@", "이세돌".encode("euc_kr"))
    assert parse(mixed).moves == parse(gib()).moves
    assert parse(mixed, encoding="euc-kr").players["B"] == "이세돌"
