"""Commands and queries that are collected for one request."""

from collections.abc import Collection, Mapping, Sequence, Set
from typing import Any, TypeVar, cast, overload

import numpy as np

from . import messages as m
from ._errors import InvalidValueError
from ._methods import CommandMethods, QueryMethods

T = TypeVar("T")


def _copied(value: Any) -> Any:
    """Takes all that a request takes, even the views that `deepcopy` refuses."""
    if isinstance(value, np.ndarray):
        return value.copy()
    if isinstance(value, (bytes, bytearray, memoryview)):
        return bytes(value)
    if isinstance(value, Mapping):
        return {key: _copied(item) for key, item in value.items()}
    if isinstance(value, Set):
        # Still a set, which has no order and so is refused as a vector.
        return frozenset(value)
    if isinstance(value, Collection) and not isinstance(value, str):
        return [_copied(item) for item in value]
    return value


class _Collected(Sequence[T]):
    def __init__(self) -> None:
        self._items: list[T] = []

    def _add(self, name: str, fields: dict[str, Any]) -> None:
        # A copy, since a loop may well change one array and pass it again.
        self._items.append(cast(T, {name: _copied(fields)}))

    def __len__(self) -> int:
        return len(self._items)

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...

    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        return self._items[index]

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._items}>"


class Batch(_Collected[m.Command], CommandMethods[None]):
    """Commands to apply in order, all or none. Give it to `step` or `schedule` as `commands`."""

    def _command(self, name: str, fields: dict[str, Any]) -> None:
        self._add(name, fields)


class Queries(_Collected[m.Query], QueryMethods[int]):
    """Queries to give to `step`. Each method returns its query's index in `query_results`."""

    def _query(self, name: str, fields: dict[str, Any]) -> int:
        if "at_tick" in fields:
            raise InvalidValueError("holds for all of a step's queries; give it to step", "at_tick")
        self._add(name, fields)
        return len(self) - 1
