"""The tasks that run on the workers. Each runs the program `reprise` on one thread."""

import hashlib
import json
import os
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from .._errors import IoError
from .._programs import find_program
from ._parts import FRAME_BYTES, TaskResult, advising_on, split

_running: set["subprocess.Popen[bytes]"] = set()
_running_lock = threading.Lock()
_stopping = threading.Event()


@dataclass(frozen=True)
class Options:
    bin_dir: str | None
    rules: tuple[str, ...]
    # If this is 0, no file is split.
    part_ticks: int
    timeout_s: float

    def rules_flags(self) -> list[str]:
        return [f"--rules={library}" for library in self.rules]

    def allows_parts_of(self, info: TaskResult) -> bool:
        """Rules are checked alike in the parts and in the whole only if it names just one."""
        names = {(span["name"], span["version"]) for span in info.get("rules", ())}
        return not self.rules or len(names) == 1


def stop_programs() -> None:
    """Kills the programs that this process's tasks have started, and prevents new ones."""
    with _running_lock:
        _stopping.set()
        for process in _running:
            process.kill()


def _run(options: Options, *arguments: str) -> tuple[int, bytes, str]:
    """Runs `reprise`, and returns its exit status, its output and its last error message.

    If the program was killed, this raises an error so that Dask retries the task.
    """
    command = [find_program("reprise", options.bin_dir), *arguments]
    with _running_lock:
        if _stopping.is_set():
            return 2, b"", "the farm is stopping"
        # Its own session keeps Ctrl-C from reaching the program, which would look like a crash.
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                   stderr=subprocess.PIPE, start_new_session=True)
        _running.add(process)
    with process:
        try:
            output, errors = process.communicate(timeout=options.timeout_s)
        except subprocess.TimeoutExpired:
            process.kill()
            return 2, b"", f"no verdict within the --timeout of {options.timeout_s:g} s"
        finally:
            with _running_lock:
                _running.remove(process)
    if not 0 <= process.returncode <= 3 and not _stopping.is_set():
        raise IoError(f"reprise {arguments[0]} ended with status {process.returncode}")
    cause = errors.decode(errors="replace").rpartition("reprise: ")[2].strip()
    return process.returncode, output, cause


def describe_program(options: Options) -> TaskResult:
    """Returns the `version` and `rules` that results depend on, or a `message` on failure."""
    status, output, cause = _run(options, "--version")
    if status != 0:
        return {"message": cause}
    program = {"version": output.decode().strip()}
    if options.rules:
        # The rules are loaded first. Once they are, even a file that is refused prints a line.
        _, line, cause = _run(options, "verify", os.devnull, "--json", *options.rules_flags())
        if not line:
            return {"message": cause}
        program["rules"] = " ".join(hashlib.sha256(Path(library).read_bytes()).hexdigest()
                                    for library in options.rules)
    return program


def _verify(file: str, original: str, options: Options, began: float,
            alone: bool = True) -> TaskResult:
    flags = options.rules_flags() + ["--alone"] * alone
    _, output, cause = _run(options, "verify", file, "--json", "--threads=1", *flags)
    result: TaskResult = json.loads(output) if output else {"result": "error", "message": cause}
    return {**advising_on(original, file, result), "seconds": time.monotonic() - began}


def verify_whole(path: str, options: Options) -> TaskResult:
    return _verify(path, path, options, time.monotonic())


def list_runs(paths: list[str], options: Options) -> TaskResult:
    """Returns the `runs` of several segments that these files belong to."""
    _, output, cause = _run(options, "verify", "--list", "--json", *paths)
    lines = [json.loads(line) for line in output.splitlines()]
    if not lines:
        return {"result": "error", "message": cause}
    return {"runs": [line["segments"] for line in lines if "segments" in line]}


def verify_run(path: str, options: Options) -> TaskResult:
    return _verify(path, path, options, time.monotonic(), alone=False)


def verify_or_check_links(path: str, options: Options) -> TaskResult:
    """Returns a run's verdict or, if each can be verified alone, its `linked` segments.

    That takes sound links, and a keyframe at the end of each segment for `info` to have compared.
    """
    output = _run(options, "info", path, "--json")[1] if options.part_ticks > 0 else b""
    info = json.loads(output) if output else {}
    segments = info.get("segments")
    if (segments and not info["gaps"] and options.allows_parts_of(info)
            and all("digest" in segment for segment in segments[:-1])):
        return {"linked": [segment["file"] for segment in segments]}
    return verify_run(path, options)


def verify_or_split(path: str, options: Options) -> TaskResult:
    """Returns the file's verdict or, if it is long and undamaged, the `bounds` of its parts."""
    try:
        may_be_long = 0 < options.part_ticks * FRAME_BYTES < os.path.getsize(path)
        bounds = split(path, options.part_ticks) if may_be_long and os.path.isfile(path) else []
    except OSError:
        # The program will say why.
        bounds = []
    if len(bounds) > 2:
        status, output, _ = _run(options, "info", path, "--json", "--alone")
        info = json.loads(output) if status == 0 else {}
        if info.get("ticks") == bounds[-1] and options.allows_parts_of(info):
            return {"bounds": [info["first_tick"] + bound for bound in bounds]}
    return verify_whole(path, options)


def verify_part(path: str, first_tick: int, last_tick: int, options: Options) -> TaskResult:
    """Cuts out and verifies one part of a recording.

    A cut that starts at a keyframe simulates nothing. It copies the records and the last keyframe.
    """
    began = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="reprise-farm-") as folder:
        part = os.path.join(folder, "part.rpl")
        status, _, cause = _run(options, "cut", path, f"--from={first_tick}", f"--to={last_tick}",
                                f"--output={part}", "--threads=1", "--alone")
        if status != 0:
            return {"result": "error", "message": cause, "seconds": time.monotonic() - began}
        return _verify(part, path, options, began)
