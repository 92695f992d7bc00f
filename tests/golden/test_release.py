"""The guards on what was released, on this tree and on copies of it that stand for later ones."""

import shutil
import subprocess
import unittest

from program import SOURCE_DIR, ProgramTest

VERSION = "protocol/include/reprise/version.hpp"
SAMPLE = "protocol/schema/sample.fbs"
SAMPLE_TEXT = """namespace sample;
file_identifier "SMPL";
enum Mood : uint8 { Calm, Wild }
struct Point { x: double; y: double; }
table Ball { radius: double = 0.5; }
table Cube { side: double; }
union Form { Ball, Cube }
/// A comment with a table Decoy { in: it; }
table Thing {
  at: Point;
  form: Form;
  mask: uint64 = 18446744073709551615;
  count: uint32;
  mood: Mood = Calm;
}
root_type Thing;
"""


class ThisTree(ProgramTest):
    def test_it_is_compatible_with_the_last_release(self):
        self.script("check-release", "--root", SOURCE_DIR)


class Fixture(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write(SAMPLE, SAMPLE_TEXT)
        self.write(VERSION, "inline constexpr std::uint32_t simulation_revision = 3;\n")
        self.write("golden/RELEASED", "# None yet.\n")
        self.write("golden/format_1.rpl", "stored")
        for name in ("fall.trace", "fall.double.trace"):
            self.write(f"golden/{name}", "# A trace.\n0 00000000000000aa\n1 00000000000000bb\n")

    def edit(self, path, old, new):
        text = self.read(path).decode()
        self.assertIn(old, text)
        self.write(path, text.replace(old, new))

    def expect(self, status, *words, arguments=()):
        result = self.script("check-release", "--root", self.folder, *arguments, status=status)
        for word in words:
            self.assertIn(word, result.stdout + result.stderr)

    def release(self, name="1.0.0", status=0):
        self.expect(status, arguments=["--freeze", name])


class Schemas(Fixture):
    def test_each_incompatible_change_is_refused_by_name(self):
        self.release()
        for old, new, fault in (
            ("y: double;", "y: double; z: double;", "sample.Point: z makes the struct grow"),
            ("x: double; y: double;", "y: double; x: double;", "x had the place 0, now 1"),
            ("mood: Mood = Calm;", "", "sample.Thing: mood is removed"),
            ("count: uint32;", "extra: bool; count: uint32;", "count had the place 3, now 4"),
            ("count: uint32;", "total: uint32;", "count is removed or renamed"),
            ("count: uint32;", "count: int32;", "count had the type uint32, now int32"),
            ("= 0.5", "= 0.25", "radius had the default 0.5, now 0.25"),
            ("= 18446744073709551615", "", "mask had the default 18446744073709551615, now 0"),
            ("at: Point;", "at: Point (required);", "at had the attributes"),
            ("side: double;", "side: double; name: string (required);", "name is required"),
            ("Calm, Wild", "Calm, Glad, Wild", "Wild had the place 1, now 2"),
            ("Calm, Wild", "Calm", "Wild is removed"),
            ("Mood : uint8", "Mood : uint16", "sample.Mood was"),
            ("Ball, Cube", "Cube, Ball", "Ball had the place 1, now 2"),
            ("table Cube", "struct Cube", "sample.Cube was"),
            ("SMPL", "SMP2", 'file identifier "SMPL" is removed'),
            ("root_type Thing", "root_type Ball", "was `root Thing`"),
        ):
            with self.subTest(fault):
                self.write(SAMPLE, SAMPLE_TEXT.replace(old, new))
                self.expect(1, fault)

    def test_additions_and_other_spellings_pass(self):
        self.release()
        for old, new in (("mood: Mood = Calm;", "mood: Mood = Calm;\n  weight: double = 2;"),
                         ("Calm, Wild", "Calm, Wild = 1, Glad"),
                         ("Ball, Cube }", "Ball, Cube, Ring } table Ring {}"),
                         ("count: uint32;", "count: uint = 0 (deprecated);"),
                         ("= 0.5", "= 5e-1"), ("Decoy", "Other"), ("\n", "\r\n")):
            self.edit(SAMPLE, old, new)
        self.expect(0, "compatible with release 1.0.0")

    def test_a_reply_may_be_stated_but_not_changed_once_it_is_released(self):
        self.release()
        self.edit(SAMPLE, "table Ball", 'attribute "reply"; table Ball (reply: "Cube")')
        self.release("1.1.0")
        self.edit(SAMPLE, '"Cube"', '"Thing"')
        self.expect(1, "sample.Ball was")

    def test_the_real_schemas_are_read_to_their_last_field(self):
        shutil.copytree(SOURCE_DIR / "protocol/schema", self.folder / "protocol/schema",
                        dirs_exist_ok=True)
        self.release()
        self.edit("protocol/schema/values.fbs", "  w: double;\n", "")
        self.edit("protocol/schema/snapshot.fbs", "  tick: uint64;", "  tick: uint32;")
        self.expect(1, "reprise.protocol.Quat: w is removed", "Snapshot: tick had the type")


class Hashes(Fixture):
    def test_a_released_hash_never_changes_in_either_precision(self):
        self.release()
        self.edit("golden/fall.double.trace", "bb", "bc")
        self.expect(1, "fall.double.trace: the hash of tick 1 is changed")
        self.edit(VERSION, "= 3", "= 4")
        self.expect(1, "fall.double.trace: the hash of tick 1 is changed")
        self.edit(VERSION, "= 4", "= 2")
        self.expect(1, "fell from 3 to 2")

    def test_a_released_trace_keeps_its_revision_even_if_its_hashes_would_stay(self):
        self.edit("golden/fall.trace", "A trace.", "simulation_revision: 3")
        self.release()
        self.edit("golden/fall.trace", "revision: 3", "revision: 4")
        self.expect(1, "fall.trace is no longer of revision 3")

    def test_a_new_revisions_traces_may_change_until_it_is_released(self):
        self.release()
        self.edit(VERSION, "= 3", "= 4")
        for value in ("dd", "de"):
            self.write("golden/fall.revision4.trace", f"0 00000000000000{value}\n")
            self.expect(0)
        self.release("1.1.0")
        self.edit("golden/fall.revision4.trace", "de", "df")
        self.expect(1, "fall.revision4.trace")

    def test_a_trace_may_grow_but_not_shrink_or_go(self):
        self.release()
        self.write("golden/new.trace", "0 00000000000000dd\n")
        self.write("golden/fall.trace", "0 00000000000000aa\r\n1 00000000000000bb\r\n2 00cc\r\n")
        self.expect(0)
        self.write("golden/fall.trace", "0 00000000000000aa\n")
        (self.folder / "golden/fall.double.trace").unlink()
        self.expect(1, "fall.trace: the hash of tick 1 is removed", "fall.double.trace")

    def test_a_stored_file_may_not_change_even_with_the_revision(self):
        self.expect(1, arguments=["--holds", "golden/format_1.rpl"])
        self.release()
        self.expect(0, arguments=["--holds", "golden/format_1.rpl"])
        self.edit(VERSION, "= 3", "= 4")
        self.write("golden/format_1.rpl", "regenerated")
        self.expect(1, "format_1.rpl is changed")


class Releases(Fixture):
    def test_while_none_is_named_anything_passes(self):
        self.write(SAMPLE, "")
        self.expect(0, "names no release")

    def test_the_last_one_counts_and_a_refused_tree_cannot_become_one(self):
        self.release()
        self.write("golden/new.trace", "0 00000000000000dd\n")
        self.release("1.1.0")
        self.edit("golden/new.trace", "dd", "de")
        self.expect(1, "new.trace", "release 1.1.0")
        self.release("1.2.0", status=1)

    def test_freezing_keeps_older_releases_and_leaves_their_folders_out(self):
        self.release()
        self.write("golden/releases/1.0.0/old.trace", "0 00000000000000dd\n")
        self.release("1.1.0")
        self.expect(1, arguments=["--holds", "golden/releases/1.0.0/old.trace"])
        self.assertEqual(sorted(path.name for path in (self.folder / "golden/releases").iterdir()),
                         ["1.0.0", "1.0.0.tar.gz", "1.1.0.tar.gz"])

    @unittest.skipUnless(shutil.which("git"), "git is not installed")
    def test_a_tag_serves_too_and_one_that_a_shallow_checkout_lacks_is_no_pass(self):
        def git(*arguments):
            subprocess.run(["git", "-c", "user.name=t", "-c", "user.email=t@example.com",
                            *arguments], cwd=self.folder, check=True, capture_output=True)

        git("init")
        git("add", ".")
        git("commit", "-m", "Release")
        git("tag", "v1")
        self.write("golden/RELEASED", "v1\r\n")
        self.edit("golden/fall.trace", "bb", "bc")
        git("commit", "-am", "Change")
        self.expect(1, "fall.trace")
        git("clone", "--depth", "1", "--no-tags", self.folder.as_uri(), "shallow")
        self.folder /= "shallow"
        self.expect(2, "git fetch --depth 1 origin tag v1")
        git("fetch", "--depth", "1", "origin", "tag", "v1")
        self.expect(1, "fall.trace")
