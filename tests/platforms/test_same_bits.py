"""A build for any target gives the bits of the golden traces, and those of the host's build.

REPRISE_RUNNER is the target's platform-runner, after its emulator if it needs one, with `|` between
the words. REPRISE_HOST_TESTS is the folder of the host's platform-runner and platform-cases.
REPRISE_TRACE_SUFFIX ends the names of the golden traces of the build's precision.
"""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from program import KIT_BITS, SOURCE_DIR, TIMEOUT_S

HOST_TESTS = Path(os.environ["REPRISE_HOST_TESTS"])
HOST = [HOST_TESTS / "platform-runner"]
TARGET = os.environ["REPRISE_RUNNER"].split("|")
IS_WASM = TARGET[-1].endswith(".js")
SCENES = sorted((SOURCE_DIR / "golden").glob("*.json"))
COLUMNS = ("scene", "tick", "hash", "digest", "answers to queries")


def crowd():
    """One island that is large enough for threads to share, which no golden scene has."""
    floor = {"id": 1, "type": "static", "position": [0, -1, 0],
             "shapes": [{"box": {"half_extents": [9, 1, 9]}}]}
    boxes = [{"id": 2 + i, "position": [i % 12 / 2, 0.25 + i // 144 / 2, i // 12 % 12 / 2],
              "linear_velocity": [i % 7 / 9, 0, i % 5 / -9],
              "shapes": [{"box": {"half_extents": [0.25] * 3}}]} for i in range(720)]
    return {"ticks": 2, "bodies": [floor, *boxes]}


class SameBits(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        for name in ("cases", "host", "target"):
            (cls.folder / name).mkdir()
        (cls.folder / "crowd.json").write_text(json.dumps(crowd()))
        subprocess.run([HOST_TESTS / "platform-cases", "cases", "crowd.json", *SCENES],
                       cwd=cls.folder, check=True, timeout=TIMEOUT_S)
        cls.cases = sorted(path.name for path in (cls.folder / "cases").iterdir())
        cls.expected = cls.play(HOST, "baseline", 1, "save", "host")
        cls.baseline = cls.play(TARGET, "baseline", 1, "save", "target")

    @classmethod
    def play(cls, runner, simd, threads, action="play", snapshots=".", cases=None):
        paths = [f"cases/{name}" for name in cases or cls.cases]
        return cls.rows_of(*runner, simd, str(threads), action, snapshots, *paths)

    @classmethod
    def rows_of(cls, *command):
        # Not a pipe, which wine's services would hold open for seconds.
        with (cls.folder / "output").open("w+") as output:
            subprocess.run(command, cwd=cls.folder, stdout=output, check=True, timeout=TIMEOUT_S)
            output.seek(0)
            return [line.split() for line in output]

    def assert_same(self, rows, expected):
        for row, wanted in zip(rows, expected):
            for column, found, value in zip(COLUMNS, row, wanted):
                self.assertEqual(found, value, f"{column} of {wanted[0]} at tick {wanted[1]}")
        self.assertEqual(len(rows), len(expected))
        self.assertTrue(rows)

    def second_halves(self):
        last = {row[0]: int(row[1]) for row in self.expected}
        return [row for row in self.expected if int(row[1]) >= last[row[0]] // 2]

    def test_every_tick_of_every_golden_trace_matches(self):
        self.assertTrue(SCENES)
        suffix = os.environ["REPRISE_TRACE_SUFFIX"]
        for scene in SCENES:
            checked = set()
            for trace in scene.parent.glob(f"{scene.stem}.*trace"):
                if not re.fullmatch(rf"{scene.stem}(\.revision\d+)?{suffix}", trace.name):
                    continue
                text = trace.read_text()
                revision = re.search(r"simulation_revision: (\d+)", text)[1]
                case = f"{scene.stem}.revision{revision}"
                stored = [[case, *line.split()[:2]] for line in text.splitlines()
                          if not line.startswith("#")]
                self.assert_same([row for row in self.baseline if row[0] == case], stored)
                checked.add(case)
            self.assertEqual(checked, {one for one in self.cases if Path(one).stem == scene.stem})

    def test_digests_and_queries_match_the_hosts(self):
        self.assert_same(self.baseline, self.expected)

    def test_the_maths_for_rules_gives_the_bits_that_games_have_recorded(self):
        self.assertEqual(self.rows_of(*TARGET, "kit"), [[KIT_BITS]])

    def test_one_lane_changes_nothing(self):
        self.assert_same(self.play(TARGET, "scalar", 1), self.expected)

    @unittest.skipIf(IS_WASM, "it has no threads, and its widest lanes are the baseline")
    def test_the_widest_lanes_on_any_number_of_threads_change_nothing(self):
        for threads in os.environ.get("REPRISE_THREAD_COUNTS", "2 4 8").split():
            with self.subTest(threads=threads):
                self.assert_same(self.play(TARGET, "best", threads), self.expected)

    @unittest.skipIf(IS_WASM, "WebAssembly has one floating-point mode")
    def test_the_hosts_rounding_and_denormal_modes_change_nothing(self):
        self.assert_same(self.play(TARGET, "best", 1, "disturb"), self.expected)

    def test_snapshots_have_the_same_bytes_as_the_hosts(self):
        for name in self.cases:
            host, target = (self.folder / side / f"{name}.snap" for side in ("host", "target"))
            self.assertTrue(host.read_bytes() == target.read_bytes(), name)

    def test_the_hosts_snapshots_give_the_same_future_on_the_target(self):
        self.assert_same(self.play(TARGET, "best", 1, "resume", "host"), self.second_halves())

    def test_the_targets_snapshots_give_the_same_future_on_the_host(self):
        self.assert_same(self.play(HOST, "best", 1, "resume", "target"), self.second_halves())

    def test_control_a_slightly_different_velocity_is_noticed(self):
        scene = crowd()
        scene["bodies"][1]["linear_velocity"][0] = 2 ** -20
        (self.folder / "crowd.json").write_text(json.dumps(scene))
        (self.folder / "cases/nudged").mkdir()
        subprocess.run([HOST_TESTS / "platform-cases", "cases/nudged", "crowd.json"],
                       cwd=self.folder, check=True, timeout=TIMEOUT_S,
                       env={**os.environ, "REPRISE_SEEDS": "1"})
        with self.assertRaisesRegex(AssertionError, "hash of crowd.revision1 at tick 0"):
            self.assert_same(self.play(TARGET, "best", 1, cases=["nudged/crowd.revision1"]),
                             [row for row in self.expected if row[0] == "crowd.revision1"])
