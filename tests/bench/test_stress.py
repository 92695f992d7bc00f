"""The stress scenes, and their measures on runs whose figures follow from geometry."""
import math
import unittest

from program import ProgramTest
from report import lost_rows, standing
from stress_quality import RESOLUTIONS, STRESS_LIMITS
from stress_scenes import STRESS_SCENES


def perfect_run(name):
    """A scene, and three states in which a rigid engine could have left it."""
    scene = STRESS_SCENES[name]().doc
    states = [{"bodies": [{"id": body["id"], "position": list(body["position"]),
                           "rotation": body.get("rotation", [0, 0, 0, 1]),
                           "linear_velocity": body.get("linear_velocity", [0, 0, 0])}
                          for body in scene["bodies"]]} for _ in range(3)]
    if name == "mass_ratio":
        for state in states[1:]:
            state["bodies"][-1]["position"][1] = 0.75
    return scene, states


def move(state, place, *offset):
    body = state["bodies"][place]
    body["position"] = [p + d for p, d in zip(body["position"], offset)]


class Measures(unittest.TestCase):
    def assert_figures(self, name, scene, states, *expected):
        figures = [limit.figure(scene, states) for limit in STRESS_LIMITS if limit.scene == name]
        self.assertEqual([round(figure, 6) for figure in figures], list(expected))

    def test_every_figure_of_a_perfect_run_is_zero(self):
        self.assertEqual({limit.scene for limit in STRESS_LIMITS}, set(STRESS_SCENES))
        for limit in STRESS_LIMITS:
            self.assertAlmostEqual(limit.figure(*perfect_run(limit.scene)), 0, msg=limit.title)

    def test_a_sway_counts_though_it_passes_and_height_is_taken_at_the_end(self):
        for name, place, height in (("tower", -3, 1.08), ("column", -1, 2)):
            scene, states = perfect_run(name)
            move(states[1], place, 0.03, -0.5, -0.04)
            move(states[2], place, 0, -0.02 * height, 0)
            move(states[2], -4, 9, 9, 9)
            self.assert_figures(name, scene, states, 50, 2)

    def test_boards_that_hover_are_as_wrong_as_boards_that_sink(self):
        for change in (-0.19, 0.19):
            scene, states = perfect_run("boards")
            move(states[2], -1, 0, change, 0)
            self.assert_figures("boards", scene, states, 19)

    def test_a_link_out_of_place_opens_two_joints_of_five_metres_of_rope(self):
        scene, states = perfect_run("rope")
        move(states[1], 7, 0, 0.1, 0)
        self.assert_figures("rope", scene, states, 100, 4)

    def test_the_deepest_sinking_and_that_at_rest_are_apart(self):
        scene, states = perfect_run("mass_ratio")
        move(states[1], -1, 0, -0.11, 0)
        move(states[2], -1, 0, -0.035, 0)
        self.assert_figures("mass_ratio", scene, states, 110, 35)

    def test_deflection_is_the_angle_in_any_direction_and_a_stop_is_the_worst(self):
        for velocity, degrees in (([1, 0, -1], 45), ([math.sqrt(3), 1, 0], 30), ([-2, 0, 0], 180),
                                  ([0, 0, 0], 180)):
            scene, states = perfect_run("near_miss")
            states[1]["bodies"][0]["linear_velocity"] = velocity
            self.assert_figures("near_miss", scene, states, degrees)


class Standing(unittest.TestCase):
    def test_reprise_is_held_to_the_better_peer_beyond_the_resolution(self):
        for limit in STRESS_LIMITS:
            step = RESOLUTIONS[limit.unit]
            for excess, word in ((-1.1, "better"), (-0.9, "tie"), (0.9, "tie"), (1.1, "WORSE")):
                for peers in ([3, 90], [90, 3]):
                    values = [3 + excess * step, *peers]
                    self.assertEqual(standing(limit, values), word)
                    self.assertEqual(lost_rows({limit: values}), [limit] * (word == "WORSE"))


class Scenes(ProgramTest):
    def test_reprise_loads_each_scene(self):
        for name, make in STRESS_SCENES.items():
            self.write_scene(f"{name}.json", make().doc)
            self.assertEqual(self.json_lines("run", f"{name}.json", "--ticks", 1)[-1]["tick"], 1)
