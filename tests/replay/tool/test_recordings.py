"""What `reprise` puts into a recording, and takes out of one."""

import csv
import io
import json
import os
import unittest

from program import HAS_GLTF, SCENE, ProgramTest

NAMES = ["=1+1", "+a", "-b", "@c", "\td", "  =e", "'f", 'a "quote", a\nline', "é"]
REALS = {"position": "xyz", "rotation": "xyzw", "linear_velocity": "xyz",
         "angular_velocity": "xyz"}


class Recorded(ProgramTest):
    def setUp(self):
        super().setUp()
        self.lines = self.json_lines(
            "run", "scene.json", "--every", 1, "--record", "match", "--keyframe-interval", 10,
            "--metadata", "map=a=b", "--metadata", "build=7",
            "--marker", "25:goal=off the post", "--marker", "5:kick")
        self.match = self.read("match")

    def exported(self, *arguments, file="match", status=0):
        return self.printed_json("export", file, *arguments, status=status)

    def table(self, *arguments, file="match"):
        self.reprise("export", file, "--output", "table.CSV", *arguments)
        text = self.read("table.CSV").decode()
        return list(csv.DictReader(io.StringIO(text, newline=""), strict=True))

    def poses(self, ticks):
        return [{"tick": tick, **body} for tick in ticks for body in self.lines[tick]["bodies"]]


class Notes(Recorded):
    def test_info_lists_the_metadata_and_the_markers(self):
        [fields] = self.json_lines("info", "match")
        self.assertEqual(fields["metadata"], {"build": "7", "map": "a=b"})
        self.assertEqual(fields["markers"], [{"tick": 5, "name": "kick", "text": ""},
                                             {"tick": 25, "name": "goal", "text": "off the post"}])
        self.assertEqual(self.exported("--data", "markers"), fields["markers"])
        self.assertEqual(fields["keyframes"], 5)

    def test_their_text_cannot_steer_a_terminal(self):
        self.reprise("run", "scene.json", "--record", "loud", "--metadata", "a=\x1b[2J\nb")
        self.assertIn("a=\\", self.reprise("info", "loud").stdout)
        self.assertNotIn("\x1b", self.reprise("info", "loud").stdout)

    def test_a_bad_one_is_refused_before_the_file_is_touched(self):
        for option, value in (("--marker", "41:late"), ("--marker", "goal"), ("--marker", "3:"),
                              ("--metadata", "map"), ("--metadata", "=x")):
            self.assert_refused(["run", "scene.json", "--record", "match", option, value],
                                option[2:])
        self.assertEqual(self.read("match"), self.match)
        self.assert_refused(["run", "scene.json", "--store-states"], "--record")


