"""A set of cached games, and positions drawn from it. Memory holds a row a game and nothing a position."""

import functools
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from kaname.errors import RecordError
from kaname.games.go import Position
from kaname.games.leaves import Leaves, new_leaves
from kaname.jit import Array, Struct
from kaname.train.ingest import GAME, RULE_NAMES, ingest

Size = tuple[int, int]
Picks = tuple[Array, Array]  # games' rows, and the number of moves played in each


@functools.lru_cache(512)
def _start(
    size: Size, rules: int, komi: float, first: int, handicap: int, black: bytes, white: bytes
) -> Position:
    stones = [np.frombuffer(points, "<i2").tolist() for points in (black, white)]
    return Position(
        *size,
        rules=RULE_NAMES[rules],
        komi=komi,
        black=stones[0],
        white=stones[1],
        to_move=first,
        handicap=handicap,
    )


@dataclass(frozen=True)
class GameSet:
    table: Array  # [games] GAME
    source_of: Array  # [games]: an index into `move_files`
    move_files: list[Array]
    skipped: list[str]  # why each bad record was left out
    lists_of_skipped: list[Path]

    @staticmethod
    def open(
        sources: Sequence[Path], progress: Callable[[int], object] = lambda _: None
    ) -> "GameSet":
        folders = [ingest(source, progress) for source in sources]
        lists = {
            folder / "about.json": json.loads((folder / "about.json").read_bytes())["skipped"]
            for folder in folders
        }
        skipped = [line for lines in lists.values() for line in lines]
        tables = {
            folder: table
            for folder in folders
            if len(table := np.fromfile(folder / "games.bin", GAME))
        }
        if not tables:
            raise RecordError(
                skipped[0] if skipped else f"{', '.join(map(str, sources))}: no game records found"
            )
        return GameSet(
            np.concatenate(list(tables.values())),
            np.repeat(np.arange(len(tables)), [len(table) for table in tables.values()]),
            [np.asarray(np.memmap(folder / "moves.bin", "<i2", "r")) for folder in tables],
            skipped,
            [path for path, lines in lists.items() if lines],
        )

    def __len__(self) -> int:
        return len(self.table)

    @property
    def positions(self) -> int:
        return int(self._ends[-1]) if len(self) else 0

    @functools.cached_property
    def _ends(self) -> Array:
        return self.table["moves"].cumsum(dtype=np.int64)

    @functools.cached_property
    def by_size(self) -> dict[Size, "GameSet"]:
        widths, heights = self.table["width"], self.table["height"]
        sizes = sorted(set(zip(widths.tolist(), heights.tolist(), strict=True)))
        return {size: self.where((widths == size[0]) & (heights == size[1])) for size in sizes}

    def where(self, kept: Array) -> "GameSet":
        return replace(self, table=self.table[kept], source_of=self.source_of[kept])

    def with_rules(self, rules: str, komi: float) -> "GameSet":
        table = self.table.copy()
        table["rules"], table["komi"] = RULE_NAMES.index(rules), komi
        return replace(self, table=table)

    def split(self, share: float) -> tuple["GameSet", "GameSet"]:
        """The rest, and about `share` of the games. A game's side depends on nothing but its moves."""
        held_out = self.table["fingerprint"] < share * 2**32
        return self.where(~held_out), self.where(held_out)

    def moves(self, row: int) -> Array:
        game = self.table[row]
        first = int(game["offset"]) + int(game["black"]) + int(game["white"])
        return self.move_files[self.source_of[row]][first : first + int(game["moves"])]

    def start(self, row: int) -> Position:
        game: Struct = self.table[row]
        offset, _, komi, _, _, black, white, _, handicap, width, height, rules, first = game.item()
        stones = self.move_files[self.source_of[row]][offset : offset + black + white]
        return _start(
            (width, height),
            rules,
            komi,
            first,
            handicap,
            stones[:black].tobytes(),
            stones[black:].tobytes(),
        )

    def position(self, row: int, ply: int) -> Position:
        start, moves = self.start(row), self.moves(row)[:ply].tolist()
        return start.replay(
            [
                (-start.to_move if index % 2 else start.to_move, move)
                for index, move in enumerate(moves)
            ]
        )[0]

    def picks(self, numbers: Array) -> Picks:
        """Positions by their number in the whole set."""
        rows = np.searchsorted(self._ends, numbers, side="right")
        return rows, numbers - self._ends[rows] + self.table["moves"][rows]

    def draw(self, random: np.random.Generator, count: int) -> Picks:
        return self.picks(random.integers(self.positions, size=count))

    def spread(self, most: int | None, batch: int) -> Iterator[tuple["GameSet", Picks]]:
        """About `most` evenly spaced positions, or all of them, in batches of one size."""
        for games in self.by_size.values():
            count = (
                games.positions
                if most is None
                else min(-(-most * games.positions // self.positions), games.positions)
            )
            for first in range(0, count, batch):
                yield (
                    games,
                    games.picks(
                        (2 * np.arange(first, min(first + batch, count)) + 1)
                        * games.positions
                        // (2 * count)
                    ),
                )

    def describe(self, picks: Picks) -> tuple[Leaves, Array]:
        """Positions of one size as a network sees them, and [positions, 2]: the next two moves, or -1."""
        rows, plies = picks
        paths = np.full((len(rows), int(plies.max()) + 2), -1, np.int16)
        leaves, lengths = new_leaves(self.start(rows[0]).shape, len(rows)), plies.astype(np.int32)
        for index, (row, ply) in enumerate(zip(rows.tolist(), plies.tolist(), strict=True)):
            moves = self.moves(row)[: ply + 2]
            paths[index, : len(moves)] = moves
            self.start(row).describe(paths, lengths, leaves, index, index + 1)
        leaves.facts["wanted"] = True
        return leaves, np.take_along_axis(paths, plies[:, None] + np.arange(2), 1)
