"""A real server, and worlds of an earlier simulation revision."""

import json
import tarfile
import unittest

from program import BIN_DIR, SOURCE_DIR, is_double_precision, newest_revision
from served import ServerTest

NEWEST = newest_revision()


class Revisions(ServerTest):
    def test_remote_creates_and_moves_a_world_as_run_does(self):
        self.start()
        self.assertEqual(self.remote("create", "w", "scene.json", "--revision", 1)["revision"], 1)
        self.assertEqual(self.remote("create", "empty", "--revision", 1)["revision"], 1)
        self.remote("step", "w", "--ticks", 20)
        self.reprise("run", "scene.json", "--revision", 1, "--ticks", 20, "--save", "old.snap")
        [moved] = self.json_lines("run", "old.snap", "--revision", NEWEST, "--ticks", 20)
        self.assertEqual(self.remote("move", "w", "--revision", NEWEST)["revision"], NEWEST)
        self.remote("create", "copy", "old.snap", "--revision", NEWEST)
        for world in ("w", "copy"):
            self.remote("step", world, "--ticks", 20)
            self.assertEqual(self.remote("inspect", world)["digest"], moved["digest"])
        self.assert_remote_refused(["move", "w", "--revision", 1], "cannot move back")

    @unittest.skipIf(is_double_precision(), "its recording is of single precision")
    def test_the_first_releases_match_resumes_in_its_revision_and_can_then_be_moved(self):
        with tarfile.open(SOURCE_DIR / "golden/releases/0.1.0/user.tar.gz") as archive:
            for name in ("data/match.rpl", "data/worlds/match.json"):
                self.write(name, archive.extractfile(name).read())
            confirmed = json.load(archive.extractfile("match.json"))["confirmed_tick"]
        self.start("--rules", BIN_DIR / "ball-game-rules.so")
        self.wait_until(
            lambda: self.remote("list")["worlds"][0]["confirmed_tick"] > confirmed + 30)
        self.assertEqual(self.remote("list")["worlds"][0]["revision"], 1)
        self.remote("call", json.dumps({"world": "match", "end_match": {}}))
        self.remote("move", "match", "--revision", NEWEST)
        self.stop()
        self.assertEqual([line.get("notice") for line in self.json_lines("verify", "data")],
                         [None, None])
        [info] = self.json_lines("info", "data/match.2.rpl")
        self.assertEqual((info["simulation_revision"], info["follows"], info["follows_reason"]),
                         (NEWEST, "match.rpl", "revision"))
