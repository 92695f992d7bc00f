"""Reads the server's replies. Arrays are views, and a list's tables are read when they are used."""

from __future__ import annotations

import struct
from collections.abc import Callable, Iterator, Sequence
from dataclasses import is_dataclass
from functools import cache
from typing import Any

import numpy as np

from . import messages
from ._bodies import Bodies
from ._errors import MalformedError
from ._layouts import ALWAYS, ENUMS, SCALARS, STRUCTS, TABLES, UNIONS
from ._structs import dtype_of
from ._values import scalar_code

# Gives the value whose field is at that place.
_Reader = Callable[[bytearray, int], Any]

_FAULTS = (struct.error, ValueError, IndexError)
_unsigned = struct.Struct("<I").unpack_from
_signed = struct.Struct("<i").unpack_from
_short = struct.Struct("<H").unpack_from
# A field at place 4 of this points to a length of 0.
_EMPTY_VECTOR = bytearray(struct.pack("<III4x", 0, 4, 0))
# A field at place 4 of this points to a table without fields.
_EMPTY_TABLE = bytearray(struct.pack("<HHIi", 4, 4, 4, 8))


def decode_reply(frame: bytearray) -> tuple[int, Any]:
    """The id and the outcome, which is None if only a later release knows its kind."""
    try:
        id_place, kind_place, outcome_place = _places(frame, 4, 3)
        number = frame[kind_place] if kind_place else 0
        tables = list(UNIONS["Outcome"].values())
        known = outcome_place and 1 <= number <= len(tables)
        return (_reader("uint64")(frame, id_place) if id_place else 0,
                _reader(tables[number - 1])(frame, outcome_place) if known else None)
    except _FAULTS as fault:
        raise _malformed(fault) from None


def _malformed(fault: Exception) -> MalformedError:
    return MalformedError(f"the server's reply cannot be read: {fault}")


class _LazyList(Sequence[Any]):
    def __init__(self, read: _Reader, frame: bytearray, places: range) -> None:
        self._read, self._frame, self._places = read, frame, places

    def _item(self, place: int) -> Any:
        try:
            return self._read(self._frame, place)
        except _FAULTS as fault:
            raise _malformed(fault) from None

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self._item(place) for place in self._places[index]]
        return self._item(self._places[index])

    def __iter__(self) -> Iterator[Any]:
        return map(self._item, self._places)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (list, _LazyList)):
            return NotImplemented
        return list(self) == list(other)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)

    def __repr__(self) -> str:
        return repr(list(self))


def _places(frame: bytearray, place: int, count: int) -> list[int]:
    """Where the fields are of the table that is pointed to, with 0 for one that is left out."""
    table = place + _unsigned(frame, place)[0]
    vtable = table - _signed(frame, table)[0]
    if vtable < 0:
        raise ValueError("a table points out of the frame")
    stored = min(count, max(_short(frame, vtable)[0] // 2 - 2, 0))
    offsets = struct.unpack_from(f"<{stored}H", frame, vtable + 4)
    return [offset and table + offset for offset in offsets] + [0] * (count - stored)


def _items(frame: bytearray, place: int, item_bytes: int) -> range:
    start = place + _unsigned(frame, place)[0] + 4
    end = start + _unsigned(frame, start - 4)[0] * item_bytes
    if end > len(frame):
        raise ValueError("a list ends outside the frame")
    return range(start, end, item_bytes)


def _read_bytes(frame: bytearray, place: int) -> bytes:
    items = _items(frame, place, 1)
    return bytes(memoryview(frame)[items.start:items.stop])


def _vector_reader(kind: str) -> _Reader:
    if kind == "ubyte":
        return _read_bytes
    if kind == "string" or kind in TABLES:
        read = _reader(kind)
        return lambda frame, place: _LazyList(read, frame, _items(frame, place, 4))
    dtype = dtype_of(kind)

    def read_array(frame: bytearray, place: int) -> Any:
        items = _items(frame, place, dtype.itemsize)
        array = np.frombuffer(frame, dtype, len(items), items.start)
        if kind == "BodyState":
            return Bodies(array)
        return array if kind in STRUCTS else array.tolist()

    return read_array


def _absent(kind: str, default: Any) -> Callable[[], Any]:
    if kind == "string" or kind.startswith("["):
        return lambda: _reader(kind)(_EMPTY_VECTOR, 4)
    if default is ALWAYS:
        return lambda: _reader(kind)(_EMPTY_TABLE, 4)
    value = (0.0,) * len(STRUCTS[kind]) if kind in STRUCTS else default
    return lambda: value


def _table_reader(table: str) -> _Reader:
    fields = [(name, _reader(kind), _absent(kind, default), default is not None)
              for name, kind, default in TABLES[table]]
    result_type = getattr(messages, table)

    def read_result(frame: bytearray, place: int) -> Any:
        return result_type(*[read(frame, at) if at else absent() for at, (_, read, absent, _)
                             in zip(_places(frame, place, len(fields)), fields)])

    def read_dict(frame: bytearray, place: int) -> Any:
        return {name: read(frame, at) if at else absent() for at, (name, read, absent, has_default)
                in zip(_places(frame, place, len(fields)), fields) if at or has_default}

    return read_result if is_dataclass(result_type) else read_dict


@cache
def _reader(kind: str) -> _Reader:
    if kind == "string":
        return lambda frame, place: _read_bytes(frame, place).decode("utf-8")
    if kind.startswith("["):
        return _vector_reader(kind[1:-1])
    if kind in TABLES:
        return _table_reader(kind)
    if kind in STRUCTS:
        return struct.Struct("@" + "".join(SCALARS[part] for part in STRUCTS[kind].values())
                             ).unpack_from
    unpack = struct.Struct("<" + scalar_code(kind)).unpack_from
    if kind not in ENUMS:
        return lambda frame, place: unpack(frame, place)[0]
    names = ENUMS[kind][1]

    def read_enum(frame: bytearray, place: int) -> str:
        number = unpack(frame, place)[0]
        return names.get(number) or str(number)

    return read_enum
