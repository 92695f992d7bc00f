"""Runs the farm's tasks on Dask, which schedules them and retries those of a lost worker."""

import concurrent.futures
import logging
import queue
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import dask.system
import distributed

from .._errors import DisconnectedError, Error, TimedOutError
from .._limits import MAX_TASK_RETRIES
from ._parts import TaskResult
from ._tasks import stop_programs

_POLL_S = 0.25
_WORKER_CHECK_S = 2.0
# The time allowed to fetch a finished result. If its worker is lost, Dask computes it again.
_FETCH_S = 10.0
_LOST = (concurrent.futures.CancelledError, OSError)


class Cluster:
    def __init__(self, client: Any, wait_s: float) -> None:
        self._client = client
        self._wait_s = wait_s
        self._finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._open: dict[Any, tuple[Any, Callable[[TaskResult], None]]] = {}
        self._checked_at = self._had_workers_at = time.monotonic()

    @property
    def open_tasks(self) -> int:
        return len(self._open)

    @property
    def has_finished_task(self) -> bool:
        return not self._finished.empty()

    def submit(self, on_result: Callable[[TaskResult], None], priority: int,
               task: Callable[..., TaskResult], *arguments: object) -> None:
        """Submits a task. If it fails on every retry, `on_result` gets the result "error"."""
        self._require_scheduler()
        future = self._client.submit(task, *arguments, pure=False, priority=priority,
                                     retries=MAX_TASK_RETRIES)
        self._open[future.key] = future, on_result
        future.add_done_callback(lambda done: self._finished.put(done.key))

    def poll(self) -> None:
        """Waits briefly for a task to finish, and passes its result to its callback."""
        try:
            key = self._finished.get(timeout=_POLL_S)
        except queue.Empty:
            self._require_workers()
            return
        self._had_workers_at = time.monotonic()
        future, on_result = self._open[key]
        try:
            result = future.result(timeout=_FETCH_S)
        except Exception as error:
            self._require_scheduler()
            if future.status == "cancelled":
                raise DisconnectedError("the scheduler has dropped this run's tasks") from None
            if future.status != "error":
                future.add_done_callback(lambda done: self._finished.put(done.key))
                return
            cause = str(error) if isinstance(error, Error) else f"{type(error).__name__}: {error}"
            result = {"result": "error", "message": cause, "seconds": 0.0}
        del self._open[key]
        future.release()
        on_result(result)

    def _require_scheduler(self) -> None:
        if self._client.status != "running":
            raise DisconnectedError("the scheduler is lost")

    def _require_workers(self) -> None:
        self._require_scheduler()
        if time.monotonic() < self._checked_at + min(_WORKER_CHECK_S, self._wait_s):
            return
        self._checked_at = time.monotonic()
        try:
            if self._client.nthreads():
                self._had_workers_at = self._checked_at
        except _LOST:
            raise DisconnectedError("the scheduler is lost") from None
        if self._checked_at - self._had_workers_at >= self._wait_s:
            raise TimedOutError(f"the cluster has had no worker for {self._wait_s:g} s")


@contextmanager
def _local_cluster(workers: int) -> Iterator[Any]:
    """Starts a cluster of threads, which suffice because a worker only waits for a subprocess.

    It does not use LocalCluster, which would open its workers' status pages to every network.
    """
    private = {"host": "127.0.0.1", "port": 0, "dashboard": False,
               "dashboard_address": "127.0.0.1:0"}
    with tempfile.TemporaryDirectory(prefix="reprise-farm-") as folder, dask.config.set({
            "temporary-directory": folder, "distributed.admin.tick.interval": "1s",
            "distributed.worker.profile.enabled": False, "distributed.worker.http.routes": [],
            "distributed.scheduler.http.routes": []}):
        worker = {"cls": distributed.Worker,
                  "options": dict(private, nthreads=1, memory_limit=0)}
        with distributed.SpecCluster(
                scheduler={"cls": distributed.Scheduler, "options": private},
                workers={f"worker-{number}": worker for number in range(workers)}) as cluster:
            yield cluster


def _close(client: Any) -> None:
    """Closing can time out once the scheduler is lost, which must not hide the run's outcome."""
    with suppress(distributed.TimeoutError):
        client.close(timeout=_FETCH_S)


@contextmanager
def open_cluster(scheduler: str | None, workers: int | None, wait_s: float) -> Iterator[Cluster]:
    # Lost workers are routine, and a task that fails on every retry is reported with its file.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    with ExitStack() as stack:
        address = scheduler or stack.enter_context(_local_cluster(workers or dask.system.CPU_COUNT))
        try:
            client = distributed.Client(address, timeout=wait_s, set_as_default=False)
        except (OSError, ValueError) as error:
            raise DisconnectedError(f"cannot connect to {scheduler}: {error}",
                                    "--scheduler") from None
        stack.callback(_close, client)
        stack.callback(stop_programs)
        yield Cluster(client, wait_s)
