"""A review, with the forms that it can be written in."""

from typing import Any

from kaname.review.annotate import annotated_sgf
from kaname.review.findings import Findings
from kaname.review.report import report_html

FORMAT = 1


class Review(Findings):
    def to_json(self) -> dict[str, Any]:
        record = self.record
        return {
            "format": FORMAT,
            "file": record.name,
            "width": record.start.width,
            "height": record.start.height,
            "komi": record.start.komi,
            "rules": record.start.rules.name,
            "network": self.network,
            "players": record.players,
            "warnings": record.warnings,
            "moves": [vars(move) for move in self.moves],
            "mistakes": [
                {
                    "number": move.number,
                    "repeats": self.repeats(move),
                    "explanation": self.explanations[move.number].to_json(),
                }
                for move in self.mistakes
            ],
        }

    def to_sgf(self) -> str:
        return annotated_sgf(self)

    def to_html(self) -> str:
        return report_html(self)
