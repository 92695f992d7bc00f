"""Drives the built `reprise` program from tests written in Python."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE_DIR = Path(__file__).resolve().parent.parent
BIN_DIR = Path(os.environ.get("REPRISE_BIN_DIR", SOURCE_DIR / "build/bin"))
REPRISE = str(BIN_DIR / "reprise")
HAS_GLTF = os.environ.get("REPRISE_GLTF") != "0"
# Only there to end a hang, so it is far above any run under a sanitizer.
TIMEOUT_S = 500

BALL = [{"sphere": {"radius": 0.5}}]
SCENE = {
    "ticks": 40,
    "bodies": [
        {"id": 9, "name": "ball", "position": [0.1, 0.7, -0.0],
         "angular_velocity": [0.1, 0.2, 0.3], "shapes": BALL},
        {"id": 1, "type": "static", "position": [0, -1, 0],
         "shapes": [{"box": {"half_extents": [9, 1, 9]}}]},
        {"id": 4, "position": [3, 0.5, 0],
         "shapes": [{"box": {"half_extents": [0.5, 0.5, 0.5]}}]},
    ],
    "script": [
        {"tick": 5, "apply_impulse": {"body": 9, "impulse": [-300, 0, 0]}},
    ],
}


class ProgramTest(unittest.TestCase):
    """Runs each test in a scratch folder that holds SCENE as scene.json."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.write_scene("scene.json", SCENE)

    def write_scene(self, name, scene):
        (self.folder / name).write_text(json.dumps(scene, indent=1))

    def read(self, name):
        return (self.folder / name).read_bytes()

    def write(self, name, content):
        (self.folder / name).write_bytes(content)

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def reprise(self, *arguments, status=0, **options):
        """Runs the program and checks its exit status, unless that is None."""
        options.setdefault("stdout", subprocess.PIPE)
        result = subprocess.run(
            [REPRISE, *map(str, arguments)], cwd=self.folder, encoding="utf-8",
            stderr=subprocess.PIPE, timeout=TIMEOUT_S, **options)
        if status is not None:
            self.assertEqual(result.returncode, status, result)
        return result

    def json_lines(self, *arguments, status=0):
        output = self.reprise(*arguments, "--json", status=status).stdout
        return [json.loads(line) for line in output.splitlines()]

    def assert_refused(self, arguments, *words, **options):
        """Expects status 2, no result, and a message with all the words."""
        result = self.reprise(*arguments, status=2, **options)
        self.assertFalse(result.stdout)
        for word in ("reprise: ", *words):
            self.assertIn(word, result.stderr)
