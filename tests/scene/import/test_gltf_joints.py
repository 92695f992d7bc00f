"""A glTF joint's limits and drives, against the specification's measures and against mechanics."""

import math

from gltf_files import PHYSICS, Gltf, GltfTest, rotate

AXES = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
PIN = {"linearAxes": [0, 1, 2], "min": 0, "max": 0}
NO_TURN = {"angularAxes": [0, 1, 2], "min": 0, "max": 0}


def others(kind, axis):
    return {kind: [other for other in range(3) if other != axis], "min": 0, "max": 0}


def jointed(limits, drives=(), start=(0, 0, 0), **motion):
    """Node 0 is a weightless body of 4 kg and 2 kg m^2, joined to the world's origin."""
    file = Gltf()
    file.node(motion={"mass": 4, "inertiaDiagonal": [2, 2, 2], "gravityFactor": 0, **motion},
              translation=start)
    joint = file.add("physicsJoints", {"limits": limits, "drives": drives}, PHYSICS)
    file.node(joint={"connectedNode": 0, "joint": joint})
    return file


def angle(body, axis):
    return 2 * math.atan2(body["rotation"][axis], body["rotation"][3])


class Limits(GltfTest):
    def test_one_axis_moves_to_its_limit_and_the_others_hold(self):
        for axis in range(3):
            stop = {"min": -.2, "max": .5}
            file = jointed([PIN, others("angularAxes", axis), {"angularAxes": [axis], **stop}],
                           angularVelocity=[1, 1, 1])
            end = self.history(file, 45)[-1][0]
            self.assert_near([angle(end, i) for i in range(3)], [.5 * a for a in AXES[axis]], .02)
            file = jointed([NO_TURN, others("linearAxes", axis), {"linearAxes": [axis], **stop}],
                           linearVelocity=[-1, -1, -1])
            end = self.history(file, 20)[-1][0]
            self.assert_near(end["position"], [-.2 * a for a in AXES[axis]], .01)

    def test_six_axes_each_keep_their_own_range(self):
        for tight in range(3):
            limits = [{"linearAxes": [i], "max": .1 * (i + 1)} for i in range(3)]
            limits += [{"angularAxes": [tight], "min": 0, "max": 0}]
            free = (tight + 1) % 3
            spin = [2 * a for a in AXES[free]]
            end = self.history(jointed(limits, linearVelocity=[1, 1, 1], angularVelocity=spin),
                               60)[-1][0]
            self.assert_near(end["position"] + [angle(end, free)], [.1, .2, .3, 2], .02)

    def test_a_cone_and_a_distance_are_round(self):
        for axis in range(3):
            cone = {**others("angularAxes", axis), "max": .4}
            file = jointed([PIN, cone], angularVelocity=[1 - a for a in AXES[axis]])
            tilts = [math.acos(min(1, rotate(state[0]["rotation"], AXES[axis])[axis]))
                     for state in self.history(file, 40)]
            self.assertAlmostEqual(max(tilts), .4, delta=.02)
        file = jointed([{**PIN, "max": 1}, NO_TURN], linearVelocity=[1, 2, 2],
                       angularVelocity=[1, 0, 0])
        end = self.history(file, 40)[-1][0]
        self.assert_near([math.hypot(*end["position"]), angle(end, 0)], [1, 0], .02)

    def test_an_axis_that_is_held_away_from_zero_stays_there(self):
        limits = [{"linearAxes": [0], "min": 2, "max": 2}, others("linearAxes", 0), NO_TURN]
        end = self.history(jointed(limits, start=[2, 0, 0], gravityFactor=1), 30)[-1][0]
        self.assert_near(end["position"], [2, 0, 0], .01)


class Drives(GltfTest):
    def test_a_spring_sags_by_the_weight_over_its_stiffness(self):
        slider = [NO_TURN, others("linearAxes", 1)]
        drive = {"type": "linear", "axis": 1, "positionTarget": 1, "stiffness": 100}
        soft = {"linearAxes": [1], "min": 0, "max": 0, "stiffness": 100, "damping": 30}
        for limits, drives, rest in [
                (slider, [{**drive, "mode": "force", "damping": 30}], 1 - 4 * 9.81 / 100),
                (slider, [{**drive, "mode": "acceleration", "damping": 15, "velocityTarget": 2}],
                 1 + (15 * 2 - 9.81) / 100),
                (slider + [soft], [], -4 * 9.81 / 100)]:
            end = self.history(jointed(limits, drives, gravityFactor=1), 120)[-1][0]
            self.assertAlmostEqual(end["position"][1], rest, delta=.01)

    def test_a_hinge_swings_with_the_period_of_its_moment_about_the_pin(self):
        drive = {"type": "angular", "mode": "force", "axis": 0, "positionTarget": .5,
                 "stiffness": 6 * math.pi**2}
        file = jointed([PIN, others("angularAxes", 0)], [drive], centerOfMass=[0, 1, 0])
        angles = [angle(state[0], 0) for state in self.history(file, 90)]
        self.assertAlmostEqual(angles.index(max(angles)), 60, delta=2)
        self.assertAlmostEqual(max(angles), 1, delta=.03)

    def test_a_ball_joint_with_drives_swings_with_that_period_too(self):
        drives = [{"type": "angular", "mode": "force", "axis": axis, "stiffness": 6 * math.pi**2,
                   "positionTarget": .5 * (axis == 0)} for axis in range(3)]
        limits = [PIN] + [{"angularAxes": [axis], "min": -1.4, "max": 1.4} for axis in range(3)]
        file = jointed(limits, drives, centerOfMass=[0, 1, 0])
        angles = [angle(state[0], 0) for state in self.history(file, 90)]
        self.assertAlmostEqual(angles.index(max(angles)), 60, delta=2)

    def test_a_damper_slows_a_hinge_and_a_velocity_drive_keeps_within_its_force(self):
        hinge = [PIN, others("angularAxes", 1)]
        drive = {"type": "angular", "mode": "force", "axis": 1, "damping": 2}
        end = self.history(jointed(hinge, [drive], angularVelocity=[0, 3, 0]), 60)[-1][0]
        self.assertAlmostEqual(end["angular_velocity"][1], 3 / math.e, delta=.02)
        drive.update(velocityTarget=-2, damping=100, maxForce=4)
        states = self.history(jointed(hinge, [drive]), 90)
        self.assert_near([states[t][0]["angular_velocity"][1] for t in (30, 90)], [-1, -2], .01)
