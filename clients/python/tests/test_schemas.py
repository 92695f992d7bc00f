"""The client against the schemas, as flatc reads them."""

import inspect
import json
import re
import subprocess
from importlib import metadata

import pytest

import reprise
from reprise._decode import decode_reply
from reprise._encode import encode
from support import ROOT

SCHEMAS = ROOT / "protocol/schema"
PREFIX = "#/definitions/reprise_protocol_"


def flatc(*arguments):
    subprocess.run(["flatc", "--no-warnings", "-I", SCHEMAS, *arguments], check=True)


def snake_case(name):
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


def schema_with_root(folder, root):
    path = folder / f"{root}.fbs"
    path.write_text(f'include "wire.fbs";\nroot_type reprise.protocol.{root};\n')
    return path


@pytest.fixture(scope="module")
def types(tmp_path_factory):
    folder = tmp_path_factory.mktemp("schema")
    # This output of flatc knows no optional scalars. The copies come before the originals.
    for path in SCHEMAS.glob("*.fbs"):
        (folder / path.name).write_text(path.read_text().replace(" = null", ""))
    flatc("--jsonschema", "-o", folder, schema_with_root(folder, "Request"))
    definitions = json.loads((folder / "Request.schema.json").read_text())["definitions"]
    return {name.removeprefix("reprise_protocol_"): body for name, body in definitions.items()}


def referred(field):
    return field["$ref"].removeprefix(PREFIX)


def members(types, table, field):
    """Each member of a table's union: its name in the schema, and its table."""
    fields = types[table]["properties"]
    names = types[referred(fields[field + "_type"])]["enum"][1:]
    return dict(zip(names, map(referred, fields[field]["anyOf"]), strict=True))


def keys(types, table):
    fields, found = types[table].get("properties", {}), set()
    for name, field in fields.items():
        if "anyOf" in field:
            found |= set(map(snake_case, members(types, table, name)))
        elif "anyOf" not in fields.get(name.removesuffix("_type"), {}):
            found.add(name)
    return found


def missing(types, holder, table, field):
    """The members, and the fields of members, that a class has no method or keyword for."""
    lacks = set()
    for member, member_table in members(types, table, field).items():
        name = snake_case(member)
        if not hasattr(holder, name):
            lacks.add(name)
            continue
        keywords = inspect.signature(getattr(holder, name)).parameters
        lacks |= {f"{name}.{key}" for key in keys(types, member_table) - set(keywords)}
    return lacks


def test_every_command_and_query_is_a_method_with_all_its_fields(types):
    for holder in (reprise.World, reprise.Batch, reprise.Pipeline):
        assert missing(types, holder, "Command", "action") == set()
    for holder in (reprise.World, reprise.Queries):
        assert missing(types, holder, "Query", "kind") == set()


def test_every_request_is_a_method_of_the_world_or_the_client(types):
    # `snapshot` stands for snapshot_bytes, `scene` for scene_json too, and `connect` says hello.
    of_world, of_client = (missing(types, holder, "Request", "operation")
                           for holder in (reprise.World, reprise.Client))
    assert {lack for lack in of_world | of_client if "." in lack} == {
        "load_snapshot.snapshot_bytes", "create_world.snapshot_bytes", "create_world.scene_json"}
    # The others go from one server to another.
    assert of_world & of_client == {
        "hello", "offer_match", "copy_recording", "prepare_move", "settle_move"}


def test_a_new_command_or_field_would_be_missed(types):
    grown = json.loads(json.dumps(types))
    grown["Action"]["enum"].append("Levitate")
    grown["Command"]["properties"]["action"]["anyOf"].append({"$ref": PREFIX + "Done"})
    grown["Explode"]["properties"]["colour"] = {"type": "string"}
    assert missing(grown, reprise.World, "Command", "action") == {"levitate", "explode.colour"}


