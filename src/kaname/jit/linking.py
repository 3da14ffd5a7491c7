"""Kernels that reach other kernels, and memory, by address.

A kernel that is called by its address is compiled once, however many callers it has, and its
caller need not know of it. Nothing is checked: the types must be those that it was linked for.
"""

from typing import Any

import numba

from kaname.arrays import Array
from kaname.jit.internals import array_at, call_linked, link

__all__ = ["ONE", "address", "array_at", "call_linked", "link", "link_like"]

ONE = (1,)  # the shape of an array that holds one record


def address(array: Array) -> int:
    """Of its first byte. The caller must keep the array alive."""
    return array.ctypes.data


def link_like(kernel: Any, *arguments: object) -> int:
    """As `link`, for arguments of the types that these have."""
    return link(kernel, tuple(map(numba.typeof, arguments)))
