"""What both protocols need: input that can interrupt a search, and an engine that loads meanwhile."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, BinaryIO

from kaname.engine import Engine
from kaname.variants import Variant

MAX_LINE = 1 << 20
_MAX_WAITING = 1024  # lines read ahead


class Inbox:
    def __init__(self, stream: BinaryIO) -> None:
        self._lines: queue.Queue[str | None] = queue.Queue(_MAX_WAITING)
        threading.Thread(target=self._read, args=(stream,), daemon=True).start()

    def has_mail(self) -> bool:
        return not self._lines.empty()

    def take(self) -> str | None:
        """The next line, or None at the end of input. One that is too long comes cut just past MAX_LINE."""
        return self._lines.get()

    def _read(self, stream: BinaryIO) -> None:
        while line := stream.readline(MAX_LINE + 1):
            rest = line
            while rest and not rest.endswith(b"\n"):
                rest = stream.readline(MAX_LINE)
            self._lines.put(
                line.decode("utf-8-sig", "replace").ljust(len(line) if len(line) > MAX_LINE else 0)
            )
        self._lines.put(None)


def start_engine(variant: Variant[Any], create: Callable[[], Engine]) -> Future[Engine]:
    future: Future[Engine] = Future()

    def prepare() -> None:
        try:
            start = variant.start()  # the board first: moves can be taken before the rest is ready
            start.play(start.legal_moves()[0])
            engine = create()
            variant.warm_up(engine)
            future.set_result(engine)
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=prepare, daemon=True).start()
    return future
