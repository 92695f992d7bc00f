"""What the typed calls of C and of C++ share: their tables, and the form of each field."""

import textwrap
from collections.abc import Iterator
from enum import Enum, auto

from .schema import SCALARS, Declaration, Member, Schema, SchemaError, snake_case

ROOTS = ("Action", "QueryKind", "QueryResult", "Settings")
# Both languages have these already, written by hand.
VECTORS = {"Vec3": "reprise_vec3", "Quat": "reprise_quat"}
WIDTH = 100


class Form(Enum):
    """How a struct of C holds a field. The names are those of the core's FieldForm."""

    Value = auto()
    OptionalValue = auto()
    Text = auto()
    Table = auto()
    ValueList = auto()
    TableList = auto()
    # The library returns pointers to tables, since a caller cannot know how large they have grown.
    PointerList = auto()
    Union = auto()


def in_order(schema: Schema, *roots: str) -> list[Declaration]:
    """Returns the roots and all that they use, each after those that it uses."""
    found: dict[str, Declaration] = {}

    def visit(name: str) -> None:
        if name in schema and name not in found:
            for member in schema[name].members:
                visit(member.type)
            found[name] = schema[name]

    for root in roots:
        visit(root)
    return list(found.values())


def tables(schema: Schema) -> list[Declaration]:
    return [declared for declared in in_order(schema, *ROOTS) if declared.kind == "table"]


def is_by_value(member: Member) -> bool:
    return "by_value" in member.attributes or "native_inline" in member.attributes


def form_of(schema: Schema, table: Declaration, member: Member) -> Form:
    kind = schema.kind(member.type)
    if member.is_list:
        if member.type == "string" or kind == "union":
            raise SchemaError(f"{table.name}.{member.name}: no typed call supports such a list")
        if kind != "table":
            return Form.ValueList
        return Form.PointerList if table.name in schema.used_by("QueryResult") else Form.TableList
    if member.type == "string":
        return Form.Text
    if kind in ("table", "union"):
        return Form.Table if kind == "table" else Form.Union
    return Form.Value if member.default is not None or is_by_value(member) else Form.OptionalValue


def fields(schema: Schema, table: Declaration) -> Iterator[tuple[Member, Form]]:
    for member in table.members:
        yield member, form_of(schema, table, member)


def answer_of(schema: Schema, query: Member) -> Member:
    """Returns the field of QueryResult that a query fills."""
    name = schema[query.type].attributes.get("answer")
    for member in schema["QueryResult"].members:
        if member.name == name and (member.is_list or schema.kind(member.type) == "table"):
            return member
    raise SchemaError(f'the query {query.type} needs the attribute (answer: "NAME"), with the NAME '
                      "of a table or a list in QueryResult")


def c_name(schema: Schema, name: str) -> str:
    """Returns the type that C has for a scalar, an enum, a struct or a table."""
    if schema.kind(name) == "enum":
        name = schema[name].scalar
    if name in SCALARS:
        return {"bool": "uint8_t", "float": "float", "double": "double"}.get(name, f"{name}_t")
    return VECTORS.get(name, f"reprise_{snake_case(name)}_t")


def c_constant(*parts: str) -> str:
    return "_".join(["REPRISE", *(snake_case(part).upper() for part in parts)])


def default_choice(schema: Schema, member: Member) -> Member:
    return next(choice for choice in schema[member.type].members if choice.key == member.default)


def number_literal(member: Member) -> str:
    return "UINT64_MAX" if member.default == 2 ** 64 - 1 else repr(member.default)


def wrapped(text: str, first: str, later: str, end: str = "", width: int = WIDTH) -> str:
    """Returns the text in whole lines, or nothing if it is empty."""
    lines = textwrap.wrap(text + end.replace(" ", "\0"), width, initial_indent=first,
                          subsequent_indent=later, break_on_hyphens=False, break_long_words=False)
    return "".join(line.replace("\0", " ") + "\n" for line in lines) if text else ""


def cpp_comment(text: str, indent: str = "") -> str:
    return wrapped(text, f"{indent}/// ", f"{indent}/// ")
