"""Drives the built `reprise` program from tests written in Python."""

import json
import os
import re
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE_DIR = Path(__file__).resolve().parent.parent
BIN_DIR = Path(os.environ.get("REPRISE_BIN_DIR", SOURCE_DIR / "build/bin"))
REPRISE = str(BIN_DIR / "reprise")
HAS_GLTF = os.environ.get("REPRISE_GLTF") != "0"
HAS_CAPSTONE = os.environ.get("REPRISE_CAPSTONE") != "0"
# Only there to end a hang, so it is far above any run under a sanitizer.
TIMEOUT_S = 500
# What kit_bits() of tests/platforms/kit_bits.h returns. Released games depend on these bits.
KIT_BITS = "36bfbc517d8fef0c"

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


def is_double_precision():
    return b"double precision" in subprocess.check_output([REPRISE, "--version"])


def newest_revision():
    version = subprocess.check_output([REPRISE, "--version"], encoding="utf-8")
    return int(re.search(r"simulation revision (\d+)", version)[1])


def fnv1a(data):
    value = 0xcbf29ce484222325
    for byte in data:
        value = (value ^ byte) * 0x100000001b3 % 2**64
    return f"{value:016x}"


def world_hash(bodies, real):
    """The hash of bodies as JSON has them. `real` is the `struct` code of their precision."""
    data = b""
    for body in bodies:
        motion = body["linear_velocity"] + body["angular_velocity"] if body["awake"] else []
        reals = body["rotation"] + motion
        data += struct.pack(f"<3d{len(reals)}{real}", *body["position"], *reals)
    return fnv1a(data)


class ProgramTest(unittest.TestCase):
    """Runs each test in a scratch folder that holds SCENE as scene.json."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.write_scene("scene.json", SCENE)

    def write_scene(self, name, scene):
        self.write(name, json.dumps(scene, indent=1))

    def read(self, name):
        return (self.folder / name).read_bytes()

    def write(self, name, content):
        """Writes bytes or text, and makes the file's folder if it is missing."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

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

    def spawn(self, *arguments):
        """Starts the program, which is killed when the test ends."""
        process = subprocess.Popen([REPRISE, *arguments], cwd=self.folder, text=True,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def script(self, name, *arguments, status=0):
        """Runs a Python program of scripts/, and checks its exit status."""
        result = subprocess.run([sys.executable, "-B", SOURCE_DIR / "scripts" / name, *arguments],
                                capture_output=True, encoding="utf-8", timeout=TIMEOUT_S)
        self.assertEqual(result.returncode, status, f"\n{result.stdout}{result.stderr}")
        return result

    def printed_json(self, *arguments, **options):
        output = self.reprise(*arguments, **options).stdout
        return [json.loads(line) for line in output.splitlines()]

    def json_lines(self, *arguments, **options):
        return self.printed_json(*arguments, "--json", **options)

    def assert_refused(self, arguments, *words, **options):
        """Expects status 2, no result, and a message with all the words."""
        result = self.reprise(*arguments, status=2, **options)
        self.assertFalse(result.stdout)
        for word in ("reprise: ", *words):
            self.assertIn(word, result.stderr)
