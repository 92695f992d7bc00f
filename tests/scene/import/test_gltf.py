"""What becomes of a glTF file's nodes, shapes, motions, materials and filters."""

import json
import math

from gltf_files import CUBE_INDICES, CUBE_POINTS, PHYSICS, Gltf, GltfTest, rotate

QUARTER_ABOUT_Y = [0, math.sqrt(.5), 0, math.sqrt(.5)]
EIGHTH_ABOUT_Z = [0, 0, math.sin(math.pi / 8), math.cos(math.pi / 8)]
BALL = {"type": "sphere", "sphere": {"radius": .5}}
FLOOR = {"type": "box", "box": {"size": [40, 1, 40]}}


def bounds(points):
    return [f(point[axis] for point in points) for f in (min, max) for axis in range(3)]


class Nodes(GltfTest):
    def test_a_body_stands_where_its_ancestors_put_it_and_holds_its_descendants(self):
        file = Gltf()
        part = file.node(name="part", translation=[0, 1, 0], scale=[1, -2, 3],
                         collider=file.collider())
        free = file.node(motion={}, translation=[0, 0, 1])
        body = file.node(motion={"linearVelocity": [1, 0, 0], "centerOfMass": [0, 1, 0]},
                         translation=[1, 0, 0], children=[part, free])
        file.node(matrix=[0, 0, -2, 0, 0, 2, 0, 0, 2, 0, 0, 0, 10, 0, 0, 1], children=[body])
        scene, warnings = self.imported(file)
        self.assertEqual(([b["id"] for b in scene["bodies"]], warnings), ([2, 3], []))
        inner, outer = scene["bodies"]
        self.assert_near(inner["position"], [12, 0, -2])
        self.assert_near(outer["position"] + outer["rotation"], [10, 0, -2] + QUARTER_ABOUT_Y)
        self.assert_near(outer["linear_velocity"] + outer["centre_of_mass"], [0, 0, -1, 0, 2, 0])
        (shape,) = outer["shapes"]
        self.assert_near(shape["position"] + shape["box"]["half_extents"], [0, 2, 0, 1, 2, 3])

    def test_a_sheared_or_mirrored_box_keeps_its_corners(self):
        for scale in ([2, 1, 1], [-1, 1, 1]):
            file = Gltf()
            box = {"type": "box", "box": {"size": [1, 2, 3]}}
            child = file.node(rotation=EIGHTH_ABOUT_Z, collider=file.collider(box))
            file.node(scale=scale, children=[child])
            scene, warnings = self.imported(file)
            body = scene["bodies"][0]
            half = body["shapes"][0].get("box", {}).get("half_extents")
            points = ([[2 * a * b for a, b in zip(point, half)] for point in CUBE_POINTS] if half
                      else scene["geometry"][0]["hull"]["points"])
            found = [rotate(body["rotation"], point) for point in points]
            for x, y, z in CUBE_POINTS:
                corner = [s * c for s, c in zip(scale, rotate(EIGHTH_ABOUT_Z, [x, 2 * y, 3 * z]))]
                self.assertLess(min(math.dist(corner, point) for point in found), 1e-9)
            self.assertEqual(warnings, [])

    def test_only_the_default_scene_and_shapes_with_a_size_take_part(self):
        file = Gltf()
        for scale in (1, 0, 1):
            file.node(scale=[scale] * 3, collider=file.collider())
        file.json.update(scene=1, scenes=[{"nodes": [0]}, {"nodes": [1, 2]}])
        bodies = self.imported(file)[0]["bodies"]
        self.assertEqual([(b["id"], len(b.get("shapes", []))) for b in bodies], [(2, 0), (3, 1)])

    def test_a_file_without_physics_is_a_static_level_in_any_units(self):
        file = Gltf()
        mesh = file.mesh()
        file.node(mesh=mesh, translation=[0, 100, 300])
        file.node(mesh=mesh)
        scene, warnings = self.imported(file, "--scale", "0.01", "--up", "z")
        self.assertEqual([body["type"] for body in scene["bodies"]], ["static"] * 2)
        self.assert_near(scene["bodies"][0]["position"], [0, 3, -1])
        (geometry,) = scene["geometry"]
        self.assert_near(bounds(geometry["mesh"]["vertices"]), [-.005] * 3 + [.005] * 3)
        self.assertIn("its meshes are static", *warnings)


