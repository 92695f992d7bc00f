"""The models of the glTF_Physics repository, by Eoin McLoughlin and contributors, and the level
meshes of Box3D's samples, by Erin Catto. They are looked for in ../shared, or $REPRISE_SHARED_DIR.
"""

import json
import math
import os
import unittest
from pathlib import Path

from gltf_files import GltfTest, rotate
from program import SOURCE_DIR

SHARED = Path(os.environ.get("REPRISE_SHARED_DIR", SOURCE_DIR.parent / "shared"))


@unittest.skipUnless((SHARED / "gltf/tests").is_dir(), f"the public files are not in {SHARED}")
class PublicFiles(GltfTest):
    def play(self, name, ticks=120):
        return self.history(SHARED / f"gltf/tests/RigidBodies_{name}.gltf", ticks)

    def test_every_file_records_verifies_and_imports_as_the_same_world(self):
        files = sorted(SHARED.glob("gltf/*/*.gl[bt]*"))
        self.assertTrue(files)
        for file in files:
            with self.subTest(file.name):
                run = ("--ticks", 90, "--threads", 1)
                end = self.json_lines("run", file, *run, "--record", f"{file.stem}.rpl")
                self.reprise("import", file, "--output", "scene.json")
                self.assertEqual(self.json_lines("run", "scene.json", *run), end)
        self.reprise("verify", *self.folder.glob("*.rpl"))

    def test_each_kind_of_shape_lands_on_each_other(self):
        for file in sorted(SHARED.glob("gltf/tests/*ColliderTypeMatrix*.gltf")):
            with self.subTest(file.name):
                falling = [next(body for body in state.values() if body["type"] == "dynamic")
                           for state in self.history(file, 75)]
                self.assertIn("contact_begin", json.dumps(self.lines))
                # In free fall it would be at -4.7 m.
                self.assertGreater(falling[-1]["position"][1], -1)

    def test_filters_let_a_body_or_one_of_its_shapes_through(self):
        end = self.play("CollisionFilter_00")[-1]
        self.assertAlmostEqual(end[0]["position"][1], 1, delta=.01)
        self.assertLess(end[1]["position"][1], -5)
        end = self.play("CollisionFilter_02", 90)[-1]
        self.assert_near([end[0]["position"][1], end[3]["position"][1]], [1.5, -.5], .02)

    def test_joints_hold_swing_slide_and_drive(self):
        self.assert_near(self.play("Joint_00")[-1][3]["position"], [0, -1, 0], .01)
        for name, axis in (("Joint_02", 0), ("Joint_03", 2)):
            body = self.play(name, 25)[-1][3]
            self.assertGreater(abs(body["rotation"][axis]), .1)
            self.assertLess(math.hypot(body["rotation"][1], body["rotation"][2 - axis]), .005)
            pin = [p + a for p, a in zip(body["position"], rotate(body["rotation"], [.5] * 3))]
            self.assert_near(pin, [.5, -.5, .5], .01)
        self.assert_near(self.play("Joint_06")[-1][3]["position"], [-.707, .707, 0], .02)
        body = self.play("Joint_09")[-1][3]
        self.assert_near(body["position"] + body["angular_velocity"], [1, 0, 0, math.pi / 2, 0, 0],
                         .01)

    def test_the_second_ball_bounces_higher(self):
        for name, restitutions in (("Materials_00", (.5, 1)), ("Materials_01", (0, .5))):
            states = self.play(name)[60:]
            self.assert_near([max(state[i]["position"][1] for state in states) for i in (0, 1)],
                             [1 + 4 * e * e for e in restitutions], .15)

    def test_bodies_float_spin_and_share_their_momentum(self):
        self.assertEqual(self.play("MotionProperties_00")[-1][0]["position"], [0, 0, 0])
        self.assert_near(self.play("MotionProperties_02")[-1][0]["angular_velocity"], [1, 0, 0])
        self.assert_near(self.play("MotionProperties_04")[-1][1]["angular_velocity"], [1, 0, 0])
        end = self.play("MotionProperties_06")[-1]
        speeds = [end[node]["linear_velocity"][0] for node in range(4)]
        self.assert_near([speeds[0] + speeds[2], 100 * speeds[1] + speeds[3]], [5, 500], .01)
        # Without restitution, only pushing out of the overlap parts them.
        self.assert_near(speeds[:2], speeds[2:], .2)

    def test_a_level_in_centimetres_with_z_up_imports(self):
        file = SHARED / "meshes/collision_mesh_01.obj"
        scene = json.loads(self.reprise("import", file, "--scale", .01, "--up", "z").stdout)
        heights = [float(line.split()[3]) for line in file.read_text().splitlines()
                   if line.startswith("v ")]
        self.assert_near([vertex[1] for vertex in scene["geometry"][0]["mesh"]["vertices"]],
                         [height / 100 for height in heights])
