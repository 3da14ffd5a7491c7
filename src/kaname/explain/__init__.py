"""Why this move?

Reading route:

    result       what an explanation holds, and its JSON
    explanation  how one is put together, from:
        relevance   which stones the network's choice depends on; highlights, the few to show
        tactics     what the rules establish
        outlook     what the search expects
        summary     which of all that is worth saying, as `statements`
    sentences    statements into words, by the templates in `wording`

Then question and terminal serve `kaname explain`, pieces explains Block Go, and filters shows what
a network's filters have learned.
"""

from kaname.explain.explanation import explain_move
from kaname.explain.result import Explanation

__all__ = ["Explanation", "explain_move"]
