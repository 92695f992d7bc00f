"""Real servers that drain at a signal, and the settings for their links and their webhook."""

import base64
import os
import subprocess
import unittest

from agones_stand_in import StandIn
from program import TIMEOUT_S
from several_servers import GAME_RULES, FleetTest

SECRET = base64.b64encode(b"thirty-two bytes of a test's key").decode()
needs_tls = unittest.skipIf(os.environ.get("REPRISE_TLS") == "0", "built without OpenSSL")


class Receiver(StandIn):
    def answer(self, method, path, body):
        self.result = body
        return 200, {}


class Signals(FleetTest):
    def draining_server(self, *flags, seconds=TIMEOUT_S):
        server = self.serve("old", "--rules", GAME_RULES, "--drain-seconds", seconds, *flags)
        server.create_match("m")
        server.process.terminate()
        self.wait_until(lambda: server.events("draining"))
        return server

    def test_the_first_hands_the_matches_on_and_then_stops_the_server(self):
        new = self.serve("new", "--rules", GAME_RULES)
        old = self.draining_server("--drain-to", new.address)
        self.assertEqual(old.exit_status(), 0)
        self.assertEqual(len(old.events("drained")), 1)
        self.assertEqual(new.call("read_server")["matches"], 1)

    def test_a_draining_server_refuses_matches_and_a_second_signal_stops_it(self):
        server = self.draining_server()
        self.wait_until(lambda: server.call("read_server").get("draining"))
        self.assertIn("draining", server.call("create_match", world="n")["message"])
        server.process.terminate()
        self.assertEqual(server.exit_status(), 0)
        self.assertFalse(server.events("drained"))

    def test_a_match_that_outlasts_the_drain_goes_on_after_a_restart(self):
        server = self.draining_server(seconds=1)
        self.assertEqual(server.exit_status(), 0)
        self.assertEqual(server.events("drain_timed_out")[0]["matches"], "1")
        self.assertEqual(self.serve("old", "--rules", GAME_RULES).call("read_server")["matches"], 1)

    @needs_tls
    def test_the_drain_waits_for_the_webhook(self):
        receiver = Receiver()
        self.addCleanup(receiver.close)
        self.write("secret", f"\ufeff{SECRET}\r\n")
        server = self.draining_server("--webhook", f"http://127.0.0.1:{receiver.server_port}/",
                                      "--webhook-secret-file", "secret")
        server.call("end_match", world="m")
        self.wait_until(lambda: server.events("webhook_failed"))
        receiver.open()
        self.assertEqual(server.exit_status(), 0)
        self.assertEqual(receiver.result["world"], "m")


class Settings(FleetTest):
    def test_a_setting_that_cannot_work_is_refused_at_the_start(self):
        hook = ("--webhook", "http://127.0.0.1:1/")
        self.write("bad.conf", "agones = perhaps")
        for flags, cause in ((("--advertise", "0.0.0.0:7707"), "others can connect"),
                             (("--drain-to", "next"), "HOST:PORT"),
                             (("--levels", "scene.json"), "is not a folder"),
                             (("--peer-ca", "missing.pem"), "missing.pem"),
                             (("--peer-ca", "a", "--peer-tls", "off"), "of no use"),
                             (("--config", "bad.conf"), "is not on or off"),
                             (("--webhook", "ftp://127.0.0.1/"), "--webhook"),
                             (("--webhook-secret-file", "a"), "need --webhook"),
                             (hook, "needs a secret")):
            self.assert_does_not_start(self.server_command(*flags), cause)
        self.assertNotIn("data", self.names())

    def test_the_webhooks_secret_is_refused_in_an_argument_or_a_config_file_and_never_shown(self):
        self.write("server.conf", f"webhook-secret = {SECRET}")
        for flags in (("--webhook-secret", SECRET), (f"--webhook-secret={SECRET}",),
                      ("--config", "server.conf")):
            message = self.assert_does_not_start(self.server_command(*flags), "webhook-secret-file")
            self.assertNotIn(SECRET, message)

    def test_clients_and_servers_are_each_given_their_own_address(self):
        unused = StandIn()
        self.addCleanup(unused.close)
        for_clients, for_servers = (f"{host}:{unused.server_port}"
                                    for host in ("localhost", "127.0.0.1"))
        new = self.serve("new", "--rules", GAME_RULES, "--advertise", for_clients,
                         "--peer-address", for_servers)
        old = self.serve("old", "--rules", GAME_RULES)
        old.create_match("m")
        self.assertEqual(old.call("move_match", world="m", to=new.address)["address"], for_clients)
        self.wait_until(lambda: old.events("match_departed"))
        self.assertEqual(old.events("match_departed")[0]["to"], for_servers)

    def test_the_limit_on_matches_follows_that_on_worlds_unless_it_is_set(self):
        self.write("server.conf", "agones = Off\nmax-worlds = 2000")
        for name, flags, most in (("a", (), 2000), ("b", ("--max-matches", 5), 5)):
            server = self.serve(name, "--config", "server.conf", *flags)
            self.assertEqual(server.call("read_server")["max_matches"], most)

    @needs_tls
    def test_a_match_moves_over_tls_only_to_a_server_that_is_trusted(self):
        subprocess.run("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes "
                       "-keyout key.pem -out cert.pem -subj /CN=test "
                       "-addext subjectAltName=IP:127.0.0.1".split(),
                       cwd=self.folder, check=True, capture_output=True)
        new = self.serve("new", "--rules", GAME_RULES, "--tls-cert", "cert.pem",
                         "--tls-key", "key.pem")
        for name, flags, key in (("a", ("--peer-tls", "on"), "message"),
                                 ("b", ("--peer-ca", "cert.pem"), "address")):
            old = self.serve(name, "--rules", GAME_RULES, *flags)
            old.create_match("m")
            self.assertIn(key, old.call("move_match", world="m", to=new.address))
