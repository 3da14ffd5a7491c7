"""A vector of floats as a Numba type, as wide as the host's registers.

Memory is addressed in floats: an address is a byte address divided by four. Kernels that take integers
in place of arrays compile several times faster, and their loops hold nothing but the arithmetic.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from kaname.jit import Array, helper
from kaname.jit.internals import cgutils, processor_features

Vector = Any
Value = Any  # an llvmlite value, while code is being generated
Generated = tuple[
    Any, Callable[..., Value]
]  # what an intrinsic returns: its signature and its generator


def _host() -> tuple[str, int, int, int]:
    """The instruction set, floats a vector, and the rows and columns of the register tile."""
    features = processor_features()
    if "+avx512f" in features:
        return "AVX-512", 16, 8, 32
    if "+avx" in features:
        return "AVX2" if "+avx2" in features else "AVX", 8, 6, 16
    if "+neon" in features:
        return "NEON", 4, 6, 16
    return "generic", 4, 4, 16


INSTRUCTIONS, LANES, TILE_ROWS, PANEL = _host()
FLOAT, INT32, INT64 = ir.FloatType(), ir.IntType(32), ir.IntType(64)
VECTOR = ir.VectorType(FLOAT, LANES)


def padded(count: int, multiple: int = PANEL) -> int:
    return -(-count // multiple) * multiple


def aligned_zeros(count: int) -> Array:
    spare = np.zeros(count + 16, np.float32)
    return spare[-address_of(spare) % 16 :][:count]


def address_of(array: Array) -> int:
    return array.ctypes.data // 4


class Emitter:
    """Writes vector instructions."""

    def __init__(self, builder: Any) -> None:
        self.builder = builder

    def pointer(self, address: Value) -> Value:
        return self.builder.inttoptr(self.builder.shl(address, INT64(2)), FLOAT.as_pointer())

    def at(self, pointer: Value, index: Value | int, times: int = 1) -> Value:
        return self.builder.gep(pointer, [self.builder.mul(INT64(times), _index(index))])

    def load(self, pointer: Value) -> Value:
        return self.builder.load(self.builder.bitcast(pointer, VECTOR.as_pointer()), align=4)

    def store(self, pointer: Value, value: Value) -> None:
        self.builder.store(value, self.builder.bitcast(pointer, VECTOR.as_pointer()), align=4)

    def splat(self, scalar: Value) -> Value:
        first = self.builder.insert_element(VECTOR(ir.Undefined), scalar, INT32(0))
        return self.builder.shuffle_vector(first, first, ir.VectorType(INT32, LANES)(None))

    def constant(self, number: float) -> Value:
        return VECTOR([float(np.float32(number))] * LANES)

    def call(self, name: str, *vectors: Value) -> Value:
        kind = ir.FunctionType(VECTOR, [VECTOR] * len(vectors))
        function = cgutils.get_or_insert_function(
            self.builder.module, kind, f"llvm.{name}.v{LANES}f32"
        )
        return self.builder.call(function, vectors)

    def multiply_add(self, left: Value, right: Value, addend: Value) -> Value:
        return self.call("fmuladd", left, right, addend)

    def prefetch(self, pointer: Value) -> None:
        kind = ir.FunctionType(ir.VoidType(), [pointer.type, INT32, INT32, INT32])
        function = cgutils.get_or_insert_function(self.builder.module, kind, "llvm.prefetch.p0")
        self.builder.call(function, [pointer, INT32(0), INT32(2), INT32(1)])


def _index(index: Value | int) -> Value:
    return INT64(index) if isinstance(index, int) else index


class _VectorType(types.Type):
    def __init__(self) -> None:
        super().__init__(name=f"KanameVector{LANES}")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, VECTOR)


_vector, _address, _scalar = _VectorType(), types.int64, types.float32


def _define_operator(operation: Any, instruction: str) -> None:
    @type_callable(operation)
    def typer(_: Any) -> Callable[[Any, Any], Any]:
        return lambda left, right: _vector if left == right == _vector else None

    @lower_builtin(operation, _VectorType, _VectorType)
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Value:
        return getattr(builder, instruction)(*arguments, flags=("contract",))


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")


def generated(signature: Any, emit: Callable[..., Value]) -> Generated:
    """The body of an intrinsic, from a function of an Emitter and the arguments."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Value:
        result = emit(Emitter(builder), *arguments)
        return context.get_dummy_value() if signature.return_type == types.none else result

    return signature, generate


