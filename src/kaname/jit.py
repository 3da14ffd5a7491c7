"""How kernels are compiled and cached.

Kernels run without Numba's reference counting, which would cost more than many of them do. So they cannot
allocate: the caller passes every buffer. A kernel calls only kernels from its own folder, or in `patterns`
those of the games too, because the cache is keyed on those sources; Numba alone would miss an edit in another file.
"""

import functools
import hashlib
import os
import pickle
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import numpy.typing as npt
from numba.core import event

from kaname.files import user_folder

Array = npt.NDArray[Any]
Struct = Any  # one element of a structured array; kernels read its fields as attributes
F = TypeVar("F", bound=Callable[..., Any])
# Numba compiles a function anew for each integer width and each constant that it is called with.
widen = cast(Callable[[Any], int], np.int64)

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_PACKAGE = Path(__file__).parent
_announced: list[bool] = []
_scratch = threading.local()


@functools.cache
def _cache_folder(sources: Path) -> Path | None:
    config = numba.config
    digest = hashlib.sha256(repr((config.BOUNDSCHECK, config.CPU_NAME, config.CPU_FEATURES)).encode())
    called = sorted((_PACKAGE / "games").rglob("*.py")) if sources.name == "patterns" else []
    for path in [_PACKAGE / "jit.py", _PACKAGE / "games" / "leaves.py", *called, *sorted(sources.glob("*.py"))]:
        digest.update(path.read_bytes())
    folder = user_folder("cache") / "kernels" / f"{sources.name}-{digest.hexdigest()[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


def _forgiving(method: Callable[..., Any]) -> Callable[..., Any]:
    """A full disk or a damaged cache costs a compile, not the run."""

    def attempt(*arguments: Any) -> Any:
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            return method(*arguments)

    return attempt


def _cached(function: F, nogil: bool) -> F:
    folder = _cache_folder(Path(function.__code__.co_filename).parent)
    # Numba reads the setting while decorating; the user's own Numba code keeps its own.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        compiled = numba.njit(cache=folder is not None, nogil=nogil, **_OPTIONS)(function)
    except RuntimeError:  # Numba found no room to write
        compiled = numba.njit(nogil=nogil, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = theirs
    for method in ("load_overload", "save_overload"):
        setattr(compiled._cache, method, _forgiving(getattr(compiled._cache, method)))
    return cast(F, compiled)


def kernel(function: F) -> F:
    """A short function called from Python. It keeps the GIL, which is cheaper than winning it back."""
    return _cached(function, nogil=False)


def long_kernel(function: F) -> F:
    """A function called from Python that lets other threads run meanwhile."""
    return _cached(function, nogil=True)


def helper(function: F) -> F:
    """A function called only from kernels. Calling it from Python would crash."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def per_thread(kind: np.dtype) -> Struct:
    """This thread's scratch memory of a module's constant `kind`."""
    if id(kind) not in vars(_scratch):
        vars(_scratch)[id(kind)] = np.zeros(1, kind)[0]  # type: ignore[index]
    return vars(_scratch)[id(kind)]  # type: ignore[index]


def announce_compiling() -> None:
    """Say once on standard error, if and when a kernel is not found in the cache, why there is a wait."""

    class Listener(event.Listener):
        def on_start(self, _: object) -> None:
            if not _announced:
                _announced.append(True)
                print("Compiling the kernels for this processor. This takes up to 45 seconds, once.", file=sys.stderr)

        def on_end(self, _: object) -> None:
            pass

    event.register("numba:compile", Listener())
