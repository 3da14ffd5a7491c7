"""Every use of Numba's private API. Check this module before widening its range of versions."""

import pickle
import sys
from collections.abc import Callable
from typing import Any

import llvmlite.binding
import numba
from numba.core import cgutils, codegen, compiler, event, serialize
from numba.core.caching import NullCache
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from kaname.jit.cache import KernelCache

__all__ = ["cgutils", "trailing_zeros"]

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def processor_features() -> list[str]:
    """What the compiler may use, in LLVM's words, such as "+avx2"."""
    chosen = numba.config.CPU_FEATURES
    features = codegen.get_host_cpu_features() if chosen is None else chosen
    return features.split(",")


class _CacheAdapter(NullCache):
    """Stands in for Numba's cache, which misses an edit in another file and trusts damaged ones."""

    def __init__(self, files: KernelCache) -> None:
        self._files = files

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        stored = self._files.fetch_or_claim(self._key(signature, context.codegen()))
        if stored is None:
            return None
        return compiler.CompileResult._rebuild(context, *pickle.loads(stored))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        assert not compiled.library.has_dynamic_globals, "a kernel holds an address of this process"
        key = self._key(signature, compiled.codegen)
        self._files.write(key, serialize.dumps(compiled._reduce()))

    @staticmethod
    def _key(signature: Any, generator: Any) -> str:
        versions = (sys.version, numba.__version__)
        return repr((signature, generator.magic_tuple(), numba.config.BOUNDSCHECK, versions))


def compile_entry(function: Callable[..., Any], files: KernelCache, *, release_gil: bool) -> Any:
    """A kernel that Python can call. It is compiled at its first call, unless `files` have it."""
    compiled = numba.njit(nogil=release_gil, **_OPTIONS)(function)
    compiled._cache = _CacheAdapter(files)
    return compiled


class _NoMachine:
    """Where a helper's machine code would be told of its environment."""

    def set_env(self, name: str, environment: object) -> None:
        pass


class _HelperLibrary(codegen.JITCodeLibrary):
    """A helper's LLVM code, left as it is written until a kernel takes it in.

    Numba would optimise each helper and make machine code of it, together with all that it calls,
    and then do it all again for its caller.
    """

    codegen = _NoMachine()

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _HelperCompiler(compiler.Compiler):
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _HelperLibrary(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


def compile_helper(function: Callable[..., Any]) -> Any:
    """A kernel with no machine code of its own, which makes it far quicker to compile."""
    return numba.njit(no_cpython_wrapper=True, pipeline_class=_HelperCompiler, **_OPTIONS)(function)


def link(kernel: Any, argument_types: tuple[Any, ...]) -> int:
    """The address of a kernel's code, for `call_linked`. It must return an int64, or nothing."""
    if argument_types not in kernel.overloads:
        kernel.compile(argument_types)
    compiled = kernel.overloads[argument_types]
    return compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name)


@intrinsic
def call_linked(_: Any, address: Any, arguments: Any) -> Any:
    """In a kernel, call the one at `address` with a tuple of the types that it was linked for."""
    argument_types = tuple(arguments)

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        convention = context.call_conv
        kind = convention.get_function_type(numba.int64, argument_types)
        function = builder.inttoptr(values[0], kind.as_pointer())
        result = cgutils.alloca_once(builder, kind.args[0].pointee)
        exception = cgutils.alloca_once(builder, kind.args[1].pointee)
        unpacked = cgutils.unpack_tuple(builder, values[1])
        flat = context.get_arg_packer(argument_types).as_arguments(builder, unpacked)
        builder.call(function, [result, exception, *flat])
        return builder.load(result)

    return numba.int64(address, arguments), generate


@intrinsic
def array_at(_: Any, address: Any, shape: Any, kind: Any) -> Any:
    """In a kernel, the array that starts at `address`. Its `shape` is a tuple of int64."""
    array_type = numba.types.Array(kind.dtype, len(shape), "C")

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        array = context.make_array(array_type)(context, builder)
        sizes = cgutils.unpack_tuple(builder, values[1])
        item_size = context.get_abi_sizeof(context.get_data_type(kind.dtype))
        strides = [context.get_constant(numba.int64, item_size)]
        for size in reversed(sizes[1:]):
            strides.insert(0, builder.mul(size, strides[0]))
        data = builder.inttoptr(values[0], array.data.type)
        context.populate_array(
            array, data=data, shape=sizes, strides=strides, itemsize=strides[-1], meminfo=None
        )
        return array._getvalue()

    return array_type(address, shape, kind), generate


def enable_inline_assembly() -> None:
    """LLVM can parse assembly only once it has been told to."""
    llvmlite.binding.initialize_native_asmparser()


class _CompileWatch(event.Listener):
    """Calls `announce` at the first compile after it is set."""

    def __init__(self) -> None:
        self.announce: Callable[[], object] | None = None
        self._has_announced = False

    def on_start(self, _: object) -> None:
        if self.announce and not self._has_announced:
            self._has_announced = True
            self.announce()

    def on_end(self, _: object) -> None:
        pass


COMPILE_WATCH = _CompileWatch()
event.register("numba:compile", COMPILE_WATCH)
