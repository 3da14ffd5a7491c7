"""A game of Block Go as a file: JSON, as docs/block-go.md describes."""

import json
from dataclasses import dataclass, field

from kaname.errors import KanameError, RecordError
from kaname.files import PathLike, read_bytes, write_file
from kaname.games.blockgo import BlockPosition

FORMAT = 1
SUFFIX = ".blockgo"
_MAX_BYTES, _MAX_MOVES = 1 << 20, 64


@dataclass(frozen=True)
class BlockRecord:
    position: BlockPosition
    players: dict[str, str] = field(default_factory=dict)  # by "B" for Red and "W" for Blue
    result: str = ""

    def to_json(self) -> dict[str, object]:
        moves = [self.position.move_name(move) for _, move in self.position.moves]
        return {
            "format": FORMAT,
            "game": "blockgo",
            "players": self.players,
            "result": self.result,
            "moves": moves,
        }

    def save(self, path: PathLike) -> None:
        write_file(path, json.dumps(self.to_json(), indent=1) + "\n")

    @staticmethod
    def load(path: PathLike) -> "BlockRecord":
        return BlockRecord.parse(read_bytes(path, RecordError, _MAX_BYTES), str(path))

    @staticmethod
    def parse(data: bytes | str, name: str) -> "BlockRecord":
        try:
            found = json.loads(data)
            if found["game"] != "blockgo" or not isinstance(found["moves"], list):
                raise ValueError
            if found["format"] != FORMAT:
                raise RecordError(f"{name}: Block Go format {found['format']} needs a newer Kaname")
            players = {
                color: str(found["players"][color])
                for color in "BW"
                if color in found.get("players", {})
            }
        except (ValueError, KeyError, TypeError, RecursionError):
            raise RecordError(f"{name}: not a Block Go record") from None
        return BlockRecord(
            replayed(found["moves"], f"{name}: "), players, str(found.get("result", ""))
        )


def replayed(moves: list[object], where: str = "") -> BlockPosition:
    position = BlockPosition()
    if len(moves) > _MAX_MOVES:
        raise RecordError(f"{where}more than {_MAX_MOVES} moves")
    for number, move in enumerate(moves, 1):
        try:
            position = position.play(str(move))
        except KanameError as error:
            raise RecordError(f"{where}move {number}: {error}") from None
    return position
