"""The result of `reprise verify` for one file."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

_STATUSES = {"matched": 0, "diverged": 1, "error": 2, "cut_short": 3, "damaged": 3}


@dataclass(frozen=True)
class Verdict:
    """The output of `reprise verify --json` for one file. It is truthy only if the file matched.

    result: One of "matched", "diverged", "cut_short", "damaged" and "error".
    offset: The byte at which the file stops being readable.
    notice: A note that the build lacks the file's simulation revision, that the earliest
        segments of its run are gone, or that its rules are not checked as they were recorded.
    segments: The files of a run that has several.
    segment: The name of the one among them that `message` is about.
    """

    file: str
    result: str
    ticks_matched: int = 0
    first_tick: int | None = None
    last_tick: int | None = None
    keyframes_matched: int = 0
    diverged_tick: int | None = None
    offset: int | None = None
    message: str = ""
    notice: str = ""
    details: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)
    segments: list[str] = field(default_factory=list)
    segment: str = ""

    @property
    def status(self) -> int:
        """The exit status of `reprise verify` for this file."""
        return status_of(self.result)

    def __bool__(self) -> bool:
        return self.status == 0


def verdict_from(report: Mapping[str, Any]) -> Verdict:
    return Verdict(**{item.name: report[item.name] for item in fields(Verdict)
                      if item.name in report})


def status_of(result: str) -> int:
    return _STATUSES.get(result, _STATUSES["error"])


def status_of_all(results: Iterable[str]) -> int:
    """Returns the exit status for many files: the lowest above 0, which is the most severe."""
    return min(filter(None, map(status_of, results)), default=0)
