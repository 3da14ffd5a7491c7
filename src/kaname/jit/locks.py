"""A lock that both Python and kernels can take. It is the interpreter's own, which needs no GIL."""

import ctypes
from typing import Any

import numba
from llvmlite import ir
from numba.extending import intrinsic

from kaname.jit.internals import cgutils

_WAIT = 1
_HANDLE = ir.IntType(8).as_pointer()
_INT = ir.IntType(32)


def _function(name: str, prototype: Any) -> Any:
    return prototype((name, ctypes.pythonapi))


_allocate = _function("PyThread_allocate_lock", ctypes.PYFUNCTYPE(ctypes.c_void_p))
_free = _function("PyThread_free_lock", ctypes.PYFUNCTYPE(None, ctypes.c_void_p))
_release = _function("PyThread_release_lock", ctypes.PYFUNCTYPE(None, ctypes.c_void_p))
_ACQUIRING = (ctypes.c_int, ctypes.c_void_p, ctypes.c_int)
_acquire_with_gil = _function("PyThread_acquire_lock", ctypes.PYFUNCTYPE(*_ACQUIRING))
_acquire_without_gil = _function("PyThread_acquire_lock", ctypes.CFUNCTYPE(*_ACQUIRING))


class KernelLock:
    """A `with` block takes it in Python. A kernel passes its `handle` to `acquire` and `release`.

    If Python code takes it, only a `long_kernel` may: any other would wait with the GIL in hand.
    """

    def __init__(self) -> None:
        self._free = _free  # the module's names may be gone when the interpreter exits
        self.handle: int = _allocate()

    def __enter__(self) -> None:
        if not _acquire_with_gil(self.handle, not _WAIT):
            _acquire_without_gil(self.handle, _WAIT)

    def __exit__(self, *_: object) -> None:
        _release(self.handle)

    def __del__(self) -> None:
        self._free(self.handle)


def _lock_instruction(name: str, returns: Any, *flags: int) -> Any:
    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        arguments = [builder.inttoptr(values[0], _HANDLE), *map(_INT, flags)]
        kind = ir.FunctionType(returns, [each.type for each in arguments])
        builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)
        return context.get_dummy_value()

    return intrinsic(lambda _, handle: (numba.none(handle), generate))


acquire = _lock_instruction("PyThread_acquire_lock", _INT, _WAIT)
release = _lock_instruction("PyThread_release_lock", ir.VoidType())
