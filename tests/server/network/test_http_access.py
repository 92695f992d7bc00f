"""Who may use the routes under /v1/, how much, and how their connections behave."""

import json

from http_api import JSON, ApiTest, post_head, post_message, read_answer
from served import TOKEN, floating_balls
from wire import http_request, read_http_head

STEP = "/v1/worlds/w/step"
LONG_STEP = post_message(STEP, b'{"ticks": 1000000, "progress_ms": 1, "with_events": false}')


class Tokens(ApiTest):
    token = TOKEN

    def start_with_pass(self, *flags):
        self.write("token", TOKEN)
        self.start("--token-file", "token", *flags)
        self.post("worlds/w/create_world")
        return self.post("worlds/w/invite", {"role": "spectator"})["token"]

    def test_only_the_description_needs_none(self):
        self.start_with_pass()
        for token in ("", "wrong", TOKEN + "x", "x" * 9000):
            for method, path in (("POST", STEP), ("GET", "/v1/recordings/r")):
                response = self.exchange(method, path, token=token)
                self.assertEqual((response.status, response.getheader("WWW-Authenticate")),
                                 (401, "Bearer"))
        self.assert_fails(401, "list_worlds", words="Authorization: Bearer", token="")
        self.assertEqual(self.exchange("GET", "/v1/openapi.json", token="").status, 200)
        self.assertEqual(self.info()["tick"], 0)
        self.assertNotIn(TOKEN, self.log())

    def test_a_body_is_not_asked_for_before_the_token_is_checked(self):
        self.start_with_pass()
        for headers in ({}, {"Expect": "100-continue"}):
            self.assertEqual(self.http(post_head(STEP, 1 << 20, **headers))[0], 401)

    def test_each_request_of_a_connection_has_the_rights_of_its_own_token(self):
        guest = self.start_with_pass()
        link = self.api()
        self.post("worlds/other/create_world", connection=link)
        self.post("worlds/w/read_state", token=guest, connection=link)
        for route in ("worlds/w/step", "worlds/other/read_state", "list_results"):
            self.assert_fails(403, route, token=guest, connection=link)
        self.assertEqual(self.exchange("GET", "/v1/recordings/r", None, guest, link).status, 403)
        self.post("worlds/w/revoke", {"role": "spectator"})
        self.assert_fails(401, "worlds/w/read_state", token=guest, connection=link)
        self.post("worlds/w/step", connection=link)
        self.assert_fails(401, "worlds/w/step", token="", connection=link)

    def test_a_guest_has_the_limits_of_the_framed_protocol(self):
        guest = self.start_with_pass("--max-guest-frame-bytes", 8192, "--max-pass-connections", 1,
                                     "--max-guest-request-rate", 2)
        link = self.api()
        self.post("list_worlds", token=guest, connection=link)
        self.assert_fails(429, "list_worlds", words="connection", token=guest)
        self.wait_until(lambda: "requests a second" in self.post(
            "list_worlds", status=None, token=guest, connection=link).get("message", ""))
        for body, words in ((b"{}" + 9000 * b" ", "the body is over the limit of 8192"),
                            ({"bodies": 2000 * [1]}, "as a frame")):
            link.close()
            self.wait_until(lambda: words in self.post(
                "worlds/w/read_state", body, None, token=guest, connection=link)["message"])
        self.post("worlds/w/read_state", b"{}" + 9000 * b" ")


class Pages(ApiTest):
    def test_none_can_drive_a_server_without_a_token(self):
        self.start("--allow-origin", "http://game.example")
        self.post("worlds/w/create_world")
        for status, body, headers in (
                (403, {}, {"Origin": "http://site.example"}),
                (403, {}, {"Host": "site.example"}),
                (403, None, {"Sec_Fetch_Site": "cross-site"}),
                (415, None, {"Origin": "http://game.example"}),
                (415, b"{}", {"Content_Type": "text/plain; application/json"}),
                (415, b"", {"Content_Type": "multipart/form-data"})):
            self.assert_fails(status, "worlds/w/step", body, **headers)
        self.assertEqual(self.info()["tick"], 0)
        self.post("worlds/w/step", {}, Origin="http://game.example")

    def test_a_form_is_told_which_header_to_add(self):
        self.start()
        self.assert_fails(415, "list_worlds", b"{}", "Content-Type: application/json",
                          Content_Type="application/x-www-form-urlencoded")