class Shapes(GltfTest):
    def test_each_kind_rests_at_its_own_height_on_a_plane(self):
        file = Gltf()
        cube = file.node(mesh=file.mesh(), translation=[9, 9, 9])
        cone = {"height": 1, "radiusBottom": 1, "radiusTop": 0}
        heights = {}
        for height, collider in [
                (1, file.collider()), (1, file.collider(BALL)),
                (1, file.collider({"type": "capsule"})), (.5, file.collider({"type": "cylinder"})),
                (1, file.collider({"type": "cylinder", "cylinder": cone})),
                (1, {"geometry": {"node": cube, "convexHull": True}}),
                (1, {"geometry": {"node": cube}})]:
            place = [5 * len(heights), 1.2, 0]
            heights[file.node(motion={}, collider=collider, translation=place,
                              scale=[2, 2, 2])] = height
        for plane in ({}, {"sizeX": 99, "sizeZ": 9, "doubleSided": True}):
            floor = file.node(collider=file.collider({"type": "plane", "plane": plane}))
            end = self.history(file, 50)[-1]
            self.assert_near([end[node]["position"][1] for node in heights], heights.values(), .02)
            del file.json["nodes"][floor]

    def test_what_is_approximated_gives_one_warning_that_names_its_node(self):
        file = Gltf()
        tapered = {"type": "capsule", "capsule": {"height": 2, "radiusBottom": 1, "radiusTop": .5}}
        file.node(name="tapered", collider=file.collider(tapered, {"staticFriction": .9}))
        two_cubes = CUBE_POINTS + [(x + 3, y, z) for x, y, z in CUBE_POINTS]
        mesh = file.mesh(two_cubes, CUBE_INDICES + [i + 8 for i in CUBE_INDICES])
        file.node(name="moving", mesh=mesh, motion={}, collider={"geometry": {"node": 1}})
        file.node(name="exact", motion={"isKinematic": True}, collider={"geometry": {"node": 1}})
        flat = file.mesh(CUBE_POINTS[:4], None, mode=5)
        file.node(name="flat\x1b", collider={"geometry": {"mesh": flat, "convexHull": True}})
        scene, warnings = self.imported(file)
        self.assertEqual(len(warnings), 3)
        self.assertRegex(warnings[0], 'node 0 "tapered": a tapered capsule.*static friction')
        self.assertIn('node 1 "moving": a moving triangle mesh', warnings[1])
        self.assertRegex(warnings[2], r'node 3 "flat\\\w+": a flat hull')
        self.assert_near(bounds(scene["geometry"][0]["hull"]["points"]), [-1, -2, -1, 1, 1.5, 1])
        self.assertEqual([len(body["shapes"]) for body in scene["bodies"]], [1, 2, 1, 1])

    def test_a_mesh_follows_its_children_weights_sparse_changes_and_skin(self):
        def bounds_of(file, source):
            file.node(collider={"geometry": {"node": source}})
            return bounds(self.imported(file)[0]["geometry"][0]["mesh"]["vertices"])

        file = Gltf()
        parent = file.node(children=[1], translation=[50, 0, 0])
        file.node(mesh=file.mesh(), translation=[1, 0, 0], scale=[1, 4, 1])
        self.assert_near(bounds_of(file, parent), [.5, -2, -.5, 1.5, 2, .5])

        file = Gltf()
        lift = file.add("accessors", {"type": "VEC3", "componentType": 5126, "count": 8, "sparse": {
            "count": 1, "indices": {"bufferView": file.view("B", [7]), "componentType": 5121},
            "values": {"bufferView": file.view("f", [0, 4, 0])}}})
        morphed = file.node(mesh=file.mesh(targets=[{"POSITION": lift}]), weights=[.5])
        self.assert_near(bounds_of(file, morphed), [-.5, -.5, -.5, .5, 2.5, .5])

        file = Gltf()
        bones = [file.node(), file.node(translation=[0, 0, 8])]
        bind = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, z, 1] for z in (0, -4)]
        skin = file.add("skins", {"joints": bones,
                                  "inverseBindMatrices": file.accessor("MAT4", bind)})
        mesh = file.mesh(attributes={"JOINTS_0": file.accessor("VEC4", [[0, 1, 0, 0]] * 8, "B"),
                                     "WEIGHTS_0": file.accessor("VEC4", [[.75, .25, 0, 0]] * 8)})
        self.assert_near(bounds_of(file, file.node(mesh=mesh, skin=skin)),
                         [-.5, -.5, .5, .5, .5, 1.5])


