"""A program laid out in memory for one board size and one thread."""

import numpy as np

from kaname.backends.cpu import step as kinds
from kaname.backends.cpu.attention import attention_scratch, rotations
from kaname.backends.cpu.convolution import MATMUL_ROWS, winograd_scratch
from kaname.backends.cpu.interpreter import run_steps
from kaname.backends.cpu.matmul import ROW_GROUP
from kaname.backends.cpu.program import Fused, Program
from kaname.backends.cpu.simd import PANEL, address_of, aligned_zeros, padded
from kaname.backends.cpu.sparse import sparse_scratch
from kaname.jit import Array
from kaname.net.graph import MAX_CHANNELS

_INPUTS = ("planes", "features")


class Workspace:
    """Write `tensors["planes"]` and `["features"]`, call `run`, and read the wanted layers from `tensors`.

    Each is [batch, points, padded channels]; channels past the true ones must stay zero.
    """

    def __init__(self, program: Program, width: int, height: int, batch: int) -> None:
        self._program, self.batch = program, batch
        self.extents = program.network.extents(width, height)
        offsets, end = self._place_tensors()
        scratch = max((self._scratch_size(step) for step in program.steps), default=0)
        self._memory = aligned_zeros(end + scratch)
        self._tables: list[Array] = []
        self._steps = np.zeros(len(program.steps), kinds.STEP)
        base = address_of(self._memory)
        for row, step in zip(self._steps, program.steps, strict=True):
            fields = {
                name: base + offsets[tensor] for name, tensor in (step.reads | step.writes).items()
            }
            fields |= {"kind": step.kind, "zeros": base, "scratch": base + end} | step.constants
            for name, value in (fields | self._geometry(step)).items():
                row[name] = value
        self.tensors = {}
        for name in (*_INPUTS, *program.wanted):
            points, stride = self.extents[name].points, padded(self.extents[name].channels)
            self.tensors[name] = self._memory[offsets[name] :][: batch * points * stride].reshape(
                batch, points, -1
            )

    def run(self, boards: int) -> None:
        if not 0 < boards <= self.batch:
            raise ValueError(f"{boards} boards in a batch of {self.batch}")
        run_steps(self._steps, boards)

    def _place_tensors(self) -> tuple[dict[str, int], int]:
        """A tensor takes the place of one that nothing reads any more, so that few are in the cache."""
        steps = self._program.steps
        last_read = {
            tensor: index for index, step in enumerate(steps) for tensor in step.reads.values()
        }
        last_read |= dict.fromkeys((*_INPUTS, *self._program.wanted), len(steps))
        offsets: dict[str, int] = {}
        vacant: dict[int, list[int]] = {}
        end = MAX_CHANNELS  # zeros, read in place of points off the board

        def size(tensor: str) -> int:
            return (self.batch * self.extents[tensor].points + ROW_GROUP) * padded(
                self.extents[tensor].channels
            )

        def claim(tensor: str) -> None:
            nonlocal end
            if vacant.get(size(tensor)):
                offsets[tensor] = vacant[size(tensor)].pop()
            else:
                offsets[tensor], end = end, end + size(tensor)

        for tensor in _INPUTS:
            claim(tensor)
        for index, step in enumerate(steps):
            spent = {tensor for tensor in step.reads.values() if last_read[tensor] == index}
            # A residual is read just before the same place is written, and a Winograd source long before.
            early = {
                step.reads.get("residual"),
                step.reads["source"] if step.kind == kinds.WINOGRAD else None,
            }
            early &= spent if len(set(step.reads.values())) == len(step.reads) else set()
            for tensor in sorted(spent & early):
                vacant.setdefault(size(tensor), []).append(offsets[tensor])
            for tensor in step.writes.values():
                claim(tensor)
            for tensor in sorted(spent - early):
                vacant.setdefault(size(tensor), []).append(offsets[tensor])
        return offsets, end

    def _scratch_size(self, step: Fused) -> int:
        source, result = self.extents[step.reads["source"]], self.extents[step.writes["target"]]
        stride = padded(result.channels)
        if step.kind == kinds.WINOGRAD:
            return winograd_scratch(
                source.height, source.width, max(stride, padded(source.channels)), self.batch
            )
        if step.kind == kinds.SPARSE:
            ring = 2 * step.layer.options["pad"]
            return sparse_scratch(
                (source.height + ring) * (source.width + ring),
                source.channels,
                result.points,
                stride,
            )
        if step.kind == kinds.ATTENTION:
            heads = step.layer.options["heads"]
            return attention_scratch(
                source.points, source.channels // heads, result.channels // heads, stride
            )
        return (
            MATMUL_ROWS + ROW_GROUP if step.kind == kinds.MATMUL else result.points
        ) * stride + 2 * PANEL

    def _geometry(self, step: Fused) -> dict[str, float]:
        layer, network = step.layer, self._program.network
        source, result = self.extents[step.reads["source"]], self.extents[step.writes["target"]]
        fields: dict[str, float] = {}
        for prefix, extent in (("", source), ("out_", result)):
            fields |= {prefix + name: size for name, size in extent._asdict().items()}
            fields[prefix + "stride"] = padded(extent.channels)
        if layer.op == "conv":
            fields["kernel_height"], fields["kernel_width"] = network.weight(layer, "weight").shape[
                :2
            ]
            fields["pad"] = layer.options["pad"]
        elif layer.op == "pool":
            fields["variant"] = layer.options["third"] == "max"
        elif layer.op == "rms":
            fields["variant"], fields["epsilon"] = (
                layer.options["spatial"],
                layer.options["epsilon"],
            )
        elif layer.op == "select":
            fields["pad"] = bool(layer.options["border"])
        elif layer.op == "attention":
            frequencies = network.weight(layer, "frequencies")
            self._tables.append(
                np.ascontiguousarray(rotations(frequencies, *source[:2]), np.float32)
            )
            fields["weights"] = address_of(self._tables[-1])
            fields["heads"], fields["groups"] = layer.options["heads"], len(frequencies)
            fields["key_stride"] = padded(self.extents[step.reads["keys"]].channels)
            fields["value_stride"] = padded(self.extents[step.reads["values"]].channels)
        return fields