class Connections(ApiTest):
    def start_world(self, *flags, balls=0):
        self.start(*flags)
        self.post("worlds/w/create_world", {"scene": floating_balls(balls)})
        return self.connect()

    def test_a_body_may_wait_for_consent_and_come_in_chunks(self):
        client = self.start_world()
        client.send(post_head(STEP, Expect="100-continue"))
        self.assertEqual(read_http_head(client.input), (100, {}))
        for piece in (b"4;note\r", b'\n{"ti\r\n8\r\nck', b's": 3}\r\n0\r\n', b"\r\n"):
            client.send(piece)
            self.http(http_request("/healthz"))
        self.assertEqual(read_answer(client.input)[1]["tick"], 3)

    def test_requests_that_are_sent_together_are_answered_in_order(self):
        client = self.start_world()
        bodies = (b'{"ticks": 2000, "progress_ms": 1}', b"{", b"", b"{}" + 99_000 * b" ")
        client.send(b"".join(post_message(STEP, body) for body in bodies)
                    + http_request("/healthz"))
        answers = [read_answer(client.input) for _ in bodies]
        self.assertEqual([(status, answer.get("tick")) for status, answer in answers],
                         [(200, 2000), (400, None), (200, 2001), (200, 2002)])
        self.assertTrue(client.input.read().endswith(b"\r\n\r\nok\n"))

    def test_a_body_that_is_too_large_or_broken_changes_nothing(self):
        self.start_world("--max-frame-bytes", 1 << 16)
        for message, status in (
                (post_head(STEP, 1 << 40, Expect="100-continue"), 413),
                (post_head(STEP) + 9 * (b"2000\r\n" + 8192 * b" " + b"\r\n"), 413),
                (post_head(STEP) + b"zz\r\n{}\r\n0\r\n\r\n", 400),
                (post_head(STEP) + b"2;" + 20_000 * b"x", 400),
                (post_head(STEP, -1), 400),
                (post_head(STEP, 2, Transfer_Encoding="chunked") + b"0\r\n\r\n", 400),
                (post_head(STEP, 2, Transfer_Encoding="gzip") + b"{}", 400),
                (post_message(STEP, b"{}", Content_Encoding="gzip"), 415)):
            self.assertEqual(self.http(message)[0], status, message[:200])
        self.assertEqual(self.info()["tick"], 0)

    def test_a_body_has_a_limit_of_size_and_of_time(self):
        self.start("--max-frame-ms", 200)
        for size, status in ((32 << 20, 408), ((32 << 20) + 1, 413)):
            answer = self.http(post_head(STEP, size) + b"{")
            self.assertEqual((answer[0], answer[1]["content-type"]), (status, JSON))

    def test_a_client_that_hangs_up_cancels_its_request(self):
        client = self.start_world(balls=50)
        client.send(LONG_STEP)
        self.wait_until(lambda: self.metrics()["reprise_ticks_total"] > 0)
        client.close()
        self.assertLess(self.post("worlds/w/step", {"ticks": 0})["tick"], 1_000_000)
        self.wait_until(lambda: self.metrics()['reprise_connections{transport="http"}'] == 0)

    def test_a_running_request_is_told_that_the_server_stops(self):
        client = self.start_world("--max-closing-ms", 50, balls=50)
        self.post("list_worlds", connection=self.api())
        client.send(LONG_STEP)
        self.wait_until(lambda: self.metrics()["reprise_ticks_total"] > 0)
        self.stop()
        status, failure = read_answer(client.input)
        self.assertEqual(status, 503, json.dumps(failure)[:200])
        self.assertIn("the server is stopping", failure["message"])
