"""Finds the recordings in the given folders and list files."""

import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .._errors import MalformedError
from .._files import read_text, read_text_from
from ._parts import MAGIC


@dataclass(frozen=True)
class Input:
    """A file to verify, under the name that the user gave, or a path with the error it caused."""

    name: str
    error: str = ""
    # The absolute paths of the files of its run, if that has several.
    segments: tuple[str, ...] = ()


def _is_recording(path: str) -> bool:
    """Accepts what `reprise verify` does, so that a damaged magic is reported, not skipped."""
    with open(path, "rb") as file:
        start = file.read(len(MAGIC))
    wrong = sum(ours != theirs for ours, theirs in zip(MAGIC, start))
    if len(start) < len(MAGIC):
        by_content = len(start) > 0 and wrong == 0
    else:
        by_content = wrong <= 1 or start[:4] == MAGIC[:4]
    return by_content or path.lower().endswith(".rpl")


def _entries(folder: str) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        return sorted((entry for entry in entries if not entry.name.startswith(".")),
                      key=lambda entry: os.fsencode(entry.name), reverse=True)


def _walk(folder: str) -> Iterator[Input]:
    waiting = _entries(folder)
    while waiting:
        entry = waiting.pop()
        try:
            # Links to folders are not followed, since they can form a loop.
            if entry.is_dir(follow_symlinks=False):
                waiting += _entries(entry.path)
            elif (entry.is_file() or not os.path.exists(entry)) and _is_recording(entry.path):
                yield Input(entry.path)
        except OSError as error:
            yield Input(entry.path, f"cannot read: {error.strerror}")


def _inputs_of(path: str) -> list[Input]:
    if not os.path.isdir(path):
        return [Input(path)]
    try:
        return list(_walk(path)) or [Input(path, "the folder holds no recording")]
    except OSError as error:
        return [Input(path, f"cannot read: {error.strerror}")]


def read_list(path: str) -> list[str]:
    """Reads one path per line, relative to the list's folder. The name "-" is standard input."""
    name = "standard input" if path == "-" else path
    text = read_text_from(sys.stdin.buffer, name) if path == "-" else read_text(path)
    paths = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if "\0" in line:
            raise MalformedError("a list has one path on each line, and no zero byte",
                                 f"{name}, line {number}")
        if len(line) > 2 and line[0] == line[-1] == '"':
            line = line[1:-1]
        elif not line or line.startswith("#"):
            continue
        paths.append(os.path.join(os.path.dirname(path), line))
    if not paths:
        raise MalformedError("the list names no recording", name)
    return paths


def find_inputs(paths: Iterable[str]) -> list[Input]:
    """Returns the recordings at these paths in the order given, without duplicates."""
    found: dict[str, Input] = {}
    for path in paths:
        for item in _inputs_of(path):
            found.setdefault(os.path.realpath(item.name), item)
    return list(found.values())
