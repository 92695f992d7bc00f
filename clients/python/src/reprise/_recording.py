"""Reads recordings through the program `reprise`, the one reader of their format."""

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
from ._files import StrPath, file_error
from ._programs import find_program
from ._structs import dtype_of
from ._values import checked_scalar, checked_whole, refusal, within
from ._verdict import Verdict, verdict_from

_ERRORS: dict[int, type[Error]] = {1: DivergedError, 2: InvalidValueError, 3: DamagedError}
_NO_EVENT = {item.name: 0 for item in fields(m.Event)} | {
    "point": (0.0, 0.0, 0.0), "normal": (0.0, 0.0, 0.0), "speed": 0.0}


@dataclass(frozen=True)
class Marker:
    """A user's note on a tick."""

    tick: int
    name: str
    text: str


@dataclass(frozen=True)
class RecordedCommand:
    """A command that was accepted at a tick, spelled as `World.step` takes it.

    batch: counts from 0 within the tick.
    source: "owner", "timeline" or "rules".
    """

    tick: int
    batch: int
    source: str
    command: m.Command


@dataclass(frozen=True)
class RecordedState:
    """A world at a tick, before that tick's commands. It has a name for each of its bodies."""

    tick: int
    hash: int
    digest: int
    bodies: Bodies
    body_names: list[str]


def _lines(command: list[str], allowed: Collection[int] = (0,)) -> Iterator[Any]:
    """Each line of JSON as it comes. The program is stopped if its reader does."""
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
            said = errors.read().decode(errors="replace")
            cause = said[said.find("reprise: "):].removeprefix("reprise: ").strip()
            raise _ERRORS.get(status, IoError)(cause or f"reprise ended with status {status}")


def _tick_word(tick: int | str) -> str:
    return f"@{tick}" if isinstance(tick, str) else str(checked_whole(tick, "tick"))


def _body_options(bodies: Iterable[int]) -> list[str]:
    if isinstance(bodies, (str, bytes)) or not isinstance(bodies, Iterable):
        raise within(refusal("a list", bodies), "bodies")
    return [f"--body={checked_whole(body, 'bodies')}" for body in bodies]


class Recording:
    """A recording's file. A tick is given as a number, or as the name of a marker.

    A file that is cut short or damaged opens too. Reading it gives what is sound, and then raises
    DamagedError. What is simulated is checked, and raises DivergedError if it differs.

    first_tick, last_tick: of what is sound.
    complete: whether that is all, up to a clean end.
    metadata, markers: the user's own.
    info: all that `reprise info --json` says.
    """

    def __init__(self, path: StrPath, *, bin_dir: StrPath | None = None) -> None:
        self.path = Path(path).absolute()
        self._program = find_program("reprise", bin_dir)
        try:
            self.path.stat()
        except OSError as error:
            raise file_error(path, "read", error) from None
        self.info: dict[str, Any]
        [self.info] = _lines(self._command("info", json=True), allowed=(0, 3))
        if self.info["kind"] != "recording":
            raise MalformedError(f"is a {self.info['kind']}, not a recording", os.fspath(path))
        if "first_tick" not in self.info:
            raise DamagedError(f"no tick can be read: it is cut short or damaged at byte "
                               f"{self.info['offset']}", os.fspath(path))
        self.first_tick: int = self.info["first_tick"]
        self.last_tick: int = self.info["last_tick"]
        self.complete: bool = self.info["complete"]
        self.metadata: dict[str, str] = self.info["metadata"]
        self.markers = [Marker(marker["tick"], marker["name"], marker["text"])
                        for marker in self.info["markers"]]

    def __repr__(self) -> str:
        return f"<Recording {str(self.path)!r}: ticks {self.first_tick} to {self.last_tick}>"

    def _command(self, subcommand: str, **options: object) -> list[str]:
        return [self._program, subcommand, str(self.path),
                *(f"--{name}" if value is True else f"--{name}={value}"
                  for name, value in options.items() if value is not None and value is not False)]

    def _rows(self, data: str, first: int | str | None, last: int | str | None,
              bodies: Iterable[int] = (), **options: object) -> Iterator[Any]:
        options |= {name: _tick_word(tick) for name, tick in (("from", first), ("to", last))
                    if tick is not None}
        return _lines(self._command("export", data=data, **options) + _body_options(bodies))

    def _real(self, value: Any) -> Any:
        """The text of a single-precision number reads back to its bits only as one."""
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

    def verify(self, *, threads: int | None = None, rules: StrPath | None = None) -> Verdict:
        """Replays all of it, as `reprise verify` does. `rules` is a library to check as well."""
        [keys] = _lines(self._command("verify", json=True, threads=threads,
                                      rules=rules and os.path.abspath(rules)), allowed=range(4))
        return verdict_from(keys)

    def state(self, tick: int | str | None = None, *, resimulate: bool = False) -> RecordedState:
        """The bodies at a tick, by default the last. `resimulate` is the flag of `extract`."""
        word = _tick_word(self.last_tick if tick is None else tick)
        [line] = _lines(self._command("extract", tick=word, resimulate=resimulate))
        return RecordedState(line["tick"], int(line["hash"], 16), int(line["digest"], 16),
                             self._bodies(line["bodies"]),
                             [body["name"] for body in line["bodies"]])

    def snapshot(self, tick: int | str | None = None, *, resimulate: bool = False) -> bytes:
        """The whole state at a tick, by default the last, for `Client.create_world`."""
        word = _tick_word(self.last_tick if tick is None else tick)
        with tempfile.TemporaryDirectory(prefix="reprise-") as folder:
            file = Path(folder, "state.snap")
            list(_lines(self._command("extract", tick=word, save=file, json=True,
                                      resimulate=resimulate)))
            return file.read_bytes()

    def poses(self, first: int | str | None = None, last: int | str | None = None, *,
              every: int | None = None, bodies: Iterable[int] = (),
              resimulate: bool = False) -> Iterator[tuple[int, Bodies]]:
        """Each tick with the states of the chosen bodies, or all. A tick with none is left out.

        every: keeps the first tick, each Nth after it and the last.
        """
        rows: list[Any] = []
        tick, fault = 0, None
        every = None if every is None else checked_whole(every, "every")
        try:
            for row in self._rows("poses", first, last, bodies, every=every, resimulate=resimulate):
                if rows and row["tick"] != tick:
                    yield tick, self._bodies(rows)
                    rows = []
                tick = row["tick"]
                rows.append(row)
        except DamagedError as error:
            fault = error
        if rows:
            yield tick, self._bodies(rows)
        if fault:
            raise fault

    def events(self, first: int | str | None = None, last: int | str | None = None, *,
               bodies: Iterable[int] = (), resimulate: bool = False) -> Iterator[m.Event]:
        """The events that name one of the chosen bodies, or all."""
        return map(self._event, self._rows("events", first, last, bodies, resimulate=resimulate))

    def commands(self, first: int | str | None = None,
                 last: int | str | None = None) -> Iterator[RecordedCommand]:
        """Simulates nothing."""
        return (RecordedCommand(row["tick"], row["batch"], row["source"], row["command"])
                for row in self._rows("commands", first, last))
