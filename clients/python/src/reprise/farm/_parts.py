"""Splits a recording at its keyframes, and joins the verdicts of its parts."""

import os
import re
import shlex
import struct
from collections.abc import Sequence
from typing import Any

MAGIC = b"\x89RPL\r\n\x1a\n"
FRAME_BYTES = 16
_FRAME = struct.Struct("<IB11x")
_KEYFRAME, _TICK = 2, 4

# A task's result. A verdict has the keys of `reprise verify --json`, and the `seconds` it took.
TaskResult = dict[str, Any]


def advising_on(original: str, part: str, verdict: TaskResult) -> TaskResult:
    """Returns the verdict of a part, with advice that names the original instead."""
    if "advice" not in verdict or part == original:
        return verdict
    word = re.compile(f"'{re.escape(part)}'|{re.escape(part)}")
    return {**verdict, "advice": [word.sub(lambda _: shlex.quote(original), line)
                                  for line in verdict["advice"]]}


def with_shared_notice(verdict: TaskResult, parts: Sequence[TaskResult]) -> TaskResult:
    """Returns a joined verdict without a notice that is true of only some of its parts."""
    is_shared = all(part.get("notice") == verdict.get("notice") for part in parts)
    return {key: value for key, value in verdict.items() if key != "notice" or is_shared}


def split(path: str, part_ticks: int) -> list[int]:
    """Returns the first tick of each part and the last tick of the last, counted from 0.

    Each part but the last has at least `part_ticks` ticks. This reads only each record's size and
    kind, and checks nothing. A wrong answer does no harm, since the program checks the file, and
    `join` checks that the parts meet at keyframes.
    """
    bounds, ticks = [0], 0
    with open(path, "rb") as file:
        if file.read(len(MAGIC)) != MAGIC:
            return []
        while len(frame := file.read(FRAME_BYTES)) == FRAME_BYTES:
            size, kind = _FRAME.unpack(frame)
            if size == 0:
                return []
            ticks += kind == _TICK
            if kind == _KEYFRAME and ticks - bounds[-1] >= part_ticks:
                bounds.append(ticks)
            file.seek(size, os.SEEK_CUR)
    return bounds if bounds[-1] == ticks else [*bounds, ticks]


def join(bounds: Sequence[int], parts: Sequence[TaskResult]) -> TaskResult | None:
    """Returns the whole file's verdict, or None if the file must be verified in one piece.

    A part holds the keyframe that ends it, and the next part starts from the same one.
    """
    keyframes = 1
    for first, last, part in zip(bounds, bounds[1:], parts):
        # Any other verdict gives an offset in the part's file, which is wrong for the whole file.
        if part["result"] not in ("matched", "diverged") or part.get("first_tick") != first:
            return None
        keyframes += part["keyframes_matched"] - 1
        if part["result"] == "diverged":
            break
        if part["last_tick"] != last or (last != bounds[-1] and part["keyframes_matched"] < 2):
            return None
    part = with_shared_notice(part, parts)
    return {**part, "first_tick": bounds[0], "ticks_matched": part["last_tick"] - bounds[0] + 1,
            "keyframes_matched": keyframes, "parts": len(parts),
            "seconds": sum(part["seconds"] for part in parts)}
