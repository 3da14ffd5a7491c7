"""Talking to a GTP program, with a time limit on every answer."""

import os
import queue
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from kaname.errors import KanameError
from kaname.files import cause

_MAX_ANSWER = 1 << 22


class PlayerFailure(KanameError):
    """A program crashed, hung or broke the protocol."""


class Refusal(PlayerFailure):
    """A program answered `?`."""


class GtpClient:
    def __init__(self, command: Sequence[str], timeout: float = 60.0) -> None:
        self.timeout, self.last_complaint = timeout, ""
        pipe = subprocess.PIPE
        try:
            # In a group of its own, so that closing it also stops whatever a wrapper script has started.
            self._process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise KanameError(f"{command[0]}: cannot be run: {cause(error)}") from None
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._listeners = [
            threading.Thread(target=each, daemon=True)
            for each in (self._read_answers, self._read_errors)
        ]
        for listener in self._listeners:
            listener.start()

    def __enter__(self) -> "GtpClient":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def ask(self, command: str, timeout: float | None = None) -> str:
        assert self._process.stdin
        limit, name = timeout or self.timeout, command.split()[0]
        with suppress(OSError, ValueError):  # a dead program is reported when its answer is missed
            self._process.stdin.write(command.encode() + b"\n")
            self._process.stdin.flush()
        deadline, lines = time.monotonic() + limit, list[str]()
        while not lines or lines[-1]:
            try:
                line = self._lines.get(timeout=max(deadline - time.monotonic(), 0))
            except queue.Empty:
                raise PlayerFailure(f"no answer to {name} in {limit:g} seconds") from None
            if line is None:
                self._lines.put(None)
                self._listeners[1].join(0.5)
                raise PlayerFailure(
                    f"it stopped during {name}"
                    + f": {self.last_complaint}" * bool(self.last_complaint)
                )
            if lines or line.startswith(("=", "?")):
                lines.append(line)
        answer = "\n".join(lines)[1:].strip()
        if lines[0][0] == "?":
            raise Refusal(f"it refused {command[:40]!r}: {answer[:100]}")
        return answer

    def close(self) -> None:
        with suppress(PlayerFailure, subprocess.TimeoutExpired):
            self.ask("quit", 0.5)
            self._process.wait(0.5)
        with suppress(OSError):
            if hasattr(os, "killpg") and self._process.returncode is None:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            assert self._process.stdin
            self._process.stdin.close()

    def _read_answers(self) -> None:
        assert self._process.stdout
        with self._process.stdout as stream:
            while (line := stream.readline(_MAX_ANSWER)) and self._lines.qsize() < 100_000:
                self._lines.put(line.decode(errors="replace").rstrip())
        self._lines.put(None)

    def _read_errors(self) -> None:
        assert self._process.stderr
        with self._process.stderr as stream:
            while line := stream.readline(_MAX_ANSWER):
                self.last_complaint = (
                    line.decode(errors="replace").strip()[:200] or self.last_complaint
                )
