"""Tokens, roles and web pages."""

import contextlib
import os
import socket

from program import TIMEOUT_S
from served import TOKEN, ServerTest
from viewed import start_viewer
from wire import WebSocketClient, FrameClient, hello, http_request, request

WITH_TOKEN = {**os.environ, "REPRISE_TOKEN": TOKEN}


class Tokens(ServerTest):
    def test_listening_beyond_loopback_is_refused_without_one(self):
        # The test holds the port, so even a server that tried could not listen there.
        with socket.create_server(("127.0.0.1", 0)) as held:
            command = self.server_command(listen=f"0.0.0.0:{held.getsockname()[1]}")
            for environment in (os.environ, {**os.environ, "REPRISE_TOKEN": ""}):
                self.assert_does_not_start(command, "not loopback", "--token-file", env=environment)
        self.assertEqual(self.names(), ["scene.json"])

    def test_only_the_whole_token_lets_a_client_in_and_none_is_logged(self):
        self.start(env=WITH_TOKEN)
        for kind in (FrameClient, WebSocketClient):
            for wrong in ("", TOKEN[:-1], TOKEN + TOKEN, TOKEN[:-1] + "8", "O" + TOKEN[1:]):
                client = self.opened(kind)
                verdict = client.ask(hello(token=wrong)).verdict
                self.assertRegex(verdict, "^Denied")
                self.assertNotIn("sesame", verdict)
                self.assertEqual([client.verdict(), client.verdict()], [verdict, "closed"])
            self.assertEqual(self.greeted(kind, token=TOKEN).ask(request("ListWorlds")).verdict,
                             "WorldList")
        self.stop()
        self.assertIn("access=token", self.log())
        self.assertIn("hello.token", self.log())
        self.assertNotIn("sesame", self.log())

    def test_metrics_need_it_and_health_does_not(self):
        self.start(env=WITH_TOKEN)
        for header, status in ((f"Bearer {TOKEN}", 200), (f"bearer  {TOKEN}", 200),
                               (f"Bearer {TOKEN}x", 401), (TOKEN, 401), ("Bearer", 401)):
            self.assertEqual(self.http(http_request("/metrics", Authorization=header))[0], status)
        self.assertEqual(self.http(http_request(f"/metrics?token={TOKEN}"))[0], 401)
        for path in ("/healthz", "/readyz"):
            self.assertEqual(self.http(http_request(path, Host="reprise.example"))[0], 200)
        self.assertNotIn("sesame", self.log())

    def test_a_file_wins_over_the_environment_however_it_was_saved(self):
        self.write("token", f"\ufeff{TOKEN} \r\n\r\n".encode("utf-16-le"))
        self.start("--token-file", "token", env={**os.environ, "REPRISE_TOKEN": "x" * 20})
        self.assertEqual(self.remote("list", env=WITH_TOKEN).get("worlds", []), [])
        self.assertEqual(self.remote("--token-file", "token", "create", "w")["name"], "w")
        self.assert_remote_refused(["list"], "needs a token")

    def test_a_bad_one_is_refused_without_being_shown(self):
        self.write("short", b"sesame\n")
        self.write("lines", f"{TOKEN}\n{TOKEN}\n")
        self.write("empty", b"")
        self.write("in.conf", f"token = {TOKEN}\n")
        self.write("bare.conf", f"{TOKEN}==\n")
        for flags, cause in ((["--token-file", "short"], "16 to 1024"),
                             (["--token-file", "empty"], "16 to 1024"),
                             (["--token-file", "lines"], "one word"),
                             (["--token-file", "missing"], "missing"),
                             (["--token", TOKEN], "--token-file"),
                             ([f"--token={TOKEN}"], "--token-file"),
                             (["--config", "in.conf"], "token-file"),
                             (["--config", "bare.conf"], "line 1")):
            message = self.assert_does_not_start(self.server_command(*flags), cause)
            self.assertNotIn("sesame", message)


