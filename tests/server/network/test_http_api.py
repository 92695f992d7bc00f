"""The routes under /v1/: what they offer, and how their JSON and their failures look."""

import codecs
import json
import re
import unittest

from http_api import (DESCRIPTION, DESCRIPTION_FILE, ApiTest, described_route, jsonschema,
                      validate)
from program import BIN_DIR, SCENE, SOURCE_DIR, newest_revision
from served import floating_balls


def operations():
    """Each member of Operation as JSON spells it, with the attributes that the schemas give it."""
    text = "".join(path.read_text() for path in (SOURCE_DIR / "protocol/schema").glob("*.fbs"))
    members = re.findall(r"\w+", re.search(r"union Operation \{(.*?)\}", text, re.DOTALL)[1])
    return {re.sub(r"(?<!^)([A-Z])", r"_\1", name).lower():
            re.search(rf"table {name} \((.*?)\)", text, re.DOTALL)[1] for name in members}


class Routes(ApiTest):
    def test_every_offered_operation_has_one_route_which_is_described_and_no_other_has(self):
        self.start()
        served = set()
        for name, attributes in operations().items():
            is_offered = not re.search("needs_connection|between_servers", attributes)
            for_server = "for_server" in attributes or name == "list_worlds"
            for route in (name, "worlds/{world}/" + name):
                has_route = is_offered and for_server == (route == name)
                path = route.replace("{world}", "w")
                self.assert_fails(400 if has_route else 404, path, {"nonsense": 1},
                                  "unknown key" if has_route else name)
                served |= {"/v1/" + route} if has_route else set()
        self.assertGreater(len(served), 30)
        self.assertEqual(set(DESCRIPTION["paths"]) - served,
                         {"/v1/openapi.json", "/v1/recordings/{name}"})
        self.assertLess(served, set(DESCRIPTION["paths"]))
        self.assertEqual(self.exchange("GET", "/v1/openapi.json").content,
                         DESCRIPTION_FILE.read_bytes())

    @unittest.skipUnless(jsonschema, "without jsonschema, no answer is held to the description")
    def test_the_description_refuses_an_answer_of_another_shape(self):
        described = described_route("/v1/worlds/w/save_snapshot")["responses"]["200"]
        validate({"tick": 1, "hash": "0123456789abcdef"}, described)
        for wrong in ({"tick": 1, "hash": 5}, {"hash": "0123456789abcdef"}):
            self.assertRaises(jsonschema.ValidationError, validate, wrong, described)

    def test_a_wrong_route_or_method_is_explained(self):
        self.start()
        self.assert_fails(404, "list_world", words='did you mean "list_worlds"')
        self.assert_fails(404, "step", words="/v1/worlds/WORLD/step")
        self.assert_fails(404, "worlds//step", words="openapi.json")
        self.assert_fails(400, "list_results?limit=1", words="JSON body")
        for method, path, allowed in (("GET", "/v1/list_worlds", "POST"),
                                      ("DELETE", "/v1/recordings/r", "GET, HEAD")):
            response = self.exchange(method, path)
            self.assertEqual((response.status, response.getheader("Allow")), (405, allowed))


