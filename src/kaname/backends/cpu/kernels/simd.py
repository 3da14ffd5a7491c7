"""A vector of floats as a Numba type, with `+ - * /` and the functions below."""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from kaname.backends.cpu.kernels.emitter import FLOATS, INT32, WORDS, Emitter, Value, instruction
from kaname.backends.cpu.kernels.processor import CACHE_LINE, LANES
from kaname.jit import helper

Vector = Any
_MANTISSA_BITS = 23
ROUNDER = 1.5 * 2**_MANTISSA_BITS  # adding it leaves the nearest integer in a float's low bits
_EXPONENT_BIAS = 127
_LARGEST_POWER = 40  # of e. Past it, the square of the result would not be a normal float.
_TAYLOR_DEGREE = 6
_LEAST_POWER_OF_TWO = -60


class _VectorType(types.Type):
    def __init__(self) -> None:
        super().__init__(name=f"KanameVector{LANES}")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, FLOATS)


VECTOR = _VectorType()
ADDRESS = types.int64
INTEGER = types.int64
SCALAR = types.float32
NOTHING = types.none


def _define_operator(operation: Any, mnemonic: str) -> None:
    @type_callable(operation)
    def typer(_: Any) -> Callable[[Any, Any], Any]:
        return lambda left, right: VECTOR if left == right == VECTOR else None

    @lower_builtin(operation, _VectorType, _VectorType)
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Value:
        return getattr(builder, mnemonic)(*arguments, flags=("contract",))


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")


@instruction(VECTOR, ADDRESS)
def load(out: Emitter, address: Value) -> Value:
    """Read a vector."""
    return out.load(out.pointer(address))


@instruction(NOTHING, ADDRESS, VECTOR)
def store(out: Emitter, address: Value, vector: Value) -> None:
    """Write a vector."""
    out.store(out.pointer(address), vector)


@instruction(NOTHING, ADDRESS)
def prefetch(out: Emitter, address: Value) -> None:
    """Start fetching a cache line that will be read soon. The address need not be valid."""
    out.prefetch(out.pointer(address))


@instruction(SCALAR, ADDRESS)
def peek(out: Emitter, address: Value) -> Value:
    """Read one float."""
    return out.builder.load(out.pointer(address))


@instruction(NOTHING, ADDRESS, SCALAR)
def poke(out: Emitter, address: Value, scalar: Value) -> None:
    """Write one float."""
    out.builder.store(scalar, out.pointer(address))


@instruction(VECTOR, SCALAR)
def splat(out: Emitter, scalar: Value) -> Value:
    """One number in every lane."""
    return out.splat(scalar)


@instruction(VECTOR, VECTOR, VECTOR)
def maximum(out: Emitter, left: Value, right: Value) -> Value:
    """Lane by lane."""
    return out.pick(">", left, right)


@instruction(VECTOR, VECTOR, VECTOR)
def minimum(out: Emitter, left: Value, right: Value) -> Value:
    """Lane by lane."""
    return out.pick("<", left, right)


@instruction(VECTOR, VECTOR, VECTOR)
def if_positive(out: Emitter, test: Value, vector: Value) -> Value:
    """`vector` in the lanes where `test` is positive, and zero in the others."""
    zero = out.constant(0)
    return out.builder.select(out.builder.fcmp_ordered(">", test, zero), vector, zero)


def _fold(out: Emitter, vector: Value, combine: Callable[[Value, Value], Value]) -> Value:
    distance = LANES // 2
    while distance:
        partners = out.shuffle(vector, (lane ^ distance for lane in range(LANES)))
        vector = combine(vector, partners)
        distance //= 2
    return out.builder.extract_element(vector, INT32(0))


@instruction(SCALAR, VECTOR)
def lane_sum(out: Emitter, vector: Value) -> Value:
    """The total of all lanes."""
    return _fold(out, vector, out.builder.fadd)


@instruction(SCALAR, VECTOR)
def lane_max(out: Emitter, vector: Value) -> Value:
    """The highest of all lanes."""
    return _fold(out, vector, lambda left, right: out.pick(">", left, right))


@instruction(SCALAR, VECTOR)
def lane_min(out: Emitter, vector: Value) -> Value:
    """The lowest of all lanes."""
    return _fold(out, vector, lambda left, right: out.pick("<", left, right))


def _polynomial(out: Emitter, coefficients: list[float], variable: Value) -> Value:
    """By Horner's rule. The constant term comes first."""
    total = out.constant(coefficients[-1])
    for coefficient in reversed(coefficients[:-1]):
        total = out.multiply_add(total, variable, out.constant(coefficient))
    return total


def _into_exponent(out: Emitter, rounded: Value) -> Value:
    return out.builder.shl(out.builder.bitcast(rounded, WORDS), WORDS([_MANTISSA_BITS] * LANES))


@instruction(VECTOR, VECTOR)
def exp(out: Emitter, power: Value) -> Value:
    """e^x to float32's precision, as 2^n times a Taylor series in what is left."""
    power = out.pick(">", power, out.constant(-_LARGEST_POWER))
    power = out.pick("<", power, out.constant(_LARGEST_POWER))
    rounder = out.constant(ROUNDER + _EXPONENT_BIAS)
    rounded = out.multiply_add(power, out.constant(1 / np.log(2)), rounder)
    rest = out.multiply_add(out.builder.fsub(rounded, rounder), out.constant(-np.log(2)), power)
    taylor = [1 / math.factorial(degree) for degree in range(_TAYLOR_DEGREE + 1)]
    power_of_two = out.builder.bitcast(_into_exponent(out, rounded), FLOATS)
    return out.builder.fmul(_polynomial(out, taylor, rest), power_of_two)


@instruction(VECTOR, VECTOR)
def quick_exp2(out: Emitter, power: Value) -> Value:
    """2^x for x up to 60, to one part in 7,000: enough for a result that is rounded to 16 bits."""
    power = out.pick(">", power, out.constant(_LEAST_POWER_OF_TWO))
    rounded = out.builder.fadd(power, out.constant(ROUNDER))
    rest = out.builder.fsub(power, out.builder.fsub(rounded, out.constant(ROUNDER)))
    cubic = np.polynomial.Chebyshev.interpolate(np.exp2, 3, domain=(-0.5, 0.5))
    coefficients: list[Any] = cubic.convert(kind=np.polynomial.Polynomial).coef.tolist()
    mantissa = out.builder.bitcast(_polynomial(out, coefficients, rest), WORDS)
    return out.builder.bitcast(out.builder.add(mantissa, _into_exponent(out, rounded)), FLOATS)


@helper
def prefetch_rows(address: int, stride: int, rows: int, count: int) -> None:
    """`prefetch` the first `count` floats of rows that are `stride` apart."""
    for row in range(address, address + rows * stride, stride):
        for line in range(row, row + count, CACHE_LINE):
            prefetch(line)


@helper
def fill(address: int, count: int, value: float) -> None:
    """Write `count` floats, rounded up to whole vectors."""
    for index in range(0, count, LANES):
        store(address + index, splat(value))
