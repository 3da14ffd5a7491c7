"""Input that can interrupt a search."""

import queue
import threading
from contextlib import suppress
from typing import BinaryIO

MAX_LINE = 1 << 20  # bytes
_MAX_WAITING = 1024  # lines read ahead


class Inbox:
    """A stream's lines, read by a thread of their own so that a search can look out for them."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._lines: queue.Queue[str | None] = queue.Queue(_MAX_WAITING)
        threading.Thread(target=self._read_to_end, daemon=True).start()

    def has_mail(self) -> bool:
        """Would `take` return at once? The end of input counts as mail."""
        return not self._lines.empty()

    def take(self) -> str | None:
        """Wait for the next line, or None at the end. An overlong one is cut just past MAX_LINE."""
        return self._lines.get()

    def _read_to_end(self) -> None:
        with suppress(OSError):  # a stream that breaks has ended
            self._read_lines()
        self._lines.put(None)

    def _read_lines(self) -> None:
        while True:
            line = self._stream.readline(MAX_LINE + 1)
            if not line:
                break
            self._skip_rest_of(line)
            text = line.decode("utf-8-sig", "replace")
            if len(line) > MAX_LINE:
                # Decoding may have shortened it, and its reader must still see that it was cut.
                text = text.ljust(len(line))
            self._lines.put(text)

    def _skip_rest_of(self, line: bytes) -> None:
        part = line
        while part and not part.endswith(b"\n"):
            part = self._stream.readline(MAX_LINE)
