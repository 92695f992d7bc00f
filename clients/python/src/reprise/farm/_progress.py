"""Prints each failure as it is found, and the run's progress."""

import sys
import time
from datetime import timedelta

from ._parts import TaskResult
from ._report import printable, summary

_TERMINAL_PERIOD_S = 0.25
_LOG_PERIOD_S = 10.0
_ERASE_LINE = "\r\x1b[K"


class Progress:
    def __init__(self, files: int) -> None:
        self.parts = 0
        self.parts_done = 0
        self.resumed_tasks = 0
        self.files = files
        self._done = 0
        self._failed = 0
        self._on_terminal = sys.stderr.isatty()
        self._began = time.monotonic()
        self._next_at = self._began

    def on_verdict(self, verdict: TaskResult) -> None:
        self._done += 1
        if verdict["result"] != "matched":
            self._failed += 1
            self.erase()
            print(f"{printable(verdict['file'])}: {printable(summary(verdict))}", flush=True)

    def update(self) -> None:
        now = time.monotonic()
        if now < self._next_at:
            return
        self._next_at = now + (_TERMINAL_PERIOD_S if self._on_terminal else _LOG_PERIOD_S)
        line = f"{self._done} of {self.files} files"
        if self.parts:
            line += f", {self.parts_done} of {self.parts} parts so far"
        line += f", {self._failed} not ok, {timedelta(seconds=round(now - self._began))}"
        sys.stderr.write(_ERASE_LINE + line if self._on_terminal else line + "\n")
        sys.stderr.flush()

    def note(self, text: str) -> None:
        self.erase()
        print(printable(text), file=sys.stderr)

    def erase(self) -> None:
        if self._on_terminal:
            sys.stderr.write(_ERASE_LINE)
            sys.stderr.flush()
