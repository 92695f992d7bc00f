"""bench/serve at a size where only its workings count, not its figures."""
import subprocess
import sys
import unittest

from builds import ROOT
from program import BIN_DIR


class Serve(unittest.TestCase):
    def test_each_part_gives_its_figures_and_a_miss_sets_the_status(self):
        done = subprocess.run(
            [sys.executable, "-B", ROOT / "bench/serve", "round-trips", "cost", "soak",
             "--programs", BIN_DIR, "--round-trips", "100", "--worlds", "2", "--runs", "1",
             "--seconds", "1", "--connections", "12", "--soak-seconds", "0.1", "--scale", "0.05"],
            capture_output=True, text=True)
        self.assertEqual(done.returncode, int("MISSED" in done.stdout), done)
        for line in (r"steps reach \d+% of the echo", r"\d+ stalls of 40 ms in 100 steps",
                     r"with 2 worlds a tick costs [\d.]+ ms", r"1[23] connections held",
                     r"memory: [\d.]+ MiB"):
            self.assertRegex(done.stdout, line)
