"""Reads recordings by running the program `reprise`, which is the only reader of their format."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from . import messages as m
from ._bodies import Bodies
from ._errors import DamagedError, DivergedError, Error, InvalidValueError, IoError, MalformedError
from ._files import StrPath, file_errors
from ._programs import find_program
from ._values import checked_scalar, checked_uint64, dtype_of, wrong_value
from ._verdict import Verdict, verdict_from

_ERRORS: dict[int, type[Error]] = {1: DivergedError, 2: InvalidValueError, 3: DamagedError}
_NO_EVENT = {item.name: 0 for item in fields(m.Event)} | {
    "point": (0.0, 0.0, 0.0), "normal": (0.0, 0.0, 0.0), "speed": 0.0}


@dataclass(frozen=True)
class Marker:
    """A name and a text that a user has attached to a tick."""

    tick: int
    name: str
    text: str


@dataclass(frozen=True)
class RulesSpan:
    """The rules that ran from `first_tick` until `end_tick`, which is the first tick without them.

    declared: Whether the rules declare their name and version. If not, these are the stem of their
        library's file and a digest of its bytes.
    inferred: Whether the span may hold ticks in which no rules ran.
    """

    name: str
    version: str
    declared: bool
    first_tick: int
    end_tick: int
    inferred: bool


@dataclass(frozen=True)
class RecordedCommand:
    """A command that was accepted at a tick, in the form that `World.step` takes.

    batch: The index of the command's batch within the tick, counted from 0.
    source: The sender of the batch, which is "owner", "timeline" or "rules".
    """

    tick: int
    batch: int
    source: str
    command: m.Command


@dataclass(frozen=True)
class RecordedState:
    """The state of a world at a tick, before that tick's commands.

    body_names: The name of each body, in the order of `bodies`.
    """

    tick: int
    hash: int
    digest: int
    bodies: Bodies
    body_names: list[str]


def _json_lines(command: list[str], allowed: Collection[int] = (0,)) -> Iterator[Any]:
    """Runs a program and yields each line of JSON. The program is killed if the caller stops."""
    with tempfile.TemporaryFile() as errors, subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors) as process:
        printed = False
        try:
            for line in process.stdout or ():
                if line.endswith(b"\n"):
                    printed = True
                    yield json.loads(line)
        except BaseException:
            process.kill()
            raise
        status = process.wait()
        if status not in allowed or (status != 0 and not printed):
            errors.seek(0)
            stderr = errors.read().decode(errors="replace")
            cause = stderr[stderr.find("reprise: "):].removeprefix("reprise: ").strip()
            raise _ERRORS.get(status, IoError)(cause or f"reprise ended with status {status}")


def _tick_argument(tick: int | str) -> str:
    return f"@{tick}" if isinstance(tick, str) else str(checked_uint64(tick, "tick"))


def _body_options(bodies: Iterable[int]) -> list[str]:
    if isinstance(bodies, (str, bytes)) or not isinstance(bodies, Iterable):
        raise wrong_value("a list", bodies, "bodies")
    return [f"--body={checked_uint64(body, 'bodies')}" for body in bodies]


def _rules_options(rules: StrPath | Iterable[StrPath] | None) -> list[str]:
    libraries = [rules] if isinstance(rules, (str, os.PathLike)) else rules or ()
    return [f"--rules={os.path.abspath(library)}" for library in libraries if library]


class Recording:
    """A recording. Its methods take a tick as a number, or as the name of a marker.

    The path of any segment gives the whole run, unless `alone` is set.

    A recording in the form "inputs" needs `rules`, which is the library that it names or a list of
    libraries to choose from.

    A file that is truncated or damaged can be opened too. Reading it yields the intact part, and
    then raises DamagedError. Ticks that have to be simulated are checked against the recording, and
    raise DivergedError if they differ.

    first_tick, last_tick: The range of ticks in the intact part.
    complete: Whether the whole recording is intact and was finished cleanly.
    segments: The files that are read.
    gaps: The ticks at which a run goes on after a damaged or missing segment. Reading stops at a
        gap, so pass one of these as `first` to get the ticks after it.
    metadata, markers: What the user attached to the recording.
    form: Either "full" or "inputs".
    rules_spans: The rules that the recording names, in the order of their ticks.
    info: The whole output of `reprise info --json`.
    """

    def __init__(self, path: StrPath, *, bin_dir: StrPath | None = None,
                 alone: bool = False, rules: StrPath | Iterable[StrPath] | None = None) -> None:
        self.path = Path(path).absolute()
        self._alone = alone
        self._rules = _rules_options(rules)
        self._program = find_program("reprise", bin_dir)
        with file_errors(path, "read"):
            self.path.stat()
        self.info: dict[str, Any]
        [self.info] = _json_lines(self._command("info", json=True), allowed=(0, 3))
        if self.info["kind"] != "recording":
            raise MalformedError(f"is a {self.info['kind']}, not a recording", os.fspath(path))
        if "first_tick" not in self.info:
            raise DamagedError(f"no tick can be read: it is cut short or damaged at byte "
                               f"{self.info['offset']}", os.fspath(path))
        self.first_tick: int = self.info["first_tick"]
        self.last_tick: int = self.info["last_tick"]
        self.complete: bool = self.info["complete"]
        self.segments = [Path(segment["file"])
                         for segment in self.info.get("segments", [{"file": self.path}])]
        self.gaps: list[int] = [gap["next_tick"] for gap in self.info.get("gaps", ())]
        self.metadata: dict[str, str] = self.info["metadata"]
        self.form: str = self.info.get("form", "full")
        self.rules_spans = [RulesSpan(**{item.name: span[item.name] for item in fields(RulesSpan)})
                            for span in self.info.get("rules", ())]
        self.markers = [Marker(marker["tick"], marker["name"], marker["text"])
                        for marker in self.info["markers"]]

    def __repr__(self) -> str:
        return f"<Recording {str(self.path)!r}: ticks {self.first_tick} to {self.last_tick}>"

    def _command(self, subcommand: str, rules: list[str] | None = None,
                 **options: object) -> list[str]:
        options["alone"] = self._alone
        return [self._program, subcommand, str(self.path),
                *(() if subcommand == "info" else rules or self._rules),
                *(f"--{name}" if value is True else f"--{name}={value}"
                  for name, value in options.items() if value is not None and value is not False)]

    def _rows(self, data: str, first: int | str | None, last: int | str | None,
              bodies: Iterable[int] = (), **options: object) -> Iterator[Any]:
        options |= {name: _tick_argument(tick) for name, tick in (("from", first), ("to", last))
                    if tick is not None}
        return _json_lines(self._command("export", None, data=data, **options)
                           + _body_options(bodies))

    def _real(self, value: Any) -> Any:
        """Converts numbers to doubles. Single-precision text is exact only if read as a float."""
        return np.asarray(value, "f4" if self.info["precision"] == "single" else "f8").astype("f8")

    def _bodies(self, rows: list[Any]) -> Bodies:
        array = np.zeros(len(rows), dtype_of("BodyState"))
        if rows:
            for key in ("id", "position", "awake"):
                array[key] = [row[key] for row in rows]
            for key in ("rotation", "linear_velocity", "angular_velocity"):
                array[key] = self._real([row[key] for row in rows])
            array["type"] = [checked_scalar("BodyType", row["type"]) for row in rows]
        return Bodies(array)

    def _event(self, row: dict[str, Any]) -> m.Event:
        if "point" in row:
            row |= {"point": tuple(map(float, row["point"])),
                    "speed": float(self._real(row["speed"])),
                    "normal": tuple(self._real(row["normal"]).tolist())}
        return m.Event(**{key: row.get(key, default) for key, default in _NO_EVENT.items()})

    def verify(self, *, threads: int | None = None,
               rules: StrPath | Iterable[StrPath] | None = None) -> Verdict:
        """Replays the whole recording as `reprise verify` does, and returns the verdict.

        rules: Libraries of game rules to check as well, in place of those given on opening.
        """
        command = self._command("verify", _rules_options(rules), json=True, threads=threads)
        [report] = _json_lines(command, allowed=range(4))
        return verdict_from(report)

    def convert(self, output: StrPath, form: str) -> None:
        """Writes the recording in the form "inputs" or "full", as `reprise convert` does."""
        list(_json_lines(self._command("convert", form=form, output=os.path.abspath(output),
                                       json=True)))

    def state(self, tick: int | str | None = None, *, resimulate: bool = False) -> RecordedState:
        """Returns the bodies at a tick, which is the last one by default.

        resimulate: The same as the flag `--resimulate` of `reprise extract`.
        """
        argument = _tick_argument(self.last_tick if tick is None else tick)
        [line] = _json_lines(self._command("extract", tick=argument, resimulate=resimulate))
        return RecordedState(line["tick"], int(line["hash"], 16), int(line["digest"], 16),
                             self._bodies(line["bodies"]),
                             [body["name"] for body in line["bodies"]])

    def snapshot(self, tick: int | str | None = None, *, resimulate: bool = False) -> bytes:
        """Returns a snapshot of a tick, by default the last, which `Client.create_world` takes."""
        argument = _tick_argument(self.last_tick if tick is None else tick)
        with tempfile.TemporaryDirectory(prefix="reprise-") as folder:
            file = Path(folder, "state.snap")
            list(_json_lines(self._command("extract", tick=argument, save=file, json=True,
                                           resimulate=resimulate)))
            return file.read_bytes()

    def poses(self, first: int | str | None = None, last: int | str | None = None, *,
              every: int | None = None, bodies: Iterable[int] = (),
              resimulate: bool = False) -> Iterator[tuple[int, Bodies]]:
        """Yields each tick with the states of the given bodies, or of all bodies by default.

        A tick that has none of these bodies is left out.

        every: If it is N, only the first tick, each Nth tick after it and the last are yielded.
        """
        rows: list[Any] = []
        tick, damage = 0, None
        every = None if every is None else checked_uint64(every, "every")
        try:
            for row in self._rows("poses", first, last, bodies, every=every, resimulate=resimulate):
                if rows and row["tick"] != tick:
                    yield tick, self._bodies(rows)
                    rows = []
                tick = row["tick"]
                rows.append(row)
        except DamagedError as error:
            damage = error
        if rows:
            yield tick, self._bodies(rows)
        if damage:
            raise damage

    def events(self, first: int | str | None = None, last: int | str | None = None, *,
               bodies: Iterable[int] = (), resimulate: bool = False) -> Iterator[m.Event]:
        """Yields the events that involve one of the given bodies, or all events by default."""
        return map(self._event, self._rows("events", first, last, bodies, resimulate=resimulate))

    def commands(self, first: int | str | None = None,
                 last: int | str | None = None) -> Iterator[RecordedCommand]:
        """Yields the recorded commands. Only the form "inputs" is simulated for that."""
        return (RecordedCommand(row["tick"], row["batch"], row["source"], row["command"])
                for row in self._rows("commands", first, last))
