"""The scenes of golden/ still give the bits of their traces."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from program import REPRISE, SOURCE_DIR, ProgramTest

STORED = SOURCE_DIR / "golden"
DOUBLE = b"double precision" in subprocess.check_output([REPRISE, "--version"])
ADVICE = "if the change of bits is meant, run scripts/update-golden"


def beside_double_traces():
    """Copies the scenes to a scratch folder, and writes their traces of double precision there."""
    scratch = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(scratch.cleanup)
    for path in [*STORED.glob("*.json"), *STORED.glob("*.obj")]:
        shutil.copy(path, scratch.name)
    for line in (STORED / "double/traces.txt").read_text().splitlines():
        scene, rest = line.split(" ", 1)
        with Path(scratch.name, f"{scene}.trace").open("a") as trace:
            print(rest, file=trace)
    return Path(scratch.name)


GOLDEN = beside_double_traces() if DOUBLE else STORED


class Traces(ProgramTest):
    def check_all(self, simd):
        traces = [scene.with_suffix(".trace") for scene in GOLDEN.glob("*.json")]
        for threads in (1, 2, 4):
            with self.subTest(threads=threads):
                result = self.reprise("verify", GOLDEN, "--threads", threads,
                                      "--simd", simd, status=None)
                self.assertEqual(result.returncode, 0,
                                 f"\n{result.stdout}{result.stderr}{ADVICE}")
                for trace in traces:
                    self.assertIn(f"{trace.name}: ok", result.stdout)

    def test_all_match_on_the_baseline_kernels(self):
        self.check_all("baseline")

    def test_all_match_on_the_avx2_kernels(self):
        probe = self.reprise("run", "scene.json", "--simd", "avx2", status=None)
        if "has no AVX2" in probe.stderr:
            self.skipTest("this CPU has no AVX2")
        self.check_all("avx2")

    def test_they_cover_their_scenes_whole_and_over_1200_ticks(self):
        total = 0
        for path in GOLDEN.glob("*.json"):
            [scene] = self.json_lines("info", path)
            [trace] = self.json_lines("info", path.with_suffix(".trace"))
            self.assertEqual(trace["ticks"], scene["ticks"], path)
            total += trace["ticks"]
        self.assertGreater(total, 1200)


class StoredFiles(ProgramTest):
    def test_the_stored_recording_and_snapshot_still_open(self):
        for name, trace_name in (("format_1.rpl", "script.trace"),
                                 ("format_1.snap", "terrain.trace")):
            [stored] = self.json_lines("info", STORED / name)
            [trace] = self.json_lines("info", STORED / trace_name)
            self.assertEqual(stored["format_version"], 1)
            self.assertEqual(stored["hash"], trace["hash"], ADVICE)

    @unittest.skipUnless(DOUBLE, "they are of this build's precision")
    def test_double_precision_refuses_them_and_says_why(self):
        for command, name in (("verify", "format_1.rpl"), ("verify", "stack.trace"),
                              ("run", "format_1.snap")):
            self.assert_refused([command, STORED / name], "precision", "single", "double")


class NegativeControls(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "scene.json").unlink()
        for name in ("stack.json", "stack.trace"):
            shutil.copy(GOLDEN / name, self.folder)
        self.lines = self.read("stack.trace").splitlines(keepends=True)
        self.header_lines = sum(line.startswith(b"#") for line in self.lines)

    def test_a_missing_trace_fails_even_beside_one_that_matches(self):
        shutil.copy(GOLDEN / "stack.json", self.folder / "other.json")
        result = self.reprise("verify", ".", status=2)
        self.assertIn("other.trace is missing", result.stderr)

    def test_a_missing_scene_fails(self):
        (self.folder / "stack.json").unlink()
        self.assert_refused(["verify", "."], "stack.json")

    def test_an_empty_trace_fails(self):
        for kept in (0, self.header_lines):
            self.write("stack.trace", b"".join(self.lines[:kept]))
            self.assert_refused(["verify", "."], "no tick")

    def test_a_shortened_trace_fails(self):
        self.write("stack.trace", b"".join(self.lines[:-1]))
        self.reprise("verify", ".", status=3)

    def test_an_altered_hash_fails_at_its_tick(self):
        for tick in (0, 17, len(self.lines) - self.header_lines - 1):
            lines = list(self.lines)
            lines[self.header_lines + tick] = b"%d 0123456789abcdef\n" % tick
            self.write("stack.trace", b"".join(lines))
            [verdict] = self.json_lines("verify", ".", status=1)
            self.assertEqual(verdict["diverged_tick"], tick)

    def test_an_altered_scene_fails(self):
        self.write("stack.json", self.read("stack.json").replace(
            b"{", b'{"settings": {"substeps": 5},', 1))
        self.reprise("verify", ".", status=1)


class LineEnds(ProgramTest):
    def test_a_checkout_with_crlf_still_matches(self):
        (self.folder / "crlf").mkdir()
        for path in GOLDEN.iterdir():
            if path.suffix in (".json", ".obj", ".trace"):
                lines = path.read_bytes().splitlines()
                self.write(f"crlf/{path.name}", b"\r\n".join([*lines, b""]))
        self.reprise("verify", "crlf")
