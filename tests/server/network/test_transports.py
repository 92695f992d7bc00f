"""TCP, Unix sockets, WebSocket, TLS and HTTP, with good input and bad."""

import errno
import fcntl
import json
import os
import random
import re
import signal
import socket
import ssl
import struct
import subprocess
import unittest

from http_api import post_message, read_answer
from program import SCENE, TIMEOUT_S
from served import ServerTest, floating_balls
from viewed import start_viewer
from wire import MAGIC, FrameClient, WebSocketClient, hello, http_request, request

STEP = request("Step", "w", ticks=1)


class TransportTest(ServerTest):
    def unix(self):
        connection = socket.socket(socket.AF_UNIX)
        connection.settimeout(TIMEOUT_S)
        connection.connect(str(self.folder / "socket"))
        return connection

    def conversation(self, client):
        """Pipelined requests whose frames are small and large in both directions."""
        frames = [request("CreateWorld", "w", source_type="SceneJson",
                          source={"text": json.dumps(scene)})
                  for scene in (SCENE, floating_balls(900))]
        rest = [request("Step", "w", ticks=3), request("ReadState", "w"), request("Step", "other"),
                request("DestroyWorld", "w")]
        replies = []
        for create in frames:
            for frame in (create, *rest):
                client.send(frame)
            replies += [client.reply() for _ in range(5)]
        self.assertEqual([reply.kind for reply in replies],
                         2 * ["WorldInfo", "StepResult", "WorldState", "Failure", "WorldInfo"])
        return [reply.frame for reply in replies]


class Transports(TransportTest):
    def test_each_carries_the_same_messages(self):
        self.start("--unix-socket", "socket")
        clients = [self.greeted(kind, connect()) for kind in (FrameClient, WebSocketClient)
                   for connect in (self.tcp, self.unix)]
        expected = self.conversation(clients[0])
        for client in clients[1:]:
            self.assertEqual(self.conversation(client), expected)
        metrics = self.metrics()
        self.assertEqual([metrics[f'reprise_connections{{transport="{name}"}}']
                          for name in ("tcp", "unix", "websocket")], [1, 1, 2])

    def test_each_is_told_that_the_server_stops(self):
        self.start("--unix-socket", "socket", "--max-closing-ms", 50)
        clients = [self.greeted(), self.greeted(WebSocketClient),
                   self.greeted(connection=self.unix())]
        self.connect().send(b"GET /healthz HT")
        self.stop()
        for client in clients:
            self.assertEqual(client.verdict(), "Io: the server is stopping")
            self.assertEqual(client.verdict(), "closed")

    def test_bytes_may_arrive_one_at_a_time(self):
        self.start()
        for message, answer in ((MAGIC + hello(), MAGIC),
                                (http_request("/healthz"), b"HTTP/1.1 200")):
            client = self.connect()
            client.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for byte in message:
                client.send(bytes([byte]))
                self.http(http_request("/healthz"))
            self.assertEqual(client.input.read(len(answer)), answer)

    def test_junk_and_cut_messages_disturb_nobody(self):
        self.start("--unix-socket", "socket")
        self.remote("create", "w", "scene.json")
        healthy = self.greeted()
        before = self.remote("inspect", "w")
        chance = random.Random(1)
        upgrade = http_request("/", Upgrade="websocket", Connection="Upgrade",
                               Sec_WebSocket_Version=13, Sec_WebSocket_Key="A" * 22 + "==")
        openings = [b"", b"G", b"\x16\x03\x01", MAGIC, MAGIC + hello(), upgrade]
        for attempt in range(120):
            opening = openings[attempt % len(openings)]
            with chance.choice([self.tcp, self.unix])() as junk:
                if chance.random() < 0.3:
                    junk.sendall(opening[:chance.randint(0, len(opening))])
                    junk.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                    continue
                junk.sendall(opening)
                if opening == upgrade:
                    junk.recv(4096)
                try:
                    junk.sendall(chance.randbytes(chance.choice([1, 9, 3000])))
                    junk.shutdown(socket.SHUT_WR)
                    while junk.recv(4096):
                        pass
                except OSError as error:
                    self.assertIn(error.errno, (errno.ECONNRESET, errno.EPIPE, errno.ENOTCONN))
        self.assertEqual(self.remote("inspect", "w"), before)
        self.assertEqual(healthy.ask(STEP).tick, 1)
        self.wait_until(lambda: sum(value for name, value in self.metrics().items()
                                    if name.startswith("reprise_connections")) == 1)


