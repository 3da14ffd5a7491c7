"""Block Go."""

import json

from kaname.engine import Engine
from kaname.explain.blocks import PieceExplanation, explain_piece
from kaname.games.blockgo import BlockPosition
from kaname.games.blockgo.position import SIDE_NAME
from kaname.play.levels import Level
from kaname.records.block_record import SUFFIX, BlockRecord
from kaname.variants.variant import SavedGame, Variant


class BlockGo(Variant[BlockPosition]):
    """The children's variant, played with tetrominoes on 13x13."""

    name = "blockgo"
    title = "Block Go"
    record_suffix = SUFFIX
    side_names = SIDE_NAME
    bundled_network = "kaname-blockgo"
    self_play_preset = "blockgo"
    levels = (
        Level("First steps", temperature=4.0),
        Level("Easy", temperature=1.7),
        Level("Medium", temperature=0.8),
        Level("Hard", visits=16),
        Level("Full strength", visits=800),
    )

    def start(
        self, size: int = 9, komi: float | None = None, rules: str = "chinese"
    ) -> BlockPosition:
        """The one board that there is."""
        return BlockPosition()

    def write_record(self, game: SavedGame[BlockPosition]) -> str:
        """JSON."""
        record = BlockRecord(game.position, game.players, game.result)
        return json.dumps(record.to_json(), indent=1) + "\n"

    def read_record(self, data: bytes | str, name: str) -> SavedGame[BlockPosition]:
        """From JSON."""
        record = BlockRecord.parse(data, name)
        return SavedGame(record.position, record.players, record.result)

    def board_text(self, position: BlockPosition) -> str:
        """With the pieces that each side has left."""
        hands = [
            f"{name} holds {position.hand(color) or 'nothing'}" for color, name in SIDE_NAME.items()
        ]
        return f"{super().board_text(position)}\n{', '.join(hands)}"

    def explain(self, engine: Engine, position: BlockPosition, move: int) -> PieceExplanation:
        """By what it walls off and blocks, and the pieces that it depends on."""
        return explain_piece(engine, position, move)
