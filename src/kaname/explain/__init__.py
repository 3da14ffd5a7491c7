"""Why this move? Reading route: relevance (which stones), tactics and outlook (facts), sentences, explanation."""

from kaname.explain.explanation import Explanation, explain_move

__all__ = ["Explanation", "explain_move"]
