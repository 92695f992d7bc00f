"""Starts real servers on free loopback ports, and reaches them."""

import json
import os
import socket
import subprocess
import time

from program import BIN_DIR, TIMEOUT_S, ProgramTest
from wire import FrameClient, hello, http_request, read_http_head

SERVER = str(BIN_DIR / "reprise-server")
TOKEN = "open-sesame-0123456789"
for variable in ("REPRISE_TOKEN", "REPRISE_SERVER"):
    os.environ.pop(variable, None)


def floating_balls(count):
    """A scene in which every body moves on every tick, and none meets another."""
    return {"settings": {"gravity": [0, 0, 0], "sleep": False},
            "bodies": [{"id": i + 1, "position": [3 * i, 0, 0], "linear_velocity": [0, 1, 0],
                        "shapes": [{"sphere": {"radius": 0.5}}]} for i in range(count)]}


class ServerTest(ProgramTest):
    """The methods concern the server that was started last. It must stop with status 0."""

    def server_command(self, *flags, listen="127.0.0.1:0"):
        return [SERVER, "--listen", listen, "--data-dir", "data", *map(str, flags)]

    def start(self, *flags, command=None, **options):
        with open(self.folder / "log", "w") as log:
            options.setdefault("stderr", log)
            self.server = subprocess.Popen(command or self.server_command(*flags), cwd=self.folder,
                                           stdout=subprocess.PIPE, text=True, **options)
        self.addCleanup(self.stop, self.server)
        greeting = self.server.stdout.readline()
        self.assertRegex(greeting, r"^listening on 127\.0\.0\.1:\d+\n", self.log())
        self.address = greeting.split()[-1]
        self.port = int(self.address.split(":")[1])

    def stop(self, server=None):
        server = server or self.server
        if server.returncode is None:
            server.terminate()
            server.communicate(timeout=TIMEOUT_S)
            self.assertEqual(server.returncode, 0, self.log())

    def assert_does_not_start(self, command, *words, **options):
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True,
                                timeout=TIMEOUT_S, **options)
        self.assertEqual((result.returncode, result.stdout), (2, ""), result)
        for word in words:
            self.assertIn(word, result.stderr)
        return result.stderr

    def log(self):
        return self.read("log").decode()

    def tcp(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=TIMEOUT_S)

    def connect(self, kind=FrameClient, connection=None):
        client = kind(connection or self.tcp())
        self.addCleanup(client.close)
        return client

    def opened(self, kind=FrameClient, connection=None):
        client = self.connect(kind, connection)
        client.open()
        return client

    def greeted(self, kind=FrameClient, connection=None, **fields):
        client = self.opened(kind, connection)
        self.assertEqual(client.ask(hello(**fields)).verdict, "Welcome")
        return client

    def http(self, message, connection=None):
        """The status, the headers and the body."""
        with connection or self.tcp() as link, link.makefile("rb") as stream:
            link.sendall(message)
            return *read_http_head(stream), stream.read().decode()

    def metrics(self):
        lines = self.http(http_request("/metrics"))[2].splitlines()
        return {line.split()[0]: float(line.split()[1]) for line in lines if line[0] != "#"}

    def remote(self, *arguments, server=None, **options):
        output = self.reprise("remote", "--server", server or self.address, *arguments, **options)
        return json.loads(output.stdout)

    def call(self, operation):
        """The arguments of `reprise remote` that send this operation to the world "w"."""
        return ["call", json.dumps({"world": "w", **operation})]

    def assert_remote_refused(self, arguments, *words, server=None, **options):
        self.assert_refused(["remote", "--server", server or self.address, *arguments], *words,
                            **options)

    def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT_S
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)
