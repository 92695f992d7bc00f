"""Writes small glTF files for tests, and runs them."""

import base64
import json
import struct

from program import ProgramTest

PHYSICS = "KHR_physics_rigid_bodies"
UNIT_BOX = {"type": "box", "box": {}}
CUBE_POINTS = [(x, y, z) for x in (-.5, .5) for y in (-.5, .5) for z in (-.5, .5)]
CUBE_INDICES = [0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3]


class Gltf:
    def __init__(self):
        self.data = b""
        self.json = {"asset": {"version": "2.0"}, "nodes": [],
                     "extensions": {PHYSICS: {}, "KHR_implicit_shapes": {}}}

    def add(self, key, item, extension=None):
        holder = self.json["extensions"][extension] if extension else self.json
        holder.setdefault(key, []).append(item)
        return len(holder[key]) - 1

    def node(self, **keys):
        physics = {key: keys.pop(key) for key in ("motion", "collider", "trigger", "joint")
                   if key in keys}
        if physics:
            keys["extensions"] = {PHYSICS: physics}
        return self.add("nodes", keys)

    def collider(self, shape=UNIT_BOX, material=None, filter=None):
        result = {"geometry": {"shape": self.add("shapes", shape, "KHR_implicit_shapes")}}
        if material is not None:
            result["physicsMaterial"] = self.add("physicsMaterials", material, PHYSICS)
        if filter is not None:
            result["collisionFilter"] = self.add("collisionFilters", filter, PHYSICS)
        return result

    def view(self, code, values):
        self.data += b"\0" * (-len(self.data) % 4)
        packed = struct.pack(f"<{len(values)}{code}", *values)
        self.data += packed
        return self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.data) - len(packed),
                                        "byteLength": len(packed)})

    def accessor(self, kind, rows, code="f"):
        return self.add("accessors", {
            "bufferView": self.view(code, [value for row in rows for value in row]), "type": kind,
            "count": len(rows), "componentType": {"f": 5126, "H": 5123, "B": 5121}[code]})

    def mesh(self, points=CUBE_POINTS, indices=CUBE_INDICES, attributes=(), **keys):
        keys["attributes"] = {"POSITION": self.accessor("VEC3", points), **dict(attributes)}
        if indices:
            keys["indices"] = self.accessor("SCALAR", [[index] for index in indices], "H")
        return self.add("meshes", {"primitives": [keys]})

    def text(self, uri=None):
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        buffers = [{"byteLength": len(self.data), "uri": uri}] if self.data else []
        return json.dumps({**self.json, "buffers": buffers}, indent=1).encode()

    def binary(self):
        text = json.dumps({**self.json, "buffers": [{"byteLength": len(self.data)}]}).encode()
        text += b" " * (-len(text) % 4)
        data = self.data + b"\0" * (-len(self.data) % 4)
        chunks = (struct.pack("<I", len(text)) + b"JSON" + text +
                  struct.pack("<I", len(data)) + b"BIN\0" + data)
        return b"glTF" + struct.pack("<II", 2, 12 + len(chunks)) + chunks


def rotate(q, v):
    def cross(a, b):
        return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
    t = [2 * part for part in cross(q[:3], v)]
    return [p + q[3] * a + b for p, a, b in zip(v, t, cross(q[:3], t))]


class GltfTest(ProgramTest):
    def imported(self, file, *options):
        """The scene, and the lines of warning."""
        self.write("in.gltf", file.text())
        result = self.reprise("import", "in.gltf", *options)
        return json.loads(result.stdout), result.stderr.splitlines()

    def history(self, file, ticks):
        """For each tick, the bodies by the index of their node."""
        if isinstance(file, Gltf):
            self.write("in.gltf", file.text())
            file = "in.gltf"
        self.lines = self.json_lines("run", file, "--ticks", ticks, "--every", 1, "--threads", 1)
        return [{body["id"] - 1: body for body in line["bodies"]} for line in self.lines]

    def assert_near(self, found, expected, tolerance=1e-5):
        self.assertEqual(len(found), len(expected))
        for a, b in zip(found, expected):
            self.assertAlmostEqual(a, b, delta=tolerance, msg=f"{found} against {expected}")
