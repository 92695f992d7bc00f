"""The real server posts results to a receiver on loopback."""

import base64
import hmac
import http.server
import json
import os
import queue
import threading
import time
import unittest

from program import TIMEOUT_S
from served import ServerTest

KEY = bytes(range(200, 232))
SECRET = base64.b64encode(KEY).decode()


class Receiver(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        status = self.server.status
        self.server.posts.put((status, self.path, self.headers, body))
        self.send_response(status)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@unittest.skipIf(os.environ.get("REPRISE_TLS") == "0", "built without OpenSSL")
class WebhookTest(ServerTest):
    def setUp(self):
        super().setUp()
        self.receiver = http.server.HTTPServer(("127.0.0.1", 0), Receiver)
        self.receiver.status, self.receiver.posts = 503, queue.Queue()
        threading.Thread(target=self.receiver.serve_forever, args=(0.01,), daemon=True).start()
        self.addCleanup(self.receiver.server_close)
        self.addCleanup(self.receiver.shutdown)
        url = f"http://127.0.0.1:{self.receiver.server_port}/ended?key=hush"
        self.flags = ("--webhook", url, "--webhook-secret-file", "secret")

    def next_result(self, answered):
        """Returns the next result that got this status, after checking its signature."""
        status = None
        while status != answered:
            status, path, headers, body = self.receiver.posts.get(timeout=TIMEOUT_S)
        signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
        self.assertEqual(headers["webhook-signature"],
                         "v1," + base64.b64encode(hmac.digest(KEY, signed, "sha256")).decode())
        self.assertAlmostEqual(int(headers["webhook-timestamp"]), time.time(), delta=TIMEOUT_S)
        self.assertEqual((path, headers["Content-Type"]), ("/ended?key=hush", "application/json"))
        self.assertEqual(json.loads(body)["id"], headers["webhook-id"])
        return json.loads(body)

    def test_a_refused_result_arrives_signed_after_a_kill_and_a_restart(self):
        (self.folder / "secret").write_bytes(f"\ufeffwhsec_{SECRET} \r\n".encode())
        self.start(*self.flags)
        self.remote("call", json.dumps({"create_match": {
            "world": "w", "metadata": [{"key": "mode", "value": "d\u00fcel"}]}}))
        self.remote(*self.call({"end_match": {}}))
        refused = self.next_result(503)
        self.assertEqual(refused["metadata"], [{"key": "mode", "value": "d\u00fcel"}])
        self.wait_until(lambda: "webhook_failed" in self.log())
        self.assertEqual(self.metrics()["reprise_undelivered_results"], 1)
        self.assertGreater(self.metrics()["reprise_failed_webhooks_total"], 0)
        self.assertNotRegex(self.log(), "hush|" + SECRET[:8])
        self.server.kill()
        self.server.communicate(timeout=TIMEOUT_S)

        self.receiver.status = 204
        self.start(*self.flags)
        self.assertEqual(self.next_result(204), refused)
        self.wait_until(lambda: self.metrics()["reprise_undelivered_results"] == 0)

    def test_a_secret_that_is_short_or_not_base64_is_refused_and_not_quoted(self):
        for secret in (base64.b64encode(KEY[:23]).decode(), "correct-horse-battery-staple-is-long",
                       SECRET[:8] + "====" + SECRET[8:]):
            (self.folder / "secret").write_text(secret)
            message = self.assert_does_not_start(self.server_command(*self.flags), "24 bytes")
            self.assertNotIn(secret[:8], message)
