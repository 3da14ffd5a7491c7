"""Records to a compact cache on disk: two bytes a move, read by memory map.

A source's cache is a folder of `games.bin` (a GAME each), `moves.bin` (int16: each game's black stones, white
stones, then moves) and `about.json`, which is written last. Moves alternate from the game's first player.
"""

import hashlib
import json
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from kaname.errors import RecordError
from kaname.files import replacing, user_folder, write_file
from kaname.games.go.rules import RULE_SETS
from kaname.games.points import BLACK, WHITE
from kaname.records import Record
from kaname.records.collection import files_under, read_all

FORMAT = 1
RULE_NAMES = tuple(RULE_SETS)
GAME = np.dtype(
    [
        ("offset", "<i8"),
        (
            "fingerprint",
            "<u4",
        ),  # of the moves, so that copies of a game fall on the same side of a split
        *(
            (name, "<f4") for name in ("komi", "winner", "margin")
        ),  # the last two are NaN if unknown
        *((name, "<i2") for name in ("black", "white", "moves", "handicap")),
        *((name, "i1") for name in ("width", "height", "rules", "first")),
    ]
)


def _packed(record: Record, offset: int) -> tuple[bytes, bytes]:
    """Leading handicap moves become stones. The game is cut where turns stop alternating or stones are set up."""
    moves = record.moves[: min(record.setups, default=None)]
    lead_in = 0
    while lead_in + 1 < len(moves) and moves[lead_in][0] == moves[lead_in + 1][0]:
        lead_in += 1
    start, moves = (
        record.position(lead_in + 1) if lead_in else record.start,
        moves[lead_in + bool(lead_in) :],
    )
    regular = next(
        (ply for ply in range(1, len(moves)) if moves[ply][0] == moves[ply - 1][0]), len(moves)
    )
    if not regular:
        raise RecordError(f"{record.name}: the game has no moves")
    black, white = (np.flatnonzero(start.stones == color).tolist() for color in (BLACK, WHITE))
    data = np.array(black + white + [move for _, move in moves[:regular]], "<i2").tobytes()
    result = (np.nan if known is None else known for known in record.outcome())
    counts = (len(black), len(white), regular, start.handicap)
    board = (start.width, start.height, RULE_NAMES.index(start.rules.name), moves[0][0])
    return np.array(
        (offset, zlib.crc32(data), start.komi, *result, *counts, *board), GAME
    ).tobytes(), data


def ingest(source: Path, progress: Callable[[int], object]) -> Path:
    """Returns the source's cache folder, filling it first if the source is new or has changed."""
    stamps = [
        (str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns)
        for file in files_under(source)
    ]
    folder = (
        user_folder("cache")
        / "games"
        / hashlib.sha256(repr((FORMAT, stamps)).encode()).hexdigest()[:24]
    )
    if all((folder / name).exists() for name in ("about.json", "games.bin", "moves.bin")):
        return folder
    skipped, count = [], 0
    with (
        replacing(folder / "games.bin") as games_path,
        replacing(folder / "moves.bin") as moves_path,
        games_path.open("wb") as games,
        moves_path.open("wb") as moves,
    ):
        for _, record in read_all(source):
            try:
                if isinstance(record, RecordError):
                    raise record
                row, data = _packed(record, moves.tell() // 2)
            except RecordError as error:
                skipped.append(str(error))
                continue
            games.write(row)
            moves.write(data)
            progress(count := count + 1)
    write_file(
        folder / "about.json",
        json.dumps({"format": FORMAT, "source": source.name, "skipped": skipped}, indent=0),
    )
    return folder
