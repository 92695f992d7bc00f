"""What a scene's end state must look like. A faster engine that is softer has not won.

A measure takes the scene's JSON and the states that `reprise run --json` printed for it.
"""
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from make_scenes import Json, Vector

# By this tick the dropped bodies have landed, and those that nothing stirs are asleep.
SETTLED_TICK = 120

Measure = Callable[[Json, Sequence[Json]], float]


def dynamic_bodies(document: Json) -> list[Json]:
    return [body for body in document["bodies"] if body["type"] == "dynamic"]


def final_bodies(states: Sequence[Json]) -> dict[int, Json]:
    return {body["id"]: body for body in states[-1]["bodies"]}


def cross(a: Vector, b: Vector) -> Vector:
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def to_world(body: Json, point: Vector) -> Vector:
    *axis, w = body["rotation"]
    once = cross(axis, point)
    twice = cross(axis, once)
    return [body["position"][i] + point[i] + 2 * (w * once[i] + twice[i]) for i in range(3)]


def top_moves(scene: Json, states: Sequence[Json]) -> list[Vector]:
    """The displacement of each of the bodies which started highest."""
    bodies, final = dynamic_bodies(scene), final_bodies(states)
    top = max(body["position"][1] for body in bodies)
    return [[end - start for start, end in zip(body["position"], final[body["id"]]["position"])]
            for body in bodies if body["position"][1] == top]


def top_box_travel(scene: Json, states: Sequence[Json]) -> float:
    return max(math.hypot(*move) for move in top_moves(scene, states))


def joint_gaps(scene: Json, states: Sequence[Json]) -> list[float]:
    final = final_bodies(states)
    return [math.dist(to_world(final[joint["body_a"]], joint["frame_a"]["position"]),
                      to_world(final[joint["body_b"]], joint["frame_b"]["position"]))
            for joint in scene["joints"]]


def worst_joint_gap(scene: Json, states: Sequence[Json]) -> float:
    return max(joint_gaps(scene, states))


def mean_joint_gap(scene: Json, states: Sequence[Json]) -> float:
    return fmean(joint_gaps(scene, states))


class Ground:
    """The static bodies of a scene: first a floor, box or mesh, then any walls about the origin."""

    def __init__(self, scene: Json) -> None:
        floor, *walls = [body for body in scene["bodies"] if body["type"] == "static"]
        shape = floor["shapes"][0]
        if "box" in shape:
            x, y, z = shape["box"]["half_extents"]
            vertices = [[-x, y, -z], [-x, y, z], [x, y, z], [x, y, -z]]
            triangles = [[0, 1, 2], [0, 2, 3]]
        else:
            mesh = next(g["mesh"] for g in scene["geometry"] if g["id"] == shape["geometry"])
            vertices, triangles = mesh["vertices"], mesh["triangles"]

        # The triangles that may cover each square metre.
        self.cells: dict[tuple[int, int], list[list[Vector]]] = defaultdict(list)
        for triangle in triangles:
            corners = [[v + p for v, p in zip(vertices[i], floor["position"])] for i in triangle]
            xs, _, zs = ([math.floor(v) for v in values] for values in zip(*corners))
            for i in range(min(xs), max(xs) + 1):
                for k in range(min(zs), max(zs) + 1):
                    self.cells[i, k].append(corners)

        # From the origin to the inner face of the nearest wall.
        self.reach: float = min(
            (max(abs(wall["position"][i]) - wall["shapes"][0]["box"]["half_extents"][i]
                 for i in (0, 2)) for wall in walls), default=math.inf)

    def holds(self, point: Vector) -> bool:
        """Whether the point is above the floor and between the walls."""
        x, y, z = point
        if max(abs(x), abs(z)) > self.reach:
            return False
        for corners in self.cells.get((math.floor(x), math.floor(z)), []):
            a, b, c = ([v - p for v, p in zip(corner, point)] for corner in corners)
            # Seen from above, the areas that the point cuts the triangle into.
            weights = [cross(b, c)[1], cross(c, a)[1], cross(a, b)[1]]
            if min(weights) >= 0:
                return weights[0] * a[1] + weights[1] * b[1] + weights[2] * c[1] <= 0
        return False


def escaped_bodies(scene: Json, states: Sequence[Json]) -> float:
    ground = Ground(scene)
    return sum(not ground.holds(body["position"]) for body in dynamic_bodies(states[-1]))


def greatest_speed(scene: Json, states: Sequence[Json]) -> float:
    return max(math.hypot(*body["linear_velocity"]) for body in dynamic_bodies(states[-1]))


def mean_awake(scene: Json, states: Sequence[Json]) -> float:
    return fmean(sum(body["awake"] for body in dynamic_bodies(state))
                 for state in states if state["tick"] >= SETTLED_TICK)


@dataclass(frozen=True)
class Limit:
    scene: str
    title: str
    measure: Measure
    bound: float
    unit: str = ""
    at_least: bool = False
    # The ticks between the states that the measure reads, or 0 if it reads only the last.
    every: int = 0

    def figure(self, scene: Json, states: Sequence[Json]) -> float:
        """The measure, in the unit of the bound."""
        return self.measure(scene, states) * {"mm": 1000, "%": 100}.get(self.unit, 1)

    def admits(self, figure: float) -> bool:
        return figure >= self.bound if self.at_least else figure <= self.bound


LIMITS = [
    Limit("match", "bodies under the floor or out of the bin", escaped_bodies, 0),
    Limit("match", f"mean of bodies awake from tick {SETTLED_TICK}", mean_awake, 180,
          at_least=True, every=1),
    Limit("pyramid", "travel of the top box", top_box_travel, 0.75, "m"),
    Limit("pyramids", "worst travel of a top box", top_box_travel, 8, "mm"),
    Limit("rocks", "bodies under the floor or out of the bin", escaped_bodies, 0),
    Limit("rocks", "speed of the fastest body", greatest_speed, 1, "m/s"),
    Limit("net", "worst gap in a joint", worst_joint_gap, 10, "mm"),
    Limit("net", "mean gap in a joint", mean_joint_gap, 1.5, "mm"),
    Limit("dolls", "worst gap in a joint", worst_joint_gap, 15, "mm"),
    Limit("dolls", "mean gap in a joint", mean_joint_gap, 0.6, "mm"),
    Limit("dolls", "bodies under the floor or off it", escaped_bodies, 0),
    Limit("dolls", "speed of the fastest body", greatest_speed, 1, "m/s"),
]
