"""The level of a game scene: hilly ground, and the buildings, props and players on it."""
import math
from typing import Any

from make_scenes import Json, Scene, box, capsule, sphere, turn

UP = (0, 1, 0)
# Characters share their ids with bodies, and are numbered from here.
FIRST_CHARACTER = 100_001
# In kg/m³: crates and barrels are mostly hollow.
PROP_DENSITY = 150


class Level(Scene):
    """A square mesh of the given size and cell, in metres, with a wall around it."""

    def __init__(self, ticks: int, size: float, cell: float, relief: float) -> None:
        super().__init__(ticks, sleep=True)
        self.doc.update(characters=[], vehicles=[], script=[])
        self.size, self.relief = size, relief
        self.props = 0
        # The x, z and radius of all that stands on the ground.
        self.taken: list[tuple[float, float, float]] = []
        cells = round(size / cell)
        n, lines = cells + 1, [cell * i - size / 2 for i in range(cells + 1)]
        triangles = []
        for v in (i * n + k for i in range(cells) for k in range(cells)):
            triangles += [[v, v + 1, v + n + 1], [v, v + n + 1, v + n]]
        mesh = self.add("geometry", mesh={
            "vertices": [[x, self.height(x, z), z] for x in lines for z in lines],
            "triangles": triangles})
        self.body("static", [0, 0, 0], {"geometry": mesh})
        for side in (-1, 1):
            self.body("static", [side * size / 2, 2, 0], box(1, 6, size / 2))
            self.body("static", [0, 2, side * size / 2], box(size / 2, 6, 1))
        self.rocks = [self.rock(radius) for radius in (0.3, 0.35, 0.4, 0.45, 0.5, 0.5)]

    def height(self, x: float, z: float) -> float:
        return self.relief * (math.sin(0.09 * x) * math.cos(0.07 * z)
                              + 0.15 * math.sin(0.37 * x + 1) * math.sin(0.43 * z))

    def spread(self, reach: float) -> float:
        return self.random.uniform(-reach, reach)

    def command(self, tick: int, **command: Any) -> None:
        self.doc["script"].append({"tick": tick, **command})

    def free_spot(self, x: float, z: float, reach: float, radius: float,
                  take: bool = True) -> tuple[float, float]:
        """A random spot within reach of the given one, with nothing else inside the radius."""
        while True:
            spot = x + self.spread(reach), z + self.spread(reach)
            if all(abs(spot[0] - u) > radius + r or math.dist(spot, (u, w)) > radius + r
                   for u, w, r in self.taken):
                break
        if take:
            self.taken.append((*spot, radius))
        return spot

    def block(self, x: float, z: float, half_x: float, top: float, half_z: float) -> None:
        """A static box whose top is at the given y, and whose foot is deep in the ground."""
        self.body("static", [x, top - 8, z], box(half_x, 8, half_z))
        self.taken.append((x, z, math.hypot(half_x, half_z)))

    def building(self, x: float, z: float) -> None:
        """A house with a lower wing."""
        ground, half = self.height(x, z), self.random.uniform(2.5, 4)
        self.block(x, z, half, ground + self.random.uniform(5, 10), self.random.uniform(2.5, 4))
        self.block(x + half + 1.5, z, 1.5, ground + 3, 2)

    def stairs(self, x: float, z: float) -> None:
        """Five steps of 18 cm up to a landing, and five down."""
        for step in range(-5, 6):
            self.block(x + 0.4 * step, z, 0.2, self.height(x, z) + 0.18 * (6 - abs(step)), 1.5)

    def wall(self, x: float, z: float) -> None:
        """Two walls that make a corner."""
        self.block(x, z, 2, self.height(x, z) + 2.5, 0.15)
        self.block(x + 2, z + 1.5, 0.15, self.height(x, z) + 2.5, 1.5)

    def ramp(self, x: float, z: float) -> None:
        """Some are too steep to walk up."""
        self.body("static", [x, self.height(x, z), z], box(2.5, 0.3, 1.5),
                  rotation=turn((0, 0, 1), self.random.choice([0.25, 0.45, -0.35, 0.95])))
        self.taken.append((x, z, 3))

    def kerb(self, x: float, z: float) -> None:
        self.block(x, z, 2.5, self.height(x, z) + 0.12, 2)

    def prop(self, x: float, y: float, z: float, shape: Json, **fields: Any) -> None:
        self.props += 1
        self.body("dynamic", [x, y, z], {**shape, "density": PROP_DENSITY}, **fields)

    def stack(self, x: float, z: float) -> None:
        """A wall of 15 crates on a slab."""
        top = self.height(x, z) + 0.4
        self.block(x, z, 2.4, top, 0.8)
        for row in range(5):
            for i in range(5 - row):
                self.prop(x + 0.82 * (i + row / 2 - 2), top + 0.8 * row + 0.4, z,
                          box(0.4, 0.4, 0.4))

    def heap(self, x: float, z: float) -> None:
        """18 rocks that fall into a heap."""
        self.taken.append((x, z, 2.2))
        for i in range(18):
            self.prop(x + i % 3 - 1 + self.spread(0.05), self.height(x, z) + 0.7 + i // 6,
                      z + i // 3 % 2 - 0.5 + self.spread(0.05), self.random.choice(self.rocks))

    def loose_prop(self, x: float, z: float) -> None:
        """A crate, a plank, a barrel, a ball or a rock."""
        size = self.random.choice([0.25, 0.3, 0.4])
        shape, half_height = self.random.choices(
            [(box(size, size, size), size), (box(0.7, 0.1, 0.2), 0.1), (capsule(0.25, 0.25), 0.5),
             (sphere(size), size), (self.random.choice(self.rocks), 0.5)], [6, 2, 4, 3, 5])[0]
        self.prop(x, self.height(x, z) + half_height + 0.1, z, shape,
                  rotation=turn(UP, self.spread(math.pi)))

    def character(self, x: float, z: float) -> int:
        body = FIRST_CHARACTER + len(self.doc["characters"])
        self.doc["characters"].append({"id": body, "position": [x, self.height(x, z) + 0.05, z]})
        return body

    def vehicle(self, x: float, z: float) -> int:
        """A car of 1.2 t with four driven wheels. Returns the vehicle's id."""
        body = self.body("dynamic", [x, self.height(x, z) + 0.95, z],
                         {**box(0.9, 0.3, 2), "density": 280},
                         rotation=turn(UP, self.spread(math.pi)))
        wheels = [{"position": [side, -0.35, end], "radius": 0.35}
                  for end in (1.4, -1.4) for side in (0.8, -0.8)]
        return self.add("vehicles", body=body, wheels=wheels, tuning={"top_speed": 20})
