"""Turns the declarations that a scene uses into a JSON Schema, for editors."""

import json
import re
from typing import Any

from declarations import Declaration, Member, Schema, snake_case

Json = dict[str, Any]

PLAIN_TYPES = {"double": "number", "float": "number", "bool": "boolean", "string": "string"}


def scalar_schema(name: str) -> Json:
    if name in PLAIN_TYPES:
        return {"type": PLAIN_TYPES[name]}
    integer = re.fullmatch(r"(u?)int(8|16|32|64)", name.replace("ubyte", "uint8"))
    if integer is None:
        raise ValueError(f"unknown type {name}")
    count = 2 ** int(integer[2])
    least = 0 if integer[1] else -count // 2
    return {"type": "integer", "minimum": least, "maximum": least + count - 1}


def described(schema: Json, comment: str) -> Json:
    if not comment:
        return schema
    # Beside a $ref, draft 7 ignores every other keyword.
    return {"description": comment, **({"allOf": [schema]} if "$ref" in schema else schema)}


class Converter:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.definitions: Json = {}

    def value(self, name: str) -> Json:
        if name.startswith("["):
            return {"type": "array", "items": self.value(name[1:-1])}
        if name not in self.schema:
            return scalar_schema(name)
        if name not in self.definitions:
            self.definitions[name] = {}
            self.definitions[name] = self.define(self.schema[name])
        return {"$ref": f"#/definitions/{name}"}

    def define(self, declared: Declaration) -> Json:
        members = declared.members
        if declared.kind == "enum":
            return described({"enum": [snake_case(m.name) for m in members]}, declared.comment)
        if declared.kind == "struct" and all(m.type not in self.schema for m in members):
            items = [{"title": m.name, **self.value(m.type)} for m in members]
            return described({"type": "array", "items": items, "minItems": len(items),
                              "maxItems": len(items)}, declared.comment)
        result: Json = {"type": "object", "properties": {}, "additionalProperties": False}
        self.add_keys(declared, result)
        return described(result, declared.comment)

    def add_keys(self, table: Declaration, result: Json) -> None:
        for member in table.members:
            declared = self.schema.get(member.type)
            if declared and member.inline:
                self.add_keys(declared, result)
            elif declared and declared.kind == "union":
                names = [snake_case(choice.name) for choice in declared.members]
                for name, choice in zip(names, declared.members):
                    result["properties"][name] = described(self.value(choice.type), choice.comment)
                kinds = [{"required": [name]} for name in names]
                at_most_one = {"oneOf": [*kinds, {"not": {"anyOf": kinds}}]}
                result.setdefault("allOf", []).append(at_most_one)
            else:
                value = described(self.value(member.type), member.comment)
                if member.default not in ("", "null"):
                    value = {**value, "default": self.default(member)}
                result["properties"][member.name] = value

    def default(self, member: Member) -> Any:
        is_enum = member.type in self.schema
        return snake_case(member.default) if is_enum else json.loads(member.default)


def scene_schema(schema: Schema) -> str:
    """The file's text, with a line for each definition."""
    converter = Converter(schema)
    root = converter.define(schema["Scene"])
    root["properties"]["$schema"] = {"type": "string"}
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "Reprise scene",
            "allowComments": True, "allowTrailingCommas": True, **root}

    def lines(entries: Json, indent: str) -> str:
        return ",\n".join(f'{indent}"{key}": {json.dumps(value)}' for key, value in entries.items())

    definitions = lines(dict(sorted(converter.definitions.items())), "    ")
    return f'{{\n{lines(head, "  ")},\n  "definitions": {{\n{definitions}\n  }}\n}}\n'
