"""The real server with rules that crash or hang, worlds that are slow, and a signal to stop."""

import json
import os
import resource
import subprocess

from program import BIN_DIR, TIMEOUT_S
from served import ServerTest, floating_balls
from wire import http_request

RULES = BIN_DIR.parent / "tests" / "bin" / "failing-rules.so"


def without_core_files():
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


class FailureTest(ServerTest):
    def start_with(self, failure, *flags):
        self.start("--rules", RULES, "--log-format", "json", *flags, preexec_fn=without_core_files,
                   env={**os.environ, "FAILURE": failure})

    def make_match(self, name, bodies):
        self.remote("call", json.dumps({"world": name, "create_world": {
            "recording": name, "scene": floating_balls(bodies)}}))
        self.remote("call", json.dumps({"world": name, "start_match": {}}))

    def events(self, name):
        lines = [json.loads(line) for line in self.log().splitlines() if line.startswith("{")]
        return [line for line in lines if line["event"] == name]

    def worlds(self):
        return {world["name"]: world for world in self.remote("list")["worlds"]}

    def assert_sound_world_runs(self):
        tick = self.worlds()["sound"]["tick"]
        self.wait_until(lambda: self.worlds()["sound"]["tick"] > tick + 6)

    def test_rules_that_end_the_server_are_named_and_hold_only_their_world(self):
        self.start_with("")
        self.make_match("sound", 0)
        self.remote("clock", "sound", "real-time")
        self.stop()
        causes = {"fault": "SIGSEGV", "overflow": "SIGSEGV", "division": "SIGFPE",
                  "abort": "SIGABRT", "exit": "exit"}
        for failure, cause in causes.items():
            with self.subTest(failure):
                self.start_with(failure)
                self.make_match(failure, 1)
                self.remote("clock", failure, "real-time")
                self.server.communicate(timeout=TIMEOUT_S)
                self.assertNotEqual(self.server.returncode, 0)
                [crash] = self.events("rules_crashed")
                self.assertEqual([crash[key] for key in ("world", "tick", "cause", "library")],
                                 [failure, "5", cause, str(RULES)])

                self.start_with(failure)
                self.assert_sound_world_runs()
                held = self.worlds()[failure]
                self.assertEqual(held["tick"], 5)
                self.assertIn(f"failing-rules.so ended the server by {cause} at tick 5",
                              held["held"])
                self.stop()

        self.start_with("")
        self.remote("release", "abort")
        self.wait_until(lambda: self.worlds()["abort"]["tick"] > 5)

    def test_rules_that_hang_on_every_worker_stop_neither_other_worlds_nor_the_shutdown(self):
        self.start_with("hang", "--workers", 2, "--max-rules-ms", 100, "--max-closing-ms", 600000)
        for name, bodies in (("sound", 0), ("a", 1), ("b", 1), ("c", 1)):
            self.make_match(name, bodies)
            self.remote("clock", name, "real-time")
        self.wait_until(lambda: len(self.events("rules_hung")) == 3)
        self.assert_sound_world_runs()
        self.assert_remote_refused(["inspect", "a"], "hung at tick 5")
        self.stop()
        self.assertEqual({event["world"] for event in self.events("world_abandoned")}, set("abc"))
        self.reprise("verify", "data/sound.rpl")

        self.start_with("hang")
        self.assertIn("hung at tick 5", self.worlds()["a"]["held"])

    def test_a_request_that_never_ends_stops_no_shutdown(self):
        self.start_with("hang", "--max-rules-ms", 600000, "--max-closing-ms", 600000)
        self.make_match("a", 1)
        step = subprocess.Popen([BIN_DIR / "reprise", "remote", "--server", self.address, "step",
                                 "a", "--ticks", "9"], stderr=subprocess.DEVNULL)
        self.wait_until(lambda: self.metrics()["reprise_ticks_total"] == 5)
        self.stop()
        self.assertEqual(step.wait(TIMEOUT_S), 2)

    def test_the_server_is_ready_once_its_worlds_are_back(self):
        self.start()
        for name in "abc":
            self.remote("create", name, "--record", name)
        self.server.kill()
        self.server.communicate()
        self.start()
        self.wait_until(lambda: self.http(http_request("/readyz"))[0] == 200)
        self.assertEqual(self.metrics()["reprise_recovered_worlds_total"], 3)
