"""The stored file of each format opens whole, whichever revision and precision this build has."""

import subprocess
import unittest

from program import REPRISE, SOURCE_DIR, ProgramTest, world_hash

RECORDING, SNAPSHOT, TRACE = (SOURCE_DIR / f"golden/format_1.{kind}"
                              for kind in ("rpl", "snap", "trace"))
VERSION = subprocess.check_output([REPRISE, "--version"], encoding="utf-8")
DOUBLE = "double precision" in VERSION


class StoredFiles(ProgramTest):
    def info(self, path):
        [info] = self.json_lines("info", path)
        self.assertEqual(info["format_version"], 1)
        return info

    def exported(self, data):
        return self.printed_json("export", RECORDING, "--data", data)

    def test_the_recording_gives_every_command_pose_event_and_marker(self):
        info = self.info(RECORDING)
        self.assertTrue(info["complete"])
        self.assertEqual(len(self.exported("commands")), info["commands"])
        self.assertGreater(info["commands"], 10)
        self.assertIn("contact_begin", {event["kind"] for event in self.exported("events")})
        self.assertEqual(self.exported("markers"),
                         [{"tick": 30, "name": "mark", "text": "A note."}])
        ticks = {}
        for pose in self.exported("poses"):
            ticks.setdefault(pose["tick"], []).append(pose)
        self.write("poses.trace", "".join(
            f"{tick} {world_hash(bodies, 'f')}\n" for tick, bodies in ticks.items()))
        [same] = self.json_lines("diff", RECORDING, "poses.trace")
        self.assertEqual(same["ticks_matched"], info["ticks"] + 1)

    def test_the_snapshot_gives_every_record_and_starts_the_trace(self):
        info, trace = self.info(SNAPSHOT), self.info(TRACE)
        self.assertEqual((trace["complete"], trace["first_tick"], trace["ticks"]),
                         (True, info["tick"], 30))
        self.reprise("diff", SNAPSHOT, TRACE)
        self.write_scene("empty.json", {})
        self.reprise("run", "empty.json", "--ticks", 0, "--save", "empty.snap")
        [found] = self.json_lines("diff", SNAPSHOT, "empty.snap", "--limit", 9999, status=1)
        sections = [entry["section"] for entry in found["differences"] if not entry["field"]]
        for section in ("bodies", "shapes", "joints", "contacts"):
            self.assertGreater(info[section], 0)
            self.assertEqual(sections.count(section), info[section])

    @unittest.skipIf(DOUBLE, "they are of single precision")
    def test_every_build_reproduces_them(self):
        for line in self.json_lines("verify", RECORDING, TRACE):
            self.assertEqual((line["result"], line.get("notice")), ("matched", None))

    @unittest.skipIf(DOUBLE, "they are of single precision")
    def test_the_snapshot_is_saved_again_with_the_same_bytes(self):
        self.reprise("run", SNAPSHOT, "--ticks", 0, "--save", "again.snap")
        self.assertTrue(self.read("again.snap") == SNAPSHOT.read_bytes())

    @unittest.skipUnless(DOUBLE, "they are of this build's precision")
    def test_double_precision_refuses_to_simulate_them_and_says_why(self):
        for command, path in (("verify", RECORDING), ("run", SNAPSHOT)):
            self.assert_refused([command, path], "precision", "single", "double")
