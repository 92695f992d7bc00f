"""The `reprise` program follows the simulation revision of each world and file."""

import shutil
import tarfile

from program import SCENE, SOURCE_DIR, ProgramTest, is_double_precision, newest_revision

NEWEST = newest_revision()
SUFFIX = ".double.trace" if is_double_precision() else ".trace"


def stating(revision):
    return {**SCENE, "settings": {"revision": revision}}


class RevisionTest(ProgramTest):
    def revision_of(self, path):
        return self.json_lines("info", path)[0]["simulation_revision"]

    def digest_of(self, *arguments):
        return self.json_lines("run", *arguments)[0]["digest"]


class Running(RevisionTest):
    def test_every_file_of_a_run_has_its_revision_and_verifies_without_a_notice(self):
        for revision in range(1, NEWEST + 1):
            self.reprise("run", "scene.json", "--revision", revision, "--record", "a.rpl",
                         "--trace", f"scene{SUFFIX}", "--save", "a.snap")
            self.reprise("cut", "a.rpl", "--from", 7, "--to", 20, "--output", "cut.rpl")
            self.reprise("extract", "a.rpl", "--tick", 9, "--save", "cut.snap")
            self.write("torn.rpl", self.read("a.rpl")[:-9])
            self.reprise("repair", "torn.rpl", "--output", "mended.rpl")
            files = ["a.rpl", "cut.rpl", "mended.rpl", f"scene{SUFFIX}"]
            self.assertEqual({self.revision_of(name) for name in [*files, "a.snap", "cut.snap"]},
                             {revision})
            self.assertTrue(self.json_lines("info", "a.snap")[0]["checked"])
            self.assertEqual([line.get("notice") for line in self.json_lines("verify", *files)],
                             [None] * len(files))
            self.reprise("diff", "cut.snap", "a.rpl")
            for name in ("cut.rpl", "cut.snap", "mended.rpl"):
                (self.folder / name).unlink()

    def test_the_option_outranks_the_scene_which_outranks_the_default(self):
        self.write_scene("old.json", stating(1))
        self.assertEqual(self.revision_of("scene.json"), NEWEST)
        self.assertEqual(self.revision_of("old.json"), 1)
        self.assertEqual(self.digest_of("old.json"), self.digest_of("scene.json", "--revision", 1))
        self.assertEqual(self.digest_of("old.json", "--revision", NEWEST),
                         self.digest_of("scene.json"))
        [timed] = self.json_lines("bench", "scene.json", "--revision", 1, "--rollback", 2)
        self.assertEqual(timed["simulation_revision"], 1)

    def test_a_revision_that_the_build_lacks_is_refused(self):
        for revision in (0, NEWEST + 1):
            self.assert_refused(["run", "scene.json", "--revision", revision], "--revision")
            self.write_scene("later.json", stating(revision))
            self.assert_refused(["run", "later.json"], "settings.revision", f"1 to {NEWEST}")

    def test_a_snapshot_moves_forward_with_its_bodies_and_never_back(self):
        [old] = self.json_lines("run", "scene.json", "--revision", 1, "--save", "old.snap")
        [new] = self.json_lines("run", "old.snap", "--revision", NEWEST, "--ticks", 0,
                                "--save", "new.snap")
        self.assertEqual((new["tick"], new["bodies"]), (old["tick"], old["bodies"]))
        self.assertEqual(self.revision_of("new.snap"), NEWEST)
        self.reprise("run", "old.snap", "--revision", NEWEST, "--ticks", 30,
                     "--trace", f"old{SUFFIX}")
        self.reprise("verify", "old.snap")
        self.assert_refused(["run", "new.snap", "--revision", 1], "new.snap", "cannot move back")

    def test_a_diff_of_two_revisions_says_so(self):
        for revision in (1, 2):
            self.reprise("run", "scene.json", "--revision", revision, "--record", f"{revision}.rpl",
                         "--save", f"{revision}.snap")
        for kind in ("rpl", "snap"):
            printed = self.reprise("diff", f"1.{kind}", f"2.{kind}", status=None).stdout
            self.assertIn("revisions differ: A has 1 and B has 2", printed)


