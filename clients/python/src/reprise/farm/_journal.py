"""Records the finished tasks of a run, so that an interrupted run can resume."""

import fcntl
import json
import os
from typing import Any

from .._errors import InUseError, MalformedError
from .._files import file_errors
from ._parts import TaskResult

_HEADER = b"# reprise farm journal 1\n"


class Journal:
    """A file with a header, a line that identifies the program, and a line per finished task."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._results: dict[str, TaskResult] = {}
        with file_errors(path, "write"):
            self._file = open(path, "a+b", buffering=0)
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self._file.close()
            raise InUseError("another run is writing this report", path) from None
        self._file.seek(0)
        if not _HEADER.startswith(self._file.read(len(_HEADER))):
            self._file.close()
            raise MalformedError("is not a journal of the farm; move it away", path)

    def begin(self, program: TaskResult, resume: bool) -> bool:
        """Keeps the earlier results if the same program made them, and returns whether it did."""
        head = _HEADER + json.dumps(program).encode() + b"\n"
        self._file.seek(0)
        content = self._file.readall()
        if not resume or not content.startswith(head):
            self._file.truncate(0)
            self._write(head)
            return False
        valid_bytes = len(head)
        for line in content[len(head):].split(b"\n")[:-1]:
            try:
                task, result = json.loads(line)
                self._results[json.dumps(task)] = dict(result)
            except (ValueError, TypeError):
                break
            valid_bytes += len(line) + 1
        # A crash may have torn the last line.
        self._file.truncate(valid_bytes)
        return True

    def find(self, task: list[Any]) -> TaskResult | None:
        return self._results.get(json.dumps(task))

    def add(self, task: list[Any], result: TaskResult) -> None:
        self._write(json.dumps([task, result]).encode() + b"\n")

    def _write(self, content: bytes) -> None:
        with file_errors(self.path, "write"):
            while content:
                content = content[self._file.write(content):]

    def close(self, keep: bool) -> bool:
        """Closes the journal, and returns whether its file was kept. An empty one never is."""
        keep = keep and os.fstat(self._file.fileno()).st_size > 0
        if not keep:
            os.remove(self.path)
        self._file.close()
        return keep
