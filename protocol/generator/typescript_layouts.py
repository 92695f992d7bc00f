"""Writes a schema.ts, which the TypeScript codec walks. Its type is in the client's schema.ts."""

import json
import struct
from typing import Any

from .schema import NOTICE, SCALARS, Declaration, Member, Schema


def type_of(member: Member) -> str:
    return "bits64" if "bigint" in member.attributes else member.type


def absent_value(schema: Schema, member: Member) -> Any:
    """What a table's field reads as when a buffer lacks it. None stands for undefined."""
    if member.is_list:
        return None
    # The C++ always writes these.
    if "native_inline" in member.attributes and schema.is_tuple(member.type):
        return [0] * len(schema[member.type].members)
    if type_of(member) == "bits64" and member.default is not None:
        return str(member.default)
    return "" if member.type == "string" else member.default


def scalar_layout(name: str) -> dict[str, Any]:
    size = struct.calcsize("<" + SCALARS["uint64" if name == "bits64" else name])
    return {"scalar": name, "size": size, "alignment": size}


def field_layout(schema: Schema, member: Member, in_table: bool) -> dict[str, Any]:
    field = {"name": member.name, "type": type_of(member), "at": member.number,
             "list": member.is_list or None, "inline": "json_inline" in member.attributes or None,
             "text": "accepts_text" in member.attributes or None,
             "default": absent_value(schema, member) if in_table else None}
    return {key: value for key, value in field.items() if value is not None}


def layout(schema: Schema, declared: Declaration) -> dict[str, Any]:
    members = declared.members
    if declared.kind == "enum":
        keys = {member.number: member.key for member in members}
        names = [keys.get(number) for number in range(max(keys) + 1)]
        return {**scalar_layout(declared.scalar), "names": names}
    if declared.kind == "union":
        return {"members": [{"name": m.key, "type": m.type, "value": m.number} for m in members]}
    fields = [field_layout(schema, member, declared.kind == "table") for member in members]
    if declared.kind == "table":
        return {"slots": members[-1].number + 1 if members else 0, "fields": fields}
    return {"size": declared.size, "alignment": declared.alignment,
            "tuple": schema.is_tuple(declared.name), "fields": fields}


def write(schema: Schema, sources: str) -> str:
    """`sources` is the path from the written file to the TypeScript client's src folder."""
    types = {name: {"kind": "scalar", **scalar_layout(name)} for name in (*SCALARS, "bits64")}
    types["string"] = {"kind": "string"}
    types |= {name: {"kind": one.kind, **layout(schema, one)} for name, one in schema.items()}
    lines = "".join(f"  {name}: {json.dumps(value, separators=(',', ':'))},\n"
                    for name, value in types.items())
    return (f'// {NOTICE}\nimport type {{ Schema }} from "{sources}/schema.js";\n\n'
            f"export const schema: Schema = {{\n{lines}}};\n")