class Extract(Recorded):
    def test_a_tick_is_the_line_that_the_run_printed(self):
        for tick in (0, 5, 10, 13, 40):
            self.assertEqual(self.json_lines("extract", "match", "--tick", tick),
                             [self.lines[tick]])
        self.assertEqual(self.json_lines("extract", "match"), [self.lines[40]])
        self.assertEqual(self.json_lines("extract", "match", "--tick", "@goal"), [self.lines[25]])

    def test_its_snapshot_is_that_of_a_run_to_the_tick(self):
        self.reprise("run", "scene.json", "--ticks", 13, "--save", "direct")
        [whole] = self.json_lines("extract", "match", "--tick", 13, "--save", "taken", "--whole")
        self.assertEqual(self.read("taken"), self.read("direct"))
        self.assertEqual((whole["tick"], len(whole["shapes"])), (13, 3))

    def test_what_is_not_there_is_refused_by_name(self):
        self.assert_refused(["extract", "match", "--tick", 41], "match", "ticks 0 to 40")
        self.assert_refused(["extract", "match", "--tick", "@foul"], "match", "foul")
        self.assert_refused(["extract", "scene.json"], "is a scene")
        self.assert_refused(["extract", "nothing"], "nothing")

    def test_a_cut_file_gives_its_whole_ticks_and_status_3_for_the_rest(self):
        self.write("cut", self.match[:len(self.match) // 2])
        self.assertEqual(self.json_lines("extract", "cut", "--tick", 3), [self.lines[3]])
        self.assertEqual(self.json_lines("extract", "cut", "--tick", 40, status=3), [])
        [last] = self.json_lines("extract", "cut", status=3)
        self.assertEqual(last, self.lines[last["tick"]])
        self.assertEqual(self.exported(file="cut", status=3), self.poses(range(last["tick"] + 1)))


class Copies(Recorded):
    def test_a_cut_is_a_recording_of_its_own(self):
        self.reprise("cut", "match", "--from", "@kick", "--to", 23, "--output", "part")
        [verdict] = self.json_lines("verify", "part")
        self.assertEqual((verdict["first_tick"], verdict["last_tick"]), (5, 23))
        self.assertEqual(self.exported(file="part"), self.poses(range(5, 24)))
        self.assert_refused(["cut", "match", "--from", 9, "--to", 8, "--output", "part"], "--from")

    def test_a_repair_writes_what_is_before_and_after_the_damage(self):
        damaged = bytearray(self.match)
        middle = len(damaged) // 2
        damaged[middle:middle + 20] = bytes(byte ^ 0xff for byte in damaged[middle:middle + 20])
        self.write("bad", damaged)
        self.assertIn("reprise repair bad ", self.reprise("verify", "bad", status=3).stdout)
        before, after = self.json_lines("repair", "bad", "--output", "good.rpl")
        self.assertEqual((before["file"], before["first_tick"]), ("good.rpl", 0))
        self.assertEqual((after["file"], after["last_tick"]),
                         (f"good.from-{after['first_tick']}.rpl", 40))
        self.reprise("verify", before["file"], after["file"])
        self.assertEqual(self.read("bad"), damaged)
        for part in (before, after):
            markers = self.exported("--data", "markers", file=part["file"])
            self.assertEqual(
                [marker["tick"] for marker in markers],
                [tick for tick in (5, 25) if part["first_tick"] <= tick <= part["last_tick"]])

    def test_a_repair_of_nothing_writes_nothing(self):
        for size in (0, 20, 300):
            self.write("cut", self.match[:size])
            self.reprise("repair", "cut", "--output", "good", status=3)
            self.assertNotIn("good", self.names())

    def test_no_output_takes_the_place_of_the_input_or_a_scene_or_goes_nowhere(self):
        (self.folder / "soft").symlink_to("match")
        os.link(self.folder / "match", self.folder / "hard")
        scene, names = self.read("scene.json"), self.names()
        for command in (["repair", "--output"], ["cut", "--output"], ["export", "--output"],
                        ["extract", "--save"]):
            for output in ("match", "./soft", "hard", "scene.json", "no/folder", "/dev/full"):
                self.assert_refused([*command, output, "match"], output)
        self.assertEqual((self.read("match"), self.read("scene.json"), self.names()),
                         (self.match, scene, names))


class Export(Recorded):
    def test_poses_and_events_are_those_of_the_run_whether_simulated_or_stored(self):
        self.reprise("run", "scene.json", "--record", "stored", "--store-states")
        events = [event for line in self.lines for event in line["events"]]
        self.assertTrue(events)
        for file in ("match", "stored"):
            self.assertEqual(self.exported(file=file), self.poses(range(41)))
            self.assertEqual(self.exported("--data", "events", file=file), events)

    @unittest.skipUnless(HAS_GLTF, "built without tinygltf")
    def test_an_animation_has_geometry_that_no_keyframe_holds(self):
        hull = {"points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}
        self.write_scene("brief.json", {"ticks": 9, "script": [
            {"tick": 2, "create_geometry": {"id": 1, "hull": hull}},
            {"tick": 2, "create_body": {"id": 1, "shapes": [{"geometry": 1}]}},
            {"tick": 5, "destroy_body": {"body": 1}},
            {"tick": 5, "destroy_geometry": {"geometry": 1}}]})
        self.reprise("run", "brief.json", "--record", "brief")
        self.reprise("export", "brief", "--output", "brief.glb")
        self.assertIn(b'"POSITION"', self.read("brief.glb"))
        self.assert_refused(["export", "brief", "--output", "brief.gltf"], ".glb")

    def test_a_range_a_stride_and_bodies_choose_the_rows(self):
        self.assertEqual(self.exported("--from", 3, "--to", 20, "--every", 7, "--body", 9),
                         [pose for pose in self.poses([3, 10, 17, 20]) if pose["id"] == 9])
        self.assert_refused(["export", "match", "--data", "commands", "--every", 2], "--every")
        self.assert_refused(["export", "match", "--format", "xml"], "xml")

    def test_exported_commands_make_a_script_that_gives_the_same_run(self):
        [row] = self.exported("--data", "commands")
        self.assertEqual((row["source"], row["kind"]), ("owner", "apply_impulse"))
        [cells] = self.table("--data", "commands")
        self.assertEqual(json.loads(cells["command"]), row["command"])
        self.write_scene("again.json",
                         {**SCENE, "script": [{"tick": row["tick"], **row["command"]}]})
        self.assertEqual(self.json_lines("run", "again.json", "--every", 1), self.lines)

    def test_a_table_holds_the_same_numbers(self):
        for cells, pose in zip(self.table(), self.poses(range(41)), strict=True):
            for key, axes in REALS.items():
                self.assertEqual([float(cells[f"{key}_{axis}"]) for axis in axes], pose[key])
        for cells, event in zip(self.table("--data", "events"),
                                self.exported("--data", "events"), strict=True):
            self.assertEqual({key: cells[key] for key in event},
                             {key: str(value) for key, value in event.items()})
            self.assertEqual(cells["speed"], "")

    def test_a_users_text_stays_text_in_a_table(self):
        bodies = [{"id": i + 1, "name": name} for i, name in enumerate(NAMES)]
        self.write_scene("names.json", {**SCENE, "bodies": bodies})
        self.reprise("run", "names.json", "--ticks", 0, "--record", "names", "--marker", "0:@a==b")
        self.assertEqual([cells["name"] for cells in self.table(file="names")],
                         ["'" + name for name in NAMES[:7]] + NAMES[7:])
        self.assertEqual(self.table("--data", "markers", file="names"),
                         [{"tick": "0", "name": "'@a", "text": "'=b"}])


class Parallel(Recorded):
    def test_threads_and_jobs_change_neither_a_verdict_nor_the_order(self):
        self.write("cut", self.match[:-200])
        self.reprise("run", "scene.json", "--trace", "scene.trace")
        for paths, status in ((["match"], 0), (["match", "cut", "scene.trace", "none"] * 3, 2)):
            alone = self.json_lines("verify", *paths, "--threads", 1, status=status)
            self.assertEqual([verdict["file"] for verdict in alone], paths)
            for options in (["--threads", 2], ["--threads", 8], ["--threads", 3, "--jobs", 2]):
                self.assertEqual(self.json_lines("verify", *paths, *options, status=status), alone)

    def test_a_name_in_advice_stays_one_word(self):
        self.write("it's $(cut)", self.match[:-1])
        self.assertIn("repair 'it'\\''s $(cut)' ",
                      self.reprise("verify", "it's $(cut)", status=3).stdout)
