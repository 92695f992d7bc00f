"""Runs whole model files: the fixtures of this project, and public files where they are present.

The public files are the models of the glTF_Physics repository, by Eoin McLoughlin and contributors,
and the level meshes of Box3D's samples, by Erin Catto. They are looked for in ../shared.
"""

import itertools
import json
import math
import unittest

from gltf_files import Gltf, GltfTest, rotate
from program import SOURCE_DIR

FIXTURES = SOURCE_DIR / "tests/scene/fixtures"
SHARED = SOURCE_DIR.parent / "shared"


class ModelTest(GltfTest):
    """The checks that both sets of files must pass."""

    def assert_each_records_verifies_and_imports(self, files):
        self.assertTrue(files)
        for file in files:
            with self.subTest(file.name):
                run = ("--ticks", 90, "--threads", 1)
                end = self.json_lines("run", file, *run, "--record", f"{file.stem}.rpl")
                self.reprise("import", file, "--output", "scene.json")
                self.assertEqual(self.json_lines("run", "scene.json", *run), end)
        self.reprise("verify", *self.folder.glob("*.rpl"))

    def assert_each_lands(self, files):
        """Each file drops one body from 3 m or less, so in free fall it would end below -4.6 m."""
        for file in files:
            with self.subTest(file.name):
                end = self.history(file, 75)[-1].values()
                (falling,) = (body for body in end if body["type"] == "dynamic")
                self.assertIn("contact_begin", json.dumps(self.lines))
                self.assertGreater(falling["position"][1], -1)

    def assert_swung(self, body, axis, anchor, pivot):
        """The body has turned about x or z alone, and its point `anchor` is still at `pivot`."""
        self.assertGreater(abs(body["rotation"][axis]), .1)
        self.assertLess(math.hypot(body["rotation"][1], body["rotation"][2 - axis]), .005)
        arm = rotate(body["rotation"], anchor)
        self.assert_near([p + a for p, a in zip(body["position"], arm)], pivot, .01)

    def assert_bounces(self, states, radius, drop, restitutions):
        """Nodes 0 and 1 are balls, which rebound to the drop times the restitution squared."""
        self.assert_near([max(state[i]["position"][1] for state in states[60:]) for i in (0, 1)],
                         [radius + drop * e * e for e in restitutions], .15)

    def assert_momentum_shared(self, striker, target, mass_ratio, speed):
        u, v = striker["linear_velocity"][0], target["linear_velocity"][0]
        self.assertAlmostEqual(mass_ratio * u + v, mass_ratio * speed, delta=.01)
        # Without restitution, only pushing out of the overlap parts them.
        self.assertAlmostEqual(u, v, delta=.2)

    def assert_imports_from_centimetres_with_z_up(self, file):
        scene = json.loads(self.reprise("import", file, "--scale", .01, "--up", "z").stdout)
        heights = [float(line.split()[3]) for line in file.read_text().splitlines()
                   if line.startswith("v ")]
        self.assert_near([vertex[1] for vertex in scene["geometry"][0]["mesh"]["vertices"]],
                         [height / 100 for height in heights])


