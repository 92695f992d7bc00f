"""Verifies each file or run, either in one task or in parts whose verdicts are then joined."""

import hashlib
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from .._limits import MAX_OPEN_TASKS
from ._cluster import Cluster
from ._inputs import Input
from ._journal import Journal
from ._parts import TaskResult, join
from ._progress import Progress
from ._segments import grouped, join_segments, possible_segments
from ._tasks import (Options, list_runs, verify_or_check_links, verify_or_split, verify_part,
                     verify_run, verify_whole)

# Submitting takes time too, so finished tasks are looked at after this many files.
_FILES_BETWEEN_POLLS = 64
# The paths of one task that looks for runs must fit on a command line.
_FILES_IN_A_LISTING = 256


def _fingerprint(name: str) -> list[Any]:
    """Returns the absolute path for a worker, with the file's size and modification time."""
    path = os.path.join(os.getcwd(), name)
    try:
        status = os.stat(path)
    except OSError:
        return [path, None, None]
    return [path, status.st_size, status.st_mtime_ns]


def find_runs(inputs: Sequence[Input], options: Options, cluster: Cluster) -> list[Input]:
    """Returns the inputs with one for each run, however many of its segments were among them."""
    runs: list[list[str]] = []
    errors: dict[str, str] = {}

    def on_listing(items: list[Input], result: TaskResult) -> None:
        runs.extend(result.get("runs", ()))
        if "runs" not in result:
            errors.update((item.name, result["message"]) for item in items)

    candidates = possible_segments(inputs)
    for start in range(0, len(candidates), _FILES_IN_A_LISTING):
        items = candidates[start:start + _FILES_IN_A_LISTING]
        cluster.submit(partial(on_listing, items), 0, list_runs,
                       [_fingerprint(item.name)[0] for item in items], options)
    while cluster.open_tasks:
        cluster.poll()
    return grouped((replace(item, error=errors.get(item.name, item.error)) for item in inputs),
                   runs)


class _Job:
    """The tasks on one file, which are journalled under its fingerprint."""

    def __init__(self, run: "Run", number: int, fingerprint: list[Any],
                 finish: Callable[[TaskResult], None]) -> None:
        self._run = run
        self._number = number
        self._fingerprint = fingerprint
        self._finish = finish
        self._parts: dict[int, TaskResult] = {}

    def _task(self, then: Callable[[TaskResult], None], task: Callable[..., TaskResult],
              *ticks: int) -> None:
        run, entry = self._run, [*self._fingerprint, task.__name__, *ticks]

        def on_result(result: TaskResult) -> None:
            # The machine may be at fault and not the file, so the next run retries an error.
            if result.get("result") != "error":
                run.journal.add(entry, result)
            then(result)

        if (earlier := run.journal.find(entry)) is not None:
            run.progress.resumed_tasks += 1
            then(earlier)
        else:
            # Earlier files go first, so that few are half done when a run is interrupted.
            run.cluster.submit(on_result, -self._number, task, self._fingerprint[0], *ticks,
                               run.options)


class _FileJob(_Job):
    def start(self) -> None:
        self._task(self._on_first, verify_or_split)

    def _on_first(self, result: TaskResult) -> None:
        if "bounds" not in result:
            return self._finish(result)
        self._bounds: list[int] = result["bounds"]
        self._run.progress.parts += len(self._bounds) - 1
        for first, last in zip(self._bounds, self._bounds[1:]):
            self._task(partial(self._on_part, first), verify_part, first, last)

    def _on_part(self, first_tick: int, result: TaskResult) -> None:
        self._parts[first_tick] = result
        self._run.progress.parts_done += 1
        if len(self._parts) < len(self._bounds) - 1:
            return
        joined = join(self._bounds, [self._parts[tick] for tick in self._bounds[:-1]])
        if joined is None or self._fingerprint != _fingerprint(self._fingerprint[0]):
            self._task(self._finish, verify_whole)
        else:
            self._finish(joined)


class _SegmentsJob(_Job):
    def start(self) -> None:
        self._task(self._on_first, verify_or_check_links)

    def _on_first(self, result: TaskResult) -> None:
        if "linked" not in result:
            return self._finish(result)
        self._segments: list[str] = result["linked"]
        for index, path in enumerate(self._segments):
            _FileJob(self._run, self._number, _fingerprint(path),
                     partial(self._on_segment, index)).start()

    def _on_segment(self, index: int, verdict: TaskResult) -> None:
        self._parts[index] = verdict
        if len(self._parts) < len(self._segments):
            return
        joined = join_segments(self._fingerprint[0], self._segments,
                               [part for _, part in sorted(self._parts.items())])
        if joined is None:
            self._task(self._finish, verify_run)
        else:
            self._finish(joined)


class Run:
    def __init__(self, inputs: Sequence[Input], options: Options, cluster: Cluster,
                 journal: Journal, progress: Progress) -> None:
        self.inputs = inputs
        self.options = options
        self.cluster = cluster
        self.journal = journal
        self.progress = progress
        self._verdicts: dict[int, TaskResult] = {}

    def finish(self, number: int, verdict: TaskResult) -> None:
        self._verdicts[number] = {
            "file": self.inputs[number].name,
            **{key: value for key, value in verdict.items() if key != "file"},
            "parts": verdict.get("parts", 1), "seconds": round(verdict.get("seconds", 0.0), 3)}
        self.progress.on_verdict(self._verdicts[number])

    def verdicts(self) -> list[TaskResult]:
        """Runs every task, and returns the verdicts in the order of the inputs."""
        for number, item in enumerate(self.inputs):
            finish = partial(self.finish, number)
            if item.error:
                finish({"result": "error", "message": item.error})
            elif item.segments:
                files = hashlib.sha256(ascii(list(map(_fingerprint, item.segments))).encode())
                _SegmentsJob(self, number, [*_fingerprint(item.name), files.hexdigest()],
                             finish).start()
            else:
                _FileJob(self, number, _fingerprint(item.name), finish).start()
            if number % _FILES_BETWEEN_POLLS == 0:
                self._poll_while(lambda: self.cluster.has_finished_task)
            self._poll_while(lambda: self.cluster.open_tasks >= MAX_OPEN_TASKS)
        self._poll_while(lambda: self.cluster.open_tasks > 0)
        return [self._verdicts[number] for number in range(len(self.inputs))]

    def _poll_while(self, condition: Callable[[], bool]) -> None:
        while condition():
            self.cluster.poll()
            self.progress.update()
