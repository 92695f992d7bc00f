"""Each tool on the segments that the server writes, against the same run in one file."""

import subprocess

from program import BIN_DIR, ProgramTest

TICKS = 200


class Segments(ProgramTest):
    def setUp(self):
        super().setUp()
        self.reprise("run", "scene.json", "--ticks", TICKS, "--record", "one.rpl",
                     "--trace", "one.trace")
        with subprocess.Popen([BIN_DIR / "reprise-server", "--listen", "127.0.0.1:0", "--data-dir",
                               self.folder / "data", "--segment-bytes", "2500"], text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                remote = ["remote", "--server", server.stdout.readline().split()[-1]]
                self.reprise(*remote, "create", "w", "scene.json", "--record", "w")
                self.reprise(*remote, "step", "w", "--ticks", TICKS)
                self.reprise(*remote, "destroy", "w")
            finally:
                server.terminate()
        [self.info] = self.json_lines("info", "data/w.rpl")
        self.segments = self.info["segments"]
        self.files = [segment["file"] for segment in self.segments]
        self.assertGreater(len(self.files), 3)

    def test_any_segment_gives_the_whole_run_and_alone_gives_one_file(self):
        [one] = self.json_lines("info", "one.rpl")
        for key in ("first_tick", "last_tick", "hash", "commands", "complete"):
            self.assertEqual(self.info[key], one[key])
        self.assertEqual(self.info["bytes"], sum(len(self.read(file)) for file in self.files))
        for command in (["export"], ["export", "--data", "events"], ["extract", "--tick", 150]):
            self.assertEqual(self.printed_json(command[0], self.files[1], *command[1:]),
                             self.printed_json(command[0], "one.rpl", *command[1:]))
        self.reprise("cut", self.files[-1], "--output", "joined.rpl")
        for other in ("one.rpl", "one.trace", "joined.rpl"):
            [diff] = self.json_lines("diff", "data/w.rpl", other)
            self.assertEqual(diff["ticks_matched"], TICKS + 1)
        self.assert_refused(["cut", "data/w.rpl", "--output", self.files[2]], "overwrite")

        for tool in ("info", "verify"):
            [alone] = self.json_lines(tool, self.files[1], "--alone")
            self.assertEqual((alone["first_tick"], alone["last_tick"]),
                             (self.segments[1]["first_tick"], self.segments[1]["last_tick"]))
        self.assert_refused(["extract", "data/w.rpl", "--alone", "--tick", TICKS], "no tick")
        self.reprise("diff", "data/w.rpl", "one.rpl", "--alone", status=1)

    def test_a_run_is_verified_once_under_its_first_name(self):
        for paths in (["data"], self.files[::-1], ["data/w.rpl", "./data/"]):
            [verdict] = self.json_lines("verify", *paths)
            self.assertEqual((verdict["file"], verdict["ticks_matched"], verdict["segments"]),
                             ("data/w.rpl", TICKS + 1, self.files))
        self.assertEqual(self.json_lines("verify", "data", "--list"),
                         [{"file": "data/w.rpl", "segments": self.files}])

    def test_a_missing_segment_gives_status_3_and_the_ticks_after_it_stay_reachable(self):
        before, missing, after = self.segments[:3]
        (self.folder / missing["file"]).unlink()
        kept = TICKS + 2 - (after["first_tick"] - before["last_tick"])
        [verdict] = self.json_lines("verify", "data", status=3)
        self.assertIn('"w.2.rpl", which is missing', verdict["message"])
        self.assertEqual((verdict["ticks_matched"], verdict["last_tick"]), (kept, TICKS))
        [diff] = self.json_lines("diff", "one.trace", "data/w.rpl", status=3)
        self.assertEqual(diff["ticks_matched"], kept)
        [info] = self.json_lines("info", "data/w.rpl", status=3)
        self.assertEqual([gap["next_tick"] for gap in info["gaps"]], [after["first_tick"]])

        self.assertEqual(self.printed_json("export", "data/w.rpl", status=3),
                         self.printed_json("export", "one.rpl", "--to", before["last_tick"]))
        for command in (["export", "--from", after["first_tick"]], ["extract"]):
            self.assertEqual(self.printed_json(command[0], "data/w.rpl", *command[1:]),
                             self.printed_json(command[0], "one.rpl", *command[1:]))
        self.reprise("extract", "data/w.rpl", "--tick", before["last_tick"] + 1, status=3)
        self.reprise("cut", "data/w.rpl", "--to", TICKS, "--output", "across.rpl", status=3)
        self.assertNotIn("across.rpl", self.names())

    def test_a_run_without_its_earliest_segment_is_sound_and_says_where_it_starts(self):
        (self.folder / "data/w.rpl").unlink()
        [verdict] = self.json_lines("verify", "data")
        self.assertEqual(verdict["first_tick"], self.segments[1]["first_tick"])
        self.assertIn("w.rpl", verdict["notice"])
        for tool in ("verify", "info", "extract"):
            self.assert_refused([tool, "data/w.rpl"], "start with w.2.rpl")
