#!/usr/bin/env python3
"""Write the four game scenes as scene JSON: battle, crowd, traffic and queries.

Usage: game_scenes.py OUT_DIR

Beside queries.json it writes queries.jsonl, the queries to ask of that scene at tick 0.
"""
import json
import math
import sys
from pathlib import Path

from game_levels import UP, Level
from make_scenes import Json, Vector, box, capsule, rounded, sphere, turn

TICKS = 600
QUERY_COUNT = 10_000


def steer_character(level: Level, body: int, x: float, z: float, reach: float) -> None:
    """Every second or two it heads for another spot within reach of the origin, at a walk or a run.

    A script cannot see the world, so it keeps track of where the character would be unhindered.
    """
    tick = 0
    while tick < TICKS:
        ticks, speed = level.random.randint(45, 150), level.random.uniform(1.2, 4)
        heading = math.atan2(level.spread(reach) - z, level.spread(reach) - x)
        velocity = [speed * math.cos(heading), 0, speed * math.sin(heading)]
        jump = {"jump": 4} if tick and level.random.random() < 0.1 else {}
        level.command(tick, move_character={"body": body, "velocity": velocity, **jump})
        x, z, tick = x + velocity[0] * ticks / 60, z + velocity[2] * ticks / 60, tick + ticks


def steer_vehicle(level: Level, vehicle: int) -> None:
    """It mostly drives on through bends, and now and then brakes or backs up."""
    tick = 0
    while tick < TICKS:
        throttle = level.random.uniform(0.4, 0.9)
        if tick:
            throttle = level.random.choices([throttle, 0, -0.6], [8, 1, 1])[0]
        level.command(tick, drive_vehicle={"vehicle": vehicle, "throttle": throttle,
                                           "steer": level.spread(0.6),
                                           "brake": 0 if throttle else 0.3})
        tick += level.random.randint(40, 120)


def battlefield() -> tuple[Level, list[tuple[float, float]]]:
    """A level of 200 m with 25 buildings, and 2,000 props in the 36 yards between them."""
    level = Level(TICKS, size=200, cell=2, relief=1)
    for i in range(25):
        level.building(30 * (i % 5 - 2), 30 * (i // 5 - 2))
    yards = [(30 * (i % 6 - 2.5), 30 * (i // 6 - 2.5)) for i in range(36)]
    for i, (x, z) in enumerate(yards):
        if i % 2:
            level.stack(x, z)
        else:
            level.heap(x, z)
    while level.props < 2000:
        x, z = level.random.choice(yards)
        level.loose_prop(*level.free_spot(x, z, reach=11, radius=0.8))
    return level, yards


def battle() -> Level:
    """20 characters and 12 vehicles among the props, which shells and shots keep stirring."""
    level, yards = battlefield()
    props = [body for body in level.doc["bodies"] if body["type"] == "dynamic"]
    for x, z in level.random.sample(yards, 12):
        x, z = level.free_spot(0.8 * x, 0.8 * z, reach=14, radius=2.4)
        steer_vehicle(level, level.vehicle(x, z))
    for x, z in level.random.sample(yards, 20):
        x, z = level.free_spot(x, z, reach=10, radius=0.5)
        steer_character(level, level.character(x, z), x, z, reach=80)
    targets = level.random.sample(yards, len(yards))
    for shell, tick in enumerate(range(10, TICKS, 4)):
        x, z = (middle + level.spread(5) for middle in targets[shell % len(targets)])
        level.command(tick, explode={"position": [x, level.height(x, z), z], "radius": 5,
                                     "falloff": 10, "impulse_per_area": 400})
    for tick in range(0, TICKS, 2):
        level.command(tick, apply_impulse={"body": level.random.choice(props)["id"], "impulse":
                                           [level.spread(120), 60, level.spread(120)]})
    return level


def crowd() -> Level:
    """500 characters in a square of 64 m with hills, stairs, ramps, kerbs and walls."""
    level = Level(TICKS, size=64, cell=1, relief=1.2)
    for i in range(36):
        x, z = 10 * (i % 6 - 2.5), 10 * (i // 6 - 2.5)
        (level.stairs, level.wall, level.ramp, level.kerb)[(i + i // 6) % 4](x, z)
    for _ in range(500):
        x, z = level.free_spot(0, 0, reach=30, radius=0.4)
        steer_character(level, level.character(x, z), x, z, reach=28)
    return level


def traffic() -> Level:
    """200 cars on 300 m of rolling ground with buildings and kerbs."""
    level = Level(TICKS, size=300, cell=2.5, relief=1.5)
    for i in range(64):
        x, z = 36 * (i % 8 - 3.5), 36 * (i // 8 - 3.5)
        (level.kerb if i % 3 else level.building)(x, z)
    for _ in range(200):
        steer_vehicle(level, level.vehicle(*level.free_spot(0, 0, reach=125, radius=4)))
    return level


def queries() -> Level:
    """The battle's level and props. It is never stepped, so every engine sees the same poses."""
    level, _ = battlefield()
    level.doc["ticks"] = 0
    return level


def query_list(level: Level) -> list[Json]:
    """Half are rays: ground probes, sight lines and shots. The rest are casts and overlaps."""
    uniform = level.random.uniform

    def toward(length: float, rise: float) -> Vector:
        heading = uniform(0, 2 * math.pi)
        return [length * math.cos(heading), length * rise, length * math.sin(heading)]

    def placed(size: float, position: Vector) -> Json:
        shape = level.random.choice([sphere(size), capsule(0.6 * size, 0.9 * size),
                                     box(size, 0.6 * size, 0.8 * size)])
        return {**shape, "position": position, "rotation": turn(UP, uniform(0, math.pi))}

    def query() -> Json:
        x, z = level.free_spot(0, 0, reach=88, radius=0.8, take=False)
        eye = [x, level.height(x, z) + uniform(1, 2), z]
        kind = level.random.random()
        if kind < 0.5:
            paths = [[0, -3, 0], toward(uniform(5, 60), uniform(-0.05, 0.02)),
                     toward(150, uniform(-0.1, 0.05))]
            return {"cast_ray": {"origin": eye, "translation": level.random.choice(paths)}}
        if kind < 0.8:
            paths = [[0, -3, 0], toward(uniform(1, 4), -0.2), toward(uniform(5, 20), -0.1)]
            return {"cast_shape": {"shape": placed(uniform(0.15, 0.5), eye),
                                   "translation": level.random.choice(paths)}}
        return {"overlap": {"shape": placed(uniform(0.5, 4), eye)}}

    return [query() for _ in range(QUERY_COUNT)]


GAME_SCENES = {make.__name__: make for make in (battle, crowd, traffic, queries)}


def query_list_path(scene_path: Path) -> Path:
    return scene_path.with_suffix(".jsonl")


def write_game_scene(name: str, path: Path) -> Level:
    level = GAME_SCENES[name]()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(rounded(level.doc)) + "\n")
    if name == "queries":
        lines = (json.dumps(rounded(query)) + "\n" for query in query_list(level))
        query_list_path(path).write_text("".join(lines))
    return level


def main() -> None:
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    for name in GAME_SCENES:
        doc = write_game_scene(name, Path(sys.argv[1]) / f"{name}.json").doc
        print(f"{name}: {len(doc['bodies'])} bodies, {len(doc['characters'])} characters, "
              f"{len(doc['vehicles'])} vehicles, {len(doc['script'])} commands")


if __name__ == "__main__":
    main()
