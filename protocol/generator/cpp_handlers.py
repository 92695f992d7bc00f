"""Writes the core's list of handlers for a union, and the function that picks among them."""

from .schema import NOTICE, Schema


def write(schema: Schema, table: str, base_header: str, result: str, handler: str,
          parameters: str = "", arguments: str = "") -> str:
    """A member without a handler is then a link error that names it."""
    [field] = [member for member in schema[table].members if schema.kind(member.type) == "union"]
    choices, given = schema[field.type].members, table.lower()
    declarations = "".join(
        f"{result} {handler}(const protocol::{choice.type}& {given}{parameters});\n"
        for choice in choices)
    cases = "".join(
        f"    case protocol::{field.type}::{choice.name}:\n"
        f'      return handle("{choice.key}", {given}.{field.name}_as_{choice.name}());\n'
        for choice in choices)
    return f'''// {NOTICE}
// clang-format off
#pragma once

#include "{base_header}"
#include "world/operations/checks.hpp"

namespace reprise {{

{declarations}
/// Calls the handler of whichever {given} this is, and puts its name before an error's field.
inline {result} plan_{given}(const protocol::{table}& {given}{parameters}) {{
  const auto handle = [&](std::string_view name, const auto* table) {{
    return within(name, [&] {{
      if (table == nullptr) refuse("", "has no value");
      return {handler}(*table{arguments});
    }});
  }};
  switch ({given}.{field.name}_type()) {{
{cases}    case protocol::{field.type}::NONE:
      break;
  }}
  refuse("", "names no {given} that this build knows");
}}

}}  // namespace reprise
'''
