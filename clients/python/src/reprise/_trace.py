"""A world's hash at every tick, and its text form."""

from __future__ import annotations

import os
import re
import reprlib
from dataclasses import dataclass

from ._errors import DamagedError, DivergedError, Error, MalformedError, VersionMismatchError
from ._files import StrPath, read_text, replace_file
from .messages import StepResult

_FORMAT_VERSION = 1
_TICK_LINE = re.compile(r"([0-9]{1,16})[ \t]+([0-9a-fA-F]{16})")
_HEADER_LINE = re.compile(
    r"#\s+(format_version|simulation_revision|precision|last_tick):\s*(\S*).*")


@dataclass
class Trace:
    """The world hashes of consecutive ticks from `first_tick` on, as in a `.trace` file."""

    first_tick: int
    hashes: list[int]
    simulation_revision: int | None = None
    precision: str | None = None

    @property
    def last_tick(self) -> int:
        """The tick of the last hash."""
        return self.first_tick + len(self.hashes) - 1

    @staticmethod
    def read(path: StrPath) -> Trace:
        """Reads a `.trace` file. An error about a malformed line gives its number."""
        trace, header = Trace(0, []), {}
        for number, line in enumerate(map(str.strip, read_text(path).split("\n")), 1):
            location = f"{os.fspath(path)}, line {number}"
            if entry := _TICK_LINE.fullmatch(line):
                if not trace.hashes:
                    trace.first_tick = int(entry[1])
                if int(entry[1]) != trace.last_tick + 1:
                    raise MalformedError(f"tick {entry[1]} where {trace.last_tick + 1} is due",
                                         location)
                trace.hashes.append(int(entry[2], 16))
            elif entry := _HEADER_LINE.fullmatch(line.lower()):
                wanted = "single|double" if entry[1] == "precision" else "[0-9]{1,16}"
                if not re.fullmatch(wanted, entry[2]):
                    raise MalformedError(f"{reprlib.repr(line)} has a bad value", location)
                if entry[1] == "format_version" and int(entry[2]) != _FORMAT_VERSION:
                    raise VersionMismatchError(f"file format {entry[2]} is unknown", location)
                header[entry[1]] = entry[2]
            elif line and not line.startswith("#"):
                raise MalformedError(
                    f"{reprlib.repr(line)} is not a tick and a hash of 16 hex digits", location)
        if not trace.hashes:
            raise MalformedError("the trace holds no tick", os.fspath(path))
        if int(header.get("last_tick", trace.last_tick)) != trace.last_tick:
            raise DamagedError(f"ends at tick {trace.last_tick}, but its header says "
                               f"{header['last_tick']}", os.fspath(path))
        if "simulation_revision" in header:
            trace.simulation_revision = int(header["simulation_revision"])
        trace.precision = header.get("precision")
        return trace

    def write(self, path: StrPath) -> None:
        """Writes a `.trace` file, atomically replacing any file at that path."""
        header = {"format_version": _FORMAT_VERSION,
                  "simulation_revision": self.simulation_revision, "precision": self.precision,
                  "last_tick": self.last_tick}
        lines = ["# reprise trace"]
        lines += [f"# {key}: {value}" for key, value in header.items() if value is not None]
        lines += [f"{tick} {value:016x}" for tick, value in enumerate(self.hashes, self.first_tick)]
        replace_file(path, "".join(line + "\n" for line in lines).encode())

    def check(self, golden: Trace) -> None:
        """Raises DivergedError, naming the first difference, unless the ticks and hashes match."""
        notice = ""
        for name in ("simulation_revision", "precision"):
            ours, theirs = getattr(self, name), getattr(golden, name)
            if None not in (ours, theirs) and ours != theirs:
                notice += f"the {name.replace('_', ' ')} is {ours} but the trace has {theirs}; "
        if self.first_tick == golden.first_tick:
            for tick, (ours, theirs) in enumerate(zip(self.hashes, golden.hashes), self.first_tick):
                if ours != theirs:
                    raise DivergedError(f"{notice}diverged at tick {tick}: the hash is {ours:016x} "
                                        f"but the trace has {theirs:016x}")
        if (self.first_tick, self.last_tick) != (golden.first_tick, golden.last_tick):
            raise DivergedError(f"{notice}the run has ticks {self.first_tick} to {self.last_tick} "
                                f"but the trace has {golden.first_tick} to {golden.last_tick}")


class Tracer:
    """Collects the hashes that a world's steps report. A resimulated tick replaces the old one."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.gap_tick: int | None = None

    def on_step(self, outcome: StepResult | Error) -> None:
        result = outcome.partial if isinstance(outcome, Error) else outcome
        if result is not None:
            self.record_ticks(result.tick, result.tick_hashes)

    def record_ticks(self, tick: int, hashes: list[int]) -> None:
        start = tick - len(hashes)
        if self.trace.first_tick <= start <= self.trace.last_tick:
            self.trace.hashes[start - self.trace.first_tick + 1:] = hashes
        elif self.gap_tick is None:
            self.gap_tick = start
