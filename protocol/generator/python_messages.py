"""Writes the Python client's messages.py, which has a type for each table and enum."""

from .python_syntax import argument_type, docstring, is_bytes, listed, plain_type
from .schema import NOTICE, SCALARS, Member, Schema

HEAD = f'''# {NOTICE}
"""The protocol's messages.

What a program sends is a dict, spelled as in a scene's JSON. What only the server sends is a frozen
dataclass, in which a text or a list that the server left out is empty. A number's default is 0
unless its description gives another.
"""

from __future__ import annotations

import builtins
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypedDict, Union

from numpy.typing import NDArray

from ._bodies import Bodies
from ._equality import same_fields

Numbers = Union[Sequence[float], NDArray[Any]]
Rows = Union[Sequence[Numbers], NDArray[Any]]
Bytes = Union[bytes, bytearray, memoryview, Sequence[int]]
BytesOrText = Union[Bytes, str]

'''


def result_type(schema: Schema, key: Member) -> str:
    kind = schema.kind(key.type)
    if is_bytes(key):
        return "builtins.bytes"
    if key.is_list and kind == "struct":
        return "Bodies" if key.type == "BodyState" else "NDArray[Any]"
    if key.is_list:
        return f"{'list' if key.type in SCALARS else 'Sequence'}[{plain_type(key.type)}]"
    if kind == "struct":
        return f"tuple[{', '.join(plain_type(part.type) for part in schema[key.type].members)}]"
    may_be_absent = key.default is None and key.type != "string"
    is_optional = may_be_absent and "always_present" not in key.attributes
    return plain_type(key.type) + (" | None" if is_optional else "")


def table_class(schema: Schema, name: str, is_sent: bool) -> str:
    keys = schema.keys_of(name)
    types = [argument_type(schema, key) if is_sent else result_type(schema, key) for key in keys]
    text = (f"\n\nclass {name}(TypedDict, total=False):\n" if is_sent else
            f"\n\n@dataclass(frozen=True, slots=True)\nclass {name}:\n")
    text += docstring(schema[name].comment or f"The table {name}.", keys, "    ", is_sent)
    text += "\n" * bool(keys) + "".join(f"    {k.name}: {type_}\n" for k, type_ in zip(keys, types))
    if "NDArray[Any]" in types:
        text += ("\n    def __eq__(self, other: object) -> bool:\n"
                 "        return same_fields(self, other)\n")
    return text


def write(schema: Schema) -> str:
    sent = schema.used_by("Request")
    messages = schema.used_by("Request", "Reply")
    text = HEAD
    for enum in messages.of_kind("enum"):
        text += listed(f"{enum.name} = Literal[", [f'"{m.key}"' for m in enum.members], "]", "")
    return text + "".join(table_class(schema, table.name, table.name in sent)
                          for table in messages.of_kind("table")
                          if table.name not in ("Request", "Reply"))
