"""KataGo's JSON analysis protocol: a queue of searches, of which the most urgent run."""

import bisect
import json
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import Any

from kaname import __version__
from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.search.search import Search
from kaname.serve.lines import MAX_LINE, Inbox
from kaname.serve.query import FieldError, Query, Settings, reading

PROTOCOL_VERSION = (
    "1.16.4"  # of the KataGo whose protocol this follows; clients test it for features
)
MAX_TASKS = 50_000
_AT_ONCE = 4  # searches of equal priority; an endless one then starves nobody


@dataclass(eq=False)
class _Task:
    query: Query
    turn: int
    priority: float
    next_report: float
    search: Search | None = None
    seconds: float = 0.0  # spent running, as opposed to waiting

    @property
    def is_done(self) -> bool:
        search = self.search
        return bool(
            search
            and search.visits
            and (search.is_done or self.seconds >= self.query.settings.seconds)
        )


class AnalysisServer:
    def __init__(
        self,
        engine: Future[Engine],
        inbox: Inbox,
        send: Callable[[str], object],
        defaults: Settings,
    ) -> None:
        self._engine, self._inbox, self._send, self._defaults = engine, inbox, send, defaults
        self._tasks: list[_Task] = []  # the most urgent first, then the oldest

    def serve(self, *, finish_queue: bool = True) -> None:
        listening = True
        while listening or (self._tasks and finish_queue):
            if listening and (self._inbox.has_mail() or not self._tasks):
                line = self._inbox.take()
                listening = line is not None
                if line and line.strip():
                    self._receive(line)
            else:
                self._work()

    def _reply(self, message: dict[str, Any]) -> None:
        self._send(json.dumps(message, separators=(",", ":")))

    def _receive(self, line: str) -> None:
        try:
            given = json.loads(line, parse_constant=str) if len(line) <= MAX_LINE else None
        except (ValueError, RecursionError):
            given = None
        if not isinstance(given, dict):
            self._reply({"error": f"Each line must be a JSON object of at most {MAX_LINE} bytes"})
        elif not isinstance(given.get("id"), str):
            self._reply({"error": 'Request must have a string "id" field'})
        else:
            try:
                self._act(given) if "action" in given else self._enqueue(
                    Query(given, self._defaults)
                )
            except FieldError as error:
                self._reply({"id": given["id"], "error": str(error), "field": error.field})

    def _enqueue(self, query: Query) -> None:
        if len(self._tasks) + len(query.priorities) > MAX_TASKS:
            raise FieldError("analyzeTurns", f"More than {MAX_TASKS} positions are waiting")
        for field, warning in dict.fromkeys(query.warnings):
            self._reply({"id": query.id, "warning": warning, "field": field})
        for turn, priority in query.priorities.items():
            bisect.insort(
                self._tasks,
                _Task(query, turn, priority, query.first_report),
                key=lambda task: -task.priority,
            )

    def _act(self, given: dict[str, Any]) -> None:
        action = given["action"]
        if action in ("terminate", "terminate_all"):
            if action == "terminate" and not isinstance(given.get("terminateId"), str):
                raise FieldError("terminateId", 'terminate needs a string "terminateId" field')
            with reading("turnNumbers"):
                turns = set(given["turnNumbers"]) if "turnNumbers" in given else None
            self._reply(given)
            named = [
                task
                for task in self._tasks
                if action == "terminate_all" or task.query.id == given["terminateId"]
            ]
            self._finish([task for task in named if turns is None or task.turn in turns])
        elif action == "query_version":
            self._reply(given | {"version": PROTOCOL_VERSION, "git_hash": f"kaname-{__version__}"})
        elif action == "query_models":
            name = self._engine.result().network.name
            self._reply(
                given
                | {"models": [{"name": name, "internalName": name, "usesHumanSLProfile": False}]}
            )
        elif action == "clear_cache":
            self._engine.result().forget()
            self._reply(given)
        else:
            raise FieldError("action", "Unknown action")

    def _report(self, task: _Task, *, final: bool) -> None:
        heading = {"id": task.query.id, "turnNumber": task.turn, "isDuringSearch": not final}
        try:
            if task.search and task.search.visits:
                self._reply(
                    heading | task.query.answer(task.search, self._engine.result(), final=final)
                )
            elif final:
                self._reply(heading | {"noResults": True})
        except FieldError as error:
            self._reply({"id": task.query.id, "error": str(error), "field": error.field})

    def _finish(self, tasks: list[_Task]) -> None:
        if finished := set(tasks):
            self._tasks = [task for task in self._tasks if task not in finished]
        for task in tasks:
            self._report(task, final=True)

    def _started(self, task: _Task) -> Search:
        if not task.search:
            position, limits = task.query.position(task.turn), task.query.settings
            settings = replace(self._engine.result().settings, root_widening=limits.widening)
            task.search = Search(position, limits.visits, settings)
            task.search.allow_only(task.query.allowed_moves(position))
        return task.search

    def _work(self) -> None:
        """Search until there is input to read or something to report."""
        engine, first = self._engine.result(), self._tasks[0]
        peers = [task for task in self._tasks[:_AT_ONCE] if task.priority == first.priority]
        # Sizes cannot share a batch. The one that has had the least time goes next.
        shape = self._started(min(peers, key=lambda task: task.seconds)).game.shape
        running = [task for task in peers if self._started(task).game.shape == shape]
        began, ended = time.monotonic(), list[Search]()
        due = [
            min(task.next_report, task.query.settings.seconds) - task.seconds for task in running
        ]
        deadline = began + max(min(*due, 1e20 if len(running) == len(peers) else 0.5), 0.005)
        try:
            engine.run_all(
                shape,
                map(self._started, running),
                stop=lambda: bool(ended) or time.monotonic() >= deadline or self._inbox.has_mail(),
                finished=ended.append,
            )
        except KanameError as error:  # such as a network made for another board
            self._tasks = [task for task in self._tasks if task not in running]
            for task in running:
                self._reply({"id": task.query.id, "error": str(error), "field": "boardXSize"})
            return
        elapsed = time.monotonic() - began
        for task in running:
            task.seconds += elapsed
            if task.seconds >= task.next_report and not task.is_done:
                task.next_report = task.seconds + task.query.report_every
                self._report(task, final=False)
        self._finish([task for task in running if task.is_done])
