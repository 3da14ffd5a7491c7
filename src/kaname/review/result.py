"""A review, with the forms that it can be written in."""

from typing import Any

from kaname.review.annotate import annotated_sgf
from kaname.review.findings import Findings
from kaname.review.report import report_html
from kaname.review.saved import SavedReview


class Review(Findings):
    """A game's `moves`, its `mistakes`, and `explanations` of the better moves by move number."""

    def to_json(self) -> dict[str, Any]:
        """What `kaname review --json` writes. `load_review` reads such a file back."""
        return SavedReview.of(self).to_json()

    def to_sgf(self) -> str:
        """The record, with a comment on each move and a variation for each mistake.

        These take the place of an earlier review's. The record's own are kept.
        """
        return annotated_sgf(self)

    def to_html(self) -> str:
        """The report: one page that needs no other file and no network."""
        return report_html(self)
