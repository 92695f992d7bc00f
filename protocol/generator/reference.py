"""Writes docs/reference.md, which lists every table of a scene and of the wire protocol."""

import json

from .schema import NOTICE, Declaration, Member, Schema, snake_case

HEAD = f"""<!-- {NOTICE} -->
# Reference

This page lists every table by its JSON keys: [scenes](#scenes), [commands](#commands),
[queries and results](#queries-and-results), [requests](#requests), [replies](#replies) and
[pushes](#pushes). A struct is an array of its members in the order shown, unless it holds another
struct. `limits.hpp` gives each number's range. To change this page, edit `protocol/schema/` and
run `scripts/generate`.
"""

REQUESTS = """A client sends each request in a [Request](#request), as the
[protocol](reference/protocol.md) describes. The server answers with the reply in this table, or
with a [Failure](#failure). The connection needs the [role](#role) in the table or a higher one.
Where that depends on a request's fields, the request's own section says so.
"""

REPLIES = "The server sends each reply and each push in a [Reply](#reply).\n"

PUSHES = """The server sends these between replies, and only to a client that asked for them. A push
has the id of the request that asked for it, but it is not that request's reply.
"""

TYPE_WORDS = {"double": "number", "float": "number", "bool": "true or false", "string": "text"}


def link(name: str) -> str:
    return f"[{name}](#{name.lower()})"


def table(head: list[str], rows: list[list[str]]) -> str:
    return "".join("| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |\n"
                   for row in [head, ["---"] * len(head), *rows])


def type_text(schema: Schema, member: Member) -> str:
    item = link(member.type) if member.type in schema else TYPE_WORDS.get(member.type)
    if "accepts_text" in member.attributes:
        return "text, or list of bytes"
    prefix = "list of " if member.is_list else "one of: " if member.union else ""
    return prefix + (item or "whole number")


def key_row(schema: Schema, key: Member) -> list[str]:
    default = "" if key.default is None else json.dumps(key.default)
    meaning = key.comment
    if key.union:
        meaning = (meaning or schema[key.type].comment.split(". ")[0]).rstrip(".")
    return [f"`{key.name}`", f"`{default}`" if isinstance(key.default, str) else default,
            type_text(schema, key), meaning]


def section(schema: Schema, declared: Declaration, note: str) -> str:
    if declared.kind == "enum":
        head = ["value", "meaning"]
        rows = [[f'`"{m.key}"`', m.comment] for m in declared.members]
    elif declared.kind == "struct":
        head = ["member", "type", "meaning"]
        rows = [[f"`{m.name}`", type_text(schema, m), m.comment] for m in declared.members]
    else:
        head = ["key", "default", "type", "meaning"]
        rows = [key_row(schema, key) for key in schema.keys_of(declared.name)]
    body = table(head, rows) if rows else "No keys.\n"
    return "\n\n".join(filter(None, [f"### {declared.name}", declared.comment, note, body]))


def write(schema: Schema) -> str:
    rows = {request.type: [link(request.type), link(reply), f"`{snake_case(role)}`"]
            for request, reply, role in schema.requests()}
    notes = {name: f"Reply: {row[1]}. Least role: {row[2]}." for name, row in rows.items()}
    overview = table(["request", "reply", "least role"], list(rows.values()))
    pushes = [push.type for push in schema.pushes()]
    # Each part holds its roots and all that they use, unless another part has it first.
    parts: dict[str, tuple[list[str], list[str]]] = {
        "Scenes": ([], ["Settings", "BodyDef", "GeometryDef", "JointDef"]),
        "Commands": ([], ["Command", "Scene"]),
        "Queries and results": ([], ["Query", "QueryResult", "Event", "BodyState"]),
        "Requests": ([REQUESTS, overview], ["Request"]),
        "Replies": ([REPLIES], ["Reply"]),
        "Pushes": ([PUSHES], pushes),
    }
    blocks, seen = [HEAD], set(pushes)
    for title, (introduction, roots) in parts.items():
        seen -= set(pushes) & set(roots)
        blocks += [f"## {title}\n", *introduction]
        blocks += [section(schema, declared, notes.get(declared.name, ""))
                   for declared in schema.reachable(roots, seen) if declared.kind != "union"]
    return "\n".join(blocks)
