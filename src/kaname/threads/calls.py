"""Calling a kernel without Numba's check of its arguments, which holds the GIL.

On named tuples of arrays that check takes ten times as long as the rest of the call.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def unchecked(kernel: F) -> F:
    """The kernel, for arguments that always have the types of its first call's.

    An array of another type or layout would be misread, so use this only where one function makes
    every array that is passed.
    """
    compiled = None

    def call(*arguments: object) -> object:
        nonlocal compiled
        if compiled is None:
            types = tuple(numba.typeof(argument) for argument in arguments)
            compiled = cast(Any, kernel).compile(types)
        return compiled(*arguments)

    return cast(F, call)