@intrinsic
def load(_: Any, address: Any) -> Generated:
    return generated(_vector(_address), lambda out, at: out.load(out.pointer(at)))


@intrinsic
def store(_: Any, address: Any, value: Any) -> Generated:
    return generated(
        types.none(_address, _vector), lambda out, at, vector: out.store(out.pointer(at), vector)
    )


@intrinsic
def peek(_: Any, address: Any) -> Generated:
    return generated(_scalar(_address), lambda out, at: out.builder.load(out.pointer(at)))


@intrinsic
def poke(_: Any, address: Any, value: Any) -> Generated:
    return generated(
        types.none(_address, _scalar), lambda out, at, one: out.builder.store(one, out.pointer(at))
    )


@intrinsic
def splat(_: Any, value: Any) -> Generated:
    return generated(_vector(_scalar), Emitter.splat)


def _pick(out: Emitter, comparison: str, left: Value, right: Value) -> Value:
    return out.builder.select(out.builder.fcmp_ordered(comparison, left, right), left, right)


@intrinsic
def maximum(_: Any, left: Any, right: Any) -> Generated:
    return generated(_vector(_vector, _vector), lambda out, a, b: _pick(out, ">", a, b))


@intrinsic
def if_positive(_: Any, test: Any, value: Any) -> Generated:
    def emit(out: Emitter, test: Value, value: Value) -> Value:
        return out.builder.select(
            out.builder.fcmp_ordered(">", test, out.constant(0)), value, out.constant(0)
        )

    return generated(_vector(_vector, _vector), emit)


def _fold(out: Emitter, vector: Value, combine: Callable[[Value, Value], Value]) -> Value:
    shift = LANES
    while shift := shift // 2:
        order = ir.VectorType(INT32, LANES)([lane ^ shift for lane in range(LANES)])
        vector = combine(vector, out.builder.shuffle_vector(vector, vector, order))
    return out.builder.extract_element(vector, INT32(0))


@intrinsic
def lane_sum(_: Any, vector: Any) -> Generated:
    return generated(_scalar(_vector), lambda out, lanes: _fold(out, lanes, out.builder.fadd))


@intrinsic
def lane_max(_: Any, vector: Any) -> Generated:
    return generated(
        _scalar(_vector), lambda out, lanes: _fold(out, lanes, lambda a, b: _pick(out, ">", a, b))
    )


def _emit_exp(out: Emitter, power: Value) -> Value:
    """e^x as 2^n times a Taylor series in what is left. x is held to +-40, so that squares stay normal floats."""
    builder, integers = out.builder, ir.VectorType(INT32, LANES)
    power = _pick(out, "<", _pick(out, ">", power, out.constant(-40)), out.constant(40))
    rounder = out.constant(1.5 * 2**23 + 127)  # adding it leaves n's exponent field in the low bits
    shifted = out.multiply_add(power, out.constant(1 / np.log(2)), rounder)
    rest = out.multiply_add(builder.fsub(shifted, rounder), out.constant(-np.log(2)), power)
    series = out.constant(1 / 720)
    for factorial in (120, 24, 6, 2, 1, 1):
        series = out.multiply_add(series, rest, out.constant(1 / factorial))
    exponent = builder.shl(builder.bitcast(shifted, integers), integers([23] * LANES))
    return builder.fmul(series, builder.bitcast(exponent, VECTOR))


@intrinsic
def exp(_: Any, vector: Any) -> Generated:
    return generated(_vector(_vector), _emit_exp)


@helper
def fill(address: int, count: int, value: float) -> None:
    for index in range(0, count, LANES):
        store(address + index, splat(value))