class Roles(ServerTest):
    READS = [{"read_state": {}}, {"save_snapshot": {}},
             {"step": {"ticks": 0, "queries": [{"read_body": {"body": 9}}]}}]
    CONTROLS = [{"step": {}},
                {"step": {"ticks": 0, "commands": [{"destroy_body": {"body": 4}}]}},
                {"set_clock": {"mode": "paused"}},
                {"start_recording": {"name": "w"}}, {"stop_recording": {}},
                {"invite": {"role": "owner", "player": 5}},
                {"revoke": {"role": "owner", "player": 5}}]

    def setUp(self):
        super().setUp()
        self.start(env=WITH_TOKEN)
        for world in ("w", "other"):
            self.remote("create", world, "scene.json", env=WITH_TOKEN)

    def invited(self, role):
        token = self.remote("invite", "w", role, "--player", 1, env=WITH_TOKEN)["token"]
        return {**os.environ, "REPRISE_TOKEN": token}

    def assert_denied(self, environment, operation, world="w", **fields):
        client = self.greeted(token=environment["REPRISE_TOKEN"])
        self.assertRegex(client.ask(request(operation, world, **fields)).verdict, "^Denied")

    def assert_keeps_to_its_world(self, environment):
        listed = self.remote("list", env=environment)["worlds"]
        self.assertEqual([world["name"] for world in listed], ["w"])
        self.assert_denied(environment, "ReadState", "other")
        self.assert_denied(environment, "CreateWorld", "new")
        self.assert_denied(environment, "SaveSnapshot", name="stored")

    def test_a_spectator_and_a_player_read_their_world_and_control_nothing(self):
        before = self.remote("inspect", "w", env=WITH_TOKEN)
        for role in ("spectator", "player"):
            environment = self.invited(role)
            for operation in self.READS:
                self.remote(*self.call(operation), env=environment)
            for operation in self.CONTROLS:
                self.assert_remote_refused(self.call(operation), "only reads", env=environment)
            self.assert_denied(environment, "DestroyWorld")
            self.assert_keeps_to_its_world(environment)
        self.assertEqual(self.remote("inspect", "w", env=WITH_TOKEN), before)

    def test_a_player_sends_their_own_input_and_nobody_else_does(self):
        self.remote(*self.call({"start_match": {}}), env=WITH_TOKEN)
        for player in (1, 2):
            self.remote(*self.call({"enter_match": {"player": player}}), env=WITH_TOKEN)
        player, spectator = self.invited("player"), self.invited("spectator")
        self.remote(*self.call({"send_input": {"held": [7]}}), env=player)
        self.assert_denied(player, "SendInput", player=2)
        self.assert_denied(player, "Schedule", tick=1)
        self.assert_denied(spectator, "SendInput", player=1)

    def test_an_owner_controls_its_world_and_no_other(self):
        environment = self.invited("owner")
        for operation in self.READS + self.CONTROLS:
            self.remote(*self.call(operation), env=environment)
        self.assert_keeps_to_its_world(environment)
        self.assertEqual(self.http(http_request(
            "/metrics", Authorization=f"Bearer {environment['REPRISE_TOKEN']}"))[0], 401)

    def test_a_revoked_pass_ends_its_connection_and_opens_no_other(self):
        environment = self.invited("spectator")
        client = self.greeted(WebSocketClient, token=environment["REPRISE_TOKEN"])
        self.remote(*self.call({"revoke": {"role": "spectator", "player": 1}}), env=WITH_TOKEN)
        self.assertRegex(client.verdict(), "^Denied")
        self.assertEqual(client.verdict(), "closed")
        self.assert_remote_refused(["list"], "hello.token", env=environment)
        self.assertNotIn(environment["REPRISE_TOKEN"], self.log())


