"""Writes docs/scene.schema.json, a JSON Schema with which an editor checks a scene."""

import json
import struct
from typing import Any

from .schema import NOTICE, SCALARS, Member, Schema

Json = dict[str, Any]

PLAIN_TYPES = {"double": "number", "float": "number", "bool": "boolean", "string": "string"}


def type_schema(name: str) -> Json:
    if name in PLAIN_TYPES:
        return {"type": PLAIN_TYPES[name]}
    if name not in SCALARS:
        return {"$ref": f"#/definitions/{name}"}
    count = 256 ** struct.calcsize("<" + SCALARS[name])
    least = 0 if name.startswith("u") else -count // 2
    return {"type": "integer", "minimum": least, "maximum": least + count - 1}


def described(value: Json, comment: str) -> Json:
    if not comment:
        return value
    # Beside a $ref, draft 7 ignores every other keyword.
    return {"description": comment, **({"allOf": [value]} if "$ref" in value else value)}


def key_schema(key: Member) -> Json:
    value = type_schema(key.type)
    kinds = ["array", "string"] if "accepts_text" in key.attributes else "array"
    value = described({"type": kinds, "items": value} if key.is_list else value, key.comment)
    return value if key.default is None else {**value, "default": key.default}


def definition(schema: Schema, name: str) -> Json:
    declared = schema[name]
    if declared.kind == "enum":
        return described({"enum": [member.key for member in declared.members]}, declared.comment)
    if schema.is_tuple(name):
        items = [{"title": member.name, **type_schema(member.type)} for member in declared.members]
        return described({"type": "array", "items": items, "minItems": len(items),
                          "maxItems": len(items)}, declared.comment)
    keys = schema.keys_of(name)
    result: Json = {"type": "object", "properties": {key.name: key_schema(key) for key in keys},
                    "additionalProperties": False}
    for union in dict.fromkeys(key.union for key in keys if key.union):
        choices = [{"required": [key.name]} for key in keys if key.union == union]
        at_most_one = {"oneOf": [*choices, {"not": {"anyOf": choices}}]}
        result.setdefault("allOf", []).append(at_most_one)
    return described(result, declared.comment)


def write(schema: Schema) -> str:
    """The text has a line for each definition."""
    def lines(entries: Json, indent: str) -> str:
        return ",\n".join(f'{indent}"{key}": {json.dumps(value)}' for key, value in entries.items())

    root = definition(schema, "Scene")
    root["properties"]["$schema"] = {"type": "string"}
    head = {"$comment": NOTICE, "$schema": "http://json-schema.org/draft-07/schema#",
            "title": "Reprise scene", "allowComments": True, "allowTrailingCommas": True, **root}
    definitions = {name: definition(schema, name) for name in schema.used_by("Scene")
                   if name != "Scene" and schema.kind(name) != "union"}
    body = lines(definitions, "    ")
    return f'{{\n{lines(head, "  ")},\n  "definitions": {{\n{body}\n  }}\n}}\n'
