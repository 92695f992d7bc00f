"""Reads a folder of schemas by having flatc compile them to binary schemas, and print those."""

import json
import struct
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from .schema import Declaration, Default, Member, Schema, SchemaError, snake_case

Json = dict[str, Any]

BASE_TYPES = ("none", "union_type", "bool", "int8", "uint8", "int16", "uint16", "int32", "uint32",
              "int64", "uint64", "float", "double", "string", "list", "object", "union", "array")
AS_JSON = ("--json", "--strict-json", "--defaults-json", "--raw-binary")


def flatc(work: Path, *arguments: str | Path) -> None:
    result = subprocess.run(["flatc", "--no-warnings", *arguments], cwd=work, capture_output=True,
                            encoding="utf-8", check=False)
    if result.returncode != 0:
        raise SchemaError(f"flatc failed: {(result.stdout + result.stderr).strip()}")


def comment_of(item: Json) -> str:
    return " ".join(filter(None, map(str.strip, item.get("comment", []))))


def attributes_of(item: Json) -> dict[str, str]:
    return {attribute["name"]: attribute["value"] for attribute in item.get("attributes", [])}


def type_name(file: Json, stored: Json) -> str:
    base = BASE_TYPES[stored["element"] or stored["base"]]
    if stored["index"] >= 0:
        base = file["objects" if base == "object" else "enums"][stored["index"]]["name"]
    length = f":{stored['array_length']}" if stored["array_length"] else ""
    return base.rpartition(".")[2] + length


def default_of(file: Json, field: Json) -> Default:
    base, number = BASE_TYPES[field["type"]["base"]], int(field["default_integer"])
    if field["optional"] or base in ("string", "list", "object", "union", "array"):
        return None
    if field["type"]["index"] >= 0:
        values = file["enums"][field["type"]["index"]]["values"]
        return next((snake_case(v["name"]) for v in values if v["value"] == number), number)
    if base in ("float", "double"):
        real: float = struct.unpack("d", struct.pack("Q", field["default_real_bits"]))[0]
        return int(real) if real.is_integer() and repr(real) != "-0.0" else real
    return bool(number) if base == "bool" else number


def declaration(kind: str, item: Json, members: list[Member], **layout: Any) -> Declaration:
    namespace, _, name = item["name"].rpartition(".")
    return Declaration(kind, namespace, name, comment_of(item), attributes_of(item),
                       sorted(members, key=lambda member: member.number), **layout)


def read_object(file: Json, item: Json) -> Declaration:
    kind, number = ("struct", "offset") if item["is_struct"] else ("table", "slot")
    members = [Member(field["name"], type_name(file, field["type"]), comment_of(field),
                      field[number], BASE_TYPES[field["type"]["base"]] == "list",
                      default_of(file, field), attributes_of(field))
               for field in item["fields"] if BASE_TYPES[field["type"]["base"]] != "union_type"]
    return declaration(kind, item, members, size=item["size"], alignment=item["alignment"])


def read_enum(file: Json, item: Json) -> Declaration:
    if not item["is_union"]:
        members = [Member(v["name"], "", comment_of(v), v["value"]) for v in item["values"]]
        return declaration("enum", item, members, scalar=BASE_TYPES[item["type"]["base"]])
    members = [Member(v["name"], type_name(file, v["type"]), comment_of(v), v["value"],
                      union=item["name"]) for v in item["values"] if v["name"] != "NONE"]
    return declaration("union", item, members)


def restore_long_defaults(schema: Schema, paths: list[Path], work: Path) -> None:
    """A binary schema stores a default of 2^63 or more as 0. flatc does print it in full when it
    prints an empty table, so this writes one of each table and has flatc print them."""
    tables = schema.of_kind("table")
    includes = "".join(f'include "{path.name}";\n' for path in paths)
    typed = "".join(f"t{i}: {table.namespace}.{table.name};\n" for i, table in enumerate(tables))
    # The tables are written under a type without fields, since a real one may require some.
    blank = "".join(f"t{i}: Empty;\n" for i in range(len(tables)))
    (work / "probe.fbs").write_text(f"{includes}namespace probe; table Empty {{}}\n"
                                    f"table Blank {{{blank}}} table Typed {{{typed}}}\n")
    (work / "probe.json").write_text(json.dumps({f"t{i}": {} for i in range(len(tables))}))
    probe = ("-I", paths[0].parent, "probe.fbs")
    flatc(work, "--binary", "--root-type", "probe.Blank", *probe, "probe.json")
    flatc(work, *AS_JSON, "--root-type", "probe.Typed", *probe, "--", "probe.bin")
    for table, printed in zip(tables, json.loads((work / "probe.json").read_bytes()).values()):
        for member in table.members:
            if member.type == "uint64" and member.default is not None:
                # flatc does not print a deprecated field.
                member.default = printed.get(
                    member.name, int(member.attributes.get("long_default", member.default)))


def read_schemas(folder: Path) -> tuple[Schema, dict[str, str]]:
    """Returns the folder's declarations, and the root table that each file identifier marks."""
    paths = sorted(folder.resolve().glob("*.fbs"))
    if not paths:
        raise SchemaError(f"{folder} holds no schema")
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        flatc(work, "--binary", "--schema", "--bfbs-comments", "--bfbs-builtins", *paths)
        flatc(work, *AS_JSON, Path(__file__).with_name("binary_schema.fbs"), "--",
              *work.glob("*.bfbs"))
        files = [json.loads(path.read_bytes()) for path in work.glob("*.json")]
        found = {item["name"]: (read, file, item) for file in files
                 for read, part in ((read_object, "objects"), (read_enum, "enums"))
                 for item in file[part]}
        declarations = [read(file, item) for read, file, item in found.values()]
        schema = Schema({one.name: one for one in sorted(declarations, key=lambda one: one.name)})
        if len(schema) < len(declarations):
            raise SchemaError(f"two namespaces of {folder} declare the same name")
        # flatc prints no JSON for such unions, and the generator refuses them.
        if not schema.unions_of_non_tables():
            restore_long_defaults(schema, paths, work)
    return schema, {file["identifier"]: file.get("root", {}).get("name", "").rpartition(".")[2]
                    for file in files if file.get("identifier")}
