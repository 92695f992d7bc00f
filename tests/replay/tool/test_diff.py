"""`reprise diff` on each pairing of recordings, snapshots and traces."""

import copy
import math
import struct

from program import SCENE, ProgramTest


class DiffTest(ProgramTest):
    """Each test starts with the run "a" of SCENE as it is."""

    def setUp(self):
        super().setUp()
        self.make("a")

    def make(self, name, *options, edit=None):
        """Runs SCENE, after an edit, into NAME.rpl, NAME.trace and NAME.snap."""
        scene = copy.deepcopy(SCENE)
        if edit:
            edit(scene)
        self.write_scene(f"{name}.json", scene)
        self.reprise("run", f"{name}.json", "--record", f"{name}.rpl", "--trace", f"{name}.trace",
                     "--save", f"{name}.snap", *options)

    def diff(self, *arguments, status):
        [result] = self.json_lines("diff", *arguments, status=status)
        return result

    def bodies_at(self, name, tick):
        [state] = self.json_lines("run", f"{name}.json", "--ticks", tick)
        return {body["id"]: body for body in state["bodies"]}


def harder(scene):
    scene["script"][0]["apply_impulse"]["impulse"][0] = -301


def slippery(scene):
    scene["bodies"][2]["shapes"][0]["friction"] = 0.25


class Exactly(DiffTest):
    def test_every_pairing_of_one_run_is_the_same_and_of_two_runs_is_not(self):
        self.make("b", "--threads", 2)
        self.make("c", edit=harder)
        for first in ("rpl", "snap", "trace"):
            for second in ("rpl", "snap", "trace"):
                with self.subTest(first=first, second=second):
                    same = self.diff(f"a.{first}", f"b.{second}", status=0)
                    self.assertEqual(same["ticks_matched"], 1 if "snap" in (first, second) else 41)
                    expected = 40 if "snap" in (first, second) else 5 + ("trace" in (first, second))
                    found = self.diff(f"a.{first}", f"c.{second}", status=1)
                    self.assertEqual(found["tick"], expected)

    def test_a_changed_command_is_named_with_the_body_and_values_that_follow(self):
        self.make("b", edit=harder)
        found = self.diff("a.rpl", "b.rpl", status=1)
        self.assertEqual((found["cause"], found["tick"], found["hash_tick"], found["state_tick"]),
                         ("commands", 5, 6, 6))
        self.assertEqual([(entry["in"], entry["command"]["apply_impulse"]["impulse"][0])
                          for entry in found["commands"]], [("a", -300), ("b", -301)])
        self.assertEqual(found["bodies"], [{"id": 9, "name": "ball"}])
        values = [self.bodies_at(name, 6)[9]["position"][0] for name in "ab"]
        bits = [struct.unpack("<q", struct.pack("<d", value))[0] for value in values]
        [x] = [entry for entry in found["differences"] if entry["field"] == "position.x"]
        self.assertEqual([x["a"], x["b"], x["ulps"]], [*values, abs(bits[0] - bits[1])])

    def test_only_the_commands_and_contacts_that_reached_the_body_are_listed(self):
        def scene_with(push):
            def edit(scene):
                scene["script"] = [
                    {"tick": 17, "apply_impulse": {"body": 4, "impulse": [0, 0, 1]}},
                    {"tick": 18, "explode": {"position": [-1, 0.5, 0], "radius": 1.5,
                                             "impulse_per_area": 1}},
                    {"tick": 20, "apply_impulse": {"body": 9, "impulse": [push, 0, 0]}}]
            return edit

        self.make("a", edit=scene_with(1))
        self.make("b", edit=scene_with(2))
        found = self.diff("a.rpl", "b.rpl", status=1)
        self.assertEqual([(entry["tick"], entry["in"]) for entry in found["recent_commands"]],
                         [(18, "both"), (20, "a"), (20, "b")])
        self.assertEqual([(entry["kind"], [body["id"] for body in entry["bodies"]])
                          for entry in found["recent_contacts"]],
                         [("contact_begin", [1, 9]), ("contact", [1, 9])])

    def test_what_the_hash_cannot_see_is_found_in_snapshots_and_at_a_recordings_start(self):
        self.make("a", "--ticks", 0)
        self.make("b", "--ticks", 0, edit=slippery)
        self.diff("a.trace", "b.trace", status=0)
        for first, second in (("snap", "snap"), ("rpl", "rpl"), ("snap", "rpl")):
            found = self.diff(f"a.{first}", f"b.{second}", status=1)
            cause = found["differences"][0]
            self.assertEqual((found["cause"], cause["key"], cause["field"], cause["b"]),
                             ("state", {"body": 4, "id": 1}, "material.friction", 0.25))

    def test_the_rules_memory_and_the_inputs_are_named_by_their_first_wrong_byte(self):
        for name, data in (("a", [1, 2, 3, 4]), ("b", [1, 2, 7, 8])):
            self.make(name, edit=lambda scene: scene.update(script=[
                {"tick": 1, "add_player": {"player": 3}},
                {"tick": 1, "set_input": {"player": 3, "held": data}},
                {"tick": 1, "write_memory": {"size": 32, "offset": 16, "bytes": data}}]))
        text = self.reprise("diff", "a.snap", "b.snap", status=1).stdout
        self.assertIn("  memory[18]: 3 and 7\n", text)
        self.assertIn("  player 3\n    held[2]: 3 and 7\n", text)
        self.assertIn("3 differences", text)

    def test_a_snapshot_or_a_later_start_is_compared_in_full_between_keyframes(self):
        self.make("early", "--ticks", 17)
        self.make("other", "--ticks", 17, edit=lambda scene: scene["bodies"][1].update(name="x"))
        for name, status in (("early", 0), ("other", 1)):
            self.reprise("run", f"{name}.snap", "--ticks", 23, "--record", "rest.rpl")
            self.diff("a.rpl", f"{name}.snap", status=status)
            found = self.diff("a.rpl", "rest.rpl", status=status)
            self.assertEqual(found["notices"], ["A starts at tick 0 and B at tick 17"])
        self.assertEqual(found["differences"][0]["field"], "name")

    def test_ending_earlier_is_a_difference_unless_only_shared_ticks_are_asked_for(self):
        self.make("b", "--ticks", 5)
        for kind in ("rpl", "trace"):
            found = self.diff("a.rpl", f"b.{kind}", status=1)
            self.assertEqual((found["cause"], found["tick"]), ("length", 6))
            self.diff("a.rpl", f"b.{kind}", "--shared-ticks", status=0)

    def test_a_cut_file_gives_status_3_unless_it_differs_before_the_cut(self):
        self.make("b", edit=harder)
        self.write("cut.rpl", self.read("a.rpl")[:-30])
        self.write("cut.trace", self.read("a.trace")[:-30])
        for name in ("cut.rpl", "cut.trace"):
            self.assertIn("cut short", self.diff("a.rpl", name, status=3)["b"]["fault"])
            self.diff("b.rpl", name, status=1)

    def test_the_lists_are_bounded_and_the_counts_are_not(self):
        self.make("b", edit=lambda scene: scene.update(settings={"gravity": [0, -5, 0]}))
        found = self.diff("a.snap", "b.snap", "--limit", 1, status=1)
        self.assertEqual([entry["field"] for entry in found["differences"]], ["gravity.y"])
        self.assertEqual((len(found["bodies"]), found["body_count"]), (1, 2))

    def test_a_bodys_name_cannot_steer_the_terminal(self):
        self.make("b", edit=lambda scene: scene["bodies"][1].update(name="\x1b[2J\n\u202e"))
        for kind in ("rpl", "snap"):
            text = self.reprise("diff", f"b.{kind}", f"a.{kind}", status=1).stdout
            self.assertIn("[2J", text)
            self.assertNotRegex(text, "[\x1b\u202e]|2J\n")


