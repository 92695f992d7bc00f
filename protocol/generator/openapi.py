"""Writes docs/openapi.json, the OpenAPI 3.1 description of the server's routes under /v1/."""

import json
from typing import Any

from .json_schema import Json, definition
from .schema import NOTICE, Member, Schema

LARGEST_EXACT = 2 ** 53 - 1
HEX = {"type": "string", "pattern": "^[0-9a-fA-F]{16}$"}
INTRODUCTION = (
    "Each operation is a request of reprise-server's protocol. The body is the request's table, "
    "and an empty body stands for {}. An answer may leave out a text or a list that is empty, and "
    "later releases may add fields. A number that may use all 64 bits, such as a hash, a seed or a "
    "mask, is a string of 16 hex digits. Bytes are a list of numbers.")


def reference(name: str, section: str = "schemas") -> Json:
    return {"$ref": f"#/components/{section}/{name}"}


def in_newer_dialect(value: Any) -> Any:
    """Converts a schema of draft 7 to draft 2020-12, with references to the components."""
    if isinstance(value, list):
        return [in_newer_dialect(item) for item in value]
    if not isinstance(value, dict):
        return value
    result = {key: in_newer_dialect(item) for key, item in value.items()}
    if "$ref" in result:
        return reference(result["$ref"].rpartition("/")[2])
    if "$ref" in result.get("allOf", [{}])[0]:
        result.update(result.pop("allOf")[0])
    if isinstance(result.get("items"), list):
        result["prefixItems"] = result.pop("items")
    if result.get("type") == "integer" and result["maximum"] >= 2 ** 31:
        result.update(format="int64", minimum=max(result["minimum"], -LARGEST_EXACT),
                      maximum=min(result["maximum"], LARGEST_EXACT))
    return result


def bigint_schema(key: Member, is_input: bool) -> Json:
    number = {"type": "integer", "minimum": 0, "maximum": 2 ** 64 - 1}
    value: Json = {"oneOf": [HEX, number]} if is_input else HEX
    return {**({"description": key.comment} if key.comment else {}),
            **({"type": "array", "items": value} if key.is_list else value),
            **({} if key.default is None else {"default": f"{key.default:016x}"})}


def component(schema: Schema, name: str, is_input: bool) -> Json:
    """A type that both requests and answers hold has the form of an input, which covers both."""
    result: Json = in_newer_dialect(definition(schema, name))
    if "properties" not in result:
        return result
    for key in schema.keys_of(name):
        if "bigint" in key.attributes:
            result["properties"][key.name] = bigint_schema(key, is_input)
    if not is_input:
        del result["additionalProperties"]

    def is_required(member: Member) -> bool:
        is_written = member.default is not None or "always_present" in member.attributes
        return "required" in member.attributes or (is_written and not is_input)

    required = [member.name for member in schema[name].members
                if member.name in result["properties"] and is_required(member)]
    return {**result, "required": required} if required else result


def json_content(value: Json) -> Json:
    return {"content": {"application/json": {"schema": value}}}


def responses(success: Json) -> Json:
    failure = reference("Failure", "responses")
    return {"200": success, "4XX": failure, "5XX": failure}


def path_parameter(name: str, description: str) -> Json:
    return {"name": name, "in": "path", "required": True, "description": description,
            "schema": {"type": "string", "pattern": "^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$"}}


def operation_path(schema: Schema, request: Member, reply: str, role: str) -> tuple[str, Json]:
    table = schema[request.type]
    has_world = "for_server" not in table.attributes and request.type != "ListWorlds"
    world = {"parameters": [path_parameter("world", "The name of the world.")]}
    return f"/v1/{'worlds/{world}/' if has_world else ''}{request.key}", {"post": {
        "operationId": request.key, "tags": ["world" if has_world else "server"],
        "description": table.comment, "x-least-role": role.lower(), **(world if has_world else {}),
        "requestBody": json_content(reference(request.type)),
        "responses": responses({"description": schema[reply].comment,
                                **json_content(reference(reply))})}}


def file_paths() -> Json:
    return {
        "/v1/recordings/{name}": {"get": {
            "operationId": "download_recording", "tags": ["server"],
            "description": "Downloads a recording, with the rights that read_recording needs. Of "
                           "a running recording, it gives what had been written when it began.",
            "parameters": [path_parameter("name", "The name of the recording, without .rpl.")],
            "responses": responses({"description": "The recording's file.",
                                    "content": {"application/octet-stream": {}}})}},
        "/v1/openapi.json": {"get": {
            "operationId": "read_description", "tags": ["server"], "security": [],
            "description": "Returns this description.",
            "responses": responses({"description": "The description.",
                                    **json_content({"type": "object"})})}}}


def with_lines(value: Json, depth: int, indent: str = "") -> str:
    """Returns JSON in which the entries down to a depth each have a line."""
    def entry(key: str, item: Any) -> str:
        deeper = depth > 1 and key in ("paths", "components", "schemas")
        return with_lines(item, depth - 1, indent + "  ") if deeper else json.dumps(item)

    entries = ",\n".join(f'{indent}  "{key}": {entry(key, item)}' for key, item in value.items())
    return f"{{\n{entries}\n{indent}}}"


def write(schema: Schema, version: str) -> str:
    offered = [(request, reply, role) for request, reply, role in schema.requests()
               if not {"needs_connection", "between_servers"} & {*schema[request.type].attributes}]
    inputs = schema.used_by(*(request.type for request, _, _ in offered))
    used = schema.used_by(*inputs, "Failure", *(reply for _, reply, _ in offered))
    return with_lines({
        "openapi": "3.1.0",
        "x-notice": NOTICE,
        "info": {"title": "Reprise", "version": version, "description": INTRODUCTION},
        "security": [{"token": []}],
        "paths": {**dict(operation_path(schema, *each) for each in offered), **file_paths()},
        "components": {
            "securitySchemes": {"token": {
                "type": "http", "scheme": "bearer",
                "description": "The server's token, or that of a pass. A server that has no token "
                               "needs none."}},
            "responses": {"Failure": {"description": schema["Failure"].comment,
                                      **json_content(reference("Failure"))}},
            "schemas": {name: component(schema, name, name in inputs) for name in used
                        if schema.kind(name) != "union"}}}, depth=3) + "\n"
