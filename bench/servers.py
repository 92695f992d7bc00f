"""A reprise-server of the benchmark's own, on loopback, and its clients."""
import http.client
import json
import math
import os
import secrets
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from engines import BenchError, output_of
from make_scenes import Json

STOP_TIMEOUT_S = 60


@dataclass(frozen=True)
class Server:
    programs: Path
    process: "subprocess.Popen[str]"
    port: int
    data: Path
    # It is empty if the server has none.
    token: str

    def _answer(self, program: str, *words: object) -> Json:
        answer: Json = json.loads(output_of(self.programs / program, *words,
                                            env={**os.environ, "REPRISE_TOKEN": self.token}))
        return answer

    def remote(self, *words: object) -> Json:
        return self._answer("reprise", "remote", "--server", f"127.0.0.1:{self.port}", *words)

    def call(self, world: str, timeout_s: int = 60, **operation: Json) -> Json:
        request = json.dumps({"world": world, **operation})
        return self.remote("--timeout", timeout_s, "call", request)

    def stop(self, timeout_s: float) -> float:
        """Returns the time from SIGTERM to the exit. It is infinite if the server was killed."""
        start = time.monotonic()
        self.process.terminate()
        try:
            status = self.process.wait(timeout_s)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
            return math.inf
        if status != 0:
            raise BenchError(f"the server ended with status {status}")
        return time.monotonic() - start

    def metrics(self) -> dict[str, float]:
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        connection.request("GET", "/metrics", headers={"Authorization": f"Bearer {self.token}"})
        lines = connection.getresponse().read().decode().splitlines()
        connection.close()
        return {line.split()[0]: float(line.split()[1]) for line in lines if line[0] != "#"}

    def round_trips(self, count: int) -> Json:
        return self._answer("bench-load", self.port, "round-trips", count)

    @contextmanager
    def watchers(self, connections: int, worlds: list[str]) -> Iterator[None]:
        command = [str(self.programs / "bench-load"), str(self.port), "watch", str(connections)]
        with subprocess.Popen(command + worlds, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              text=True) as load:
            assert load.stdout is not None
            if load.stdout.readline() != "watching\n":
                raise BenchError(f"{connections} connections could not be made")
            yield
        if load.returncode != 0:
            raise BenchError("a watcher lost its connection")


@contextmanager
def running_server(programs: Path, *flags: object, with_token: bool = False) -> Iterator[Server]:
    token = secrets.token_hex(16) if with_token else ""
    with tempfile.TemporaryDirectory() as data, subprocess.Popen(
            [programs / "reprise-server", "--listen", "127.0.0.1:0", "--data-dir", data,
             "--log-level", "error", *map(str, flags)], stdout=subprocess.PIPE, text=True,
            env={**os.environ, "REPRISE_TOKEN": token}) as process:
        try:
            assert process.stdout is not None
            greeting = process.stdout.readline()
            if not greeting:
                raise BenchError("the server did not start")
            server = Server(programs, process, int(greeting.rsplit(":", 1)[1]), Path(data), token)
            yield server
            if process.returncode is None and server.stop(STOP_TIMEOUT_S) == math.inf:
                raise BenchError("the server did not stop")
        finally:
            process.kill()
