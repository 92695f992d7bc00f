"""`reprise verify` and `reprise info`."""

from program import ProgramTest


class Recorded(ProgramTest):
    def setUp(self):
        super().setUp()
        [self.final] = self.json_lines("run", "scene.json", "--record", "match")
        self.match = self.read("match")

    def flip(self, name, place):
        content = bytearray(self.match)
        content[place] ^= 4
        self.write(name, content)


class Verify(Recorded):
    def test_a_recording_needs_no_other_file(self):
        (self.folder / "scene.json").unlink()
        self.assertEqual(self.json_lines("verify", "match"), [{
            "file": "match", "result": "matched", "ticks_matched": 41,
            "first_tick": 0, "last_tick": 40, "keyframes_matched": 2}])

    def test_threads_and_simd_change_no_byte_of_a_recording(self):
        self.reprise("run", "scene.json", "--record", "other",
                     "--threads", 3, "--simd", "baseline")
        self.assertEqual(self.read("other"), self.match)

    def test_a_cut_file_gives_status_3_and_the_place(self):
        for size in (0, 3, 8, 100, len(self.match) // 2, len(self.match) - 1):
            self.write("cut", self.match[:size])
            [verdict] = self.json_lines("verify", "cut", status=3)
            self.assertEqual(verdict["result"], "cut_short")
            self.assertLessEqual(verdict["offset"], size)
        self.assertRegex(self.reprise("verify", "cut", status=3).stdout,
                         r"^cut: cut short at byte \d+: .*ticks 0 to 40 match")

    def test_a_damaged_file_gives_status_3_even_in_its_magic(self):
        for place in (*range(9), len(self.match) // 2, -1):
            self.flip("bad", place)
            [verdict] = self.json_lines("verify", "bad", status=3)
            self.assertEqual(verdict["result"], "damaged")

    def test_a_recording_that_was_sent_as_text_is_damaged(self):
        self.write("text", self.match.replace(b"\n", b"\r\n"))
        self.reprise("verify", "text", status=3)

    def test_a_folder_is_searched_by_content_and_in_depth(self):
        self.write("deep/copy.txt", self.match)
        (self.folder / "deep/loop").symlink_to(self.folder)
        self.write("notes.txt", b"a good match")
        self.reprise("run", "scene.json", "--save", "state")
        verdicts = self.json_lines("verify", ".")
        self.assertEqual([verdict["file"] for verdict in verdicts],
                         ["./deep/copy.txt", "./match"])

    def test_nothing_compared_is_no_pass(self):
        (self.folder / "empty").mkdir()
        self.reprise("run", "scene.json", "--save", "state")
        for path in ("empty", "scene.json", "state"):
            self.assert_refused(["verify", path], path)

    def test_every_file_is_checked_and_the_most_severe_status_wins(self):
        self.flip("bad", -1)
        self.write("scene.trace", b"0 0000000000000000\n")
        for paths, status in ((["bad", "match"], 3),
                              (["bad", "missing", "match"], 2),
                              (["scene.trace", "bad", "missing", "match"], 1)):
            verdicts = self.json_lines("verify", *paths, status=status)
            self.assertEqual([verdict["file"] for verdict in verdicts], paths)
            self.assertEqual(verdicts[-1]["result"], "matched")

    def test_a_snapshot_is_checked_against_the_trace_beside_it(self):
        self.reprise("run", "scene.json", "--save", "late.snap")
        self.reprise("run", "late.snap", "--ticks", 5, "--trace", "late.trace")
        [verdict] = self.json_lines("verify", "late.trace")
        self.assertEqual((verdict["first_tick"], verdict["last_tick"]), (40, 45))


class Info(Recorded):
    def assert_info(self, name, status=0, **expected):
        [fields] = self.json_lines("info", name, status=status)
        self.assertEqual({key: fields[key] for key in expected}, expected)

    def test_it_describes_each_kind_of_file(self):
        self.reprise("run", "scene.json", "--save", "state", "--trace", "trace")
        hash_, digest = self.final["hash"], self.final["digest"]
        self.assert_info("match", kind="recording", ticks=40, hash=hash_,
                         commands=1, keyframes=2, complete=True,
                         bytes=len(self.match))
        self.assert_info("state", kind="snapshot", tick=40, hash=hash_,
                         digest=digest, bodies=3, checked=True)
        self.assert_info("trace", kind="trace", last_tick=40, hash=hash_)
        self.assert_info("scene.json", kind="scene", ticks=40, bodies=3,
                         commands=1)

    def test_it_describes_what_is_left_of_a_cut_recording(self):
        self.write("cut", self.match[:-1])
        self.assert_info("cut", status=3, last_tick=40, complete=False)