class Samples:
    """Gives every field a value of its own, in flatc's spelling and in the client's."""

    def __init__(self, types):
        self.types = types
        self.count = 0
        text = "".join(path.read_text() for path in SCHEMAS.glob("*.fbs"))
        self.structs = set(re.findall(r"^struct (\w+)", text, re.MULTILINE))

    def value(self, field, choice):
        self.count += 1
        if "$ref" in field:
            return self.named(referred(field), choice)
        if field["type"] == "array":
            return tuple(map(list, zip(*(self.value(field["items"], choice) for _ in range(2)))))
        if field["type"] == "integer":
            value = field["maximum"] - self.count % 100
        else:
            value = {"boolean": self.count % 3 > 0, "string": f"téxt {self.count}",
                     "number": self.count + 0.5}[field["type"]]
        return value, value

    def named(self, name, choice):
        if "enum" in self.types[name]:
            value = self.types[name]["enum"][self.count % len(self.types[name]["enum"])]
            return value, snake_case(value)
        theirs, ours, fields = {}, {}, self.types[name].get("properties", {})
        for key, field in fields.items():
            if "anyOf" in field:
                options = list(members(self.types, name, key).items())
                member, table = options[choice % len(options)]
                theirs[key + "_type"] = member
                theirs[key], ours[snake_case(member)] = self.named(table, self.count)
            elif "anyOf" not in fields.get(key.removesuffix("_type"), {}):
                theirs[key], ours[key] = self.value(field, choice)
        if name == "ScriptEntry":
            ours.update(ours.pop("command"))
        return theirs, list(ours.values()) if name in self.structs else ours


@pytest.mark.parametrize("root, union", [("Request", "operation"), ("Command", "action"),
                                         ("Query", "kind"), ("CreateWorld", "source"),
                                         ("JointDef", "kind"), ("GeometryDef", "kind")])
def test_flatc_reads_back_every_field_that_is_sent(types, tmp_path, root, union):
    samples = [Samples(types).named(root, choice)
               for choice in range(len(members(types, root, union)))]
    files = [tmp_path / f"{number}.bin" for number in range(len(samples))]
    for file, (_, ours) in zip(files, samples):
        file.write_bytes(encode(root, ours))
    flatc("--json", "--strict-json", "--defaults-json", "--size-prefixed", "--raw-binary",
          "-o", tmp_path, schema_with_root(tmp_path, root), "--", *files)
    for file, (theirs, _) in zip(files, samples):
        assert json.loads(file.with_suffix(".json").read_text()) == theirs


def plain(value):
    if isinstance(value, reprise.Bodies):
        return [list(plain(body).values()) for body in value]
    if hasattr(value, "__dataclass_fields__"):
        return {name: plain(getattr(value, name)) for name in value.__dataclass_fields__}
    if isinstance(value, dict):
        return {name: plain(item) for name, item in value.items()}
    if isinstance(value, str) or not hasattr(value, "__len__"):
        return value
    return [plain(item) for item in value]


def test_every_field_that_flatc_writes_is_read(types, tmp_path):
    outcomes = list(members(types, "Reply", "outcome"))
    samples = [Samples(types).named("Reply", choice) for choice in range(len(outcomes))]
    files = [tmp_path / f"{outcome}.json" for outcome in outcomes]
    for file, (theirs, _) in zip(files, samples):
        file.write_text(json.dumps(theirs))
    flatc("--binary", "--size-prefixed", "-o", tmp_path, schema_with_root(tmp_path, "Reply"),
          *files)
    for file, (_, ours) in zip(files, samples):
        number, outcome = decode_reply(bytearray(file.with_suffix(".bin").read_bytes()))
        assert type(outcome).__name__ == file.stem
        assert {"id": number, snake_case(file.stem): plain(outcome)} == ours


def test_every_error_code_has_an_exception(types):
    for code in types["ErrorCode"]["enum"]:
        assert getattr(reprise, code + "Error").code == snake_case(code)


def test_the_version_and_the_licence_are_the_projects(client):
    project = re.search(r"project\(\s*reprise\s+VERSION (\S+)",
                        (ROOT / "CMakeLists.txt").read_text())
    assert project[1] == reprise.__version__ == metadata.version("reprise")
    assert client.welcome.product_version == reprise.__version__
    assert (ROOT / "clients/python/LICENSE").read_text() == (ROOT / "LICENSE").read_text()
