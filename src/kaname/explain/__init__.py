"""Why this move?

Reading route:

    result       what an explanation holds, and its JSON
    explanation  how one is put together, from:
        reasons     what the move achieves, for the `groups` at stake, on one of the `themes`
        tactics     what the rules establish; `plain` has those facts in words
        outlook     what the search expects
        summary     which of all that is said, and in what order
        relevance   which stones the network's choice depends on; highlights, the few to show
    sentences    words from the templates in `wording`

Then question and terminal serve `kaname explain`, life reads life and death, blocks explains
Block Go, and filters shows what a network's filters have learned.
"""

from kaname.explain.explanation import explain_move
from kaname.explain.result import Explanation, Reason

__all__ = ["Explanation", "Reason", "explain_move"]
