"""What users have of each release works with an installed copy of this build.

scripts/keep-release wrote the files in golden/releases/NAME/.
"""

import json
import os
import re
import shutil
import tarfile

from installed import InstalledTest, output_of, server_of, trace_of
from program import BIN_DIR, SOURCE_DIR

PYTHON = "/usr/bin/python3"
RELEASES = re.findall(r"(?m)^[^#\s]\S*", (SOURCE_DIR / "golden/RELEASED").read_text())
EXAMPLE = re.compile(r"(?ms)^```(python|js|sh)\n(.*?)^```\n(?:\n*```text\n(.*?)^```$)?")
RESUME_MATCH = """
import json, sys, time, reprise
address, (token, _), confirmed = sys.argv[1], *json.load(open("match.json")).values()
world = reprise.connect(address).world("match")
info = world.read_state().info
assert info.confirmed_tick >= confirmed and list(info.match.players) == [1, 2], info
reprise.connect(address, token=token).world("match").send_input(held=b"12")
for _ in range(600):
    if world.read_state().info.confirmed_tick > confirmed + 30:
        break
    time.sleep(0.1)
world.end_match()
print(world.stop_recording().tick > confirmed + 30)
"""


class Release:
    name = None

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.kept, cls.old = SOURCE_DIR / "golden/releases" / cls.name, cls.folder / "old"
        with tarfile.open(cls.kept / "user.tar.gz") as archive:
            archive.extractall(cls.old)
        cls.prefix = cls.folder / "usr"
        output_of("cmake", "--install", BIN_DIR.parent, "--prefix", cls.prefix)
        shutil.copy(SOURCE_DIR / "tests/package/released.cmake", cls.old / "CMakeLists.txt")
        output_of("cmake", "-G", "Ninja", "-S", cls.old, "-B", cls.old / "build",
                  f"-DCMAKE_PREFIX_PATH={cls.prefix}", f"-DRELEASE={cls.name}")
        output_of("cmake", "--build", cls.old / "build")
        cls.bin = cls.old / "build/bin"
        shutil.copytree(cls.prefix / "bin", cls.bin, dirs_exist_ok=True)
        (cls.bin / "python").symlink_to(PYTHON)
        cls.trace = trace_of(cls.old / "tests/scenario/scene.json")

    def environment(self, client_root):
        return {**os.environ, "PATH": f"{self.bin}{os.pathsep}{os.environ['PATH']}",
                "PYTHONPATH": str(client_root / "clients/python/src"),
                "PYTHONDONTWRITEBYTECODE": "1", "PYTEST_PLUGINS": "reprise.pytest_plugin"}

    def run_pages(self, name, client_root=SOURCE_DIR):
        """A page's Python blocks are one program. Each of its other blocks is one of its own."""
        pages = list(self.old.glob(f"docs/**/{name}"))
        self.assertTrue(pages)
        for page in pages:
            folder = self.new_folder()
            (folder / "node_modules/@reprise").mkdir(parents=True)
            (folder / "node_modules/@reprise/client").symlink_to(SOURCE_DIR / "clients/typescript")
            programs = [["python", "", ""]]
            for language, code, printed in EXAMPLE.findall(page.read_text(encoding="utf-8")):
                if file := re.match(r"# (\w+\.py)\n", code):
                    (folder / file[1]).write_text(code)
                elif language == "python":
                    programs[0][1:] = programs[0][1] + code, programs[0][2] + printed
                else:
                    programs.append([language, code, printed])
            for language, code, printed in programs:
                runner = {"python": [PYTHON, "-c"], "js": ["node", "--input-type=module", "-e"],
                          "sh": ["bash", "-euo", "pipefail", "-c"]}[language]
                output = output_of(*runner, code, cwd=folder, env=self.environment(client_root))
                pattern = ".*".join(map(re.escape, (printed or "...").split("...")))
                self.assertRegex(output, rf"(?s)\A{pattern}\Z")

    def test_no_installed_file_cmake_target_or_symbol_of_the_library_has_gone(self):
        now = output_of(SOURCE_DIR / "scripts/keep-release", "--names", self.prefix).splitlines()
        released = (self.kept / "names.txt").read_text().splitlines()
        self.assertIn("symbol libreprise.so.1 reprise_step", released)
        self.assertEqual(sorted(set(released) - set(now)), [])

    def test_the_match_of_a_killed_server_goes_on_and_its_recording_verifies(self):
        data, rules = self.old / "data", self.bin / "ball-game-rules.so"
        with server_of(self.bin, data, "--rules", rules) as address:
            self.assertEqual(output_of(PYTHON, "-c", RESUME_MATCH, address, cwd=self.old,
                                       env=self.environment(self.old)), "True\n")
        verdict = json.loads(output_of(self.bin / "reprise", "verify", data / "match.rpl",
                                       "--rules", rules, "--json").splitlines()[0])
        self.assertEqual((verdict["result"], verdict["first_tick"]), ("matched", 0))

    def test_the_c_programs_run(self):
        self.assertEqual(output_of(self.bin / "drive-c"), self.trace)
        output_of(self.bin / "old-c-program")

    def test_the_cpp_examples_run(self):
        self.run_pages("rollback.md")
        with server_of(self.bin, self.new_folder()) as address:
            self.assertEqual(output_of(self.bin / "drive-cpp", address), self.trace)
            self.assertIn("the ray hit body 2", output_of(self.bin / "example-minimal", address))
            output_of(self.bin / "example-tumble", address)

    def test_the_python_examples_run_with_this_client(self):
        self.run_pages("python.md")

    def test_the_releases_python_client_drives_this_server(self):
        self.run_pages("python.md", client_root=self.old)
        with server_of(self.bin, self.new_folder()) as address:
            driver = self.old / "tests/scenario/drive.py"
            self.assertEqual(output_of(PYTHON, "-B", driver, address), self.trace)

    def test_the_typescript_examples_run_with_this_client(self):
        self.run_pages("typescript.md")


for release in RELEASES:
    title = "Release_" + re.sub(r"\W", "_", release)
    globals()[title] = type(title, (Release, InstalledTest), {"name": release})
