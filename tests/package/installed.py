"""What the tests of an installed copy share: a user's project, and the main job."""

import contextlib
import json
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from program import REPRISE, SOURCE_DIR

SCENARIO = SOURCE_DIR / "tests/scenario"
# Only there to end a hang.
TIMEOUT_S = 1500


def output_of(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True,
                          timeout=TIMEOUT_S, **options)
    if done.returncode != 0:
        raise AssertionError(f"{command} ended with {done.returncode}\n"
                             f"{done.stdout[-6000:]}{done.stderr[-6000:]}")
    return done.stdout


def trace_of(scene):
    states = map(json.loads, output_of(REPRISE, "run", scene, "--json", "--every", 1).splitlines())
    return "".join(f"{state['tick']} {state['hash']} {state['digest']}\n" for state in states)


@contextlib.contextmanager
def server_of(programs, data, *options):
    """Gives its address."""
    with subprocess.Popen([programs / "reprise-server", "--listen", "127.0.0.1:0", "--data-dir",
                           data, *options], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


class InstalledTest(unittest.TestCase):
    """Works in a scratch folder outside the checkout."""

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        cls.trace = trace_of(SCENARIO / "scene.json")

    def new_folder(self):
        return Path(tempfile.mkdtemp(dir=self.folder))

    def new_game(self):
        game = self.new_folder()
        shutil.copy(SOURCE_DIR / "tests/package/game.cmake", game / "CMakeLists.txt")
        shutil.copy(SOURCE_DIR / "examples/late_input.cpp", game)
        shutil.copy(SCENARIO / "drive.cpp", game)
        return game

    def assert_main_job(self, programs, driver):
        """Steps over a socket, records and verifies."""
        data = self.new_folder()
        with server_of(programs, data) as address:
            self.assertEqual(output_of(driver, address), self.trace)
        self.assertIn("ok, ticks 0 to 60",
                      output_of(programs / "reprise", "verify", data / "cpp.rpl"))
