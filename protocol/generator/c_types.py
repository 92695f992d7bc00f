"""Writes reprise/types.h: a struct for each table, and a C call for each command and query."""

from .schema import NOTICE, Declaration, Member, Schema
from .typed_model import (ROOTS, VECTORS, WIDTH, Form, answer_of, c_constant, c_name,
                          default_choice, fields, in_order, number_literal, wrapped)

HEAD = f'''/* {NOTICE}
 *
 * This header declares a struct and a call for each command and query. Include it as <reprise.h>.
 *
 * Start each struct from its REPRISE_..._INIT, which sets `struct_size` and the defaults. A pointer
 * that is NULL leaves its field out. A list is a pointer and a count. To choose a kind of shape or
 * joint, set `kind` to its constant and point the matching member of `kind_as` at its struct. A
 * call reads what it is given before it returns, and keeps no pointer. */
/* clang-format off */
#ifndef REPRISE_TYPES_H
#define REPRISE_TYPES_H

#include "base.h"

#ifdef __cplusplus
extern "C" {{
#endif

/* The size of a struct without the padding at its end, where a later release may put a field. */
/* NOLINTNEXTLINE(bugprone-sizeof-expression): the last member may be a pointer. */
#define REPRISE_SIZE_THROUGH(type, last) (offsetof(type, last) + sizeof(((type*)0)->last))
'''

FOOT = '''
#ifdef __cplusplus
}
#endif

#endif
'''


def comment(text: str, indent: str = "") -> str:
    return wrapped(text.replace("*/", "* /"), f"{indent}/* ", f"{indent} * ", " */")


def macro(head: str, lines: list[str]) -> str:
    return " \\\n".join([f"#define {head}", *lines]) + "\n"


def constants(declared: Declaration) -> str:
    values = ",\n".join(f"{comment(value.comment, '  ')}"
                        f"  {c_constant(declared.name, value.name)} = {value.number}"
                        for value in declared.members)
    return f"\n{comment(declared.comment)}enum {{\n{values}\n}};\n"


def field_comment(schema: Schema, member: Member) -> str:
    has_constants = schema.kind(member.type) in ("enum", "union")
    note = f" It is one of {c_constant(member.type)}_*." if has_constants else ""
    return comment((member.comment + note).strip(), "  ")


def struct(schema: Schema, declared: Declaration, members: str) -> str:
    name = c_name(schema, declared.name)
    return f"\n{comment(declared.comment)}typedef struct {name} {{\n{members}}} {name};\n"


def empty_value(schema: Schema, member: Member) -> str:
    if member.type == "Quat":
        return "{0, 0, 0, 1}"
    if schema.kind(member.type) == "struct":
        return "{" + ", ".join(empty_value(schema, part)
                               for part in schema[member.type].members) + "}"
    if schema.kind(member.type) == "enum" and isinstance(member.default, str):
        return c_constant(member.type, default_choice(schema, member).name)
    return str(int(bool(member.default))) if member.type == "bool" else (
        number_literal(member) if member.default else "0")


def c_members(schema: Schema, member: Member, form: Form) -> list[tuple[str, str, str]]:
    """Returns the type, the name and the initial value of each C member that holds a field."""
    name = member.name
    if form == Form.Union:
        choices = "".join(f"    const {c_name(schema, choice.type)}* {choice.key};\n"
                          for choice in schema[member.type].members)
        return [("uint32_t", name, "0"), (f"union {{\n{choices}  }}", f"{name}_as", "{NULL}")]
    item = "char" if form == Form.Text else c_name(schema, member.type)
    if form == Form.Value:
        return [(item, name, empty_value(schema, member))]
    pointer = f"const {item}* const*" if form == Form.PointerList else f"const {item}*"
    return [(pointer, name, "NULL")] + ([("size_t", f"{name}_count", "0")] * member.is_list)


def size_of(schema: Schema, table: Declaration) -> str:
    names = ["struct_size"] + [name for member, form in fields(schema, table)
                               for _, name, _ in c_members(schema, member, form)]
    return f"REPRISE_SIZE_THROUGH({c_name(schema, table.name)}, {names[-1]})"


def table_struct(schema: Schema, table: Declaration) -> str:
    members, values = "  uint64_t struct_size;\n", [size_of(schema, table)]
    for member, form in fields(schema, table):
        members += field_comment(schema, member)
        for c_type, name, value in c_members(schema, member, form):
            members += f"  {c_type} {name};\n"
            values.append(value)
    initialiser = wrapped("{" + ", ".join(values) + "}", "  ", "   ", width=WIDTH - 2)
    return (struct(schema, table, members)
            + macro(c_constant(table.name, "Init"), initialiser.splitlines()))


def calls(schema: Schema, union: str, noun: str, nouns: str) -> str:
    """Returns the functions, their table for rules, and a macro that lists them."""
    text, pointers, listed = "", "", []
    for choice in schema[union].members:
        given = c_name(schema, choice.type)
        parameters = f"reprise_world* world, const {given}* {noun}"
        about = schema[choice.type].comment
        if union == "QueryKind":
            parameters += ", const reprise_query_result_t** result"
            about += f" The answer is the result's `{answer_of(schema, choice).name}`."
        text += f"\n{comment(about)}" + wrapped(
            f"reprise_status reprise_{noun}_{choice.key}({parameters});", "", "    ")
        pointers += wrapped(f"reprise_status (*{choice.key})({parameters});", "  ", "      ")
        listed.append(f"  X({choice.key}, {given}, {c_constant(union, choice.name)})")
    table = f"reprise_{nouns}_api"
    return (text + "\n" + comment(f"The {nouns} in the rules' table. Each member is the function "
                                  f"of the same name with the prefix `reprise_{noun}_`.")
            + f"typedef struct {table} {{\n  size_t size;\n{pointers}}} {table};\n\n"
            + comment(f"Calls X(name, struct, number) for each {noun}, in the order of the table.")
            + macro(f"REPRISE_EACH_{noun.upper()}(X)", listed))


def write(schema: Schema) -> str:
    text = HEAD
    for declared in in_order(schema, *ROOTS):
        if declared.kind == "table":
            text += table_struct(schema, declared)
        elif declared.kind != "struct":
            text += constants(declared)
        elif declared.name not in VECTORS:
            text += struct(schema, declared, "".join(
                f"{field_comment(schema, part)}  {c_name(schema, part.type)} {part.name};\n"
                for part in declared.members))
    return (text + calls(schema, "Action", "command", "commands")
            + calls(schema, "QueryKind", "query", "queries") + FOOT)
