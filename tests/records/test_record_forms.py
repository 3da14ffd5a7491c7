"""Records as they come: encodings, handicaps, GIB, NGF, collections, folders and standard input."""

import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sgfmill import sgf, sgf_moves

from kaname import BLACK, WHITE, RecordError, load, parse
from kaname.records.collection import read_all

from support import kaname, names, refusal, require

MOVES = ";B[pd];W[dp]"
GIB = """\\HS
\\[GAMEBLACKNAME={black} (5D)\\]
\\[GAMEWHITENAME=a]b\\c (1K)\\]
\\[GAMEINFOMAIN=GBKIND:3,GRLT:1,ZIPSU:35,DUM:0,GONGJE:{komi}\\]
\\HE
\\GS
2 1 0
INI 0 1 {handicap} &4
STO 0 2 {first} 2 5
SKI 0 3
STO 0 4 {first} 18 0
\\GE
"""
NGF = "Game\n{size}\nwhite one 3K*\n{black} 2D\nsite\n{handicap}\n0\n{komi}\n20240105 [10:00]\n5\n"
NGF += "White loses on time!\n3\nPMABWDEED\nPMACBAAAA\nPMADWBJJB\n"


def stones(record, color):
    return names(record.start, (record.position().stones.ravel() == color).nonzero()[0])


@pytest.mark.parametrize("declared", ["", "CA[UTF-8]", "CA[ISO-8859-1]"])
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
def test_encodings_that_are_missing_or_wrong(declared, encoding, black, white):
    record = parse(f"(;{declared}PB[{black}]PW[{white}]{MOVES})".encode(encoding))
    assert record.players == {"B": black, "W": white} and len(record.moves) == 2


def test_an_encoding_can_be_overruled():
    data = f"(;CA[gb2312]PB[Łódź]{MOVES})".encode("cp1250")
    assert parse(data, encoding="cp1250").players["B"] == "Łódź" != parse(data).players["B"]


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
def test_handicap_forms(text, handicap, black):
    record = parse(f"(;{text})")
    assert (record.start.handicap, stones(record, BLACK)) == (handicap, set(black.split()))


def test_assumed_handicap_points_are_noted_and_can_be_overruled():
    text = "(;HA[2]RU[AGA]KM[0.5];W[jj])"
    assert "usual points" in parse(text).warnings[0]
    record = parse(text, handicap=["C3", "R17"])
    assert (stones(record, BLACK), record.start.handicap, record.warnings) == ({"C3", "R17"}, 2, [])


@pytest.mark.parametrize(
    ("encoding", "name"), [("euc_kr", "김지석"), ("gb2312", "王星昊"), ("utf-8", "芝野")]
)
def test_gib(encoding, name):
    record = parse(
        GIB.format(black=name, komi=65, handicap=0, first=1).replace("\n", "\r\n").encode(encoding)
    )
    assert (record.players, record.start.komi, record.result) == (
        {"B": name, "W": "a]b\\c"},
        6.5,
        "W+3.5",
    )
    assert record.moves == [(BLACK, 5 * 19 + 2), (WHITE, 361), (BLACK, 18)]
    assert parse(record.to_sgf()).players == record.players


def test_gib_handicaps_mixed_encodings_and_cuts():
    seven = parse(GIB.format(black="x", komi=0, handicap=7, first=2))
    assert (
        stones(seven, BLACK) == {"Q16", "D4", "D16", "Q4", "D10", "Q10", "K10"}
        and seven.start.komi == 0
    )
    whole = GIB.format(black="B", komi=65, handicap=0, first=1).encode()
    mixed = whole.replace(b"=B ", "=이세돌 ".encode("euc_kr")).replace(b"a]b\\c", "古力".encode())
    assert parse(mixed).players == {"B": "이세돌", "W": "古力"}
    cut = parse(whole[: whole.index(b"18 0") + 1])
    assert len(cut.moves) == 2 and any("truncated" in each for each in cut.warnings)


