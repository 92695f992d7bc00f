"""The quality measures, on states whose figures follow from geometry."""
import math
import unittest

import quality
from engines import find_fault
from make_scenes import SCENES, Scene, sphere, turn


def small_scene(name):
    return SCENES[name](0.04).doc


def at_rest(scene, tick=None):
    """The state of a scene in which nothing has moved."""
    return {"tick": scene["ticks"] if tick is None else tick,
            "bodies": [{"id": body["id"], "type": body["type"], "awake": body["type"] != "static",
                        "position": list(body["position"]),
                        "rotation": body.get("rotation", [0, 0, 0, 1]),
                        "linear_velocity": [0, 0, 0]} for body in scene["bodies"]]}


class Measures(unittest.TestCase):
    def test_travel_is_the_worst_among_the_top_boxes_alone(self):
        scene = small_scene("pyramids")
        state = at_rest(scene)
        state["bodies"][1]["position"][0] += 9
        first_top = state["bodies"][55]["position"]
        first_top[0] += 0.3
        first_top[1] -= 0.4
        state["bodies"][-1]["position"][2] += 0.1
        self.assertAlmostEqual(quality.top_box_travel(scene, [state]), 0.5)

    def test_a_gap_follows_the_rotation_of_each_body(self):
        scene = Scene(ticks=1, sleep=False)
        a, b = (scene.body("dynamic", [0, y, 0], sphere(1)) for y in (0, 1))
        scene.joint(a, b, [1, 0, 0], [0, 0, 0], spherical={})
        scene.joint(a, b, [0, 0, 0], [0, 2, 0], spherical={})
        state = at_rest(scene.doc)
        state["bodies"][0]["rotation"] = turn((0, 0, 1), math.pi / 2)
        self.assertAlmostEqual(quality.worst_joint_gap(scene.doc, [state]), 3)
        self.assertAlmostEqual(quality.mean_joint_gap(scene.doc, [state]), 1.5)

    def test_a_mesh_floor_is_followed_through_its_crests_and_troughs(self):
        scene = Scene(ticks=1, sleep=False)
        scene.waves(12, 0.3)
        ground = quality.Ground(scene.doc)
        mesh = scene.doc["geometry"][0]["mesh"]
        for triangle in mesh["triangles"]:
            a, b, c = (mesh["vertices"][i] for i in triangle)
            x, y, z = (0.5 * a[i] + 0.3 * b[i] + 0.2 * c[i] for i in range(3))
            self.assertTrue(ground.holds([x, y + 1e-6, z]))
            self.assertFalse(ground.holds([x, y - 1e-6, z]))
        self.assertFalse(ground.holds([6.1, 5, 0]))

    def test_a_bin_ends_at_its_floor_and_the_inner_faces_of_its_walls(self):
        ground = quality.Ground(SCENES["rocks"](1).doc)
        self.assertTrue(ground.holds([9.29, 0.01, -9.29]))
        for point in ([0, -0.01, 0], [9.31, 1, 0], [-9.31, 1, 0], [0, 1, 9.31], [0, 1, -9.31]):
            self.assertFalse(ground.holds(point), point)

    def test_speed_is_the_length_of_the_velocity(self):
        scene = small_scene("rocks")
        state = at_rest(scene)
        state["bodies"][-2]["linear_velocity"] = [2, -3, 6]
        self.assertAlmostEqual(quality.greatest_speed(scene, [state]), 7)

    def test_the_awake_mean_counts_dynamic_bodies_from_tick_120(self):
        scene = small_scene("match")
        states = [at_rest(scene, tick) for tick in (119, 120, 121)]
        for body in states[1]["bodies"]:
            body["awake"] = False
        self.assertEqual(quality.mean_awake(scene, states), 128)


def sink_the_last(bodies):
    bodies[-1]["position"][1] -= 30


def throw_the_last(bodies):
    bodies[-1]["linear_velocity"] = [1.01, 0, 0]


def stretch_by_a_percent(bodies):
    for body in bodies:
        body["position"] = [1.01 * value for value in body["position"]]


def put_to_sleep(bodies):
    for body in bodies[-77:]:
        body["awake"] = False


class Limits(unittest.TestCase):
    def test_each_limit_admits_a_perfect_state_and_refuses_a_spoilt_one(self):
        spoilers = {quality.greatest_speed: throw_the_last, quality.mean_awake: put_to_sleep,
                    quality.mean_joint_gap: stretch_by_a_percent}
        for limit in quality.LIMITS:
            with self.subTest(scene=limit.scene, title=limit.title):
                scene = small_scene(limit.scene)
                state = at_rest(scene)
                self.assertTrue(limit.admits(limit.figure(scene, [state])))
                spoilers.get(limit.measure, sink_the_last)(state["bodies"])
                self.assertFalse(limit.admits(limit.figure(scene, [state])))

    def test_a_short_run_a_lost_body_and_a_nan_are_not_measured(self):
        scene = small_scene("pyramid")
        self.assertIsNone(find_fault(scene, [at_rest(scene)], 0))
        self.assertIn("ticks", find_fault(scene, [at_rest(scene, 199)], 0))
        self.assertIn("ticks", find_fault(scene, [at_rest(scene)], 1))
        state = at_rest(scene)
        state["bodies"][3]["position"][1] = math.nan
        self.assertIn("body 4", find_fault(scene, [state], 0))
        del state["bodies"][3]
        self.assertIn("bodies", find_fault(scene, [state], 0))

    def test_a_nan_in_the_middle_of_a_run_is_not_measured_either(self):
        scene = small_scene("pyramid")
        states = [at_rest(scene, tick) for tick in (0, 90, 180, 200)]
        self.assertIsNone(find_fault(scene, states, 90))
        states[1]["bodies"][3]["position"][1] = None
        self.assertEqual(find_fault(scene, states, 90), "body 4 is not finite at tick 90")
