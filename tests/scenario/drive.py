#!/usr/bin/python3
"""Drives the shared scenario from Python, and prints TICK HASH DIGEST for each tick.

usage: drive.py HOST:PORT
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "clients/python/src"))

import reprise  # noqa: E402

LARGEST_ID = 2**53 - 1


def show(result):
    print(f"{result.tick} {result.hash:016x} {result.digest:016x}")


def drive(world):
    show(world.step(0, with_digest=True))
    world.create_body(id=1, name="floor", type="static", position=[0, -0.5, 0],
                      shapes=[{"box": {"half_extents": [10, 0.5, 10]}}])
    world.create_body(id=LARGEST_ID, name="ball", position=[-0.0, 2, 0.1],
                      linear_velocity=[1, 0, -0.0],
                      shapes=[{"sphere": {"radius": 0.5}, "restitution": 0.5}])
    world.create_body(id=3, type="static", position=[-0.0, 5, -0.0],
                      shapes=[{"sphere": {"radius": 0.25}, "restitution": -0.0}])
    world.create_body(id=2, position=[0.3, 4, 0],
                      shapes=[{"capsule": {"radius": 0.25, "half_height": 0.5}}])
    for tick in range(60):
        if tick == 20:
            world.apply_impulse(body=LARGEST_ID, impulse=[0, 900, -0.0])
        if tick == 40:
            world.destroy_body(body=2)
        show(world.step(with_digest=True))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with reprise.connect(sys.argv[1]) as client:
        drive(client.create_world("python"))
