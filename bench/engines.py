"""Running an engine: `reprise`, or a peer's driver, which takes the same `bench` and `run`."""
import json
import math
import subprocess
from dataclasses import dataclass
from pathlib import Path

from make_scenes import Json


class BenchError(Exception):
    """The benchmark could not be carried out."""


def output_of(*words: object, env: dict[str, str] | None = None) -> str:
    command = [str(word) for word in words]
    done = subprocess.run(command, capture_output=True, text=True, env=env)
    if done.returncode != 0 or not done.stdout:
        raise BenchError(f"{' '.join(command)} gave no result, and ended with status "
                         f"{done.returncode}\n{done.stderr}")
    return done.stdout


@dataclass(frozen=True)
class Engine:
    name: str
    program: Path

    def measure(self, scene_path: Path, *options: object) -> Json:
        return self._call("bench", scene_path, *options)[-1]

    def states(self, scene_path: Path, scene: Json, threads: int, every_tick: bool) -> list[Json]:
        every = ["--every", "1"] if every_tick else []
        states = self._call("run", scene_path, "--threads", threads, *every)
        if fault := find_fault(scene, states, every_tick):
            raise BenchError(f"{self.name} on {scene_path}: {fault}")
        return states

    def _call(self, *arguments: object) -> list[Json]:
        output = output_of(self.program, *arguments, "--json")
        return [json.loads(line) for line in output.splitlines()]


def find_fault(scene: Json, states: list[Json], every_tick: bool) -> str | None:
    """Why the states cannot be measured. A lost body or a NaN would slip through a maximum."""
    last = scene["ticks"]
    if [state["tick"] for state in states] != list(range(0 if every_tick else last, last + 1)):
        return "these are not the ticks that were asked for"
    bodies = states[-1]["bodies"]
    if [body["id"] for body in bodies] != sorted(body["id"] for body in scene["bodies"]):
        return "these are not the scene's bodies"
    for body in bodies:
        values = body["position"] + body["rotation"] + body["linear_velocity"]
        if not all(isinstance(value, (int, float)) and math.isfinite(value) for value in values):
            return f"body {body['id']} is not finite"
    return None
