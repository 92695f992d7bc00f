"""The measures and limits of the stress scenes. For each figure, less is better."""
import math
from collections.abc import Sequence

from make_scenes import Json
from quality import (Limit, Measure, cross, dynamic_bodies, final_bodies, joint_gaps,
                     top_moves, worst_joint_gap)

# A stack sways slowly, and every tick of a minute would be 50 MB of JSON. An odd number also sees
# both sides of a vibration from one tick to the next.
STACK_SAMPLE_TICKS = 5


def worst_over_run(measure: Measure) -> Measure:
    """The greatest value that a measure of the last state has in any state."""
    return lambda scene, states: max(measure(scene, [state]) for state in states)


def stretch(scene: Json, states: Sequence[Json]) -> float:
    """The sum of a chain's gaps, as a share of the length between its first and last joints."""
    joints = scene["joints"]
    length = sum(math.dist(above["frame_b"]["position"], below["frame_a"]["position"])
                 for above, below in zip(joints, joints[1:]))
    return sum(joint_gaps(scene, states)) / length


def box_height(body: Json) -> float:
    return 2 * float(body["shapes"][0]["box"]["half_extents"][1])


def drift(scene: Json, states: Sequence[Json]) -> float:
    """The farthest that a box of the top layer has moved sideways."""
    return max(math.hypot(x, z) for x, _, z in top_moves(scene, states))


def height_lost(scene: Json, states: Sequence[Json]) -> float:
    """The greatest change in height of a box of the top layer, as a share of the stack's height."""
    top = scene["bodies"][-1]
    height: float = top["position"][1] + box_height(top) / 2
    return max(abs(y) for _, y, _ in top_moves(scene, states)) / height


def sinking(scene: Json, states: Sequence[Json]) -> float:
    """How far the upper of two boxes is below its place on the lower one, were they rigid."""
    lower, upper = dynamic_bodies(scene)
    y: float = final_bodies(states)[upper["id"]]["position"][1]
    return box_height(lower) + box_height(upper) / 2 - y


def resting_error(scene: Json, states: Sequence[Json]) -> float:
    """A box that hovers is as wrong as one that has sunk."""
    return abs(sinking(scene, states))


def deflection(scene: Json, states: Sequence[Json]) -> float:
    """The angle in degrees by which the first body's velocity has turned. A stop counts as 180."""
    body = scene["bodies"][0]
    before, after = body["linear_velocity"], final_bodies(states)[body["id"]]["linear_velocity"]
    if not any(after):
        return 180
    along = sum(a * b for a, b in zip(before, after))
    return math.degrees(math.atan2(math.hypot(*cross(before, after)), along))


def standing_limits(scene: str) -> list[Limit]:
    """A stack stands if its top drifts by less than half a cube of the column, and it keeps nine
    tenths of its height."""
    return [Limit(scene, "worst sideways drift of the top", worst_over_run(drift), 50, "mm",
                  every=STACK_SAMPLE_TICKS),
            Limit(scene, "height lost after a minute", height_lost, 10, "%")]


STRESS_LIMITS = [
    *standing_limits("tower"),
    *standing_limits("column"),
    Limit("rope", "worst gap in a joint", worst_over_run(worst_joint_gap), 20, "mm", every=1),
    Limit("rope", "worst stretch", worst_over_run(stretch), 5, "%", every=1),
    Limit("boards", "height lost at rest", height_lost, 5, "%"),
    Limit("mass_ratio", "deepest sinking at a mass ratio of 100", worst_over_run(sinking), 50,
          "mm", every=1),
    Limit("mass_ratio", "sinking at rest", resting_error, 10, "mm"),
    Limit("near_miss", "worst deflection in a near miss", worst_over_run(deflection), 0.1,
          "degrees", every=1),
]

# For each unit, the difference up to which two engines tie. No player could see one this small.
RESOLUTIONS = {"mm": 1, "%": 0.1, "degrees": 0.01}
