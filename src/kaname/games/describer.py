"""A game's `describe` as a kernel. A game that has one as its `describer` is searched faster."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from kaname.arrays import Array
from kaname.games.leaves import Leaves
from kaname.jit import per_thread
from kaname.jit.linking import address


class Describer(NamedTuple):
    """The `kernel` takes the addresses of a workspace and of the `state`, and then the rows."""

    kernel: Callable[..., None]
    workspace: np.dtype
    state: Array

    @property
    def own_workspace(self) -> int:
        """The address of this thread's."""
        return address(per_thread(self.workspace).base)

    def describe(self, paths: Array, lengths: Array, leaves: Leaves, start: int, stop: int) -> None:
        """See `Game`."""
        self.kernel(self.own_workspace, address(self.state), paths, lengths, leaves, start, stop)