class Matches(ApiTest):
    def test_a_match_goes_from_its_start_to_its_result_and_recording(self):
        self.start("--rules", next(BIN_DIR.glob("*ball-game-rules.*")))
        self.post("worlds/level/create_world", {"scene": SCENE})
        self.post("worlds/level/save_snapshot", {"name": "pitch"})
        rules = self.post("list_rules")["rules"][0]
        seed = "fedcba9876543211"
        made = self.post("create_match", {
            "world": "m", "level": "pitch", "players": [1, 2], "seed": seed, "parameters": "é",
            "clock": {"mode": "by_request"}, "metadata": [{"key": "mode", "value": "duel"}]})
        player = made["passes"][0]["token"]
        self.post("worlds/m/enter_match", token=player)
        self.assertTrue(self.post("worlds/m/send_input", {"held": [1]}, token=player)["accepted"])
        self.post("worlds/m/step", {"ticks": 30, "with_tick_hashes": True, "with_digest": True})
        self.post("worlds/m/read_state", token=made["spectator_pass"]["token"])
        self.post("worlds/m/read_rules_memory")
        self.post("worlds/m/add_marker", {"name": "goal"})
        self.assertEqual(self.post("read_server")["matches"], 1)
        self.assertEqual(self.assert_fails(409, "read_result", {"world": "m"})["code"], "in_use")
        last = self.post("worlds/m/end_match")

        self.wait_until(lambda: "results" in self.post("list_results"))
        result = self.post("read_result", {"world": "m"})
        self.assertEqual(
            [result[key] for key in ("id", "reason", "last_tick", "hash", "seed", "rules")],
            [made["id"], "owner", 30, last["hash"], seed, rules])
        self.assertEqual([each["name"] for each in self.post("list_recordings")["recordings"]],
                         result["recordings"])
        download = self.exchange("GET", "/v1/recordings/m")
        self.assertEqual(download.content, self.read("data/m.rpl"))
        self.assertEqual(bytes(self.post("read_recording", {"name": "m", "max_bytes": 9})["bytes"]),
                         download.content[:9])

    def test_a_download_of_many_parts_is_whole_and_leaves_the_connection_usable(self):
        # A part is no larger than a frame.
        self.start("--max-frame-bytes", 1 << 14)
        self.post("worlds/w/create_world", {"recording": "r", "scene": floating_balls(20)})
        for _ in range(8):
            self.post("worlds/w/step", {"ticks": 500})
        accepted = self.metrics()["reprise_accepted_connections_total"]
        link = self.api()
        running = self.exchange("GET", "/v1/recordings/r", connection=link).content
        self.post("worlds/w/stop_recording", connection=link)
        stored = self.read("data/r.rpl")
        self.assertGreater(len(running), 2 << 14)
        self.assertTrue(stored.startswith(running))
        head = self.exchange("HEAD", "/v1/recordings/r", connection=link)
        self.assertEqual(int(head.getheader("Content-Length")), len(stored))
        self.assertTrue(self.exchange("GET", "/v1/recordings/r", connection=link).content == stored)
        for name, status in (("absent", 404), ("..", 400), ("..%2flog", 400), ("", 400)):
            response = self.exchange("GET", "/v1/recordings/" + name, connection=link)
            self.assertEqual(response.status, status, name)
        # The other new connection is the one that reads the metrics.
        self.assertEqual(self.metrics()["reprise_accepted_connections_total"], accepted + 2)

    def test_a_draining_server_is_healthy_but_not_ready(self):
        self.start()
        for cancel, status in ((False, 503), (True, 200)):
            self.post("drain", {"cancel": cancel})
            self.assertEqual(self.exchange("GET", "/readyz").status, status)
            self.assertEqual(self.exchange("GET", "/healthz").status, 200)


class Bodies(ApiTest):
    def test_a_number_of_64_bits_keeps_its_digits_in_either_form(self):
        self.start()
        self.post("worlds/w/create_world")
        self.post("worlds/w/step", {"commands": [
            {"create_body": {"id": 1, "user_value": 2 ** 64 - 2}},
            {"create_body": {"id": 2, "user_value": "8000000000000001"}}]})
        answer = self.post("worlds/w/step", {"queries": [{"read_body": {"body": 1}},
                                                         {"read_body": {"body": 2}}]})
        self.assertEqual(re.findall(r'"user_value": "(\w+)"', json.dumps(answer)),
                         ["fffffffffffffffe", "8000000000000001"])
        self.assert_fails(400, "worlds/w/start_match", {"seed": "42"}, "16 hex digits")

    def test_a_failure_names_the_field_and_the_position_in_the_body(self):
        self.start()
        self.post("worlds/w/create_world")
        for status, body, field, words in (
                (400, b'{"ticks": 1,\n "with_bodies": 3}', "with_bodies", "line 2, column 17"),
                (404, b'{"commands": [\n  {"destroy_body": {"body": 7}}]}',
                 "commands[0].destroy_body.body", "line 2, column 21"),
                (400, b'{"tick": 1}', None, 'did you mean "ticks"'),
                (400, b'{"ticks": 1', None, "not valid JSON"),
                (400, b'{}, "world": "other"', None, "not valid JSON"),
                (400, b"[]", None, "expected an object"),
                (400, b"null", None, "expected an object"),
                (429, b'{"ticks": 4000000000}', "ticks", "at most")):
            self.assertEqual(self.assert_fails(status, "worlds/w/step", body, words).get("field"),
                             field, body)
        self.assertEqual(self.assert_fails(404, "worlds/other/step")["field"], "world")
        self.assert_fails(409, "worlds/w/create_world", words="already")
        self.assertEqual(self.info()["tick"], 0)

    def test_a_body_may_be_saved_as_editors_do(self):
        self.start()
        self.post("worlds/w/create_world")
        text = '{\r\n  "Ticks": 2, // twice\r\n}\r\n'
        for body in (codecs.BOM_UTF8 + text.encode(), text.encode("utf-16")):
            self.post("worlds/w/step", body, Content_Type="Application/JSON; charset=utf-8")
        self.assertEqual(self.info()["tick"], 4)

    def test_a_world_has_the_newest_revision_unless_the_operator_says_otherwise(self):
        for flags, revision in (([], newest_revision()), (["--default-revision", 1], 1)):
            self.start(*flags)
            self.assertEqual(self.post("worlds/w/create_world")["revision"], revision)
            self.stop()