class UnixSockets(TransportTest):
    def test_it_is_private_and_gone_after_a_stop(self):
        self.start("--unix-socket", "socket")
        self.assertEqual((self.folder / "socket").stat().st_mode & 0o777, 0o600)
        self.assertEqual(self.remote("create", "w", server="unix:socket")["name"], "w")
        self.stop()
        self.assertNotIn("socket", self.names())

    def test_only_one_that_a_crash_left_is_replaced(self):
        self.assert_does_not_start(self.server_command("--unix-socket", "scene.json"),
                                   "scene.json", "not a socket")
        self.assertEqual(json.loads(self.read("scene.json")), SCENE)
        self.assert_does_not_start(self.server_command("--unix-socket", "s" * 200), "too long")

        self.start("--unix-socket", "socket")
        self.assert_does_not_start(self.server_command("--unix-socket", "socket"), "listens there")
        self.greeted(connection=self.unix())
        self.server.kill()
        self.server.communicate()
        self.start("--unix-socket", "socket")
        self.greeted(connection=self.unix())


class WebSockets(ServerTest):
    def test_a_message_may_come_in_fragments_around_a_ping(self):
        self.start()
        client = self.greeted(WebSocketClient)
        client.send(STEP[:2], is_last=False)
        client.send(b"there?", client.PING)
        client.send(STEP[2:], client.CONTINUATION)
        self.assertEqual(client.message(), (client.PONG, b"there?"))
        self.assertRegex(client.verdict(), "^NotFound")
        client.send(struct.pack("!H", 1000), client.CLOSE)
        self.assertEqual(client.message()[0], client.CLOSE)

    def test_a_message_that_is_not_one_frame_closes_it_with_the_reason(self):
        self.start()
        self.remote("create", "w")
        binary, text = WebSocketClient.BINARY, WebSocketClient.TEXT
        for message, opcode in ((STEP[:-1], binary), (STEP + STEP, binary), (b"", binary),
                                (b"\0\0\0\0", text)):
            client = self.greeted(WebSocketClient)
            client.send(message, opcode)
            self.assertEqual(client.message(), (client.CLOSE, struct.pack("!H", 1003) + (
                b"a message must be binary, and hold one frame with its size prefix")))
        self.assertEqual(self.remote("inspect", "w")["info"]["tick"], 0)

    def test_a_large_reply_is_one_message(self):
        self.start()
        self.write_scene("large.json", floating_balls(9000))
        self.remote("create", "w", "large.json")
        plain, client = self.greeted(), self.greeted(WebSocketClient)
        frames = [request(kind, "w") for kind in ("SaveSnapshot", "ListWorlds", "SaveSnapshot")]
        for frame in frames:
            client.send(frame)
        replies = [client.reply() for _ in frames]
        self.assertEqual([reply.kind for reply in replies],
                         ["SavedSnapshot", "WorldList", "SavedSnapshot"])
        self.assertGreater(len(replies[0].frame), 1 << 20)
        self.assertTrue(replies[0].frame == replies[2].frame == plain.ask(frames[0]).frame)

    def test_another_version_is_refused(self):
        self.start()
        self.assertEqual(self.connect(WebSocketClient).upgrade(Sec_WebSocket_Version=8), 426)


class Pings(ServerTest):
    PING = (WebSocketClient.PING, b"", True)

    def setUp(self):
        super().setUp()
        self.start("--max-websocket-idle-ms", 5)

    def await_pings(self, client, count):
        self.assertEqual([client.fragment() for _ in range(count)], count * [self.PING])

    def test_an_idle_websocket_gets_them_and_need_not_answer(self):
        client = self.greeted(WebSocketClient)
        self.await_pings(client, 10)
        self.assertEqual(client.ask(request("ListWorlds")).verdict, "WorldList")

    def test_they_do_not_pile_up_behind_a_reply_that_is_not_read(self):
        self.write_scene("large.json", floating_balls(9000))
        self.remote("create", "w", "large.json")
        connection = socket.socket()
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        connection.settimeout(TIMEOUT_S)
        connection.connect(("127.0.0.1", self.port))
        busy = self.greeted(WebSocketClient, connection)
        busy.send(request("SaveSnapshot", "w"))
        busy.send(request("ListWorlds"))
        while busy.input.peek(1)[0] % 128 == busy.PING:
            busy.fragment()

        # The pings to another client measure the time for which the first does not read.
        self.await_pings(self.greeted(WebSocketClient), 60)
        opcodes = []
        while opcodes.count(busy.BINARY) < 2:
            opcodes.append(busy.fragment()[0])
        self.assertLess(opcodes.count(busy.PING), 30)
        self.assertEqual(busy.ask(request("ListWorlds")).verdict, "WorldList")

    def test_they_pass_through_the_relay_of_the_viewer(self):
        self.remote("create", "w")
        address = start_viewer(self, f"ws://{self.address}/w")
        client = self.connect(WebSocketClient, socket.create_connection(address, TIMEOUT_S))
        self.assertEqual(client.upgrade(f"http://127.0.0.1:{address[1]}/live"), 101)
        self.assertEqual(client.ask(hello()).verdict, "Welcome")
        self.await_pings(client, 3)
        self.assertEqual(client.ask(request("ListWorlds")).verdict, "WorldList")


