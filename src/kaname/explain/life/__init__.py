"""Life and death: the status of groups, and the answer to a problem."""

from kaname.explain.life.results import GroupStatus, Solution
from kaname.explain.life.solving import solve
from kaname.explain.life.status import group_statuses

__all__ = ["GroupStatus", "Solution", "group_statuses", "solve"]
