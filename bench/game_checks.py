"""Whether an engine did the job of a game scene, from the states or the hits that it prints."""
import math
from statistics import fmean

from game_levels import Level
from make_scenes import Json

# The states are this many ticks apart.
SAMPLE_TICKS = 30
# The mesh departs from the level's smooth ground by less than this.
UNDER_GROUND_M = 0.2
# Two engines have the same hit if its distances are this close.
SAME_DISTANCE_M = 0.01


def mean_distance(states: list[Json], ids: set[int]) -> float:
    """How far the bodies went over the ground, in metres."""
    tracks = zip(*([body["position"][::2] for body in state["bodies"] if body["id"] in ids]
                   for state in states))
    return fmean(sum(map(math.dist, track, track[1:])) for track in tracks)


def lost_bodies(level: Level, states: list[Json]) -> int:
    """How many were ever under the ground or outside the level."""
    def is_lost(x: float, y: float, z: float) -> bool:
        return y < level.height(x, z) - UNDER_GROUND_M or max(abs(x), abs(z)) > level.size / 2

    return len({body["id"] for state in states for body in state["bodies"]
                if body["type"] == "dynamic" and is_lost(*body["position"])})


def work_done(level: Level, states: list[Json]) -> dict[str, float]:
    players = {"mean distance walked, m": {one["id"] for one in level.doc["characters"]},
               "mean distance driven, m": {one["body"] for one in level.doc["vehicles"]}}
    awake = (sum(body["awake"] for body in state["bodies"]) for state in states[1:])
    return {**{title: mean_distance(states, ids) for title, ids in players.items() if ids},
            "mean bodies awake": fmean(awake), "fell through or out": lost_bodies(level, states)}


def same_hits(one: list[float], other: list[float], is_cast: bool) -> bool:
    """Each is a distance, and then the bodies that were hit.

    A cast that starts inside several bodies may report any of them.
    """
    if len(one) != len(other) or abs(one[0] - other[0]) > SAME_DISTANCE_M:
        return False
    return one[1:] == other[1:] or (is_cast and one[0] == other[0] == 0)


def hits_found(queries: list[Json], hits: list[list[float]],
               reprises: list[list[float]]) -> dict[str, float]:
    casts = ("cast_shape" in query for query in queries)
    return {"hits": sum(len(row) - 1 for row in hits),
            "% with Reprise's answer": 100 * fmean(map(same_hits, hits, reprises, casts))}
