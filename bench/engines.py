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

    def states(self, scene_path: Path, scene: Json, threads: int, every: int) -> list[Json]:
        """The last state, and unless `every` is 0, the first and those at its multiples."""
        sampling = ["--every", every] if every else []
        states = self._call("run", scene_path, "--threads", threads, *sampling)
        if fault := find_fault(scene, states, every):
            raise BenchError(f"{self.name} on {scene_path}: {fault}")
        return states

    def _call(self, *arguments: object) -> list[Json]:
        output = output_of(self.program, *arguments, "--json")
        return [json.loads(line) for line in output.splitlines()]


def find_fault(scene: Json, states: list[Json], every: int) -> str | None:
    """Why the states cannot be measured. A lost body or a NaN would slip through a maximum."""
    last = scene["ticks"]
    if [state["tick"] for state in states] != [*(range(0, last, every) if every else []), last]:
        return "these are not the ticks that were asked for"
    ids = sorted(body["id"] for body in scene["bodies"] + scene.get("characters", []))
    for state in states:
        if [body["id"] for body in state["bodies"]] != ids:
            return "these are not the scene's bodies"
        for body in state["bodies"]:
            values = body["position"] + body["rotation"] + body["linear_velocity"]
            # JSON has no NaN, so a program prints null.
            if None in values or not all(map(math.isfinite, values)):
                return f"body {body['id']} is not finite at tick {state['tick']}"
    return None
