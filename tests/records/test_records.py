import json
import tarfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sgfmill import sgf, sgf_moves

from kaname import Position, Record, RecordError, load, parse
from kaname.games.points import handicap_points

from support import EXAMPLE, kaname, names, random_game, refusal, shared

MOVES = ";B[pd];W[dp]"


def test_all_wild_records_read_as_sgfmill_reads_them():
    with tarfile.open(shared("records/wild.tar.xz")) as tar:
        files = {
            member.name.rpartition("/")[2]: tar.extractfile(member).read()
            for member in tar
            if member.isfile()
        }
    expected = json.loads(files.pop("expected.json"))
    assert len(files) == 400
    # These two state a handicap and give no stones. sgfmill leaves them out, but the games are played around them.
    for name, stones in (("fox-162.sgf", 2), ("fox-185.sgf", 9)):
        expected[name]["black"] = sorted(
            {*expected[name]["black"], *names(Position(), handicap_points(stones, 19, 19))}
        )
    for name, data in files.items():
        found = parse(data, name).summary()
        assert {field: found[field] for field in expected[name]} == expected[name], name
        assert 0 <= found["komi"] <= 7.5


def test_reported_cases():
    folder = shared("records/cases")
    expected = json.loads((folder / "expected.json").read_text())
    done = kaname("info", "--json", *expected, cwd=folder, check=False)
    assert done.returncode == 1
    for line, fields in zip(done.stdout.splitlines(), expected.values(), strict=True):
        found = json.loads(line)
        assert fields.pop("error", "") in found.get("error", "")
        found["warns"] = bool(found.get("warnings"))
        assert {field: found[field] for field in fields} == fields, found["file"]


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
def test_komi(header, komi):
    assert parse(f"(;{header}{MOVES})").start.komi == komi


def test_overrides_win_and_silence_the_assumptions():
    record = parse(f"(;{MOVES})", komi=1, rules="AGA")
    assert (record.start.komi, record.start.rules.name, record.warnings) == (1, "aga", [])
    assert len(parse(f"(;{MOVES})").warnings) == 2


def test_a_handicap_played_as_moves_is_compensated():
    record = parse("(;SZ[9]RU[Chinese]KM[0.5];B[cc];B[gg];B[cg];W[ee])")
    assert (record.start.handicap, len(record.moves)) == (3, 4)
    assert [position.to_move for position in record.positions()] == [1, 1, 1, -1, 1]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("utf-16", "Zoë"), ("cp932", "表ソ能"), ("cp950", "許功蓋"), ("cp949", "이세돌")],
)
def test_declared_encodings(encoding, name):
    assert parse(f"(;CA[{encoding}]PB[{name}]{MOVES})".encode(encoding)).players["B"] == name


def test_a_variation_for_every_move_needs_no_recursion():
    record = parse("(;SZ[9]" + "(;B[](;W[]" * 2000 + ")" * 4001)
    assert len(parse(record.to_sgf()).moves) == len(record.moves) == 4000


def test_written_records_read_the_same_in_sgfmill():
    position = random_game(Position(9, black=["C3", "G7"], rules="aga", komi=2.5), 3, 90)[-1]
    name = "a]b\\c (;é"
    game = sgf.Sgf_game.from_bytes(Record.of(position, {"PB": name}).to_sgf().encode())
    board, moves = sgf_moves.get_setup_and_moves(game)
    assert (game.get_player_name("b"), game.get_komi(), game.get_handicap()) == (name, 2.5, 2)
    assert len(board.list_occupied_points()) == 2
    assert [81 if point is None else (8 - point[0]) * 9 + point[1] for _, point in moves] == [
        move for _, move in position.moves
    ]
    assert parse(game.serialise()).position().key == position.key


@given(st.text(st.characters(codec="utf-8")))
def test_any_comment_survives_writing(text):
    assert parse(Record.of(Position(9), {"C": text}).to_sgf().encode()).tree.properties["C"] == [
        text
    ]


PIECES = [
    "(", ")", ";", "B", "W", "AB", "AE", "SZ", "KM", "HA", "CA", "PL", "[", "]", "\\", "[aa]", "[ba]", "[ab]",
    "[tt]", "[]", "[2]", "[3:2]", "[9]", "[aa:ss]", "[99999999999]", "é",
]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=40), st.binary(max_size=4))
def test_any_bytes_give_a_record_or_a_record_error(pieces, noise):
    with suppress(RecordError):
        record = parse(("(;" + "".join(pieces)).encode() + noise + b")")
        assert record.summary()["moves"] == len(list(record.positions())) - 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (b"(;GM[1]SZ[1", "truncated"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not an SGF"),
        (b"(;SZ[21];B[aa])", "21x21"),
        (b"(;SZ[9];B[aa];W[zz])", "move 2"),
    ],
)
def test_a_bad_record_gets_one_line(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "bad.sgf").write_bytes(content)
    line = refusal("review", "bad.sgf", cwd=tmp_path)
    assert "bad.sgf" in line and cause in line
    assert not list(tmp_path.glob("*.html"))


def test_info_keeps_escape_codes_from_the_terminal(tmp_path):
    (tmp_path / "game.sgf").write_text(f"(;PB[a\x1b[2Jb]{MOVES})")
    assert "a [2Jb (B)" in kaname("info", tmp_path / "game.sgf").stdout


def test_asking_for_a_move_past_the_end():
    with pytest.raises(RecordError, match="no move 999"):
        load(EXAMPLE).position(999)
