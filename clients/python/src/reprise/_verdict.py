"""What `reprise verify` says of one file."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

_STATUSES = {"matched": 0, "diverged": 1, "error": 2, "cut_short": 3, "damaged": 3}


@dataclass(frozen=True)
class Verdict:
    """The keys of `reprise verify --json`. It is true only if the file matched.

    result: "matched", "diverged", "cut_short", "damaged" or "error".
    offset: the byte at which the file stops being readable.
    notice: says that the file is from another simulation revision.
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

    @property
    def status(self) -> int:
        """The exit status of `reprise verify` for this file."""
        return status_of(self.result)

    def __bool__(self) -> bool:
        return self.status == 0


def verdict_from(keys: Mapping[str, Any]) -> Verdict:
    return Verdict(**{item.name: keys[item.name] for item in fields(Verdict) if item.name in keys})


def status_of(result: str) -> int:
    return _STATUSES.get(result, _STATUSES["error"])


def status_of_all(results: Iterable[str]) -> int:
    """The lowest above 0, which is the gravest."""
    return min(filter(None, map(status_of, results)), default=0)