class Behaviour(GltfTest):
    def test_materials_combine_in_the_order_of_the_specification(self):
        file = Gltf()
        file.collider(material={})
        floor = {"restitution": .8, "restitutionCombine": "maximum"}
        file.node(collider=file.collider(FLOOR, floor), translation=[0, -1, 0])
        expected = {"average": .6, "minimum": .4, "maximum": .8, "multiply": .8}
        for i, way in enumerate(expected):
            file.node(collider=file.collider(BALL, {"restitution": .4, "restitutionCombine": way}),
                      motion={"gravityFactor": 0, "linearVelocity": [0, -5, 0]},
                      translation=[2 * i, .5, 0])
        end = self.history(file, 20)[-1]
        self.assert_near([end[i + 1]["linear_velocity"][1] / 5 for i in range(4)],
                         expected.values(), .01)

    def test_two_colliders_meet_only_if_each_filter_accepts_the_other(self):
        file = Gltf()
        floor = {"collisionSystems": ["floor"], "notCollideWithSystems": ["ghost"]}
        file.node(collider=file.collider(FLOOR, filter=floor), translation=[0, -1, 0])
        cases = [(None, True), ({}, True), ({"collisionSystems": ["other"]}, True),
                 ({"collisionSystems": ["ghost"]}, False),
                 ({"collideWithSystems": ["floor"]}, True),
                 ({"collideWithSystems": ["ghost"]}, False),
                 ({"notCollideWithSystems": ["floor"]}, False)]
        for i, (own, _) in enumerate(cases):
            file.node(motion={}, collider=file.collider(filter=own), translation=[2 * i, 0, 0])
        end = self.history(file, 40)[-1]
        self.assertEqual([end[i + 1]["position"][1] > -.1 for i in range(len(cases))],
                         [held for _, held in cases])

    def test_a_compound_trigger_reports_a_body_and_lets_it_pass(self):
        file = Gltf()
        parts = [file.node(trigger=file.collider(), translation=[0, y, 0]) for y in (-2, -4)]
        whole = file.node(trigger={"nodes": parts}, children=parts)
        ball = file.node(motion={}, collider=file.collider(BALL))
        self.assertLess(self.history(file, 70)[-1][ball]["position"][1], -6)
        events = [(e["kind"], e["body_a"] - 1) for line in self.lines for e in line["events"]]
        self.assertEqual(sorted(e for e in events if e[0] != "wake"),
                         [("sensor_begin", whole)] * 2 + [("sensor_end", whole)] * 2)

    def test_a_mass_or_a_moment_of_zero_is_infinite(self):
        def after_a_blow(motion):
            file = Gltf()
            file.node(motion={"gravityFactor": 0, "mass": 2, **motion}, collider=file.collider())
            blow = [{"apply_impulse": {"body": 1, "impulse": [2, 0, 0]}},
                    {"apply_angular_impulse": {"body": 1, "impulse": [1, 1, 1]}}]
            self.write_scene("blow.json", {**self.imported(file)[0], "script": blow})
            body = self.history("blow.json", 1)[-1][0]
            return body["linear_velocity"][:1] + body["angular_velocity"]

        self.assert_near(after_a_blow({"inertiaDiagonal": [1, 2, 4],
                                       "inertiaOrientation": QUARTER_ABOUT_Y}), [1, .25, .5, 1])
        self.assert_near(after_a_blow({"inertiaDiagonal": [0, 0, 0]}), [1, 0, 0, 0])
        self.assert_near(after_a_blow({"inertiaDiagonal": [0, 2, 0]}), [1, 0, .5, 0])
        self.assert_near(after_a_blow({"inertiaDiagonal": [0, 2, 1]}), [1, 0, .5, 1], 1e-3)
        self.assert_near(after_a_blow({"mass": 0, "inertiaDiagonal": [1, 1, 1]}), [0, 1, 1, 1])
        self.assert_near(after_a_blow({"mass": 0}), [0, 0, 0, 0])


