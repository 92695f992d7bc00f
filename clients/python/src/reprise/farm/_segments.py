"""Groups the files of a run into one input, and joins the verdicts of its segments."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from ._inputs import Input
from ._parts import TaskResult, advising_on, with_shared_notice

_NUMBERED = re.compile(r"\.[0-9]+\.rpl$")


def possible_segments(inputs: Iterable[Input]) -> list[Input]:
    """Returns the inputs that share a folder with a name such as NAME.2.rpl."""
    @cache
    def has_numbered_file(folder: str) -> bool:
        try:
            return any(map(_NUMBERED.search, os.listdir(folder or os.curdir)))
        except OSError:
            return False

    return [item for item in inputs if not item.error and os.path.isfile(item.name) and any(
        has_numbered_file(os.path.dirname(name))
        for name in (item.name, os.path.realpath(item.name)))]


def grouped(inputs: Iterable[Input], runs: Iterable[Sequence[str]]) -> list[Input]:
    """Keeps one input for each run, which is its first segment if that is among the inputs."""
    run_of = {os.path.realpath(file): run for run in {tuple(run) for run in runs} for file in run}
    found: dict[str, Input] = {}
    for item in inputs:
        path = os.path.realpath(item.name)
        run = run_of.get(path, ())
        first = os.path.realpath(run[0]) if run else path
        if first == path or first not in found:
            found[first] = replace(item, segments=run)
    return list(found.values())


def join_segments(path: str, segments: Sequence[str],
                  verdicts: Sequence[TaskResult]) -> TaskResult | None:
    """Returns the verdict of a run whose links are sound, or None if it must be verified whole."""
    count = next((number for number, verdict in enumerate(verdicts, 1)
                  if verdict["result"] != "matched"), len(verdicts))
    last = with_shared_notice(verdicts[count - 1], verdicts)
    name = os.path.basename(segments[count - 1])
    if "last_tick" not in last or (count < len(verdicts) and last["result"] != "diverged"):
        return None
    if last["result"] != "matched":
        last["segment"] = name
    if last["result"] == "diverged":
        last = advising_on(path, segments[count - 1], last)
    if "offset" in last:
        last["message"] = f"{name} is {last['message']}"
    first_tick = verdicts[0]["first_tick"]
    return {**last, "segments": list(segments), "first_tick": first_tick,
            "ticks_matched": last["last_tick"] - first_tick + 1,
            "keyframes_matched": sum(verdict["keyframes_matched"] for verdict in verdicts[:count]),
            "parts": sum(verdict.get("parts", 1) for verdict in verdicts),
            "seconds": sum(verdict["seconds"] for verdict in verdicts)}
