"""Writes an input.ts or an output.ts: each message's type as it is sent, or as it is read."""

import json

from .schema import NOTICE, SCALARS, Declaration, Member, Schema
from .typescript_layouts import absent_value, type_of


def documented(comment: str, code: str, indent: str = "") -> str:
    note = f"{indent}/** {comment.replace('*/', '* /')} */\n" if comment else ""
    return f"{note}{indent}{code}\n"


def value_type(member: Member, is_input: bool) -> str:
    if member.type not in SCALARS or member.type == "bool":
        return "boolean" if member.type == "bool" else member.type
    if is_input and "int" in member.type:
        return "(number | bigint)"
    return "bigint" if type_of(member) == "bits64" else "number"


def field_type(schema: Schema, member: Member, is_input: bool) -> str:
    item = value_type(member, is_input)
    if not member.is_list:
        return item
    if not is_input:
        return {"uint8": "Uint8Array", "BodyState": "BodyStates"}.get(member.type, f"{item}[]")
    if member.type in SCALARS:
        return f"ArrayLike<{item}>" + (" | string" if "accepts_text" in member.attributes else "")
    flat = " | Float32Array | Float64Array | Uint32Array" if schema.is_tuple(member.type) else ""
    return f"readonly {item}[]{flat}"


def key_line(schema: Schema, key: Member, in_struct: bool, is_input: bool) -> str:
    is_filled = not is_input and (key.is_list or absent_value(schema, key) is not None)
    comment = schema[key.type].comment if key.union else key.comment
    if is_input and not in_struct and key.notable_default is not None:
        comment += f" Default {json.dumps(key.default)}."
    mark = "" if in_struct or is_filled else "?"
    code = f"{key.name}{mark}: {field_type(schema, key, is_input)};"
    return documented(comment.strip(), code, "  ")


def declaration(schema: Schema, declared: Declaration, is_input: bool) -> str:
    name, members = declared.name, declared.members
    if declared.kind == "enum":
        return f"export type {name} = {' | '.join(json.dumps(m.key) for m in members)};"
    if schema.is_tuple(name):
        parts = ", ".join(f"{m.name}: {value_type(m, is_input)}" for m in members)
        return f"export type {name} = {'readonly ' if is_input else ''}[{parts}];"
    if not members:
        return f"export type {name} = Record<string, never>;"
    lines = "".join(key_line(schema, key, declared.kind == "struct", is_input)
                    for key in schema.keys_of(name))
    return f"export interface {name} {{\n{lines}}}"


def write(schema: Schema, is_input: bool) -> str:
    """In an input, any field of a table may be left out, and a value has more forms."""
    blocks = [f"// {NOTICE}\n"]
    if not is_input and "BodyState" in schema:
        blocks.append('import type { BodyStates } from "../body_states.js";\n')
    blocks += [documented(declared.comment, declaration(schema, declared, is_input))
               for declared in schema.values() if declared.kind != "union"]
    tables = "".join(f"  {table.name}: {table.name};\n" for table in schema.of_kind("table"))
    blocks.append(documented("Every table, by its name.",
                             f"export interface Tables {{\n{tables}}}"))
    return "\n".join(blocks)