class Http(ServerTest):
    def test_each_request_gets_its_status(self):
        self.start()
        self.assertEqual(self.http(http_request("/healthz"))[::2], (200, "ok\n"))
        self.assertEqual(self.http(http_request("/healthz?probe", "HEAD"))[::2], (200, ""))
        self.assertEqual(self.http(http_request("/readyz"))[::2], (200, "ready\n"))
        for message, status in ((b"GET /healthz HTTP/1.0\r\n\r\n", 200),
                                (http_request("/"), 426),
                                (http_request("/../log"), 404),
                                (http_request("/metrics", "POST", Content_Length=2) + b"{}", 405),
                                (http_request("/healthz", Cookie="a" * 20_000), 200),
                                (http_request("/healthz", Cookie="a" * 40_000), 431),
                                (b"GET /healthz HTTP/1.1\n\n", 400),
                                (b"GET\r\n\r\n", 400)):
            self.assertEqual(self.http(message)[0], status, message[:40])

    def test_it_is_healthy_but_not_ready_until_every_world_is_recovered(self):
        # Each of these files is logged, so recovery cannot end while the log's pipe is not read.
        reader, writer = os.pipe()
        count = fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, 4096) // 40
        (self.folder / "data/worlds").mkdir(parents=True)
        for number in range(count):
            self.write(f"data/worlds/w{number}.json", b"{")
        with open(reader) as log, open(writer) as log_input:
            self.start("--log-level", "warning", stderr=log_input)
            log_input.close()
            status, _, body = self.http(http_request("/readyz"))
            self.assertEqual(status, 503)
            self.assertRegex(body, r"^worlds still to recover: [1-9]\d*\n")
            self.assertEqual(self.http(http_request("/healthz"))[0], 200)
            os.set_blocking(reader, False)
            self.wait_until(lambda: not log.buffer.read()
                            and self.http(http_request("/readyz"))[0] == 200)
            self.assertEqual(self.metrics()["reprise_refused_connections_total"], 0)
            self.stop()

    def test_a_target_may_be_a_whole_url(self):
        self.start()
        for target, status in (("http://127.0.0.1/healthz", 200), ("http://[::1]:1/metrics", 200),
                               (f"HTTPS://{self.address}/readyz?a=http://b/c", 200),
                               ("/healthz?next=http://site.example/", 200),
                               ("http://localhost", 426), ("http://localhost?/healthz", 426),
                               ("http://localhost/log", 404), ("ftp://localhost/healthz", 404),
                               ("http:///healthz", 400), ("http://:80/healthz", 400),
                               ("http://user@localhost/healthz", 400)):
            self.assertEqual(self.http(http_request(target))[0], status, target)
        client = self.connect(WebSocketClient)
        self.assertEqual(client.upgrade(f"http://{self.address}"), 101)
        self.assertEqual(client.ask(hello()).verdict, "Welcome")

    def test_metrics_are_well_formed_and_count_what_happened(self):
        self.start()
        self.remote("create", "w", "scene.json", "--record", "w")
        self.remote("step", "w", "--ticks", 25)
        self.assert_remote_refused(["step", "other"])
        _, headers, page = self.http(http_request("/metrics"))
        self.assertIn("text/plain; version=0.0.4", headers["content-type"])
        self.assertRegex(page, re.compile(
            r'\A(# HELP ([a-z_]+) .+\n# TYPE \2 (counter|gauge|histogram)\n'
            r'(\2[a-z_]*(\{([a-z_]+="[^"]*",?)+\})? [0-9.e-]+\n)+)+\Z'))

        metrics = self.metrics()
        expected = {"worlds": 1, "ticks_total": 25, "tick_seconds_count": 25,
                    'tick_seconds_bucket{le="+Inf"}': 25, "rollback_depth_ticks_count": 0,
                    "overruns_total": 0, "desyncs_total": 0, "failed_requests_total": 1,
                    "recorded_bytes_total": len(self.read("data/w.rpl"))}
        self.assertEqual({name: metrics["reprise_" + name] for name in expected}, expected)
        buckets = [value for name, value in metrics.items() if "tick_seconds_bucket" in name]
        self.assertEqual(buckets, sorted(buckets))


