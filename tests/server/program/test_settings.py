"""The config file, the log, and the operations page."""

import datetime
import json
import re
import subprocess

from program import SOURCE_DIR
from served import SERVER, TOKEN, ServerTest
from wire import WebSocketClient, http_request, request

PAGE = (SOURCE_DIR / "docs/reference/server.md").read_text()


class ConfigFiles(ServerTest):
    def test_one_sets_what_no_flag_does_with_paths_from_its_own_folder(self):
        self.write("etc/my token", TOKEN)
        self.write("etc/server.conf", "\r\n".join([
            "\ufeff# A comment", "", "Max_Worlds = 1  # another", "max-bodies=5\t",
            'token-file = "my token"', "data-dir = matches", "SYNC = Tick",
            "allow-origin = https://a.example", "allow-origin = https://b.example"]).encode())
        self.start(command=[SERVER, "--listen", "127.0.0.1:0", "--config", "etc/server.conf",
                            "--max-bodies", "7"])
        token = ("--token-file", "etc/my token")
        self.remote(*token, "create", "w", "--record", "w")
        self.assertTrue(self.read("etc/matches/w.rpl"))
        self.assertEqual(self.remote(*token, "inspect", "w")["settings"]["max_bodies"], 7)
        self.assert_remote_refused([*token, "create", "v"], "at most 1 worlds")
        for origin in ("https://a.example", "https://b.example"):
            self.assertEqual(self.connect(WebSocketClient).upgrade(Origin=origin), 101)

    def test_a_fault_is_named_with_its_line(self):
        for line, cause in (("max-wrolds = 1", 'no setting "max-wrolds"'),
                            ("max-worlds = 1,000", 'max-worlds: "1,000" is not a whole number'),
                            ("max-worlds = 0", "from 1 to"), ("workers = 2", "set twice"),
                            ("sync = often", "never, interval or tick"),
                            ("max-worlds", "NAME = VALUE"), ("[limits]", "NAME = VALUE"),
                            ('rules = "open', "quote is not closed"),
                            ("config = server.conf", "no setting")):
            self.write("server.conf", f"workers = 1\n\n{line}\n")
            self.assert_does_not_start(self.server_command("--config", "server.conf"),
                                       "server.conf, line 3", cause)
        self.assert_does_not_start(self.server_command("--config", "missing"), "missing")
        self.assertNotIn("data", self.names())


class Logs(ServerTest):
    def provoke(self):
        self.remote("create", "w")
        self.http(http_request("/healthz", Origin='a" level=error \u202e\u00e9'))
        self.wait_until(lambda: "connection_refused" in self.log())
        self.stop()
        return self.log().splitlines()

    def test_json_has_an_object_for_each_event(self):
        self.start("--log-format", "json")
        events = [json.loads(line) for line in self.provoke()]
        self.assertEqual([event["event"] for event in events],
                         ["started", "world_created", "connection_refused", "stopping", "stopped"])
        self.assertEqual(events[0]["address"], self.address)
        self.assertEqual(events[1]["world"], "w")
        self.assertIn('a" level=error \\u202e\u00e9', events[2]["reason"])
        datetime.datetime.strptime(events[0]["time"], "%Y-%m-%dT%H:%M:%S.%fZ")

    def test_text_keeps_what_a_client_sent_inside_one_value(self):
        self.start("--log-level", "warning")
        [line] = self.provoke()
        self.assertRegex(line, r'^time=\S+ level=warning event=connection_refused '
                               r'peer=127\.0\.0\.1:\d+ reason="([^"\\]|\\.)*"$')

    def test_a_reader_that_stops_reading_does_not_stop_the_server(self):
        self.start(stderr=subprocess.PIPE)
        client = self.greeted()
        name = "w" * 64
        for _ in range(600):
            for operation in ("CreateWorld", "DestroyWorld"):
                self.assertEqual(client.ask(request(operation, name)).verdict, "WorldInfo")
        self.server.stderr.buffer.read1(2**20)
        self.server.terminate()
        self.assertIn("lines_dropped=", self.server.stderr.read())


class OperationsPage(ServerTest):
    def test_it_gives_every_flag_and_every_numeric_default(self):
        usage = subprocess.run([SERVER, "--help"], capture_output=True, text=True).stdout
        # Newer versions of CLI11 indent further, and wrap.
        unwrapped = re.sub(r" *\n {20,}", " ", usage)
        entries = re.findall(r"^ +(--[a-z-]+ [A-Z:]+)\s+(.*)", unwrapped, re.MULTILINE)
        rows = dict(re.findall(r"^\| `(--[a-z-]+ [A-Z:]+)` \| (.*?) ?\|", PAGE, re.MULTILINE))
        self.assertEqual(set(rows), {flag for flag, _ in entries} - {"--version D"})
        for flag, meaning in entries:
            if (default := re.search(r"default: (\d+)\)", meaning)) and flag != "--workers N":
                self.assertEqual(rows[flag].replace(",", ""), default[1], flag)

    def test_it_gives_every_metric(self):
        self.start()
        served = re.findall(r"# TYPE (\w+)", self.http(http_request("/metrics"))[2])
        self.assertEqual(set(re.findall(r"`((?:reprise|process)_\w+)", PAGE)), set(served))

    def test_its_config_file_starts_a_server(self):
        config = re.search(r"```ini\n(# .*?)```", PAGE, re.DOTALL)[1]
        self.write("server.conf", re.sub("listen = .*", "listen = 127.0.0.1:0", config))
        self.write("token", TOKEN)
        self.start("--config", "server.conf")
        self.assert_remote_refused(["list"], "needs a token")
