"""Work spread over a Ray cluster. Arguments and results travel through Ray, so no disk is shared.

A job is a plain function call with no other effect, so Ray can run it again when a node dies.
"""

import logging
import os
import socket
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from kaname.errors import KanameError

T = TypeVar("T")
_CONNECT_SECONDS = 5
_JOBS_A_CORE = 2  # one running and one waiting, so that no core stands idle
_RETRY_FOR_EVER = -1


class Cluster:
    """A connection to a cluster that is already running.

    `address` is the head node's HOST:PORT, as `ray start` prints it, or "auto" on one of its nodes.
    """

    def __init__(self, address: str) -> None:
        os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
        import ray

        try:
            if address != "auto":
                _knock(address)
            ray.init(
                address, logging_level=logging.ERROR, log_to_driver=False, ignore_reinit_error=True
            )
        except (OSError, ValueError, OverflowError):
            raise KanameError(
                f"{address}: no Ray cluster answers there; give the head node's HOST:PORT"
            ) from None
        self._ray: Any = ray
        self._remote_call = self._ray.remote(num_cpus=1, max_retries=_RETRY_FOR_EVER)(_call)

    @property
    def cores(self) -> int:
        """Over all the nodes alive at this moment; at least 1."""
        resources = self._ray.cluster_resources()
        return max(int(resources.get("CPU", 0)), 1)

    def share(self, value: object) -> Any:
        """A stand-in for a large argument, which each node then fetches only once."""
        return self._ray.put(value)

    def start(self, function: Callable[..., object], *arguments: Any) -> Any:
        """Queue a call for one core, and return at once with a job to hand to `result`."""
        return self._remote_call.remote(function, *arguments)

    def result(self, job: Any) -> Any:
        """Wait for a job. If it failed, raise KanameError with the last line of the reason."""
        try:
            return self._ray.get(job)
        except self._ray.exceptions.RayError as error:
            cause = getattr(error, "cause", None) or error
            reason = str(cause) or repr(cause)
            raise KanameError(f"on the cluster: {reason.splitlines()[-1]}") from None

    def map(self, function: Callable[..., T], jobs: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        """Results as they finish. `jobs` holds arguments, and is read only as cores come free."""
        waiting = iter(jobs)
        running: list[Any] = []
        while True:
            while len(running) < _JOBS_A_CORE * self.cores:
                arguments = next(waiting, None)
                if arguments is None:
                    break
                running.append(self.start(function, *arguments))
            if not running:
                return
            finished, running = self._ray.wait(running, num_returns=1)
            yield self.result(finished[0])


def _knock(address: str) -> None:
    """Fail soon if nothing listens there. Ray itself would go on trying for many minutes."""
    host, _, port = address.removeprefix("ray://").rpartition(":")
    socket.create_connection((host, int(port)), _CONNECT_SECONDS).close()


def _call(function: Callable[..., T], *arguments: Any) -> T:
    return function(*arguments)
