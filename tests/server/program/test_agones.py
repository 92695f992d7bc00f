"""Real servers with --agones, and the example backend, against a stand-in for Agones."""

import json
import os
import signal
import subprocess
import sys

from agones_stand_in import COUNTER, Allocator, Sidecar
from program import SOURCE_DIR, TIMEOUT_S
from served import TOKEN, floating_balls
from several_servers import GAME_RULES, RULES_SOURCES, FleetTest, compiled


class AgonesTest(FleetTest):
    def stand_in(self, made):
        self.addCleanup(made.close)
        return made

    def launch_beside(self, sidecar, name, *flags, rules=GAME_RULES):
        return self.launch(name, "--agones", "--rules", rules, "--max-matches", sidecar.capacity,
                           *flags, AGONES_SDK_HTTP_PORT=str(sidecar.server_port))

    def ready_server(self, name, *flags, capacity=3, **options):
        sidecar = self.stand_in(Sidecar(capacity))
        sidecar.open()
        server = self.launch_beside(sidecar, name, *flags, **options).await_listening()
        sidecar.ports = [{"name": "reprise", "port": server.port}]
        self.wait_until(lambda: sidecar.state == "Ready")
        return server, sidecar

    def let_rounds_pass(self, sidecar):
        """Afterwards the server has acted on all that happened before."""
        rounds = sidecar.rounds
        self.wait_until(lambda: sidecar.rounds >= rounds + 3)


class Starting(AgonesTest):
    def test_it_waits_for_the_sidecar_and_its_addresses_and_reports_ready_and_shutdown(self):
        sidecar = self.stand_in(Sidecar(3))
        sidecar.address = ""
        server = self.launch_beside(sidecar, "a")
        sidecar.capacity = 1000
        self.wait_until(lambda: server.events("agones_awaited"))
        sidecar.open()
        self.wait_until(lambda: sidecar.rounds > 0)
        with sidecar.lock:
            sidecar.address = "::1"
            sidecar.ports = [{"name": "other", "port": 7001}, {"name": "reprise", "port": 7002}]
            sidecar.addresses = [{"type": "InternalIP", "address": "::1"},
                                 {"type": "PodIP", "address": "127.0.0.1"}]
        server.await_listening()
        self.wait_until(lambda: sidecar.state == "Ready" and sidecar.pings > 0)
        self.assertEqual((sidecar.count, sidecar.capacity), (0, 3))

        other = self.serve("b", "--rules", GAME_RULES)
        other.create_match("m")
        moved = other.call("move_match", world="m", to=f"localhost:{server.port}")
        self.assertEqual(moved["address"], "[::1]:7002")
        self.wait_until(lambda: other.events("match_departed"))
        self.assertEqual(other.events("match_departed")[0]["to"], server.address)
        self.wait_until(lambda: (sidecar.state, sidecar.count) == ("Allocated", 1))

        server.call("end_match", world="m")
        server.call("delete_result", world="m")
        self.wait_until(lambda: sidecar.count == 0)
        self.dismiss(server)
        self.assertEqual(sidecar.changes, ["ready", "allocate", "shutdown"])

    def test_a_signal_ends_the_wait_for_the_sidecar(self):
        server = self.launch_beside(self.stand_in(Sidecar(3)), "a")
        self.wait_until(lambda: server.events("agones_awaited"))
        server.process.terminate()
        self.assertEqual(server.exit_status(), 0)

    def test_the_sidecars_port_must_be_given(self):
        for port, cause in (("", "needs AGONES_SDK_HTTP_PORT"), ("localhost:1", "whole number")):
            self.assert_does_not_start(self.server_command("--agones"), cause,
                                       env={**os.environ, "AGONES_SDK_HTTP_PORT": port})

    def test_pings_stop_while_the_thread_that_serves_the_sockets_is_stuck(self):
        self.write("freezing.so", compiled(RULES_SOURCES / "freezing_rules.cpp"))
        server, sidecar = self.ready_server("a", rules="freezing.so")
        self.addCleanup(self.write, "thaw", "")
        server.process.send_signal(signal.SIGUSR1)

        def has_fallen_silent():
            pings = sidecar.pings
            self.let_rounds_pass(sidecar)
            return sidecar.pings == pings
        self.wait_until(has_fallen_silent)
        pings = sidecar.pings
        self.write("thaw", "")
        self.wait_until(lambda: sidecar.pings > pings)


