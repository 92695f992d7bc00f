"""bench/serve at a size where only its workings count, not its figures."""
import subprocess
import sys
import unittest

from builds import ROOT
from greedy_guest import describe_workload, late_share
from program import BIN_DIR


class Serve(unittest.TestCase):
    def test_each_part_gives_its_figures_and_a_miss_sets_the_status(self):
        done = subprocess.run(
            [sys.executable, "-B", ROOT / "bench/serve", "round-trips", "cost", "soak",
             "matches", "--matches", "1", "--match-seconds", "0.3",
             "--programs", BIN_DIR, "--round-trips", "100", "--worlds", "2", "--runs", "1",
             "--seconds", "1", "--connections", "12", "--soak-seconds", "0.1", "--scale", "0.05"],
            capture_output=True, text=True)
        self.assertEqual(done.returncode, int("MISSED" in done.stdout), done)
        for line in (r"steps reach \d+% of the echo", r"\d+ stalls of 40 ms in 100 steps",
                     r"with 2 worlds a tick costs [\d.]+ ms", r"1[23] connections held",
                     r"memory: [\d.]+ MiB", r"12 crates: [\d.]+% of ticks late, 0 desyncs",
                     r"bandwidth: [1-9][\d.]+ kB/s in", r"[1-9][\d.]+ MB an hour as a small"):
            self.assertRegex(done.stdout, line)


class GreedyGuest(unittest.TestCase):
    def test_the_guest_tries_everything_and_each_figure_is_given(self):
        done = subprocess.run(
            [sys.executable, "-B", ROOT / "bench/serve", "greedy", "--programs", BIN_DIR,
             "--greedy-seconds", "0.5",
             "--guest-nice", "1", "--spare-passes", "2", "--scale", "0.01"],
            capture_output=True, text=True)
        self.assertEqual(done.returncode, int("MISSED" in done.stdout), done)
        for workload in ("wide casts", "unread snapshots and joins", "unfinished frames",
                         "large filters", "false desyncs", "flood of reads", "flood of inputs"):
            self.assertRegex(done.stdout, rf"\n{workload}: [1-9]\d* connections")
        for line in (r"idle connections: \d+ connections", r"[\d.]+% of ticks beside the guest",
                     r"peak memory: -?\d+ MiB above", r"desyncs/: [\d.]+ MiB",
                     r"the token could connect and revoke", r"from SIGTERM to exit: [\d.]+ s"):
            self.assertRegex(done.stdout, line)

    def test_a_guest_that_was_idle_or_never_let_in_misses(self):
        idle = {"admitted": 4, "sent_bytes": 400, "answered": 0, "left_unread": 0, "refusals": {}}
        for change, met in (({}, False), ({"admitted": 0, "refusals": {"bad token": 9}}, False),
                            ({"answered": 1}, True), ({"refusals": {"a limit": 1}}, True)):
            self.assertEqual(next(describe_workload("w", {**idle, **change}))[0], met, change)

    def test_dropped_ticks_count_as_due_and_late_and_a_frozen_world_misses(self):
        before = [{"tick": 10, "late_ticks": 5}]
        self.assertEqual(late_share(before, [{"tick": 100, "late_ticks": 7, "dropped_ticks": 10}]),
                         0.12)
        self.assertEqual(late_share(before, before), 1)
