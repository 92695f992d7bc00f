"""Writes plain/types.hpp: the value structs that the typed calls of C++ take and return."""

from .schema import NOTICE, SCALARS, Declaration, Member, Schema
from .typed_model import (ROOTS, VECTORS, cpp_comment, default_choice, in_order, is_by_value,
                          number_literal)

# The calls that read a world return these.
READINGS = ("BodyState", "Event", "Player")
# These enums are not in any struct, but programs meet them in errors and in a match's updates.
OTHER_ENUMS = ("ErrorCode", "EventStatus")


def item_type(name: str) -> str:
    if name in SCALARS and name not in ("bool", "float", "double"):
        return f"std::{name}_t"
    return "std::string" if name == "string" else name


def field_type(schema: Schema, member: Member) -> str:
    """Returns the C++ type of a table's field."""
    item = item_type(member.type)
    if member.is_list:
        return f"List<{item}>"
    if schema.kind(member.type) == "union" or member.type == "string":
        return item
    if member.default is not None or is_by_value(member):
        return item
    return f"Optional<{item}>" if schema.is_tuple(member.type) else f"std::optional<{item}>"


def initialiser(schema: Schema, member: Member) -> str:
    if member.default is None:
        return " = std::nullopt" if field_type(schema, member).startswith("Optional") else "{}"
    if isinstance(member.default, str):
        return f" = {member.type}::{default_choice(schema, member).name}"
    return f" = {str(member.default).lower() if member.type == 'bool' else number_literal(member)}"


def struct(schema: Schema, declared: Declaration) -> str:
    members = ""
    for member in declared.members:
        is_table = declared.kind == "table"
        members += (f"{cpp_comment(member.comment, '  ')}  "
                    f"{field_type(schema, member) if is_table else item_type(member.type)} "
                    f"{member.name}{initialiser(schema, member) if is_table else '{}'};\n")
    return f"\n{cpp_comment(declared.comment)}struct {declared.name} {{\n{members}}};\n"


def write(schema: Schema) -> str:
    text = ""
    for declared in in_order(schema, *ROOTS, *READINGS, *OTHER_ENUMS):
        if declared.name in (*VECTORS, "Action", "QueryKind", "QueryResult"):
            continue
        if declared.kind == "enum":
            text += f"\nusing protocol::{declared.name};\n"
        elif declared.kind == "union":
            choices = "".join(f",\n    {choice.type}" for choice in declared.members)
            text += (f"\n{cpp_comment(declared.comment)}"
                     f"using {declared.name} = std::variant<\n    std::monostate{choices}>;\n")
        else:
            text += struct(schema, declared)
    return f'''// {NOTICE}
// This header holds the value structs that the typed calls take and return.
// clang-format off
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "reprise/plain/list.hpp"
#include "reprise/plain/optional.hpp"
#include "reprise/plain/vectors.hpp"
#include "reprise/protocol/enums_generated.h"

namespace reprise::plain {{
{text}
}}  // namespace reprise::plain
'''
