"""Winograd's F(5x5, 3x3): a 3x3 convolution with 49 products for each 25 outputs, in place of 225.

Tiles of five waste less than the usual four at the edge of a Go board: a pair of channels costs 784 products
against 900 on 19x19, 441 against 576 on 13x13, and 196 against 324 on 9x9.
"""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic

from kaname.backends.cpu.simd import INT64, Emitter, Generated, Value, generated
from kaname.jit import Array

TILE = 5
PATCH = TILE + 2
_ROOTS = (
    0.0,
    1.0,
    -1.0,
    0.5,
    -0.5,
    2.0,
)  # and infinity; small dyadic roots keep the rounding error low


def _toom_cook() -> tuple[Array, Array, Array]:
    """Matrices for which outputs = OUTPUT @ ((KERNEL @ kernel) * (INPUT @ patch))."""

    def evaluation(terms: int) -> Array:
        return np.vstack([np.vander(_ROOTS, terms, increasing=True), np.eye(terms)[-1]])

    others = [np.delete(_ROOTS, index) for index in range(len(_ROOTS))]
    basis = [np.append(np.poly(roots)[::-1], 0) for roots in others] + [np.poly(_ROOTS)[::-1]]
    scales = [np.prod(root - roots) for root, roots in zip(_ROOTS, others, strict=True)] + [1.0]
    return np.array(basis), evaluation(3) / np.array(scales)[:, None], evaluation(TILE).T


_INPUT, _KERNEL, _OUTPUT = _toom_cook()
KERNEL_TRANSFORM = np.kron(_KERNEL, _KERNEL).astype(np.float32)  # [49, 9]


def transform_kernels(weight: Array) -> Array:
    """[3, 3, in, out] to [49, in, out]."""
    # Not matmul: BLAS would leave its threads spinning on the cores that the search is about to use.
    return np.einsum("pk,kc->pc", KERNEL_TRANSFORM, weight.reshape(9, -1)).reshape(
        PATCH * PATCH, *weight.shape[2:]
    )


def _combine(out: Emitter, matrix: Array, vectors: list[Value]) -> list[Value]:
    results = []
    for row in matrix:
        terms = sorted(
            ((f, v) for f, v in zip(row, vectors, strict=True) if f), key=lambda term: term[0] != 1
        )
        total = (
            terms[0][1]
            if terms[0][0] == 1
            else out.builder.fmul(out.constant(terms[0][0]), terms[0][1])
        )
        for factor, vector in terms[1:]:
            total = out.multiply_add(out.constant(factor), vector, total)
        results.append(total)
    return results


def _transform(
    out: Emitter, matrix: Array, sources: list[Value], target: Value, stride: Value
) -> None:
    side = matrix.shape[1]
    rows = [
        _combine(out, matrix, [out.load(at) for at in sources[i : i + side]])
        for i in range(0, side**2, side)
    ]
    for column in range(len(matrix)):
        for row, vector in enumerate(_combine(out, matrix, [partial[column] for partial in rows])):
            out.store(out.at(out.pointer(target), stride, row * len(matrix) + column), vector)


def _gathering(matrix: Array) -> Any:
    @intrinsic
    def transform(_: Any, addresses: Any, channel: Any, target: Any, stride: Any) -> Generated:
        """One vector of channels from the points at `addresses`, to 49 places `stride` apart."""

        def emit(out: Emitter, table: Value, channel: Value, target: Value, stride: Value) -> None:
            table = out.builder.bitcast(out.pointer(table), INT64.as_pointer())
            starts = [
                out.builder.load(out.at(table, index)) for index in range(matrix.shape[1] ** 2)
            ]
            _transform(
                out,
                matrix,
                [out.at(out.pointer(start), channel) for start in starts],
                target,
                stride,
            )

        return generated(types.none(*[types.int64] * 4), emit)

    return transform


transform_patch, transform_tile_gradient = _gathering(_INPUT), _gathering(_OUTPUT.T)


@intrinsic
def note_address(_: Any, addresses: Any, index: Any, address: Any) -> Generated:
    def emit(out: Emitter, table: Value, index: Value, address: Value) -> None:
        out.builder.store(
            address, out.at(out.builder.bitcast(out.pointer(table), INT64.as_pointer()), index)
        )

    return generated(types.none(*[types.int64] * 3), emit)


@intrinsic
def restore_tile(_: Any, source: Any, stride: Any, target: Any, target_stride: Any) -> Generated:
    """49 products `stride` apart, to 25 outputs `target_stride` apart."""

    def emit(
        out: Emitter, source: Value, stride: Value, target: Value, target_stride: Value
    ) -> None:
        sources = [out.at(out.pointer(source), stride, index) for index in range(PATCH**2)]
        _transform(out, _OUTPUT, sources, target, target_stride)

    return generated(types.none(*[types.int64] * 4), emit)
