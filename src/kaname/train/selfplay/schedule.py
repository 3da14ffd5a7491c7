"""Between the trainer and the players: which games may be begun, and those that have come back.

Games have numbers, and a generation is a range of them. The trainer `allow`s games up to some
number, which is how it bounds their staleness. Players `take` them from other threads, always with
the newest weights, and `deliver` each as it ends. It is then in the log, whoever is killed next.
"""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path

from kaname.net.graph import Network
from kaname.train.selfplay.episode import append_to_log
from kaname.train.selfplay.generate import Job, Played


class Schedule:
    """The games from number `first` on. Those `in_log` already are not played again.

    Any thread may call any method.
    """

    _newest: tuple[Network, int]  # with its generation; `allow` sets it

    def __init__(self, log: Path, first: int, in_log: Iterable[Played]) -> None:
        self._log = log
        self._arrived = {played.episode.number: played for played in in_log}  # until collected
        self._first_missing = first
        self._allowed_to = first
        self._waiting: deque[int] = deque()  # allowed, and not yet taken
        self._failure: Exception | None = None
        lock = threading.RLock()
        self._for_players = threading.Condition(lock)
        self._for_trainer = threading.Condition(lock)
        self.finished = first + len(self._arrived)  # how many games the run has
        self.is_closed = False
        self._find_first_missing()

    def allow(self, stop: int, network: Network, generation: int) -> None:
        """Let the games before number `stop` be played. Jobs have this `network` from here on."""
        with self._for_players:
            self._newest = (network, generation)
            self._waiting.extend(self.missing(range(self._allowed_to, stop)))
            self._allowed_to = max(self._allowed_to, stop)
            self._for_players.notify_all()

    def collect(self, games: range, on_arrival: Callable[[], object]) -> list[Played]:
        """Wait for the next generation's `games`, and return them in the order of the log.

        Raises whatever stopped the players.
        """
        while True:
            seen = self.finished
            on_arrival()
            with self._for_trainer:
                if self._first_missing >= games.stop:
                    numbers = [number for number in self._arrived if number in games]
                    return [self._arrived.pop(number) for number in numbers]
                if self._failure:
                    raise self._failure
                if self.finished == seen:
                    self._for_trainer.wait()

    def take(self, most: int, *, wait: bool) -> Job | None:
        """The earliest games that nobody has. None if closed, or if it would have to `wait`."""
        with self._for_players:
            if wait:
                self._for_players.wait_for(lambda: self._waiting or self.is_closed)
            if self.is_closed or not self._waiting:
                return None
            count = min(most, len(self._waiting))
            return Job(*self._newest, [self._waiting.popleft() for _ in range(count)])

    def deliver(self, played: Played) -> None:
        """Write a game to the log, unless one of its number is there."""
        number = played.episode.number
        with self._for_trainer:
            if self.is_closed or not self.missing([number]):
                return
            append_to_log(self._log, played.episode)
            self._arrived[number] = played
            self.finished += 1
            self._find_first_missing()
            self._for_trainer.notify()

    def missing(self, numbers: Iterable[int]) -> list[int]:
        """Those of these games that have not been delivered."""
        with self._for_players:
            later = [number for number in numbers if number >= self._first_missing]
            return [number for number in later if number not in self._arrived]

    def give_back(self, job: Job) -> None:
        """Put what is left of a job at the head of the queue, as its player has died."""
        with self._for_players:
            self._waiting.extendleft(reversed(self.missing(job.numbers)))
            self._for_players.notify_all()

    def fail(self, error: Exception) -> None:
        """Have `collect` raise `error`, when it next has to wait."""
        with self._for_trainer:
            self._failure = self._failure or error
            self._for_trainer.notify()

    def close(self) -> None:
        """Give out no more games, and take no more in."""
        with self._for_players:
            self.is_closed = True
            self._for_players.notify_all()

    def _find_first_missing(self) -> None:
        while self._first_missing in self._arrived:
            self._first_missing += 1