class GoldenFolders(RevisionTest):
    def golden(self, *arguments, status=0):
        lines = self.json_lines("golden", arguments[0], ".", *arguments[1:], status=status)
        self.notices = {line["name"]: line["notice"] for line in lines if "notice" in line}
        return {line["name"]: (line["result"], line.get("simulation_revision")) for line in lines}

    def test_the_first_releases_traces_stay_green_and_unchanged_with_a_notice(self):
        (self.folder / "scene.json").unlink()
        with tarfile.open(SOURCE_DIR / "golden/releases/0.1.0.tar.gz") as archive:
            for name in ("stack", "joints"):
                self.write(name + SUFFIX, archive.extractfile(f"golden/{name}{SUFFIX}").read())
                shutil.copy(SOURCE_DIR / f"golden/{name}.json", self.folder)
        for action, result in (("check", "matched"), ("update", "unchanged")):
            self.assertEqual(self.golden(action), {"stack": (result, 1), "joints": (result, 1)})
            self.assertIn(f"update --revision {NEWEST}", self.notices["stack"])
        self.reprise("verify", ".")
        lines = self.read(f"stack{SUFFIX}").splitlines(keepends=True)
        self.write(f"stack{SUFFIX}", b"".join(line for line in lines if line[:1] != b"#"))
        self.assertEqual(self.golden("check")["stack"], ("matched", 1))

    def test_an_update_keeps_each_revision_until_it_is_told_to_move_them(self):
        self.golden("update", "--revision", 1)
        self.write_scene("scene.json", {**SCENE, "ticks": 50})
        self.write_scene("new.json", SCENE)
        self.write_scene("pinned.json", stating(1))
        self.assertEqual(self.golden("update"), {
            "scene": ("updated", 1), "new": ("created", NEWEST), "pinned": ("created", 1)})
        self.assertEqual(list(self.notices), ["scene"])
        self.assertEqual(self.golden("update", "--revision", NEWEST), {
            "scene": ("updated", NEWEST), "new": ("unchanged", NEWEST), "pinned": ("unchanged", 1)})
        self.assertIn("states simulation revision 1", self.notices["pinned"])
        self.assertEqual(self.golden("check")["scene"], ("matched", NEWEST))
        self.assertEqual(self.notices, {})

    def test_a_failure_is_recorded_in_the_traces_revision(self):
        self.golden("update", "--revision", 1)
        self.write_scene("scene.json", {**SCENE, "script": []})
        self.assertEqual(self.golden("check", status=1), {"scene": ("diverged", 1)})
        self.assertEqual(self.revision_of("scene.failed.rpl"), 1)

    def test_a_scene_may_have_a_trace_of_each_revision(self):
        further = f"scene.revision{NEWEST}"
        self.golden("update", "--revision", 1)
        self.write_scene("new.json", SCENE)
        self.assertEqual(self.golden("update", "--add-revision", NEWEST), {
            "scene": ("unchanged", 1), further: ("created", NEWEST), "new": ("created", NEWEST)})
        self.assertEqual(self.golden("check")[further], ("matched", NEWEST))
        self.assertEqual(self.notices, {})
        self.assertEqual(len(self.json_lines("verify", ".")), 3)
        self.write(further + SUFFIX, self.read(further + SUFFIX)[:-17] + b"0123456789abcdef\n")
        self.assertEqual(self.golden("check", status=1)[further], ("diverged", NEWEST))

    def test_a_trace_of_an_unknown_revision_is_announced_and_compared_anyway(self):
        self.golden("update")
        self.write("scene" + SUFFIX, self.read("scene" + SUFFIX).replace(
            b"revision: %d" % NEWEST, b"revision: %d" % (NEWEST + 1)))
        self.assertEqual(self.golden("check"), {"scene": ("matched", NEWEST)})
        self.assertIn("revisions differ", self.notices["scene"])
