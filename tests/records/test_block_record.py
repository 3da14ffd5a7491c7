"""Block Go's file."""

import json

import pytest

from kaname import RecordError
from kaname.records.block_record import BlockRecord

from support import FIXTURES

STORED = FIXTURES / "game-1.blockgo"
SHORTEST = {"format": 1, "game": "blockgo", "moves": []}


def test_a_stored_game_is_written_back_unchanged(tmp_path):
    BlockRecord.load(STORED).save(tmp_path / "game.blockgo")
    assert (tmp_path / "game.blockgo").read_text() == STORED.read_text()


def test_players_and_result_may_be_left_out():
    record = BlockRecord.parse(json.dumps(SHORTEST), "game")
    assert record.players == {}
    assert record.result == ""


def test_other_programs_nulls_and_decimal_points_are_taken():
    fields = SHORTEST | {"format": 1.0, "players": {"B": None}, "result": None}
    record = BlockRecord.parse(json.dumps(fields), "game")
    assert record.players == {"B": ""}
    assert record.result == ""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_may_have_a_byte_order_mark(encoding):
    data = STORED.read_text().encode(encoding)
    assert BlockRecord.parse(data, "game").position.is_over


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "chess"}, "not a Block Go record"),
        ({"players": 3}, "not a Block Go record"),
        ({"format": 2, "moves": {}}, "Block Go format 2 needs a newer Kaname"),
        ({"moves": ["pass"] * 65}, "more than 64 moves"),
    ],
)
def test_a_bad_file_is_refused_by_name(change, cause):
    with pytest.raises(RecordError, match=f"^game: {cause}$"):
        BlockRecord.parse(json.dumps(SHORTEST | change), "game")