class Fixtures(ModelTest):
    def play(self, name, ticks=120):
        return self.history(FIXTURES / f"{name}.gltf", ticks)

    def test_every_file_records_verifies_and_imports_as_the_same_world(self):
        self.assert_each_records_verifies_and_imports(sorted(FIXTURES.glob("*.gltf")))

    def test_each_kind_of_shape_lands_on_each_other(self):
        file = Gltf()
        cube = file.node(mesh=file.mesh())
        kinds = [file.collider({"type": kind}) for kind in ("sphere", "box", "capsule", "cylinder")]
        kinds += [{"geometry": {"node": cube, "convexHull": hull}} for hull in (True, False)]
        self.write("cube.bin", file.data)
        for i, (lower, upper) in enumerate(itertools.product(kinds, kinds)):
            del file.json["nodes"][1:]
            file.node(collider=lower, scale=[3, 3, 3], translation=[0, -1, 0])
            file.node(collider=upper, motion={}, translation=[0, 2, 0])
            self.write(f"{i}.gltf", file.text("cube.bin"))
        self.write("36.glb", file.binary())
        self.assert_each_lands(sorted(self.folder.glob("*.gl*")))
        # From 30 on, the files have each kind of shape on a mesh.
        self.assert_each_records_verifies_and_imports(sorted(self.folder.glob("3?.gl*")))

    def test_filters_let_a_body_or_one_of_its_shapes_through(self):
        end = self.play("filters")[-1]
        self.assert_near([end[0]["position"][1], end[2]["position"][1]], [.25, -.55], .01)
        self.assertLess(end[1]["position"][1], -5)

    def test_joints_hold_swing_slide_and_drive(self):
        states = self.play("joints")
        self.assert_swung(states[25][4], 2, [-1, 0, 0], [0, 0, 3])
        welded, slider, driven = (states[-1][node] for node in (0, 8, 12))
        self.assert_near(welded["position"] + slider["position"], [1, 0, 0, -.2, .346, 6], .01)
        self.assert_near(driven["position"] + driven["angular_velocity"], [1, 0, 9, 2, 0, 0], .01)

    def test_the_second_ball_bounces_higher(self):
        self.assert_bounces(self.play("materials"), .25, 3, (.6, .8))

    def test_bodies_float_spin_and_share_their_momentum(self):
        end = self.play("motion")[-1]
        self.assert_near(end[4]["position"] + end[5]["angular_velocity"], [0, 4, 0, 0, 2, 0])
        self.assert_momentum_shared(end[0], end[1], 1, 3)
        self.assert_momentum_shared(end[2], end[3], 40, 3)

    def test_a_level_in_centimetres_with_z_up_imports(self):
        self.assert_imports_from_centimetres_with_z_up(FIXTURES / "ramp.obj")


@unittest.skipUnless((SHARED / "gltf/tests").is_dir(), f"the public files are not in {SHARED}")
class PublicFiles(ModelTest):
    def play(self, name, ticks=120):
        return self.history(SHARED / f"gltf/tests/RigidBodies_{name}.gltf", ticks)

    def test_every_file_records_verifies_and_imports_as_the_same_world(self):
        self.assert_each_records_verifies_and_imports(sorted(SHARED.glob("gltf/*/*.gl[bt]*")))

    def test_each_kind_of_shape_lands_on_each_other(self):
        self.assert_each_lands(sorted(SHARED.glob("gltf/tests/*ColliderTypeMatrix*.gltf")))

    def test_filters_let_a_body_or_one_of_its_shapes_through(self):
        end = self.play("CollisionFilter_00")[-1]
        self.assertAlmostEqual(end[0]["position"][1], 1, delta=.01)
        self.assertLess(end[1]["position"][1], -5)
        end = self.play("CollisionFilter_02", 90)[-1]
        self.assert_near([end[0]["position"][1], end[3]["position"][1]], [1.5, -.5], .02)

    def test_joints_hold_swing_slide_and_drive(self):
        self.assert_near(self.play("Joint_00")[-1][3]["position"], [0, -1, 0], .01)
        for name, axis in (("Joint_02", 0), ("Joint_03", 2)):
            self.assert_swung(self.play(name, 25)[-1][3], axis, [.5] * 3, [.5, -.5, .5])
        self.assert_near(self.play("Joint_06")[-1][3]["position"], [-.707, .707, 0], .02)
        body = self.play("Joint_09")[-1][3]
        self.assert_near(body["position"] + body["angular_velocity"], [1, 0, 0, math.pi / 2, 0, 0],
                         .01)

    def test_the_second_ball_bounces_higher(self):
        self.assert_bounces(self.play("Materials_00"), 1, 4, (.5, 1))
        self.assert_bounces(self.play("Materials_01"), 1, 4, (0, .5))

    def test_bodies_float_spin_and_share_their_momentum(self):
        self.assertEqual(self.play("MotionProperties_00")[-1][0]["position"], [0, 0, 0])
        self.assert_near(self.play("MotionProperties_02")[-1][0]["angular_velocity"], [1, 0, 0])
        self.assert_near(self.play("MotionProperties_04")[-1][1]["angular_velocity"], [1, 0, 0])
        end = self.play("MotionProperties_06")[-1]
        self.assert_momentum_shared(end[0], end[2], 1, 5)
        self.assert_momentum_shared(end[1], end[3], 100, 5)

    def test_a_level_in_centimetres_with_z_up_imports(self):
        self.assert_imports_from_centimetres_with_z_up(SHARED / "meshes/collision_mesh_01.obj")
