"""Checks a caller's values against the protocol's types, and converts them to bytes."""

import difflib
import numbers
import reprlib
import struct
from collections.abc import Collection, Mapping, Set
from functools import cache
from typing import Any

import numpy as np

from ._errors import InvalidValueError
from ._layouts import ENUMS, SCALARS, STRUCTS

_ENUM_NUMBERS = {enum: {name: number for number, name in names.items()}
                 for enum, (_, names) in ENUMS.items()}
_RANGES = {code: (int(np.iinfo(code).min), int(np.iinfo(code).max)) for code in "BHIQq"}


def wrong_value(wanted: str, value: object, field: str = "") -> InvalidValueError:
    return InvalidValueError(f"needs {wanted}, not {reprlib.repr(value)}", field)


def unknown_name(what: str, name: object, known: Collection[str]) -> InvalidValueError:
    close = difflib.get_close_matches(str(name).lower(), list(known), 1)
    advice = f'did you mean "{close[0]}"?' if close else f"known are: {', '.join(known) or 'none'}"
    return InvalidValueError(f"unknown {what} {reprlib.repr(name)}; {advice}")


def prefix_field(error: InvalidValueError, prefix: str) -> InvalidValueError:
    """Puts a key or an index in front of the error's field."""
    dot = "." if prefix and error.field and not error.field.startswith("[") else ""
    error.field = prefix + dot + error.field
    return error


def scalar_code(kind: str) -> str:
    return SCALARS[ENUMS[kind][0] if kind in ENUMS else kind]


@cache
def dtype_of(name: str) -> "np.dtype[Any]":
    """Returns a subarray dtype if a struct's fields all have one type, else a structured dtype."""
    if name not in STRUCTS:
        return np.dtype("<" + scalar_code(name))
    fields = [(field, dtype_of(kind)) for field, kind in STRUCTS[name].items()]
    if len({dtype for _, dtype in fields}) == 1:
        return np.dtype((fields[0][1], (len(fields),)))
    return np.dtype(fields, align=True)


def checked_scalar(kind: str, value: Any) -> float:
    if kind in ENUMS:
        if not isinstance(value, str) or value not in _ENUM_NUMBERS[kind]:
            raise unknown_name("value", value, _ENUM_NUMBERS[kind])
        return _ENUM_NUMBERS[kind][value]
    code = SCALARS[kind]
    if code == "?":
        if not isinstance(value, (bool, np.bool_)):
            raise wrong_value("True or False", value)
        return bool(value)
    if type(value) not in (float, int):
        if isinstance(value, bool) or not isinstance(value, numbers.Real):
            raise wrong_value("a number", value)
        value = int(value) if isinstance(value, numbers.Integral) else float(value)
    if code in _RANGES:
        low, high = _RANGES[code]
        if not low <= value <= high or value != int(value):
            raise wrong_value(f"a whole number from {low} to {high}", value)
        return int(value)
    try:
        struct.pack("<" + code, float(value))
    except OverflowError:
        raise InvalidValueError("the number is too large") from None
    return float(value)


def checked_uint64(value: Any, field: str) -> int:
    """Checks an id, a tick or a count by the same rules as the fields of a request."""
    try:
        return int(checked_scalar("uint64", value))
    except InvalidValueError as error:
        raise prefix_field(error, field)


def checked_text(value: Any) -> bytes:
    if not isinstance(value, str):
        raise wrong_value("a str", value)
    try:
        return value.encode("utf-8")
    except UnicodeEncodeError:
        raise wrong_value("text that UTF-8 can hold", value) from None


def checked_list(value: Any, field: str = "") -> list[Any]:
    if isinstance(value, (list, tuple)):
        return list(value)
    if isinstance(value, (str, bytes, bytearray, Mapping)) or not isinstance(value, Collection):
        raise wrong_value("a list", value, field)
    if isinstance(value, np.ndarray) and value.ndim == 0:
        raise wrong_value("a list", value, field)
    return list(value)


def struct_bytes(kind: str, value: Any) -> bytes:
    fields = STRUCTS[kind]
    parts = checked_list(value)
    if len(parts) != len(fields) or isinstance(value, Set):
        raise wrong_value(f"{len(fields)} numbers, [{', '.join(fields)}]", value)
    codes = "".join(map(scalar_code, fields.values()))
    # Native alignment is that of FlatBuffers, so only the end needs padding.
    packed = struct.pack("@" + codes, *map(checked_scalar, fields.values(), parts))
    return packed.ljust(dtype_of(kind).itemsize, b"\0")


def vector_bytes(kind: str, value: Any) -> bytes:
    """Returns the bytes of the items of a vector of scalars or structs."""
    if kind == "ubyte" and isinstance(value, (bytes, bytearray, memoryview)):
        return bytes(value)
    dtype = dtype_of(kind)
    # An array that certainly fits is converted at once. Others go by item, to name the bad one.
    if isinstance(value, np.ndarray) and value.ndim > 0 and dtype.names is None:
        rows_fit = value.shape[1:] == dtype.shape or (kind == "float" and value.ndim == 2)
        if rows_fit and _fits_dtype(dtype.base, value):
            with np.errstate(over="ignore"):
                return value.astype(dtype.base, copy=False).tobytes()
    pieces = []
    for index, item in enumerate(checked_list(value)):
        try:
            pieces.append(struct_bytes(kind, item) if kind in STRUCTS
                          else struct.pack("<" + scalar_code(kind), checked_scalar(kind, item)))
        except InvalidValueError as error:
            raise prefix_field(error, f"[{index}]")
    return b"".join(pieces)


def _fits_dtype(dtype: "np.dtype[Any]", array: "np.ndarray[Any, Any]") -> bool:
    if dtype.kind == "f":
        return array.dtype.kind in "iuf"
    limits = np.iinfo(dtype)
    return array.dtype.kind in "iu" and (
        array.size == 0 or limits.min <= int(array.min()) and int(array.max()) <= limits.max)
