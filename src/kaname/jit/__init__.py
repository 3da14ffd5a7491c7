"""How kernels are compiled and cached.

Kernels run without Numba's reference counting, which would cost more than many of them do. So they
cannot allocate: the caller passes every buffer.

Reading route: this module (the decorators), cache (the files), internals (Numba's private API),
and for kernels that work together, linking and locks.
"""

import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from kaname.jit import internals
from kaname.jit.cache import KernelCache

Struct = Any  # one element of a structured array; kernels read its fields as attributes
F = TypeVar("F", bound=Callable[..., Any])

# Numba compiles a function anew for each integer width and each constant that it is called with.
widen = cast(Callable[[Any], int], np.int64)

_per_thread = threading.local()


def kernel(function: F) -> F:
    """A short function called from Python. It keeps the GIL, which is cheaper than regaining it."""
    return cast(F, internals.compile_entry(function, KernelCache(function), release_gil=False))


def long_kernel(function: F) -> F:
    """A function called from Python that lets other threads run meanwhile."""
    return cast(F, internals.compile_entry(function, KernelCache(function), release_gil=True))


def helper(function: F) -> F:
    """A function called only from kernels. Calling it from Python would crash."""
    # Cached kernels share helpers by name, so two closures of one function would be mixed up.
    assert "<locals>" not in function.__qualname__, "give each closure a name of its own"
    return cast(F, internals.compile_helper(function))


def per_thread(kind: np.dtype) -> Struct:
    """This thread's scratch memory of a module's constant `kind`."""
    owned = vars(_per_thread).setdefault("scratch", {})
    if id(kind) not in owned:
        owned[id(kind)] = np.zeros(1, kind)[0]
    return owned[id(kind)]


def on_first_compile(announce: Callable[[], object]) -> None:
    """Call `announce` once, if and when a kernel is not in the cache. It replaces any other."""
    internals.COMPILE_WATCH.announce = announce
