"""A reprise-server of the benchmark's own, on loopback, and its clients."""
import http.client
import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from engines import BenchError, output_of
from make_scenes import Json

ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "REPRISE_TOKEN"}


@dataclass(frozen=True)
class Server:
    programs: Path
    port: int

    def _answer(self, program: str, *words: object) -> Json:
        answer: Json = json.loads(output_of(self.programs / program, *words, env=ENVIRONMENT))
        return answer

    def remote(self, *words: object) -> Json:
        return self._answer("reprise", "remote", "--server", f"127.0.0.1:{self.port}", *words)

    def metrics(self) -> dict[str, float]:
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        connection.request("GET", "/metrics")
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
def running_server(programs: Path) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as data, subprocess.Popen(
            [programs / "reprise-server", "--listen", "127.0.0.1:0", "--data-dir", data,
             "--log-level", "error"], stdout=subprocess.PIPE, text=True, env=ENVIRONMENT) as server:
        try:
            assert server.stdout is not None
            greeting = server.stdout.readline()
            if not greeting:
                raise BenchError("the server did not start")
            yield Server(programs, int(greeting.rsplit(":", 1)[1]))
        finally:
            server.terminate()
    if server.returncode != 0:
        raise BenchError(f"the server ended with status {server.returncode}")
