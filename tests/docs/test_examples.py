"""Runs the examples of the manual, and follows its links.

The `sh` blocks of a page run in order, in one shell and one scratch folder,
with the built programs on PATH. A `text` block straight after one is what it
must print; there `...` stands for anything.
"""

import os
import re
import subprocess

from program import BIN_DIR, HAS_GLTF, SOURCE_DIR, TIMEOUT_S, ProgramTest

PAGES = {path: path.read_text(encoding="utf-8")
         for path in [*SOURCE_DIR.glob("*.md"), *sorted(SOURCE_DIR.glob("docs/**/*.md"))]}
# These need the Python package, so its tests run them.
PYTHON_PAGES = {"python.md", "farm.md"}
# A page that fails must not leave its server running.
STOP_JOBS = "trap 'jobs -p | xargs -r kill || true' EXIT\n"

EXAMPLE = re.compile(r"^```sh\n(.*?)^```\n(?:\n*```text\n(.*?)^```$)?",
                     re.MULTILINE | re.DOTALL)


class Examples(ProgramTest):
    def run_page(self, text, folder):
        folder.mkdir(parents=True)
        path = f"{BIN_DIR}{os.pathsep}{os.environ['PATH']}"
        examples = EXAMPLE.findall(text)
        self.assertTrue(examples, "the page has no example")
        self.assertEqual(len(examples), text.count("```sh\n"))
        script = STOP_JOBS + "".join(commands + "printf '\\0'\n" for commands, _ in examples)
        result = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script], cwd=folder,
            env={**os.environ, "PATH": path, "REPRISE_SOURCE_DIR": str(SOURCE_DIR)},
            stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=TIMEOUT_S)
        outputs = result.stdout.split("\0")
        self.assertEqual((result.returncode, len(outputs)), (0, len(examples) + 1),
                         f"in block {len(outputs)}: {result.stderr}")
        for output, (_, expected) in zip(outputs, examples):
            if expected:
                pattern = ".*".join(map(re.escape, expected.split("...")))
                self.assertRegex(output, rf"(?s)\A{pattern}\Z")

    def test_every_example_works_and_prints_what_its_page_shows(self):
        for path, text in PAGES.items():
            if "```sh\n" not in text or path.name in PYTHON_PAGES:
                continue
            with self.subTest(page := str(path.relative_to(SOURCE_DIR))):
                if not HAS_GLTF and re.search(r"\.gl(b|tf)", str(EXAMPLE.findall(text))):
                    self.skipTest("built without tinygltf")
                self.run_page(text, self.folder / page)

    def test_the_rollback_tutorial_lists_its_programs_as_they_are(self):
        guide = PAGES[SOURCE_DIR / "docs/tutorials/first-rollback.md"]
        self.assertEqual(re.findall(r"(?s)```cpp\n(.*?)```", guide),
                         [(SOURCE_DIR / "examples" / name).read_text(encoding="utf-8")
                          for name in ("rewind.cpp", "late_input.cpp")])

    def test_the_game_loop_guide_quotes_programs_that_the_tests_run(self):
        guide = PAGES[SOURCE_DIR / "docs/guides/game-loop.md"]
        for language, path in (("cpp", "examples/game_loop.cpp"),
                               ("c", "tests/core/frame/c/frame_test.c")):
            program = (SOURCE_DIR / path).read_text(encoding="utf-8")
            quotes = re.findall(rf"(?s)```{language}\n(.*?)```", guide)
            self.assertTrue(quotes)
            for quote in quotes:
                self.assertIn(" ".join(quote.split()), " ".join(program.split()))

    def test_the_first_game_takes_under_150_lines(self):
        typed = "".join(commands for commands, _ in
                        EXAMPLE.findall(PAGES[SOURCE_DIR / "docs/tutorials/first-game.md"]))
        self.assertIn("REPRISE_RULES", typed)
        self.assertLess(typed.count("\n"), 150)

    def test_the_typed_calls_need_no_header_of_flatbuffers(self):
        def headers_of(name):
            folders = [SOURCE_DIR / "core/include", SOURCE_DIR / "protocol/include",
                       BIN_DIR.parent / "protocol/generated"]
            return subprocess.check_output(
                ["c++", "-std=c++20", "-M", *(f"-I{folder}" for folder in folders),
                 SOURCE_DIR / "examples" / name], text=True)
        self.assertNotIn("flatbuffers/", headers_of("drop.cpp"))
        self.assertNotIn("flatbuffers/", headers_of("ball_game/rules.cpp"))
        self.assertIn("flatbuffers/", headers_of("late_input.cpp"))

    def test_the_guides_list_the_examples_as_they_are(self):
        for page, example in (("typed-calls.md", "drop.cpp"),
                              ("lag-compensation.md", "hitscan/*")):
            source = "".join(path.read_text(encoding="utf-8")
                             for path in (SOURCE_DIR / "examples").glob(example))
            listings = re.findall(r"(?s)```cpp\n(.*?)```", PAGES[SOURCE_DIR / "docs/guides" / page])
            self.assertTrue(listings)
            for listing in listings:
                self.assertIn("".join(listing.split()), "".join(source.split()))

    def test_a_failing_command_or_another_output_is_noticed(self):
        with self.assertRaises(AssertionError):
            self.run_page("```sh\nfalse\ntrue\n```\n", self.folder / "status")
        with self.assertRaises(AssertionError):
            self.run_page("```sh\necho 12\n```\n```text\n2...\n```\n",
                          self.folder / "output")


def links(text):
    return re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", re.sub(r"(?s)```.*?```", "", text))


def broken_links(page, text):
    """Returns the relative links whose file is missing, or lacks the heading that they name."""
    def resolves(target, anchor):
        headings = re.findall(r"(?m)^#+ (.*)", PAGES.get(target.resolve(), ""))
        anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in headings]
        return target.exists() and anchor in ["", *anchors]
    return [(file, anchor) for file, anchor in links(text)
            if not resolves(page.parent / (file or page.name), anchor)]


class Links(ProgramTest):
    def test_every_relative_link_resolves(self):
        self.assertEqual([(page, link) for page, text in PAGES.items()
                          for link in broken_links(page, text)], [])

    def test_a_missing_file_or_heading_is_noticed(self):
        self.assertEqual(broken_links(SOURCE_DIR / "README.md", "[a](a.md) [b](#b) [c](#reprise)"),
                         [("a.md", ""), ("", "b")])

    def test_the_index_lists_every_page(self):
        docs = SOURCE_DIR / "docs"
        listed = {docs / file for file, _ in links(PAGES[docs / "README.md"])}
        self.assertEqual(set(docs.rglob("*.md")) - listed, {docs / "README.md"})
