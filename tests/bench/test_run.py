"""What bench/run does on a machine that cannot have Jolt, and with programs that it is given."""
import shutil
import subprocess
import sys

from builds import ROOT
from program import ProgramTest


# An engine that reports the given time for a tick, and turns every velocity by the given angle.
STAND_IN = """#!{python}
import json, math, sys
scene = json.load(open(sys.argv[2]))
if sys.argv[1] == "bench":
    frame_ms = {tick_ms} * (9 if "everything" in sys.argv else 10 if "all" in sys.argv else 3)
    print(json.dumps(dict(tick_ms={tick_ms}, stage_ms=dict(solve={tick_ms}), peak_bytes=1,
                          rollback_ms=frame_ms, rollback_p99_ms=2 * frame_ms, reused_share=0.75,
                          plain_tick_ms={tick_ms})))
    sys.exit()
velocity = [math.cos(math.radians({degrees})), 0, math.sin(math.radians({degrees}))]
bodies = [dict(body, rotation=[0, 0, 0, 1], linear_velocity=velocity) for body in scene["bodies"]]
for tick in range(scene["ticks"] + 1):
    print(json.dumps(dict(tick=tick, bodies=bodies)))
"""


class RunTest(ProgramTest):
    """Runs a copy whose build always fails, with nothing on the PATH."""

    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "bench", self.folder / "bench")
        self.add_failing_program("scripts/build")

    def add_program(self, name, text):
        self.write(name, text)
        (self.folder / name).chmod(0o755)

    def add_failing_program(self, name):
        self.add_program(name, "#!/bin/sh\nexit 1\n")

    def bench(self, *arguments):
        return subprocess.run([sys.executable, self.folder / "bench/run", *arguments], text=True,
                              cwd=self.folder, env={"PATH": str(self.folder / "bin")},
                              capture_output=True)

    def refusal(self, *arguments):
        result = self.bench(*arguments)
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        return result.stderr


class WithoutJolt(RunTest):
    def test_no_installer_is_an_error_that_says_what_to_do(self):
        self.assertRegex(self.refusal(), "micromamba on PATH.*--jolt-prefix.*--alone")

    def test_a_failed_installation_is_one_too(self):
        self.add_failing_program("bin/micromamba")
        self.assertRegex(self.refusal(), "did not install.*--jolt-prefix")

    def test_alone_and_quality_do_not_ask_for_it(self):
        for option in ("--alone", "--quality"):
            self.assertEqual(self.refusal(option), "bench/run: reprise did not build\n")


class GivenPrograms(RunTest):
    def add_engine(self, name, tick_ms=1, degrees=0):
        self.add_program(name, STAND_IN.format(python=sys.executable, tick_ms=tick_ms,
                                               degrees=degrees))

    def near_miss(self, degrees, *arguments):
        self.add_engine("reprise", degrees=degrees)
        return self.bench(*arguments, "--reprise", "reprise", "--scenes", "near_miss")

    def test_without_peers_the_limits_alone_decide(self):
        for spelling in (["quality"], ["quality", "--alone"], ["--quality"]):
            for degrees, status in ((0.09, 0), (0.11, 1)):
                result = self.near_miss(degrees, *spelling)
                self.assertEqual(result.returncode, status, result)
                self.assertIn(f"meets {1 - status} of 1", result.stdout)
                self.assertNotIn("peer", result.stdout)

    def test_quality_says_when_it_goes_on_without_the_peers(self):
        self.assertIn("Only Reprise's limits", self.near_miss(0, "quality").stderr)
        self.assertIn("Jolt", self.refusal("quality", "--box3d-prefix", "box3d"))

    def test_a_better_peer_fails_a_run_that_is_within_its_limit(self):
        self.add_engine("peers/bench-box3d", degrees=5)
        self.add_engine("peers/bench-jolt", degrees=0.05)
        for degrees, standing, status in ((0, "better", 0), (0.055, "tie", 0), (0.07, "WORSE", 1)):
            result = self.near_miss(degrees, "quality", "--drivers", "peers")
            self.assertEqual(result.returncode, status, result)
            self.assertRegex(result.stdout, rf"\| 5 MISSED +\| 0.05 +\| {standing} ")

    def test_a_baseline_is_timed_beside_reprise_and_is_no_peer(self):
        self.add_engine("reprise", tick_ms=3)
        self.add_engine("released", tick_ms=2)
        self.add_engine("peers/bench-jolt", tick_ms=12)
        result = self.bench("speed", "--reprise", "reprise", "--baseline", "released", "--drivers",
                            "peers", "--scenes", "match", "--runs", "1", "--threads", "1")
        self.assertEqual(result.returncode, 0, result)
        self.assertRegex(result.stdout, r"match +\| 3.000 +\| 2.000 +\| 1.500 ")
        self.assertRegex(result.stdout, r"match +\| 3.000 +\| 12.000 +\| 4.00 ")
        self.assertRegex(result.stdout, r"baseline on match +\| at least 1.5 +\| 0.67 MISSED")

    def test_rollback_frames_stand_beside_jolts_a_full_redo_and_a_plain_tick(self):
        self.add_engine("reprise")
        self.add_engine("peers/bench-jolt", tick_ms=9)
        result = self.bench("rollback", "--reprise", "reprise", "--drivers", "peers", "--scenes",
                            "match", "battle", "--runs", "1")
        self.assertEqual(result.returncode, 0, result)
        rows = " ".join(result.stdout.split())
        for row in ("match | 3.00 | 6.00 | 27.00 | 54.00 |", "over Jolt | at least 8 | 9.00 |",
                    "battle | 3.00 | 6.00 | 75.00 | 9.00 | 3.00 | 1.11 |",
                    "in plain ticks | at most 2 | 3.00 MISSED", "at most 1.1 | 1.11 MISSED"):
            self.assertIn(row, rows)

    def test_what_cannot_be_run_is_refused_by_the_name_of_its_option(self):
        for arguments in (["--reprise", "absent", "--alone"], ["--baseline", "absent"],
                          ["--drivers", "absent"], ["--drivers", ".", "--jolt-prefix", "."],
                          ["--baseline", "bench/run", "quality"], ["--scenes", "rope"]):
            self.assertIn(arguments[0], self.refusal(*arguments).splitlines()[-1])
