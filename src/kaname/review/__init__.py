"""A whole game's review. Reading route: reviewer (the passes), result (what they find), annotate and report."""

from kaname.review.result import Review
from kaname.review.reviewer import review_game

__all__ = ["Review", "review_game"]
