"""Games in one small file that opens at once, for a machine with little room or time.

It is NumPy's compressed archive of three arrays: "format", and "games" and "points", which are the
two files of `kaname.train.ingest`'s cache.
"""

import io
import zipfile
import zlib
from pathlib import Path

import numpy as np

from kaname.errors import RecordError
from kaname.files import read_bytes, write_file
from kaname.games.points import BLACK, MAX_SIZE, MIN_SIZE, WHITE
from kaname.jit import Array
from kaname.train.ingest import GAME_ROW, POINT, RULE_NAMES

FORMAT = 1
SUFFIX = ".npz"
_MOST_BYTES = 1 << 32
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    OSError,
    EOFError,
    KeyError,
    RuntimeError,
    TypeError,
    ValueError,
)


def save_packed(path: Path, table: Array, points: list[Array]) -> None:
    """`table` is [games] GAME_ROW, and `points` has each game's stones and moves."""
    table = table.copy()
    table["offset"] = _offsets(table)
    archive = io.BytesIO()
    np.savez_compressed(archive, format=FORMAT, games=table, points=np.concatenate(points))
    write_file(path, archive.getvalue())


def load_packed(path: Path) -> tuple[Array, Array]:
    """The table, and all the points that its offsets index. Raises RecordError."""
    data = read_bytes(path, RecordError, _MOST_BYTES)
    refusal = RecordError(f"{path}: not a file of packed games, or a damaged one")
    try:
        with np.lib.npyio.NpzFile(io.BytesIO(data)) as archive:
            stated_format = int(archive["format"])
            if stated_format != FORMAT:
                raise RecordError(f"{path}: packed format {stated_format} needs a newer Kaname")
            table = archive["games"]
            points = archive["points"]
    except _DAMAGE:
        raise refusal from None
    if not (_is_table(table) and _are_points_of(table, points)):
        raise refusal
    return table, points


def point_counts(table: Array) -> Array:
    """[games]: how many stones and moves each has."""
    return table["black"].astype(np.int64) + table["white"] + table["moves"]


def _offsets(table: Array) -> Array:
    counts = point_counts(table)
    return counts.cumsum() - counts


def _is_table(table: Array) -> bool:
    if table.dtype != GAME_ROW or table.ndim != 1 or len(table) == 0:
        return False
    conditions = [
        table["black"] >= 0,
        table["white"] >= 0,
        table["moves"] > 0,
        table["offset"] == _offsets(table),
        np.isin(table["width"], range(MIN_SIZE, MAX_SIZE + 1)),
        np.isin(table["height"], range(MIN_SIZE, MAX_SIZE + 1)),
        np.isin(table["rules"], range(len(RULE_NAMES))),
        np.isin(table["first"], [BLACK, WHITE]),
    ]
    return bool(np.all(conditions))


def _are_points_of(table: Array, points: Array) -> bool:
    """The kernels take a move on trust, so none may lie off its board."""
    if points.dtype != POINT or points.shape != (point_counts(table).sum(),):
        return False
    pass_moves = table["width"].astype(np.int64) * table["height"]
    highest = np.maximum.reduceat(points, table["offset"])
    return bool(points.min() >= 0 and np.all(highest <= pass_moves))
