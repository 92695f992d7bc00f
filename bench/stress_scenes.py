"""Small scenes that are hard for a solver. They are measured for quality, and never timed."""
import json
import math
from pathlib import Path

from make_scenes import Json, Scene, box, capsule, sphere

MINUTE_TICKS = 3600


def on_a_floor(ticks: int, sleep: bool) -> Scene:
    """The floor's top is at y = 0."""
    scene = Scene(ticks, sleep)
    scene.body("static", [0, -1, 0], box(60, 1, 60))
    return scene


def stack(scene: Scene, half_width: float, half_height: float, offset: float) -> Scene:
    """Twenty boxes, each off the axis by up to `offset`, so that symmetry cannot hold them up."""
    for level in range(20):
        x, z = (scene.random.uniform(-offset, offset) for _ in range(2))
        scene.body("dynamic", [x, half_height * (2 * level + 1), z],
                   box(half_width, half_height, half_width))
    return scene


def tower() -> Scene:
    """Eighteen layers of three 30 cm blocks, each layer across the one below."""
    scene = on_a_floor(MINUTE_TICKS, sleep=False)
    for layer in range(18):
        y = 0.06 * (layer + 0.5)
        for side in (-0.3 / 3, 0, 0.3 / 3):
            if layer % 2:
                scene.body("dynamic", [side, y, 0], box(0.048, 0.03, 0.15))
            else:
                scene.body("dynamic", [0, y, side], box(0.15, 0.03, 0.048))
    return scene


def column() -> Scene:
    return stack(on_a_floor(MINUTE_TICKS, sleep=False), 0.05, 0.05, offset=0.001)


def rope() -> Scene:
    """A box as heavy as 100 links swings from the horizontal on 20 links. Nothing collides."""
    scene = Scene(ticks=1200, sleep=False)
    radius, half_height, half_link, half_load = 0.02, 0.105, 0.125, 0.15
    link_kg = 1000 * math.pi * radius**2 * (2 * half_height + 4 / 3 * radius)
    level = [0, 0, math.sqrt(0.5), math.sqrt(0.5)]
    ghost = {"category": 2, "mask": 1}

    end, end_point = scene.body("static", [0, 0, 0], {**sphere(0.01), "mask": 0}), [0.0, 0, 0]
    for i in range(20):
        link = scene.body("dynamic", [half_link * (2 * i + 1), 0, 0],
                          {**capsule(radius, half_height), **ghost}, rotation=level)
        scene.joint(end, link, end_point, [0, half_link, 0], spherical={})
        end, end_point = link, [0, -half_link, 0]
    load = scene.body("dynamic", [40 * half_link + half_load, 0, 0],
                      {**box(half_load, half_load, half_load), **ghost,
                       "density": 100 * link_kg / (2 * half_load)**3},
                      rotation=level, linear_velocity=[0, 0, 0.5])
    scene.joint(end, load, end_point, [0, half_load, 0], spherical={})
    return scene


def boards() -> Scene:
    return stack(on_a_floor(ticks=600, sleep=True), 0.5, 0.025, offset=0.015)


def mass_ratio() -> Scene:
    """A box falls half a metre on one of a hundredth its mass."""
    scene = on_a_floor(ticks=300, sleep=True)
    scene.body("dynamic", [0, 0.25, 0], {**box(0.25, 0.25, 0.25), "density": 10})
    scene.body("dynamic", [0.02, 1.25, 0.01], {**box(0.25, 0.25, 0.25), "density": 1000})
    return scene


def near_miss() -> Scene:
    """A pool ball passes another with 5 mm to spare."""
    scene = Scene(ticks=63, sleep=False)
    scene.doc["settings"]["gravity"] = [0, 0, 0]
    radius = 0.0286
    ball = {**sphere(radius), "restitution": 0.95, "friction": 0}
    scene.body("dynamic", [-1, 0, 0], ball, linear_velocity=[2, 0, 0])
    scene.body("dynamic", [0, 0, 2 * radius + 0.005], ball)
    return scene


STRESS_SCENES = {make.__name__: make
                 for make in (tower, column, rope, boards, mass_ratio, near_miss)}


def write_stress_scene(name: str, path: Path) -> Json:
    doc = STRESS_SCENES[name]().doc
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(doc) + "\n")
    return doc
