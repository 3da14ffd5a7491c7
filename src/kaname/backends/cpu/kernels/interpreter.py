"""Running a table of steps. Each holds its kernel's address, so only those in use are compiled."""

from collections.abc import Callable
from typing import NamedTuple

import numba

from kaname.arrays import Array
from kaname.backends.cpu.kernels.exchange import Ports, read_outputs, symmetry_of, write_inputs
from kaname.backends.cpu.kernels.step import STEP
from kaname.games.leaves import Layout, Leaves
from kaname.jit import helper, long_kernel
from kaname.jit.linking import call_linked, link

_STEP_ARGUMENTS = (numba.from_dtype(STEP), numba.int64)


def address_of_kernel(kernel: Callable[..., None]) -> int:
    """For a step's `kernel` field. The kernel is compiled now, unless it is in the cache."""
    return link(kernel, _STEP_ARGUMENTS)


def _run_steps(steps: Array, boards: int) -> None:
    """Run `steps` [steps] STEP in order, on the first `boards` boards of their tensors."""
    for index in range(len(steps)):
        call_linked(steps[index].kernel, (steps[index], boards))


def _write_batch(
    leaves: Leaves, rows: Array, layout: Layout, view: tuple[int, int], ports: Ports
) -> None:
    """Copy these rows to the inputs."""
    for board in range(len(rows)):
        symmetry = symmetry_of(leaves.facts[rows[board]].key, layout, view)
        write_inputs(leaves, rows[board], layout, symmetry, ports, board)


def _read_batch(
    leaves: Leaves, rows: Array, layout: Layout, view: tuple[int, int], ports: Ports
) -> bool:
    """Fill in these rows from the outputs. Returns whether every result is a finite number."""
    is_finite = True
    for board in range(len(rows)):
        symmetry = symmetry_of(leaves.facts[rows[board]].key, layout, view)
        is_finite &= read_outputs(leaves, rows[board], layout, symmetry, ports, board)
    return is_finite


# Each stage can be called from Python, and as a part of `evaluate_rows`.
run_steps = long_kernel(_run_steps)
write_batch = long_kernel(_write_batch)
read_batch = long_kernel(_read_batch)
_run = helper(_run_steps)
_write = helper(_write_batch)
_read = helper(_read_batch)


class Job(NamedTuple):
    """All that an evaluation needs besides the leaves."""

    steps: Array
    layout: Layout
    turning: tuple[int, int]  # a `view`, which Numba does not allow as a name here
    ports: Ports
    rows: Array  # [boards] int64, scratch


@long_kernel
def evaluate_rows(job: Job, leaves: Leaves, rows: Array) -> bool:
    """All three stages, for one batch. Returns whether every result is finite."""
    _write(leaves, rows, job.layout, job.turning, job.ports)
    _run(job.steps, len(rows))
    return _read(leaves, rows, job.layout, job.turning, job.ports)


@long_kernel
def evaluate_wanted(job: Job, leaves: Leaves, stop: int) -> int:
    """The same for a search's batch: the rows before `stop` that are wanted."""
    count = 0
    for row in range(stop):
        if leaves.facts[row].wanted:
            job.rows[count] = row
            count += 1
    return 1 if count == 0 or evaluate_rows(job, leaves, job.rows[:count]) else 0
