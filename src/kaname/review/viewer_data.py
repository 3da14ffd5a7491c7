"""A review as the report and the app show it."""

from dataclasses import replace
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct

from kaname.explain import wording
from kaname.explain.result import COLOR_LETTER, ColorLetter, SavedExplanation
from kaname.explain.sentences import fill
from kaname.games.go import Position
from kaname.games.points import BLACK, EMPTY, WHITE, star_points
from kaname.jit import Array
from kaname.net.catalogue import BUNDLED
from kaname.records import Record
from kaname.review.findings import Findings
from kaname.review.moves import MoveReview
from kaname.search.analysis import Analysis

_STONE_LETTERS = {BLACK: "B", WHITE: "W", EMPTY: "."}
_NEUTRAL_LETTER = "k"
_LETTERS_A_SIDE = 10
_WINRATE_DECIMALS = 3
_LEAD_DECIMALS = 1


class PlayedMove(Struct, frozen=True):
    """A move of the record, which can be shown before it has been judged."""

    color: ColorLetter
    move: str


class ViewedPosition(Struct, frozen=True, omit_defaults=True):
    """A board, with Black's estimates once it has been searched."""

    stones: str  # as `stones_text` writes them
    to_move: ColorLetter
    winrate: float | None = None
    lead: float | None = None
    ownership: str | None = None  # as `ownership_text` writes it


class ViewerData(Struct, frozen=True):
    """What viewer.js is given. Players are "B" and "W", and numbers are those of moves."""

    width: int
    height: int
    stars: list[int]
    players: dict[str, str]
    ranks: dict[str, str]
    facts: list[str]  # the date, the result, the rules and so on
    network: str
    note: str  # on how far to trust the network
    warnings: list[str]
    played: list[PlayedMove]
    positions: list[ViewedPosition]
    moves: dict[int, MoveReview]  # those judged so far
    repeats: dict[int, list[int]]  # of each mistake
    explanations: dict[int, SavedExplanation]

    @staticmethod
    def of(review: Findings) -> "ViewerData":
        """The review as it stands. Another thread may still be filling it in."""
        review = _snapshot(review)
        record = review.record
        start = record.start
        played = [
            PlayedMove(COLOR_LETTER[color], start.move_name(move)) for color, move in record.moves
        ]
        positions = [
            _viewed(position, review.analyses.get(number))
            for number, position in enumerate(review.positions)
        ]
        return ViewerData(
            width=start.width,
            height=start.height,
            stars=star_points(start.width, start.height),
            players=review.player_names(),
            ranks={"B": record.tree.text("BR"), "W": record.tree.text("WR")},
            facts=_facts(record),
            network=review.network,
            note=wording.BUNDLED_NOTE if review.network == BUNDLED else "",
            warnings=record.warnings,
            played=played,
            positions=positions,
            moves={move.number: move for move in review.moves},
            repeats={move.number: review.repeats(move) for move in review.mistakes},
            explanations={number: each.saved() for number, each in review.explanations.items()},
        )


def viewer_data(review: Findings) -> dict[str, Any]:
    """The review's `ViewerData`, as plain dicts and lists."""
    return msgspec.to_builtins(ViewerData.of(review))


def stones_text(position: Position) -> str:
    """A character a point, row by row: "B", "W" or "."."""
    return "".join(_STONE_LETTERS[color] for color in position.stones.ravel().tolist())


def ownership_text(ownership: Array) -> str:
    """A letter a point, from "a" for White's to "u" for Black's."""
    steps = _LETTERS_A_SIDE * ownership.ravel().clip(-1, 1)
    codes = np.rint(steps + ord(_NEUTRAL_LETTER)).astype(np.uint8)
    return codes.tobytes().decode()


def _snapshot(review: Findings) -> Findings:
    # In this order, since each is written after those that follow it here.
    episodes = list(review.episodes)
    explanations = {episode.number: review.explanations[episode.number] for episode in episodes}
    return replace(
        review, episodes=episodes, explanations=explanations, analyses=dict(review.analyses)
    )


def _viewed(position: Position, analysis: Analysis | None) -> ViewedPosition:
    stones = stones_text(position)
    to_move = COLOR_LETTER[position.to_move]
    if analysis is None:
        return ViewedPosition(stones, to_move)
    return ViewedPosition(
        stones,
        to_move,
        winrate=round(analysis.winrate, _WINRATE_DECIMALS),
        lead=round(analysis.lead, _LEAD_DECIMALS),
        ownership=ownership_text(analysis.ownership),
    )


def _facts(record: Record) -> list[str]:
    start = record.start
    date = record.tree.text("DT")
    rules = start.rules.name.title().replace("Aga", "AGA")
    facts = [text for text in (date, record.result) if text]
    facts.append(fill(wording.RULES, name=rules))
    facts.append(fill(wording.KOMI, komi=start.komi))
    if start.handicap:
        facts.append(fill(wording.HANDICAP, stones=start.handicap))
    return facts
