"""Work spread over a Ray cluster. Arguments and results travel through Ray, so no disk is shared.

A job is a plain function call with no other effect, so Ray can run it again when a node dies.
"""

import logging
import os
import socket
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from kaname.errors import KanameError

T = TypeVar("T")
_CONNECT_SECONDS = 5


def _call(function: Callable[..., T], *arguments: Any) -> T:
    return function(*arguments)


class Cluster:
    """`address` is the head node's HOST:PORT, as `ray start` prints it, or "auto" on a node of the cluster."""

    def __init__(self, address: str) -> None:
        os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
        import ray

        try:
            if address != "auto":  # Ray itself would go on trying for many minutes
                host, _, port = address.removeprefix("ray://").rpartition(":")
                socket.create_connection((host, int(port)), _CONNECT_SECONDS).close()
            ray.init(
                address, logging_level=logging.ERROR, log_to_driver=False, ignore_reinit_error=True
            )
        except (OSError, ValueError, OverflowError):
            raise KanameError(
                f"{address}: no Ray cluster answers there; give the head node's HOST:PORT"
            ) from None
        self._ray: Any = ray
        self._remote = self._ray.remote(num_cpus=1, max_retries=-1)(_call)

    @property
    def cores(self) -> int:
        return max(int(self._ray.cluster_resources().get("CPU", 0)), 1)

    def share(self, value: object) -> Any:
        """A stand-in for a large argument, which each node then fetches only once."""
        return self._ray.put(value)

    def start(self, function: Callable[..., object], *arguments: Any) -> Any:
        return self._remote.remote(function, *arguments)

    def result(self, job: Any) -> Any:
        with self._plain_errors():
            return self._ray.get(job)

    def map(self, function: Callable[..., T], jobs: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        """Results as they finish. `jobs` is read only as cores come free."""
        running: list[Any] = []
        coming = iter(jobs)
        while True:
            while len(running) < 2 * self.cores and (arguments := next(coming, None)):
                running.append(self.start(function, *arguments))
            if not running:
                return
            (done,), running = self._ray.wait(running)
            yield self.result(done)

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except self._ray.exceptions.RayError as error:
            cause = getattr(error, "cause", None) or error
            raise KanameError(
                f"on the cluster: {(str(cause) or repr(cause)).splitlines()[-1]}"
            ) from None
