"""Runs several real servers at once, and speaks HTTP and JSON to them."""

import contextlib
import http.client
import json
import os
import subprocess
import tempfile
from pathlib import Path

from program import BIN_DIR, TIMEOUT_S
from served import SERVER, TOKEN, ServerTest

GAME_RULES = BIN_DIR / "ball-game-rules.so"
RULES_SOURCES = Path(__file__).parent / "rules"
os.environ["no_proxy"] = "127.0.0.1"
for variable in ("AGONES_SDK_HTTP_PORT", "REPRISE_WEBHOOK_SECRET"):
    os.environ.pop(variable, None)


def compiled(*arguments, **options):
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "out.so"
        subprocess.run(["c++", "-std=c++20", "-shared", "-fPIC", *arguments, "-o", output],
                       check=True, **options)
        return output.read_bytes()


class Served:
    """One server's process. It has the token, and logs as JSON."""

    def __init__(self, folder, name, flags, environment):
        self.log_file = folder / f"{name}.log"
        with open(self.log_file, "w") as log:
            self.process = subprocess.Popen(
                [SERVER, "--listen", "127.0.0.1:0", "--data-dir", name, "--log-format", "json",
                 *map(str, flags)], cwd=folder, stdout=subprocess.PIPE, stderr=log, text=True,
                env={**os.environ, "REPRISE_TOKEN": TOKEN, **environment})

    def await_listening(self):
        greeting = self.process.stdout.readline()
        assert greeting.startswith("listening on "), self.log_file.read_text()
        self.address = greeting.split()[-1]
        self.port = int(self.address.split(":")[1])
        return self

    def call(self, operation, **fields):
        """Returns the outcome, which may be a failure."""
        if "world" in fields and operation not in ("create_match", "delete_result"):
            operation = f"worlds/{fields.pop('world')}/{operation}"
        headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT_S)
        with contextlib.closing(connection):
            connection.request("POST", f"/v1/{operation}", json.dumps(fields), headers)
            return json.load(connection.getresponse())

    def create_match(self, world, **fields):
        """Makes a match that waits for its one player until it is ended."""
        match = self.call("create_match", **{"world": world, "players": [1],
                                             "wait_for_players_s": TIMEOUT_S, **fields})
        assert "passes" in match, match

    def events(self, name):
        lines = self.log_file.read_text().split("\n")[:-1]
        return [event for event in map(json.loads, lines) if event["event"] == name]

    def is_running(self):
        return self.process.poll() is None

    def exit_status(self):
        return self.process.wait(TIMEOUT_S)


class FleetTest(ServerTest):
    def launch(self, name, *flags, **environment):
        server = Served(self.folder, name, flags, environment)
        self.addCleanup(self.dismiss, server)
        return server

    def serve(self, name, *flags, **environment):
        return self.launch(name, *flags, **environment).await_listening()

    def dismiss(self, server):
        if server.is_running():
            server.process.terminate()
            if "--drain-seconds" in server.process.args:
                self.wait_until(lambda: not server.is_running() or server.events("draining"))
                server.process.terminate()
        server.process.communicate(timeout=TIMEOUT_S)
        self.assertEqual(server.process.returncode, 0, server.log_file.read_text())
