"""Decodes the server's replies. Arrays are views, and the tables of a list are decoded on use."""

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
from ._values import dtype_of, scalar_code

# A reader returns the value of the field at a position in a frame.
_Reader = Callable[[bytearray, int], Any]

_DECODE_ERRORS = (struct.error, ValueError, IndexError)
_unsigned = struct.Struct("<I").unpack_from
_signed = struct.Struct("<i").unpack_from
_short = struct.Struct("<H").unpack_from
# The offset at position 4 of this buffer points to an empty vector.
_EMPTY_VECTOR = bytearray(struct.pack("<III4x", 0, 4, 0))
# The offset at position 4 of this buffer points to a table without fields.
_EMPTY_TABLE = bytearray(struct.pack("<HHIi", 4, 4, 4, 8))


def decode_reply(frame: bytearray) -> tuple[int, Any]:
    """Returns a reply's id and outcome. The outcome is None if only a later release knows it."""
    try:
        id_at, kind_at, outcome_at = _field_positions(frame, 4, 3)
        number = frame[kind_at] if kind_at else 0
        tables = list(UNIONS["Outcome"].values())
        known = outcome_at and 1 <= number <= len(tables)
        return (_reader("uint64")(frame, id_at) if id_at else 0,
                _reader(tables[number - 1])(frame, outcome_at) if known else None)
    except _DECODE_ERRORS as error:
        raise _malformed(error) from None


def _malformed(error: Exception) -> MalformedError:
    return MalformedError(f"the server's reply cannot be read: {error}")


class _LazyList(Sequence[Any]):
    def __init__(self, read: _Reader, frame: bytearray, positions: range) -> None:
        self._read, self._frame, self._positions = read, frame, positions

    def _item(self, position: int) -> Any:
        try:
            return self._read(self._frame, position)
        except _DECODE_ERRORS as error:
            raise _malformed(error) from None

    def __len__(self) -> int:
        return len(self._positions)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self._item(position) for position in self._positions[index]]
        return self._item(self._positions[index])

    def __iter__(self) -> Iterator[Any]:
        return map(self._item, self._positions)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (list, _LazyList)):
            return NotImplemented
        return list(self) == list(other)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)

    def __repr__(self) -> str:
        return repr(list(self))


def _field_positions(frame: bytearray, position: int, count: int) -> list[int]:
    """Follows the offset at `position` to a table, and returns where its fields are.

    The position of an absent field is 0.
    """
    table = position + _unsigned(frame, position)[0]
    vtable = table - _signed(frame, table)[0]
    if vtable < 0:
        raise ValueError("a table points out of the frame")
    stored = min(count, max(_short(frame, vtable)[0] // 2 - 2, 0))
    offsets = struct.unpack_from(f"<{stored}H", frame, vtable + 4)
    return [offset and table + offset for offset in offsets] + [0] * (count - stored)


def _items(frame: bytearray, position: int, item_bytes: int) -> range:
    start = position + _unsigned(frame, position)[0] + 4
    end = start + _unsigned(frame, start - 4)[0] * item_bytes
    if end > len(frame):
        raise ValueError("a list ends outside the frame")
    return range(start, end, item_bytes)


def _read_bytes(frame: bytearray, position: int) -> bytes:
    items = _items(frame, position, 1)
    return bytes(memoryview(frame)[items.start:items.stop])


def _vector_reader(kind: str) -> _Reader:
    if kind == "ubyte":
        return _read_bytes
    if kind == "string" or kind in TABLES:
        read = _reader(kind)
        return lambda frame, position: _LazyList(read, frame, _items(frame, position, 4))
    dtype = dtype_of(kind)

    def read_array(frame: bytearray, position: int) -> Any:
        items = _items(frame, position, dtype.itemsize)
        array = np.frombuffer(frame, dtype, len(items), items.start)
        if kind == "BodyState":
            return Bodies(array)
        return array if kind in STRUCTS else array.tolist()

    return read_array


def _default_factory(kind: str, default: Any) -> Callable[[], Any]:
    if kind == "string" or kind.startswith("["):
        return lambda: _reader(kind)(_EMPTY_VECTOR, 4)
    if default is ALWAYS:
        return lambda: _reader(kind)(_EMPTY_TABLE, 4)
    value = (0.0,) * len(STRUCTS[kind]) if kind in STRUCTS else default
    return lambda: value


def _table_reader(table: str) -> _Reader:
    fields = [(name, _reader(kind), _default_factory(kind, default), default is not None)
              for name, kind, default in TABLES[table]]
    result_type = getattr(messages, table)

    def read_result(frame: bytearray, position: int) -> Any:
        return result_type(*[read(frame, at) if at else absent() for at, (_, read, absent, _)
                             in zip(_field_positions(frame, position, len(fields)), fields)])

    def read_dict(frame: bytearray, position: int) -> Any:
        return {name: read(frame, at) if at else absent() for at, (name, read, absent, has_default)
                in zip(_field_positions(frame, position, len(fields)), fields) if at or has_default}

    return read_result if is_dataclass(result_type) else read_dict


@cache
def _reader(kind: str) -> _Reader:
    if kind == "string":
        return lambda frame, position: _read_bytes(frame, position).decode("utf-8")
    if kind.startswith("["):
        return _vector_reader(kind[1:-1])
    if kind in TABLES:
        return _table_reader(kind)
    if kind in STRUCTS:
        return struct.Struct("@" + "".join(SCALARS[part] for part in STRUCTS[kind].values())
                             ).unpack_from
    unpack = struct.Struct("<" + scalar_code(kind)).unpack_from
    if kind not in ENUMS:
        return lambda frame, position: unpack(frame, position)[0]
    names = ENUMS[kind][1]

    def read_enum(frame: bytearray, position: int) -> str:
        number = unpack(frame, position)[0]
        return names.get(number) or str(number)

    return read_enum