class Places(AgonesTest):
    def test_an_allocation_and_its_match_take_one_place_between_them(self):
        server, sidecar = self.ready_server("a", "--allocation-seconds", 86400)
        sidecar.allocate()
        self.let_rounds_pass(sidecar)
        self.assertEqual((sidecar.state, sidecar.count), ("Allocated", 1))
        server.create_match("first")
        self.let_rounds_pass(sidecar)
        self.assertEqual(sidecar.count, 1)

        # This allocation comes between the server's reading of the counter and its update.
        sidecar.before_update = sidecar.allocate
        server.call("end_match", world="first")
        self.wait_until(lambda: sidecar.before_update is None)
        self.let_rounds_pass(sidecar)
        self.assertEqual(sidecar.count, 1)
        self.assertEqual(sidecar.changes, ["ready"])

    def test_a_match_that_is_seen_before_its_allocation_is_not_counted_twice(self):
        server, sidecar = self.ready_server("a", "--allocation-seconds", 86400)
        sidecar.before_update = sidecar.allocate
        server.create_match("m")
        self.wait_until(lambda: sidecar.before_update is None)
        self.let_rounds_pass(sidecar)
        self.assertEqual(sidecar.count, 1)

    def test_a_place_whose_match_never_comes_is_given_back(self):
        _, sidecar = self.ready_server("a", "--allocation-seconds", 1)
        sidecar.allocate(2)
        self.wait_until(lambda: (sidecar.state, sidecar.count) == ("Ready", 0))

    def test_a_call_that_fails_is_logged_once_and_made_good(self):
        server, sidecar = self.ready_server("a")
        sidecar.broken = {COUNTER, "/allocate"}
        server.create_match("m")
        self.let_rounds_pass(sidecar)
        sidecar.broken = set()
        self.wait_until(lambda: (sidecar.state, sidecar.count) == ("Allocated", 1))
        failures = server.events("agones_failed")
        self.assertEqual(sorted(event["step"] for event in failures), ["counter", "state"])
        self.assertIn("out of order", failures[0]["reason"])


class Leaving(AgonesTest):
    def test_the_label_drains_a_server_which_shuts_down_once_its_result_is_collected(self):
        server, sidecar = self.ready_server("a", "--linger-seconds", TIMEOUT_S)
        server.create_match("m")
        sidecar.labels["reprise-drain"] = "true"
        self.wait_until(lambda: (sidecar.state, sidecar.count) == ("Allocated", 3))
        server.call("end_match", world="m")
        self.let_rounds_pass(sidecar)
        self.assertEqual(sidecar.state, "Allocated")
        server.call("delete_result", world="m")
        self.assertEqual(server.exit_status(), 0)
        self.assertEqual(sidecar.changes, ["ready", "allocate", "shutdown"])

    def test_a_server_that_is_stopped_with_a_match_does_not_have_its_pod_deleted(self):
        server, sidecar = self.ready_server("a")
        server.create_match("m")
        self.dismiss(server)
        self.assertNotIn("shutdown", sidecar.changes)


class ExampleBackend(AgonesTest):
    def test_it_waits_for_a_place_follows_its_match_and_collects_the_result_and_recordings(self):
        self.write_scene("levels/yard.json", floating_balls(2))
        new, new_sidecar = self.ready_server("new")
        old, old_sidecar = self.ready_server("old", "--levels", "levels", "--drain-to", new.address)
        allocator = self.stand_in(Allocator([]))
        allocator.open()
        match = {"level": "yard", "players": [1, 2], "wait_for_players_s": 0, "max_empty_s": 0}
        backend = subprocess.Popen(
            [sys.executable, SOURCE_DIR / "examples/backend/backend.py", json.dumps(match),
             "--kubernetes", f"http://127.0.0.1:{allocator.server_port}", "--output", "kept"],
            cwd=self.folder, env={**os.environ, "REPRISE_TOKEN": TOKEN}, stdout=subprocess.PIPE)
        self.addCleanup(backend.communicate)
        self.addCleanup(backend.kill)
        self.wait_until(lambda: allocator.requests > 0)
        allocator.sidecars = [old_sidecar, new_sidecar]
        started = json.loads(backend.stdout.readline())
        self.assertEqual((started["address"], len(started["passes"])), (old.address, 2))
        self.assertEqual(old_sidecar.state, "Allocated")

        old_sidecar.labels["reprise-drain"] = "true"
        self.wait_until(lambda: new.events("match_arrived"))
        new.call("end_match", world=started["world"])
        result = json.loads(backend.stdout.readline())
        self.assertEqual(backend.wait(TIMEOUT_S), 0)
        self.assertEqual((result["reason"], result["server"]), ("owner", new.address))
        self.assertEqual(len(list(self.folder.glob("kept/*.rpl"))), len(result["recordings"]))
        self.reprise("verify", "kept")
        self.assertEqual(new.call("read_server").get("stored_results", 0), 0)
        self.assertNotIn("shutdown", old_sidecar.changes, "it must linger after a move")
