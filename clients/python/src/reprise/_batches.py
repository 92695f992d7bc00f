"""Commands and queries that are collected for one request."""

from collections.abc import Collection, Mapping, Sequence, Set
from typing import Any, TypeVar, cast, overload

import numpy as np

from . import messages as m
from ._errors import InvalidValueError
from ._methods import CommandMethods, QueryMethods

T = TypeVar("T")


def _copied(value: Any) -> Any:
    """Deep-copies any value that a request accepts, including views that `deepcopy` rejects."""
    if isinstance(value, np.ndarray):
        return value.copy()
    if isinstance(value, (bytes, bytearray, memoryview)):
        return bytes(value)
    if isinstance(value, Mapping):
        return {key: _copied(item) for key, item in value.items()}
    if isinstance(value, Set):
        # It stays a set, so that the encoder still rejects it as a vector for having no order.
        return frozenset(value)
    if isinstance(value, Collection) and not isinstance(value, str):
        return [_copied(item) for item in value]
    return value


class _RequestList(Sequence[T]):
    def __init__(self) -> None:
        self._items: list[T] = []

    def _add(self, name: str, fields: dict[str, Any]) -> None:
        # The fields are copied, since a loop may change one array and pass it again.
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


class Batch(_RequestList[m.Command], CommandMethods[None]):
    """A list of commands that are applied in order, and either all or none.

    Pass it to `step` or `schedule` as `commands`.
    """

    def _command(self, name: str, fields: dict[str, Any]) -> None:
        self._add(name, fields)


class Queries(_RequestList[m.Query], QueryMethods[int]):
    """A list of queries for `step`. Each method returns its query's index in `query_results`."""

    def _query(self, name: str, fields: dict[str, Any]) -> int:
        if "at_tick" in fields:
            raise InvalidValueError("holds for all of a step's queries; give it to step", "at_tick")
        self._add(name, fields)
        return len(self) - 1
