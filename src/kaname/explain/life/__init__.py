"""Life and death: the status of groups, and the answer to a problem.

Reading route: results (what a caller gets), reading (the local search), attempts (one side's try
at one chain) and proofs (what the rules add). Then status, survey and verdicts for groups; and
solving, problem and solution for problems, with frame and surroundings for what they are read in.
"""

from kaname.explain.life.results import GroupStatus, Solution
from kaname.explain.life.solving import solve
from kaname.explain.life.status import group_statuses

__all__ = ["GroupStatus", "Solution", "group_statuses", "solve"]
