"""Writes the core's layouts.hpp, which says where the structs of C keep each field of a table."""

from .schema import NOTICE, Declaration, Member, Schema, snake_case
from .typed_model import ROOTS, Form, c_constant, c_name, fields, in_order

SCALAR_BYTES = {"bool": 1, "uint8": 1, "uint16": 2, "uint32": 4, "float": 4}


def size_and_alignment(schema: Schema, name: str) -> tuple[int, int]:
    """Of a value in a FlatBuffer."""
    if schema.kind(name) == "struct":
        return schema[name].size, schema[name].alignment
    size = SCALAR_BYTES.get(schema[name].scalar if name in schema else name, 8)
    return size, size


def field(schema: Schema, holder: str, member: Member, form: Form) -> str:
    parts = [f'"{member.name}"', f"FieldForm::{form.name}", str(member.number),
             f"offsetof({holder}, {member.name})"]
    if form == Form.Union:
        parts += [f"offsetof({holder}, {member.name}_as)"]
    else:
        parts += [f"offsetof({holder}, {member.name}_count)" if member.is_list else "0"]
    if form in (Form.Value, Form.OptionalValue, Form.ValueList):
        parts += map(str, size_and_alignment(schema, member.type))
        parts += ["true"] * (member.default is not None)
    elif form == Form.Union:
        parts += ["0", "0", "false", "nullptr", f"{snake_case(member.type)}_choices"]
    elif form != Form.Text:
        parts += ["0", "0", "false", f"&{snake_case(member.type)}_layout"]
    return f"    {{{', '.join(parts)}}},\n"


def layout(schema: Schema, table: Declaration) -> str:
    name, holder = snake_case(table.name), c_name(schema, table.name)
    rows = "".join(field(schema, holder, member, form) for member, form in fields(schema, table))
    listed = f"inline constexpr FieldLayout {name}_fields[] = {{\n{rows}}};\n" if rows else ""
    return (f"\ninline constexpr {holder} {name}_defaults = {c_constant(table.name, 'Init')};\n"
            f"{listed}inline constexpr StructLayout {name}_layout{{\n"
            f"    &{name}_defaults, {name}_defaults.struct_size, sizeof({holder}), "
            f"{f'{name}_fields' if rows else '{}'}}};\n")


def choices(union: Declaration) -> str:
    rows = "".join(f'    {{"{choice.key}", &{snake_case(choice.type)}_layout}},\n'
                   for choice in union.members)
    return f"\ninline constexpr UnionChoice {snake_case(union.name)}_choices[] = {{\n{rows}}};\n"


def write(schema: Schema) -> str:
    text = ""
    for declared in in_order(schema, *ROOTS):
        if declared.kind == "table":
            text += layout(schema, declared)
        elif declared.kind == "union":
            text += choices(declared)
        elif declared.kind == "struct":
            name = c_name(schema, declared.name)
            text += f"\nstatic_assert(sizeof({name}) == {declared.size});\n"
    return f'''// {NOTICE}
// clang-format off
#pragma once

#include "reprise/types.h"
#include "world/typed/struct_layout.hpp"

namespace reprise::layouts {{
{text}
}}  // namespace reprise::layouts
'''