def test_ngf():
    even = parse(NGF.format(size=9, black="박정환", handicap=0, komi=6).encode("euc_kr"))
    assert (even.players, even.start.komi, even.result) == (
        {"B": "박정환", "W": "white one"},
        6.5,
        "B+T",
    )
    assert even.moves == [(WHITE, 3 * 9 + 2), (BLACK, 81), (WHITE, 8 * 9)]
    three = parse(NGF.format(size=19, black="b", handicap=3, komi=0))
    assert (stones(three, BLACK), three.start.komi) == ({"Q16", "D4", "D16"}, 0)


@given(
    st.sampled_from(
        [
            GIB.format(black="b", komi=0, handicap=2, first=2),
            NGF.format(size=9, black="b", handicap=2, komi=0),
        ]
    ),
    st.data(),
)
def test_any_damage_to_a_servers_file_gives_a_record_or_a_record_error(text, data):
    damaged = bytearray(text.encode())
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(damaged)))
        damaged[at : at + data.draw(st.integers(0, 3))] = data.draw(
            st.sampled_from([b"-1", b"99", b"\n", b"nan", b"inf", b"\xb0", b"Z", b" ", b""])
        )
    with suppress(RecordError):
        assert parse(parse(bytes(damaged)).to_sgf()).summary()["moves"] <= 4


COLLECTION = "(;SZ[9]PB[one];B[aa])\n-- a mail signature :( --\n(;SZ[9];B[aa];W[aa])"
COLLECTION += "(;SZ[9]PB[three]C[(;B[\\])];B[bb](;W[cc])(;W[dd]))"


def test_a_collection_gives_every_game_or_the_one_picked(tmp_path):
    (path := tmp_path / "many.sgf").write_text(COLLECTION)
    first, second, third = map(
        json.loads, kaname("info", "--json", path, check=False).stdout.splitlines()
    )
    assert (first["players"]["B"], third["players"]["B"], third["game"], third["moves"]) == (
        "one",
        "three",
        3,
        2,
    )
    assert "game 2" in second["error"] and "A9" in second["error"]
    assert (
        any("several games" in each for each in load(path).warnings)
        and load(path, pick=3).players["B"] == "three"
    )
    assert "no game 4; the file holds 3" in refusal("review", path, "--pick", 4, cwd=tmp_path)


def test_standard_input(tmp_path):
    done = kaname(
        "review", "-", "--json", "--pick", 3, "--visits", 1, input=COLLECTION, cwd=tmp_path
    )
    assert json.loads(done.stdout)["players"]["B"] == "three" and (tmp_path / "game.html").exists()
    assert "standard input: it is empty" in refusal("info", "-", input="")


def test_one_bad_file_does_not_stop_a_folder(tmp_path):
    folder = tmp_path / "mes parties d'été"
    (folder / "old").mkdir(parents=True)
    (folder / "a.sgf").write_text("not a game")
    (folder / "b.ngf").write_text(NGF.format(size=9, black="b", handicap=0, komi=6))
    (folder / "old" / "b.SGF").write_text("(;SZ[5]KM[650];B[cc];W[bb])")
    done = kaname("review", folder, "-o", tmp_path / "rapports é", "--visits", 1, check=False)
    assert (
        done.returncode == 1
        and "a.sgf: not an SGF" in done.stderr
        and "'650' was read as 6.5" in done.stderr
    )
    assert sorted(path.name for path in (tmp_path / "rapports é").iterdir()) == [
        "b.2.html",
        "b.html",
    ]
    assert "was read as 6.5" in (tmp_path / "rapports é" / "b.2.html").read_text("utf-8")


def test_debians_professional_games_load_or_truly_cannot():
    folder = Path("/usr/share/goban")
    require(folder.is_dir(), "Debian's goban-original-games")
    found = [record for _, record in read_all(folder)]
    refused = [str(each) for each in found if isinstance(each, RecordError)]
    assert len(found) == len(list(folder.iterdir())) and len(refused) < 10
    for path, _, cause in (each.partition(": ") for each in refused):
        board, moves = sgf_moves.get_setup_and_moves(
            sgf.Sgf_game.from_bytes(Path(path).read_bytes())
        )
        *before, (_, point) = moves[
            : int(re.fullmatch(r"move (\d+), .* is on an occupied point", cause)[1])
        ]
        for color, (row, column) in (each for each in before if each[1]):
            board.play(row, column, color)
        assert board.get(*point)
