"""The workings of bench/growth. Its figures are times, which no test judges."""
import subprocess
import sys
import unittest

from builds import ROOT
from program import BIN_DIR


class Growth(unittest.TestCase):
    def test_each_case_gives_a_row_and_a_miss_sets_the_status(self):
        done = subprocess.run(
            [sys.executable, "-B", ROOT / "bench/growth", "volley_crossing", "--runs", "1",
             "--reprise", BIN_DIR / "reprise"], capture_output=True, text=True)
        self.assertEqual(done.returncode, int("MISSED" in done.stdout), done)
        self.assertRegex(done.stdout, r"\| volley_crossing \| 200 +\| [\d.]+ +\| [\d.]+ +\| [\d.]+")
