"""What the Block Go page can ask. A game is the list of its moves' names."""

import functools
import threading
from typing import Any

import numpy as np

from kaname.engine import Engine
from kaname.explain.pieces import explain_piece
from kaname.games.blockgo.pieces import COVERED, FORMS, PIECE_OF_FORM, PIECES, STARS
from kaname.games.blockgo.position import piece_of
from kaname.games.points import LETTER
from kaname.play.counting import result_text
from kaname.play.levels import level_move
from kaname.records.block_record import BlockRecord, replayed
from kaname.serve.katago_terms import number
from kaname.variants import variant_named

Json = dict[str, Any]
_HINT_VISITS = 200
_VARIANT = variant_named("blockgo")


class BlockActions:
    """Each public method is a route. Its keyword arguments are the request's JSON."""

    def __init__(
        self, threads: int | None, first: BlockRecord | None = None, *, shown_first: bool = False
    ) -> None:
        self._threads, self._first, self._shown_first = threads, first, shown_first
        self._busy, self._random = threading.Lock(), np.random.default_rng()

    @functools.cached_property
    def _engine(self) -> Engine:
        return Engine(_VARIANT.open_network(None), threads=self._threads)

    def hello(self) -> Json:
        """Each piece's forms are in the order of clockwise turns."""
        forms = {
            piece: [FORMS[form] for form in np.flatnonzero(index == PIECE_OF_FORM)]
            for index, piece in enumerate(PIECES)
        }
        first = self._first and self._first.to_json()["moves"]
        return {
            "levels": [level.name for level in _VARIANT.levels],
            "forms": forms,
            "stars": STARS,
            "moves": first,
            "first": self._shown_first,
        }

    def position(self, moves: list[object]) -> Json:
        position = replayed(moves)
        legal = [move for move in position.legal_moves() if move != position.pass_move]
        return {
            "pieces": [
                {"color": LETTER[color], "points": COVERED[move]} for color, move in position.moves
            ],
            "to_move": LETTER[position.to_move],
            "hands": {letter: position.hand(color) for color, letter in LETTER.items()},
            "legal": [{"piece": PIECES[piece_of(move)], "points": COVERED[move]} for move in legal],
            "is_over": position.is_over,
            "owners": position.owners().tolist(),
            "points": {letter: position.points(color) for color, letter in LETTER.items()},
        }

    def reply(self, moves: list[object], level: int) -> Json:
        position, chosen = (
            replayed(moves),
            _VARIANT.levels[number(level, "level", 1, len(_VARIANT.levels), whole=True) - 1],
        )
        with self._busy:
            return {
                "move": position.move_name(
                    level_move(self._engine, _VARIANT.manners, position, chosen, self._random)[0]
                )
            }

    def explain(self, moves: list[object], move: str | None = None) -> Json:
        position = replayed(moves)
        with self._busy:
            chosen = (
                position.parse_move(str(move))
                if move
                else self._engine.analyze(position, _HINT_VISITS).best.index
            )
            return explain_piece(self._engine, position, chosen).to_json()

    def save(self, moves: list[object], red: str, blue: str) -> Json:
        position = replayed(moves)
        return BlockRecord(
            position,
            {"B": str(red), "W": str(blue)},
            result_text(position.score()) * position.is_over,
        ).to_json()

    def load(self, text: str) -> Json:
        return BlockRecord.parse(str(text), "the file").to_json()
