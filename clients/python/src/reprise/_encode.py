"""Encodes dicts, which have the same keys as a scene's JSON, as FlatBuffers."""

import struct
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import flatbuffers

from ._errors import InvalidValueError
from ._layouts import INLINE, STRUCTS, TABLES, TEXT, UNIONS
from ._values import (checked_list, checked_scalar, checked_text, dtype_of, prefix_field,
                      scalar_code, struct_bytes, unknown_name, vector_bytes, wrong_value)


class _Key(NamedTuple):
    slot: int
    kind: str
    # The type tag, if the key names a union member. The offset of its table is in the next slot.
    member_number: int = 0
    inline: bool = False
    accepts_text: bool = False


@cache
def _keys_of(table: str) -> tuple[dict[str, _Key], int]:
    keys, slot = {}, 0
    for name, kind, default in TABLES[table]:
        if kind in UNIONS:
            for number, (member, member_table) in enumerate(UNIONS[kind].items(), 1):
                keys[member] = _Key(slot, member_table, number)
            slot += 1
        elif default is INLINE:
            keys.update(dict.fromkeys(_keys_of(kind)[0], _Key(slot, kind, inline=True)))
        else:
            keys[name] = _Key(slot, kind, accepts_text=default is TEXT)
        slot += 1
    return keys, slot


def encode(table: str, fields: Mapping[str, Any]) -> bytes:
    """Returns a size-prefixed buffer. Every field that is given is written, so -0.0 survives."""
    builder = flatbuffers.Builder(256)
    builder.FinishSizePrefixed(_add_table(builder, table, fields))
    return bytes(builder.Output())


def _prepend_bytes(builder: Any, content: bytes) -> None:
    """Writes bytes in one copy, since the builder's own methods write one number at a time."""
    builder.head -= len(content)
    builder.Bytes[builder.head:builder.head + len(content)] = content


def _add_vector(builder: Any, kind: str, value: Any) -> Any:
    if kind not in TABLES and kind != "string":
        dtype, content = dtype_of(kind), vector_bytes(kind, value)
        builder.StartVector(dtype.itemsize, len(content) // dtype.itemsize, dtype.alignment)
        _prepend_bytes(builder, content)
        return builder.EndVector()
    offsets = []
    for index, item in enumerate(checked_list(value)):
        try:
            offsets.append(builder.CreateString(checked_text(item)) if kind == "string" else
                           _add_table(builder, kind, item))
        except InvalidValueError as error:
            raise prefix_field(error, f"[{index}]")
    builder.StartVector(4, len(offsets), 4)
    for offset in reversed(offsets):
        builder.PrependUOffsetTRelative(offset)
    return builder.EndVector()


def _add_table(builder: Any, table: str, fields: Any) -> Any:
    if not isinstance(fields, Mapping):
        raise wrong_value("a dict", fields)
    keys, slot_count = _keys_of(table)
    # By slot: the values stored in the table with their alignments, and the offsets of the rest.
    in_table: dict[int, tuple[int, bytes]] = {}
    offsets: dict[int, int] = {}
    chosen: dict[int, str] = {}
    for name, value in fields.items():
        if name not in keys:
            if table == "Scene" and name == "$schema":
                continue
            raise unknown_name("key", name, keys)
        if value is None:
            continue
        slot, kind, member_number, inline, accepts_text = keys[name]
        if chosen.setdefault(slot, name) != name:
            raise InvalidValueError(f'has both "{chosen[slot]}" and "{name}"; give one')
        try:
            if member_number:
                in_table[slot] = 1, bytes([member_number])
                offsets[slot + 1] = _add_table(builder, kind, value)
            elif kind in TABLES:
                offsets[slot] = _add_table(builder, kind, {name: value} if inline else value)
            elif kind == "string" or (accepts_text and isinstance(value, str)):
                # A string is laid out as a list of its bytes.
                offsets[slot] = builder.CreateString(checked_text(value))
            elif kind.startswith("["):
                offsets[slot] = _add_vector(builder, kind[1:-1], value)
            elif kind in STRUCTS:
                in_table[slot] = dtype_of(kind).alignment, struct_bytes(kind, value)
            else:
                content = struct.pack("<" + scalar_code(kind), checked_scalar(kind, value))
                in_table[slot] = len(content), content
        except InvalidValueError as error:
            raise prefix_field(error, "" if inline else name)

    builder.StartObject(slot_count)
    for slot, (alignment, content) in in_table.items():
        builder.Prep(alignment, len(content))
        _prepend_bytes(builder, content)
        builder.Slot(slot)
    for slot, offset in offsets.items():
        builder.PrependUOffsetTRelativeSlot(slot, offset, 0)
    return builder.EndObject()