class WebPages(ServerTest):
    def upgrade(self, **headers):
        with contextlib.closing(WebSocketClient(self.tcp())) as client:
            return client.upgrade(**{"Host": self.address, **headers})

    def test_one_of_another_origin_cannot_connect(self):
        for environment in (os.environ, WITH_TOKEN):
            self.start(env=environment)
            for origin in ("https://site.example", "null", "", "http://127.0.0.1:1",
                           f"http://{self.address}.example", f"http://localhost:{self.port}"):
                self.assertEqual(self.upgrade(Origin=origin), 403, origin)
                self.assertEqual(self.http(http_request("/healthz", Origin=origin))[0], 403)
            embedded = http_request("/healthz", Sec_Fetch_Site="cross-site")
            self.assertEqual(self.http(embedded)[0], 403)
            self.assertEqual(self.upgrade(Origin=f"http://{self.address}"), 101)
            self.stop()

    def test_one_whose_name_was_pointed_at_the_server_cannot_connect(self):
        for environment, status in ((os.environ, 403), (WITH_TOKEN, 401)):
            self.start(env=environment)
            for name in ("site.example", "127.0.0.1.example", "localhost.example"):
                host = f"{name}:{self.port}"
                self.assertEqual(self.upgrade(Host=host, Origin=f"http://{host}"), 403)
                self.assertEqual(self.http(http_request("/metrics", Host=host))[0], status)
            for host in (f"LocalHost:{self.port}", f"[::1]:{self.port}", "127.0.0.1"):
                self.assertEqual(self.http(http_request("/healthz", Host=host))[0], 200)
            self.stop()

    def test_the_host_of_a_whole_url_counts_in_place_of_the_header(self):
        self.start()
        self.remote("create", "w")
        for address, path in ((("127.0.0.1", self.port), "/healthz"),
                              (start_viewer(self, f"ws://{self.address}/w"), "/session")):
            own, other = (f"{name}:{address[1]}" for name in ("127.0.0.1", "site.example"))
            for in_url, in_header, origin, status in (
                    (own, own, own, 200), (own, other, own, 200), (other, own, own, 403),
                    (other, own, other, 403), (own, other, other, 403),
                    (f"{own}@{other}", own, own, 400)):
                message = http_request(f"http://{in_url}{path}", Host=in_header,
                                       Origin=f"http://{origin}")
                connection = socket.create_connection(address, TIMEOUT_S)
                self.assertEqual(self.http(message, connection)[0], status, message)

    def test_only_named_origins_are_allowed(self):
        self.start("--allow-origin", "HTTPS://Game.example:443/",
                   "--allow-origin", "http://localhost:*")
        for origin, status in (("https://game.example", 101), ("http://localhost:8080", 101),
                               ("http://localhost", 101), ("http://game.example", 403),
                               ("https://game.example:8443", 403), ("https://a.game.example", 403),
                               ("http://localhost.example:8080", 403)):
            self.assertEqual(self.upgrade(Origin=origin), status, origin)
        self.assertEqual(self.upgrade(Origin="http://localhost", origin="https://a.example"), 403)

    def test_a_wildcard_allows_subdomains_and_nothing_that_looks_like_one(self):
        self.start(*(f"--allow-origin={origin}" for origin in (
            "https://*.Example.com:443", "http://*.example.net:8080", "https://*.example.org:*",
            "http://*.localhost:*")))
        for origin in ("https://a.example.com", "https://A.b-c.example.com",
                       "http://a.example.net:8080", "https://a.example.org",
                       "https://a.example.org:8443", "http://game.localhost:5173"):
            self.assertEqual(self.upgrade(Origin=origin), 101, origin)
        for scheme, domain, port in (("https", "example.com", ""), ("http", "example.net", ":8080"),
                                     ("https", "example.org", ":8443")):
            for host in ("{}", ".{}", "*.{}", "evil-{}", "a.evil{}", "{}.evil.org", "a.{}.evil.org",
                         "a.{}m", "a.{}.", "evil.org/.{}", "evil.org#.{}", "evil.org:1.{}",
                         "evil.org@a.{}", "evil.org,https://a.{}", "evil.org a.{}"):
                origin = f"{scheme}://{host.format(domain)}{port}"
                self.assertEqual(self.upgrade(Origin=origin), 403, origin)
        for origin in ("http://a.example.com", "xhttps://a.example.com", "a.example.com",
                       "https://a.example.com:8443", "http://a.example.net",
                       "http://a.example.net:80801", "https://a.example.org:*", "https://", "null"):
            self.assertEqual(self.upgrade(Origin=origin), 403, origin)

    def test_what_is_no_origin_or_names_too_many_is_refused_at_the_start(self):
        hosts = ("", "*", "*:*", "*.", "*.com", "*.com:*", "*.com.", "*..com", "*example.com",
                 "a.*.example.com", "*.*.example.com", "example.*", "*.0.0.1", "game.example/a")
        for origin in ("*", "game.example", "*.example.com", "*://example.com", "file:",
                       *(f"https://{host}" for host in hosts)):
            self.assert_does_not_start(self.server_command("--allow-origin", origin),
                                       "not an origin", env=WITH_TOKEN)

    def test_origins_that_name_no_site_need_a_token(self):
        for given, allowed, other in (("null", "null", "file://"), ("file://", "file://", "null"),
                                      ("FILE:///", "file://", "file://a")):
            self.assert_does_not_start(self.server_command("--allow-origin", given),
                                       "--allow-origin", allowed, "needs a token")
            self.start("--allow-origin", given, env=WITH_TOKEN)
            for origin in (other, "", "https://null"):
                self.assertEqual(self.upgrade(Origin=origin), 403, origin)
            for token, verdict in ((TOKEN, "^Welcome"), ("", "^Denied")):
                client = self.connect(WebSocketClient)
                self.assertEqual(client.upgrade(Origin=allowed), 101)
                self.assertRegex(client.ask(hello(token=token)).verdict, verdict)
                client.close()
            self.stop()
