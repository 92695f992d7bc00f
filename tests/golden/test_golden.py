"""The scenes of golden/ still give the bits of their traces."""

import json
import shutil

from program import BIN_DIR, SOURCE_DIR, ProgramTest, is_double_precision, newest_revision

GOLDEN = SOURCE_DIR / "golden"
DOUBLE = is_double_precision()
SUFFIX = ".double.trace" if DOUBLE else ".trace"
ADVICE = "if the change of bits is meant, run scripts/update-golden"


class Traces(ProgramTest):
    def check_all(self, simd):
        # Beside the programs, a failure's recording outlives the test.
        failures = ["--failures", BIN_DIR.parent / "golden-failures"]
        for threads in (1, 2, 4):
            with self.subTest(threads=threads):
                result = self.reprise("golden", "check", GOLDEN, "--threads", threads,
                                      "--simd", simd, *failures, status=None)
                self.assertEqual(result.returncode, 0,
                                 f"\n{result.stdout}{result.stderr}{ADVICE}")
                for scene in GOLDEN.glob("*.json"):
                    self.assertIn(f"{scene.stem}: ok", result.stdout)

    def test_each_scene_has_a_trace_of_each_of_its_revisions_in_both_precisions(self):
        for scene in GOLDEN.glob("*.json"):
            stated = json.loads(scene.read_bytes()).get("settings", {}).get("revision")
            for is_double in (False, True):
                with self.subTest(scene.name, is_double=is_double):
                    found = sorted(self.json_lines("info", path)[0]["simulation_revision"]
                                   for path in GOLDEN.glob(f"{scene.stem}.*trace")
                                   if (".double" in path.suffixes) == is_double)
                    wanted = [stated] if stated else list(range(1, newest_revision() + 1))
                    self.assertEqual(found, wanted, ADVICE)

    def test_all_match_on_the_baseline_kernels(self):
        self.check_all("baseline")

    def test_all_match_on_the_avx2_kernels(self):
        probe = self.reprise("run", "scene.json", "--simd", "avx2", status=None)
        if "has no AVX2" in probe.stderr:
            self.skipTest("this CPU has no AVX2")
        self.check_all("avx2")

    def test_all_match_on_the_avx512_kernels(self):
        probe = self.reprise("run", "scene.json", "--simd", "avx512", status=None)
        if "has no AVX-512" in probe.stderr:
            self.skipTest("this CPU or build has no AVX-512")
        self.check_all("avx512")

    def test_they_cover_over_1200_ticks(self):
        traces = [scene.with_suffix(SUFFIX) for scene in GOLDEN.glob("*.json")]
        self.assertGreater(sum(self.json_lines("info", path)[0]["ticks"] for path in traces), 1200)

    def test_a_checkout_with_crlf_still_matches(self):
        for path in GOLDEN.iterdir():
            if path.suffix in (".json", ".obj", ".trace") or path.name == ".goldenignore":
                lines = path.read_bytes().splitlines()
                self.write(f"crlf/{path.name}", b"\r\n".join([*lines, b""]))
        self.reprise("golden", "check", "crlf")


class NegativeControls(ProgramTest):
    """Each holds for `verify` too, which must also pick this build's of the two traces."""

    def setUp(self):
        super().setUp()
        (self.folder / "scene.json").unlink()
        for path in ("stack.json", "stack.trace", "stack.double.trace"):
            shutil.copy(GOLDEN / path, self.folder)
        self.trace = f"stack{SUFFIX}"
        self.lines = self.read(self.trace).splitlines(keepends=True)
        self.header_lines = sum(line.startswith(b"#") for line in self.lines)

    def both(self, status, word=""):
        """Returns the first line of each command's JSON."""
        lines = []
        for command in (["golden", "check", ".", "--failures", ".failures"], ["verify", "."]):
            result = self.reprise(*command, "--json", status=status)
            self.assertIn(word, result.stderr)
            lines.append(json.loads(result.stdout.splitlines()[0]))
        return lines

    def test_the_copy_passes_as_it_is(self):
        self.both(0)

    def test_a_missing_trace_fails_even_beside_one_that_matches(self):
        shutil.copy(GOLDEN / "stack.json", self.folder / "other.json")
        self.both(2, f"other{SUFFIX} is missing")

    def test_a_missing_scene_fails(self):
        (self.folder / "stack.json").unlink()
        self.both(2, "scene beside it")

    def test_an_empty_trace_fails(self):
        for kept in (0, self.header_lines):
            self.write(self.trace, b"".join(self.lines[:kept]))
            self.both(2, "no tick")

    def test_a_shortened_trace_fails(self):
        self.write(self.trace, b"".join(self.lines[:-1]))
        self.both(3)

    def test_an_altered_hash_fails_at_its_tick(self):
        for tick in (0, 17, len(self.lines) - self.header_lines - 1):
            lines = list(self.lines)
            lines[self.header_lines + tick] = b"%d 0123456789abcdef\n" % tick
            self.write(self.trace, b"".join(lines))
            self.assertEqual([line["diverged_tick"] for line in self.both(1)], [tick, tick])

    def test_an_altered_scene_fails(self):
        self.write("stack.json", self.read("stack.json").replace(
            b"{", b'{"settings": {"substeps": 5},', 1))
        self.both(1)

    def test_the_other_precisions_trace_is_refused_in_this_ones_place_and_kept(self):
        other = self.read("stack.trace" if DOUBLE else "stack.double.trace")
        self.write(self.trace, other)
        self.both(2, "precision")
        self.reprise("golden", "update", ".", status=2)
        self.assertEqual(self.read(self.trace), other)
