"""Finds the simulation revision of a test's golden traces, before the test makes its worlds."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from ._errors import Error
from ._trace import Trace


def oldest_revision(files: Iterable[Path]) -> int | None:
    """Returns the oldest revision that any of these traces states."""
    revisions = []
    for file in files:
        try:
            revisions.append(Trace.read(file).simulation_revision)
        except Error:
            continue  # The test that uses it reports the error.
    return min(filter(None, revisions), default=None)


def traces_below(root: Path) -> Iterator[Path]:
    for folder, below, names in os.walk(root):
        below[:] = [name for name in below if name[0] != "." and name != "node_modules"]
        yield from (Path(folder, name) for name in names if name.endswith(".trace"))


def traces_kept_elsewhere(candidates: list[Path], source: str, test_name: str) -> list[Path]:
    """Guesses the traces that a test names with `path`, which is not known until the test runs.

    They are the candidates whose names the test's source or parameters mention, or else all
    that are not in the usual place.
    """
    def is_mentioned(file: Path) -> bool:
        stem = file.name.removesuffix(".trace").removesuffix(".double")
        return any(word in source for word in (file.name, f'"{stem}"', f"'{stem}'")) or (
            stem in test_name)

    traces = [file for file in candidates
              if file.parent.parent.name != "traces" or not file.name.startswith("test")]
    return list(filter(is_mentioned, traces)) or traces