class Files(GltfTest):
    def sample(self):
        file = Gltf()
        file.node(mesh=file.mesh(), collider={"geometry": {"node": 0}}, rotation=EIGHTH_ABOUT_Z)
        file.node(motion={}, collider=file.collider(BALL), translation=[.1, 1.5, 0])
        file.json["images"] = [{"uri": "missing.png"}, {"bufferView": 99}]
        return file

    def test_every_form_of_a_file_and_its_import_give_the_same_world(self):
        file = self.sample()
        self.write("a b+c.bin", file.data + b"more")
        forms = {"plain.gltf": file.text(), "binary": file.binary(),
                 "apart.json": file.text("a%20b+c.bin"),
                 "windows.gltf": file.text().decode().replace("\n", "\r\n").encode("utf-16")}
        for name, content in forms.items():
            self.write(name, content)
        self.reprise("import", "binary", "--output", "one.json")
        self.reprise("import", "plain.gltf", "two.json")
        ends = [self.json_lines("run", name, "--ticks", 40)
                for name in [*forms, "one.json", "two.json"]]
        self.assertEqual(ends, ends[:1] * 6)
        self.assertIn("contact_begin", json.dumps(ends[0]))
        self.assert_refused(["import", "apart.json", "-o", "a b+c.bin"], "overwrite the input")
        self.assert_refused(["run", "apart.json", "--record", "a b+c.bin"], "overwrite")

    def test_a_faulty_file_is_refused_with_the_place_and_the_cause(self):
        def physics(tree, node):
            return tree["nodes"][node]["extensions"][PHYSICS]

        for spoil, *words in [
                (lambda t: t["nodes"][0].update(children=[0]), "nodes[0]", "circle"),
                (lambda t: t["nodes"][0].update(children=[1, 1]), "children[1]", "has a parent"),
                (lambda t: t["nodes"][1].update(scale=[1, "2", 1]), "scale[1]", "a number"),
                (lambda t: t["nodes"][1].update(rotation=[0] * 4), "not a rotation"),
                (lambda t: t["nodes"][1].update(translation=[1e10, 0, 0]), "node 1", "position"),
                (lambda t: physics(t, 1)["motion"].update(mass=-1), "motion.mass", "negative"),
                (lambda t: physics(t, 1)["collider"].update(physicsMaterial=0), "is empty"),
                (lambda t: t["accessors"][0].update(count=9), "accessors[0]", "past the end"),
                (lambda t: t["accessors"][0].update(count=2**62), "accessors[0]", "more than"),
                (lambda t: t["accessors"][0].update(count=7), "indices", "only 7"),
                (lambda t: t["bufferViews"][0].update(buffer=3), "does not exist"),
                (lambda t: t["asset"].update(version="1.0"), "only glTF 2"),
                (lambda t: t.update(extras=json.loads("[" * 99 + "]" * 99)), "nested"),
                (lambda t: t.update(extensionsRequired=["KHR_draco_mesh_compression"]), "export")]:
            file = self.sample()
            spoil(file.json)
            self.write("bad.gltf", file.text())
            self.assert_refused(["run", "bad.gltf"], "bad.gltf", *words)
        file = self.sample()
        for content, word in [(file.text("missing.bin"), "missing.bin"),
                              (file.text("http://127.0.0.1:9/a.bin"), "nothing is fetched"),
                              (file.text()[:-9], "not valid JSON"),
                              (file.binary()[:-9], "cut short")]:
            self.write("bad.gltf", content)
            self.assert_refused(["import", "bad.gltf", "-o", "out.json"], "bad.gltf", word)
        self.assertNotIn("out.json", self.names())
        self.write("good.gltf", file.text())
        self.assert_refused(["import", "good.gltf", "--scale", 2], "only level geometry")


class ObjAndJson(GltfTest):
    def test_an_obj_file_takes_a_scale_and_an_up_axis_wherever_it_is_named(self):
        self.write("a.obj", b"mtllib gone.mtl\nv 0 0 0\nv 100 0 0\nv 0 200 300\nf -3 -2 -1\n")
        direct = json.loads(self.reprise("import", "a.obj", "--scale", .01, "--up", "Z").stdout)
        self.assertEqual(direct["geometry"][0]["mesh"]["vertices"],
                         [[0, 0, 0], [1, 0, 0], [0, 3, -2]])
        mesh = {"file": "a.obj", "scale": .01, "up": "z"}
        self.write_scene("scene.json", {"$schema": "scene.schema.json", **direct,
                                        "geometry": [{"id": 1, "mesh": mesh}]})
        self.assertEqual(json.loads(self.reprise("import", "scene.json").stdout), direct)
        self.assert_refused(["import", "a.obj", "--scale", 0], "scale: must be from")
        direct["geometry"][0]["mesh"]["up"] = "z"
        self.write_scene("scene.json", direct)
        self.assert_refused(["run", "scene.json"], "mesh.up", "only to a file")