class WithATolerance(DiffTest):
    def test_the_first_tick_outside_it_is_the_one_that_the_positions_give(self):
        self.make("b", edit=harder)
        runs = [self.json_lines("run", f"{name}.json", "--every", 1) for name in "ab"]
        gaps = [math.dist(a["bodies"][2]["position"], b["bodies"][2]["position"])
                for a, b in zip(*runs)]
        loose = ["a.rpl", "b.rpl", "--angle-tolerance", 1, "--tolerance"]
        close = self.diff(*loose, max(gaps) * 1.001, status=0)
        self.assertEqual(close["result"], "close")
        self.assertAlmostEqual(close["greatest_distance"]["distance"], max(gaps), places=12)
        found = self.diff(*loose, max(gaps) / 2, status=1)
        self.assertEqual(found["tick"], [gap > max(gaps) / 2 for gap in gaps].index(True))
        self.assertEqual([gap["body"]["name"] for gap in found["gaps"]], ["ball"])
        self.diff("a.rpl", "a.snap", "--tolerance", 0, status=0)

    def test_a_turn_counts_by_its_angle_whichever_sign_its_quaternion_has(self):
        turn = [0, -math.sin(0.15), 0, -math.cos(0.15)]
        self.make("a", "--ticks", 0)
        self.make("b", "--ticks", 0, edit=lambda scene: scene["bodies"][2].update(rotation=turn))
        self.diff("a.snap", "b.snap", "--tolerance", 0.301, status=0)
        [gap] = self.diff("a.snap", "b.snap", "--tolerance", 0.299, status=1)["gaps"]
        self.assertAlmostEqual(gap["angle"], 0.3, places=6)

    def test_a_body_that_one_run_lacks_is_never_close(self):
        self.make("b", edit=lambda scene: scene["script"].append(
            {"tick": 7, "destroy_body": {"body": 4}}))
        found = self.diff("a.rpl", "b.rpl", "--tolerance", 1e9, status=1)
        self.assertEqual((found["tick"], found["gaps"][0]["in"]), (8, "a"))


class Refusals(DiffTest):
    def test_what_cannot_be_compared_gives_status_2_and_the_cause(self):
        self.make("b", "--ticks", 5)
        self.write("junk", bytes(range(256)))
        self.write("empty.trace", b"")
        self.write("cut.snap", self.read("a.snap")[:-40])
        self.write("wrong.snap", self.read("a.snap").replace(b"ball", b"bell"))
        for line, words in (
                ("a.rpl", ["B"]), ("a.rpl missing", ["missing"]), ("junk a.rpl", ["junk"]),
                ("a.rpl a.json", ["a.json", "--record"]),
                ("a.trace empty.trace", ["empty.trace", "no tick"]),
                ("a.snap cut.snap", ["cut.snap"]), ("a.snap wrong.snap", ["wrong.snap", "digest"]),
                ("a.snap b.rpl", ["a.snap has tick 40", "b.rpl has ticks 0 to 5"]),
                ("a.rpl a.trace --tolerance 1", ["a.trace", "hashes"]),
                ("a.rpl a.rpl --angle-tolerance 1", ["--tolerance"]),
                *((f"a.rpl a.rpl --tolerance={value}", ["--tolerance"])
                  for value in ("-1", "nan", "inf", "1mm", "0,5"))):
            with self.subTest(line):
                self.assert_refused(["diff", *line.split()], *words)
