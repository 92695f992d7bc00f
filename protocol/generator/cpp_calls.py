"""Writes the typed calls of C++: plain/calls.hpp declares them, and call_definitions.hpp defines
them. Code that includes only the first need not compile the structs."""

from collections.abc import Iterator
from dataclasses import dataclass

from .cpp_types import READINGS, field_type, item_type
from .schema import NOTICE, SCALARS, Declaration, Member, Schema
from .typed_model import (ROOTS, Form, answer_of, c_constant, c_name, cpp_comment, fields, in_order,
                          tables, wrapped)


@dataclass
class Call:
    comment: str
    result: str
    # The name, the parameters and any `const`.
    signature: str
    body: str


def parameter(schema: Schema, member: Member) -> str:
    given = member.type if schema.is_tuple(member.type) else field_type(schema, member)
    is_small = given.removeprefix("std::").removesuffix("_t") in SCALARS
    return f"{given} {member.name}" if is_small or schema.kind(given) == "enum" else (
        f"const {given}& {member.name}")


def calls(schema: Schema, union: str) -> Iterator[Call]:
    for choice in schema[union].members:
        table, given = schema[choice.type], c_name(schema, choice.type)
        arguments = f"self(), {c_constant(union, choice.name)}"
        if union == "Action":
            result, noun, const = "Result", "command", ""
            body = f"internal::give<{given}>({arguments}, command)"
        else:
            answer = answer_of(schema, choice)
            result = f"{'Found' if answer.is_list else 'std::optional'}<{item_type(answer.type)}>"
            parts = [answer.name] + [f"{answer.name}_count"] * answer.is_list
            places = "".join(f", &reprise_query_result_t::{part}" for part in parts)
            noun, const = "query", " const"
            body = f"internal::ask<{given}, {result}>({arguments}, query{places})"
        yield Call(table.comment, result, f"{choice.key}(const {table.name}& {noun}){const}", body)
        for count in map(int, table.attributes.get("positional", "").split()):
            first = table.members[:count]
            listed = ", ".join(parameter(schema, member) for member in first)
            yield Call(table.comment, result, f"{choice.key}({listed}){const}",
                       f"{choice.key}({table.name}{{{', '.join(one.name for one in first)}}})")


def declared_calls(schema: Schema, union: str) -> str:
    return "".join(cpp_comment(call.comment, "  ")
                   + wrapped(f"{call.result} {call.signature};", "  ", "      ")
                   for call in calls(schema, union))


def write_declarations(schema: Schema) -> str:
    used = in_order(schema, *ROOTS, *READINGS)
    names = "".join(f"using protocol::{declared.name};\n" if declared.kind == "enum"
                    else f"struct {declared.name};\n"
                    for declared in used if declared.kind != "union"
                    and declared.name != "QueryResult")
    return f'''// {NOTICE}
// This header declares a call for each command and query. To make one, include reprise/reprise.hpp,
// or reprise/kit.hpp in a library of rules.
// clang-format off
#pragma once

#include <cstdint>
#include <optional>

#include "reprise/protocol/enums_generated.h"

struct reprise_query_result_t;

namespace reprise::plain {{

class Batch;
class Scratch;
template <class T> class List;
template <class T> class Found;
template <class T> class Optional;
// NOLINTBEGIN(bugprone-forward-declaration-namespace): the engine has types of these names too.
{names}// NOLINTEND(bugprone-forward-declaration-namespace)

/// The commands, for a class that has `Result give(std::uint32_t action, const void* command)`.
template <class Self, class Result>
class CommandCalls {{
 public:
{declared_calls(schema, "Action")}
 private:
  friend Self;
  CommandCalls() = default;
  Self& self() {{ return static_cast<Self&>(*this); }}
}};

/// The queries, for a class that has `ask(std::uint32_t kind, const void* query, Scratch&)`. An
/// optional answer is empty if the query names something that the world does not have.
template <class Self>
class QueryCalls {{
 public:
{declared_calls(schema, "QueryKind")}
 private:
  friend Self;
  QueryCalls() = default;
  const Self& self() const {{ return static_cast<const Self&>(*this); }}
}};

}}  // namespace reprise::plain
'''


def pairing(schema: Schema, table: Declaration) -> str:
    """Returns the function that shows a visitor each field in its two forms."""
    lines = ""
    for member, form in fields(schema, table):
        name = member.name
        if form == Form.Union:
            lines += "".join(
                f"    visit.template choice<{choice.number}>(value.{name}, c.{name}, "
                f"c.{name}_as.{choice.key});\n" for choice in schema[member.type].members)
        else:
            count = f", c.{name}_count" if member.is_list else ""
            lines += f"    visit(value.{name}, c.{name}{count});\n"
    parameters = "auto& value, auto& c, auto visit" if lines else "auto&, auto&, auto"
    holder = c_name(schema, table.name)
    return (f"\ntemplate <>\nstruct Fields<{holder}> {{\n"
            f"  static constexpr {holder} defaults = {c_constant(table.name, 'Init')};\n"
            f"  static void each({parameters}) {{\n{lines}  }}\n}};\n")


def defined_calls(schema: Schema, union: str, parameters: str, holder: str) -> str:
    return "".join(f"\ntemplate <{parameters}>\n"
                   + wrapped(f"{call.result} {holder}::{call.signature} {{", "", "    ")
                   + wrapped(f"return {call.body};", "  ", "      ") + "}\n"
                   for call in calls(schema, union))


def write_definitions(schema: Schema) -> str:
    commands = defined_calls(schema, "Action", "class Self, class Result",
                             "CommandCalls<Self, Result>")
    return f'''// {NOTICE}
// This header defines the typed calls. Each puts its struct in the form of C, and passes it on.
// clang-format off
#pragma once

#include "reprise/plain/calls.hpp"
#include "reprise/plain/conversion.hpp"
#include "reprise/plain/types.hpp"

namespace reprise::plain {{
namespace internal {{
{"".join(pairing(schema, table) for table in tables(schema))}
}}  // namespace internal
{commands}{defined_calls(schema, "QueryKind", "class Self", "QueryCalls<Self>")}
}}  // namespace reprise::plain
'''
