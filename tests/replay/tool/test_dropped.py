"""The files that the server of release 0.1.0 left behind when it met a damaged recording.

It had recorded 60 ticks, with keyframes at 0, 20, 40 and 60, when a bit of the step to tick 11 was
flipped. It moved the rest to the .dropped file, went on from tick 10 and recorded 5 more.
"""

import tarfile

from program import SOURCE_DIR, ProgramTest, is_double_precision

DROPPED = "yard.1156.dropped"
# What that server answered when it first reached tick 60.
LAST_HASH = "816199b38f62a171"


class Dropped(ProgramTest):
    def setUp(self):
        super().setUp()
        with tarfile.open(SOURCE_DIR / "golden/releases/0.1.0/dropped.tar.gz") as archive:
            for member in archive:
                self.write(member.name, archive.extractfile(member).read())

    def repaired_ranges(self):
        parts = self.json_lines("repair", DROPPED, "--output", "good.rpl")
        if not is_double_precision():
            self.reprise("verify", *(part["file"] for part in parts))
        [last] = self.json_lines("info", parts[-1]["file"])
        self.assertEqual((last["hash"], last["metadata"]), (LAST_HASH, {"world": "yard"}))
        return [(part["first_tick"], part["last_tick"]) for part in parts]

    def test_a_repair_undoes_the_flip_and_gives_back_every_tick(self):
        self.assertEqual(self.repaired_ranges(), [(0, 60)])

    def test_after_worse_damage_it_gives_back_the_ticks_from_the_next_keyframe_on(self):
        self.write(DROPPED, bytes(30) + self.read(DROPPED)[30:])
        self.assertEqual(self.repaired_ranges(), [(0, 10), (20, 60)])

    def test_without_its_recording_a_repair_says_what_is_lacking(self):
        (self.folder / "yard.rpl").unlink()
        errors = self.reprise("repair", DROPPED, "--output", "good.rpl", status=3).stderr
        self.assertRegex(errors, r"(?s)yard.rpl cannot be read.*ticks 20 to 60 .* geometry")
        self.assertNotIn("good.rpl", self.names())

    def test_its_recording_is_not_overwritten_and_other_tools_point_to_repair(self):
        self.assert_refused(["repair", DROPPED, "--output", "yard.rpl"], "overwrite")
        self.assert_refused(["extract", DROPPED], "reprise repair")