@unittest.skipIf(os.environ.get("REPRISE_TLS") == "0", "this build has no TLS")
class Tls(TransportTest):
    FLAGS = ("--tls-cert", "server.crt", "--tls-key", "server.key")

    def setUp(self):
        super().setUp()
        self.make_certificate("server")

    def make_certificate(self, name, subject="IP:127.0.0.1"):
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                        "ec_paramgen_curve:prime256v1", "-nodes", "-subj", f"/CN={name}",
                        "-addext", f"subjectAltName={subject}", "-keyout", f"{name}.key",
                        "-out", f"{name}.crt"], cwd=self.folder, check=True, capture_output=True)

    def tls(self):
        trust = ssl.create_default_context(cafile=self.folder / "server.crt")
        return trust.wrap_socket(self.tcp(), server_hostname="127.0.0.1")

    def test_it_carries_frames_websocket_and_http(self):
        self.start(*self.FLAGS, "--unix-socket", "socket", "--max-closing-ms", 500)
        expected = self.conversation(self.greeted(connection=self.unix()))
        for kind in (FrameClient, WebSocketClient):
            self.assertEqual(self.conversation(self.greeted(kind, self.tls())), expected)
        self.assertIn("reprise_worlds 0", self.http(http_request("/metrics"), self.tls())[2])
        client = self.connect(connection=self.tls())
        for _ in range(2):
            client.send(post_message("/v1/list_worlds", b"{}"))
            self.assertEqual(read_answer(client.input), (200, {}))
        self.write_scene("large.json", floating_balls(900))
        self.assertEqual(self.remote("--ca-file", "server.crt", "create", "w", "large.json",
                                     server="tls://" + self.address)["body_count"], 900)

    def test_its_port_serves_only_health_in_the_clear(self):
        self.start(*self.FLAGS)
        self.assert_remote_refused(["list"], "needs TLS")
        self.assertEqual(self.connect(WebSocketClient).upgrade(), 403)
        for message in (http_request("/metrics"), http_request("/v1/openapi.json"),
                        http_request("/v1/recordings/r"), post_message("/v1/list_worlds", b"")):
            self.assertEqual(self.http(message)[0], 403)
        for path in ("/healthz", "/readyz"):
            self.assertEqual(self.http(http_request(path))[0], 200)

    def test_a_half_sent_handshake_is_closed(self):
        self.start(*self.FLAGS, "--max-handshake-ms", 30)
        halting = self.connect()
        halting.send(b"\x16\x03\x01\x02")
        self.assertEqual(halting.input.read(), b"")

    def test_the_client_refuses_a_certificate_of_another_signer_or_host(self):
        self.make_certificate("server", "DNS:another.invalid")
        self.make_certificate("other")
        self.start(*self.FLAGS)
        for trusted, cause in (("other.crt", "self"), ("server.crt", "mismatch")):
            self.assert_remote_refused(["--ca-file", trusted, "list"], "not trusted", cause,
                                       server="tls://" + self.address)
        self.assert_remote_refused(["--ca-file", "server.crt", "list"], "not tls://")

    def test_sighup_takes_a_new_certificate_but_no_broken_one(self):
        self.start(*self.FLAGS, "--max-closing-ms", 50)
        earlier = self.greeted(connection=self.tls())
        self.make_certificate("server")
        for event in ("certificate_reloaded", "certificate_not_reloaded"):
            self.server.send_signal(signal.SIGHUP)
            self.wait_until(lambda: event in self.log())
            self.greeted(connection=self.tls())
            self.write("server.key", b"")
        self.assertEqual(earlier.ask(request("ListWorlds")).verdict, "WorldList")

    def test_without_tls_sighup_does_nothing(self):
        self.start()
        self.server.send_signal(signal.SIGHUP)
        self.assertEqual(self.greeted().ask(request("ListWorlds")).verdict, "WorldList")
        self.assertIsNone(self.server.poll())

    def test_files_that_cannot_serve_are_named_at_the_start(self):
        self.make_certificate("other")
        for certificate, key, fault in (("server.crt", "other.key", "other.key: is not"),
                                        ("scene.json", "server.key", "scene.json: is not"),
                                        ("server.crt", "missing", "missing")):
            self.assert_does_not_start(
                self.server_command("--tls-cert", certificate, "--tls-key", key), fault)
        self.assert_does_not_start(self.server_command(*self.FLAGS[:2]), "--tls-key")

    def test_a_server_without_a_certificate_says_so(self):
        self.start()
        self.assert_remote_refused(["list"], "TLS failed", server="tls://" + self.address)
        self.assertIn("no --tls-cert", self.log())
