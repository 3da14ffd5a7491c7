"""Using every core: how many there are (`cores`), threads to match (`crew`), and `calls`."""

from kaname.threads.cores import usable_cores
from kaname.threads.crew import Crew

__all__ = ["Crew", "usable_cores"]
