"""The server's own connections: its HTTP client, as a webhook uses it, and its links to others."""

import base64
import os
import socket
import ssl
import subprocess
import unittest

from http_api import ApiTest, post_message
from program import TIMEOUT_S
from served import TOKEN
from wire import MAGIC


class OutgoingTest(ApiTest):
    def start_anew(self, *flags, **options):
        """Starts a server with a data folder of its own."""
        command = self.server_command(*flags)
        command[command.index("data")] = f"data{len(self.names())}"
        self.start(command=command, **options)

    def listen(self):
        """Returns a port on loopback, whose connections `accept` takes."""
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.listener.settimeout(TIMEOUT_S)
        self.addCleanup(self.listener.close)
        return self.listener.getsockname()[1]

    def accept(self):
        connection = self.listener.accept()[0]
        connection.settimeout(TIMEOUT_S)
        self.addCleanup(connection.close)
        return connection


@unittest.skipIf(os.environ.get("REPRISE_TLS") == "0", "this build has no webhook")
class HttpClient(OutgoingTest):
    def webhook_flags(self, url):
        self.write("secret", base64.b64encode(bytes(range(32))))
        return "--webhook", url, "--webhook-secret-file", "secret"

    def end_a_match(self, url, **options):
        self.start_anew(*self.webhook_flags(url), **options)
        self.post("create_match", {"world": "m", "with_recording": False})
        self.post("worlds/m/end_match")

    def answer(self, connection, message):
        """Returns the head and the body of the request."""
        with connection, connection.makefile("rb") as stream:
            head = b"".join(iter(stream.readline, b"\r\n")).decode()
            body = stream.read(int(head.split("Content-Length: ")[1].split()[0]))
            try:
                connection.sendall(message)
            except ConnectionError:
                pass
            return head, body

    def await_delivery(self):
        self.wait_until(lambda: self.post("read_server")["undelivered_results"] == 0)
        self.assertNotIn("webhook_failed", self.log())

    def test_an_answer_may_end_by_its_length_its_last_chunk_or_the_connection(self):
        port = self.listen()
        for message in (b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok and more",
                        b"HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 200 OK\r\n"
                        b"Transfer-Encoding: chunked\r\n\r\n2\r\nok\r\n0\r\n\r\n",
                        b"HTTP/1.0 200 OK\r\n\r\nok"):
            self.end_a_match(f"HTTP://localhost:{port}?key=1#fragment")
            head, body = self.answer(self.accept(), message)
            self.assertIn(f"POST /?key=1 HTTP/1.1\r\nHost: localhost:{port}\r\n", head)
            self.await_delivery()
            read = self.exchange("POST", "/v1/read_result", '{"world": "m"}',
                                 Content_Type="application/json")
            self.assertEqual(read.content.strip(), body)
            self.stop()

    def test_an_answer_that_is_cut_large_or_a_redirect_is_a_failure(self):
        for message, cause in ((b"HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\nok", "closed"),
                               (b"HTTP/1.1 200 OK\r\n\r\n" + bytes((1 << 20) + 1), "limit"),
                               (b"HTTP/1.1 307 Moved\r\nLocation: /other\r\n\r\n", "307"),
                               (b"220 mail is ready\r\n\r\n", "not HTTP")):
            self.end_a_match(f"http://127.0.0.1:{self.listen()}")
            self.answer(self.accept(), message)
            self.listener.close()
            self.wait_until(lambda: "webhook_failed" in self.log())
            self.assertRegex(self.log(), "webhook_failed.*cause=.*" + cause)
            self.stop()

    def test_https_needs_a_certificate_for_the_host(self):
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                        "ec_paramgen_curve:prime256v1", "-nodes", "-subj", "/CN=backend",
                        "-addext", "subjectAltName=DNS:localhost", "-keyout", "key", "-out", "crt"],
                       cwd=self.folder, check=True, capture_output=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.folder / "crt", self.folder / "key")
        trust = {**os.environ, "SSL_CERT_FILE": "crt"}
        port = self.listen()
        self.end_a_match(f"https://localhost:{port}", env=trust)
        self.answer(tls.wrap_socket(self.accept(), server_side=True), b"HTTP/1.0 200 OK\r\n\r\n")
        self.await_delivery()
        self.end_a_match(f"https://127.0.0.1:{port}", env=trust)
        self.assertRaises(OSError, tls.wrap_socket, self.accept(), server_side=True)
        self.listener.close()
        self.wait_until(lambda: "mismatch" in self.log())

    def test_a_url_that_cannot_be_used_is_refused_without_its_secret(self):
        for url, cause in (("ftp://localhost/hush", "http://"), ("localhost/hush", "http://"),
                           ("http://me:hush@localhost/", "user"), ("http:///hush", "host"),
                           ("http://[::1/hush", "host"), ("http://localhost:65536/hush", "port"),
                           ("http://localhost/hush\r\nA: b", "control")):
            message = self.assert_does_not_start(self.server_command(*self.webhook_flags(url)),
                                                 cause)
            self.assertNotIn("hush", message)


class Links(OutgoingTest):
    def start_with(self, token):
        self.token = token
        self.start_anew(env={**os.environ, "REPRISE_TOKEN": token})
        return self.address

    def start_match(self):
        self.start_with(TOKEN)
        return self.post("create_match", {"world": "m", "players": [1]})["passes"][0]["token"]

    def test_a_match_that_has_moved_is_answered_with_its_new_address(self):
        target = self.start_with(TOKEN)
        player = self.start_match()
        self.assertEqual(self.post("worlds/m/move_match", {"to": target})["address"], target)
        for token in (TOKEN, player):
            self.wait_until(lambda: target == self.post("worlds/m/read_state", status=None,
                                                        token=token).get("moved_to"))
            self.assert_fails(404, "worlds/m/read_state", token=token)

    def test_a_server_that_refuses_the_token_or_is_absent_leaves_the_match_where_it_is(self):
        stranger = self.start_with("another-token-0123456789")
        self.start_match()
        self.assert_fails(403, "worlds/m/move_match", {"to": stranger}, "hello.token")
        # A port that is bound, but where nothing listens, refuses every connection.
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            self.assert_fails(503, "worlds/m/move_match",
                              {"to": f"127.0.0.1:{closed.getsockname()[1]}"}, "cannot connect")
        self.assertIn("match", self.info())

    def test_a_server_stops_in_good_order_while_another_is_silent(self):
        port = self.listen()
        self.start_match()
        client = self.connect()
        client.send(post_message("/v1/worlds/m/move_match", b'{"to": "127.0.0.1:%d"}' % port,
                                 Authorization="Bearer " + TOKEN))
        self.assertEqual(self.accept().recv(len(MAGIC), socket.MSG_WAITALL), MAGIC)
        client.close()
        self.stop()
        self.assertRegex(self.log(), r"\bstopped\b")
