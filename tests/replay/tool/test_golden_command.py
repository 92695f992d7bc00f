"""`reprise golden` on a user's folder."""

from xml.etree import ElementTree

from program import SCENE, ProgramTest, is_double_precision

TRACE = "scene.double.trace" if is_double_precision() else "scene.trace"
STRONGER = {**SCENE, "script": [{"tick": 5, "apply_impulse": {"body": 9, "impulse": [-9, 0, 0]}}]}


class GoldenTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.assertEqual(self.results("update"), {"scene": "created"})

    def results(self, action, *options, status=0):
        self.lines = self.json_lines("golden", action, ".", *options, status=status)
        return {line["name"]: line["result"] for line in self.lines}


class Check(GoldenTest):
    def test_a_changed_scene_fails_at_its_tick_and_leaves_a_recording_until_it_passes(self):
        self.reprise("run", "scene.json", "--record", ".good.rpl")
        self.write_scene("scene.json", STRONGER)
        before = self.read(TRACE)
        self.assertEqual(self.results("check", status=1), {"scene": "diverged"})
        self.assertEqual((self.lines[0]["diverged_tick"], self.read(TRACE)), (6, before))
        recording = self.lines[0]["recording"]
        self.reprise("verify", recording)
        [found] = self.json_lines("diff", ".good.rpl", recording, status=1)
        self.assertEqual(found["bodies"], [{"id": 9, "name": "ball"}])
        self.write_scene("scene.json", SCENE)
        self.assertEqual(self.results("check"), {"scene": "matched"})
        self.assertNotIn("scene.failed.rpl", self.names())

    def test_a_missing_empty_cut_or_stale_trace_fails(self):
        lines = self.read(TRACE).splitlines(keepends=True)
        header = [line for line in lines if line.startswith(b"#")]
        for kept, result, status in (([], "error", 2), (header, "error", 2),
                                     (lines[:-1], "cut_short", 3),
                                     (lines[len(header):-1], "stale", 1),
                                     ([b"<<<<<<< ours\n", *lines], "error", 2)):
            self.write(TRACE, b"".join(kept))
            self.assertEqual(self.results("check", status=status), {"scene": result})
        (self.folder / TRACE).unlink()
        self.assertIn(f"{TRACE} is missing", self.reprise("golden", "check", ".", status=2).stderr)

    def test_a_lost_scene_and_a_folder_with_nothing_to_check_fail(self):
        (self.folder / "scene.json").unlink()
        for action in ("check", "update"):
            result = self.reprise("golden", action, ".", status=2)
            self.assertIn("no scene beside it", result.stderr)
        (self.folder / TRACE).unlink()
        self.assert_refused(["golden", "check", "."], "holds no scene")
        self.assert_refused(["golden", "check", "absent"], "absent")
        self.assert_refused(["golden"], "check or update")

    def test_folders_below_and_traced_snapshots_count_and_ignored_names_do_not(self):
        self.write_scene("cars/drift.v2.JSON", STRONGER)
        self.write("package.json", b'{"name": "game"}')
        self.write(".goldenignore", b"\xef\xbb\xbf# Not scenes.\r\n pack*.json \r\n")
        self.reprise("run", "scene.json", "--save", "end.snap")
        self.reprise("run", "scene.json", "--save", "untraced.snap")
        self.reprise("run", "end.snap", "--ticks", 3, "--trace", "end.trace")
        self.assertEqual(self.results("update"),
                         {"cars/drift.v2": "created", "end": "unchanged", "scene": "unchanged"})
        self.write_scene("cars/drift.v2.JSON", SCENE)
        self.results("check", "--failures", "out", status=1)
        self.assertEqual([line["ticks_matched"] for line in self.lines], [6, 4, 41])
        self.assertTrue((self.folder / "out/cars/drift.v2.failed.rpl").exists())

    def test_the_junit_report_is_xml_whatever_the_names_and_counts_each_kind(self):
        odd = "a<&\"'\x01\uffff]]>"
        self.write_scene(f"{odd}.json", STRONGER)
        self.write(TRACE.replace("scene", odd), self.read(TRACE))
        self.write("broken.json", b"{")
        self.reprise("golden", "check", ".", "--junit", "report.xml", status=1)
        [suite] = ElementTree.parse(self.folder / "report.xml").getroot()
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "errors")],
                         ["3", "1", "1"])
        self.assertTrue(suite[0].get("name").startswith("a<&\"'"))
        self.assertIn("tick 6", suite[0].find("failure").get("message"))
        self.assertIn("broken.json", suite[1].find("error").get("message"))
        self.assertEqual(len(suite[2]), 0)
        self.assert_refused(["golden", "check", ".", "--junit", "scene.json"], "would overwrite")


class Update(GoldenTest):
    def test_it_writes_what_run_writes_and_says_from_which_tick_the_hashes_change(self):
        self.write_scene("scene.json", STRONGER)
        self.assertEqual(self.results("update"), {"scene": "updated"})
        self.assertEqual(self.lines[0]["diverged_tick"], 6)
        self.reprise("run", "scene.json", "--trace", ".own")
        self.assertEqual(self.read(TRACE), self.read(".own"))
        self.write_scene("scene.json", {**STRONGER, "ticks": 50})
        self.assertEqual(self.results("check", status=1), {"scene": "stale"})
        self.assertEqual(self.results("update"), {"scene": "updated"})
        self.assertEqual(self.names(), sorted([".own", "scene.json", TRACE]))

    def test_a_trace_with_crlf_and_a_comment_matches_and_is_left_alone(self):
        saved = b"# The ball rolls left.\r\n" + self.read(TRACE).replace(b"\n", b"\r\n")
        self.write(TRACE, saved)
        self.assertEqual(self.results("check"), {"scene": "matched"})
        self.assertEqual(self.results("update"), {"scene": "unchanged"})
        self.assertEqual(self.read(TRACE), saved)

    def test_a_scene_that_fails_midway_keeps_its_trace_and_the_others_go_on(self):
        before = self.read(TRACE)
        self.write_scene("scene.json", {**SCENE, "script": [
            {"tick": 9, "destroy_body": {"body": 77}}]})
        self.write_scene("then.json", SCENE)
        self.assertEqual(self.results("update", status=2), {"scene": "error", "then": "created"})
        self.assertEqual(self.read(TRACE), before)
