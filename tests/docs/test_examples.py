"""Runs the examples of the manual.

The `sh` blocks of a page run in order, in one scratch folder, with the built
programs on PATH. A `text` block straight after one is what it must print;
there `...` stands for anything.
"""

import os
import re
import subprocess

from program import BIN_DIR, HAS_GLTF, SOURCE_DIR, TIMEOUT_S, ProgramTest

PAGES = [
    "README.md",
    "docs/cli.md",
    "docs/determinism.md",
    "docs/diff.md",
    "docs/embedding.md",
    "docs/figures.md",
    "docs/files.md",
    "docs/golden.md",
    "docs/import.md",
    "docs/recordings.md",
    "docs/remote.md",
    "docs/rollback.md",
    "docs/viewer.md",
]

EXAMPLE = re.compile(r"^```sh\n(.*?)^```\n(?:\n*```text\n(.*?)^```$)?",
                     re.MULTILINE | re.DOTALL)


class Examples(ProgramTest):
    def run_page(self, text, folder):
        folder.mkdir(parents=True)
        path = f"{BIN_DIR}{os.pathsep}{os.environ['PATH']}"
        examples = EXAMPLE.findall(text)
        self.assertTrue(examples, "the page has no example")
        self.assertEqual(len(examples), text.count("```sh\n"))
        for commands, expected in examples:
            result = subprocess.run(
                ["bash", "-euo", "pipefail", "-c", commands], cwd=folder,
                env={**os.environ, "PATH": path, "REPRISE_SOURCE_DIR": str(SOURCE_DIR)},
                stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=TIMEOUT_S)
            self.assertEqual(result.returncode, 0, commands + result.stderr)
            if expected:
                pattern = ".*".join(map(re.escape, expected.split("...")))
                self.assertRegex(result.stdout, rf"(?s)\A{pattern}\Z")

    def test_every_example_works_and_prints_what_its_page_shows(self):
        for page in PAGES:
            with self.subTest(page):
                text = (SOURCE_DIR / page).read_text(encoding="utf-8")
                if not HAS_GLTF and re.search(r"\.gl(b|tf)", str(EXAMPLE.findall(text))):
                    self.skipTest("built without tinygltf")
                self.run_page(text, self.folder / page)

    def test_the_rollback_guide_lists_its_programs_as_they_are(self):
        guide = (SOURCE_DIR / "docs/rollback.md").read_text(encoding="utf-8")
        self.assertEqual(re.findall(r"(?s)```cpp\n(.*?)```", guide),
                         [(SOURCE_DIR / "examples" / name).read_text(encoding="utf-8")
                          for name in ("rewind.cpp", "late_input.cpp")])

    def test_a_failing_command_or_another_output_is_noticed(self):
        with self.assertRaises(AssertionError):
            self.run_page("```sh\nfalse\ntrue\n```\n", self.folder / "status")
        with self.assertRaises(AssertionError):
            self.run_page("```sh\necho 12\n```\n```text\n2...\n```\n",
                          self.folder / "output")
