"""The timed parts of bench/run. Each prints its tables, and notes the targets that it bears on."""
import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from builds import BUILD
from engines import Engine
from make_scenes import Json, Scene, box, write_scene
from quality import SETTLED_TICK
from report import (Target, Timings, baseline_table, figure_table, mean_speedup, reuse_table,
                    rollback_table, speed_table, speedup)

ROLLBACK_TICKS = 8
# Enough for a 99th percentile that is not just the slowest frame.
ROLLBACK_FRAMES = 200
ROLLBACK_SPEEDUPS = {"match": 8, "town": 16}
# What comes late in each frame of a scene, if not one impulse.
LATE_INPUTS = {"match": (), "town": (), "battle": ("--late-players", 4)}
BATTLE_FRAME_TICKS = 2
# The most that comparing may add to a frame in which nothing can be reused.
REDO_OVERHEAD = 1.1
# Two times that differ by less than the noise need this many times the usual runs.
CLOSE_RACE_REPEATS = 3
BASELINE_MEAN_SPEEDUP = 1.35
BASELINE_SPEEDUPS = {"match": 1.5, "town": 1.5}
SETTLED_SPAN = ("--skip", SETTLED_TICK, "--ticks", SETTLED_TICK + 30)
GROWING_SCENES = ("pyramids", "rocks", "net", "dolls")
GROWTH = 10

# An engine, a scene, and options for its `bench`.
Job = tuple[Engine, Path, Sequence[object]]


def scene_path(name: str) -> Path:
    return BUILD / "scenes" / f"{name}.json"


def write_ten_bodies() -> Path:
    scene = Scene(ticks=20_000, sleep=False)
    scene.body("static", [0, -1, 0], box(10, 1, 10))
    scene.wall_of_boxes(4, 0, 0)
    path = scene_path("ten_bodies")
    path.write_text(json.dumps(scene.doc))
    return path


@dataclass
class Comparison:
    """The first engine is Reprise."""
    engines: list[Engine]
    scenes: list[str]
    runs: int
    # Another build of Reprise. It is timed with the engines, but is no peer.
    baseline: Engine | None = None
    targets: list[Target] = field(default_factory=list)

    def best(self, jobs: Sequence[Job], key: str = "tick_ms", repeats: int = 1) -> list[Json]:
        """The jobs take turns, so that a slow spell of the machine falls on all of them."""
        print(f"timing {jobs[0][1].stem}", *jobs[0][2], file=sys.stderr)
        rounds = [[engine.measure(path, *options) for engine, path, options in jobs]
                  for _ in range(repeats * self.runs)]
        return [min(runs, key=lambda result: float(result[key])) for runs in zip(*rounds)]

    def speed(self, thread_counts: list[int]) -> Timings:
        """Gives the timings on the first of the thread counts."""
        names = [engine.name for engine in self.engines]
        result: dict[int, dict[str, list[Json]]] = {threads: {} for threads in thread_counts}
        baseline: dict[int, dict[str, float]] = {threads: {} for threads in thread_counts}
        timed = [*self.engines, *([self.baseline] if self.baseline else [])]
        for scene in self.scenes:
            skip = SETTLED_TICK if scene == "town" else 1
            best = iter(self.best([(engine, scene_path(scene), ("--skip", skip, "--threads", count))
                                   for count in result for engine in timed]))
            for threads, by_scene in result.items():
                by_scene[scene] = [next(best) for _ in self.engines]
                if self.baseline:
                    baseline[threads][scene] = next(best)["tick_ms"]
        timings = {threads: {scene: [own["tick_ms"] for own in row] for scene, row in rows.items()}
                   for threads, rows in result.items()}
        for threads, times in timings.items():
            print(speed_table(names, threads, times))
            if self.baseline:
                self.against_baseline(threads, {scene: [row[0], baseline[threads][scene]]
                                                for scene, row in times.items()})
            if len(names) > 1 and threads <= 2:
                self.targets.append(Target(f"speedup on {threads} thread{'s' * (threads - 1)}, "
                                           "geometric mean", mean_speedup(times), 2))
        if 1 in timings and len(names) > 1:
            self.targets.append(Target("speedup on 1 thread, the worst scene",
                                       min(map(speedup, timings[1].values())), 1.25))
        if 1 in timings and 2 in timings:
            self.second_thread(timings[1], timings[2])
        self.stages_and_memory(result[thread_counts[0]])
        return timings[thread_counts[0]]

    def against_baseline(self, threads: int, timings: Timings) -> None:
        print(baseline_table(threads, timings))
        if threads != 1:
            return
        self.targets.append(Target("speedup over the baseline, geometric mean",
                                   mean_speedup(timings), BASELINE_MEAN_SPEEDUP))
        self.targets += [Target(f"speedup over the baseline on {scene}", speedup(timings[scene]),
                                bound)
                         for scene, bound in BASELINE_SPEEDUPS.items() if scene in timings]

    def second_thread(self, one: Timings, two: Timings) -> None:
        alone, helped = self.best([(self.engines[0], write_ten_bodies(), ("--threads", threads))
                                   for threads in (1, 2)])
        self.targets += [
            Target("own tick on 2 threads / on 1, the worst scene",
                   max(two[scene][0] / one[scene][0] for scene in one), 1, at_least=False),
            Target("the same on ten bodies",
                   helped["tick_ms"] / alone["tick_ms"], 1, at_least=False)]

    def stages_and_memory(self, result: dict[str, list[Json]]) -> None:
        names = [engine.name for engine in self.engines]
        shares = {scene: [100 * ms / row[0]["tick_ms"] for ms in row[0]["stage_ms"].values()]
                  for scene, row in result.items()}
        print(figure_table("% of a tick", list(result[self.scenes[0]][0]["stage_ms"]), shares, 0))
        memory = {scene: [own["peak_bytes"] / 2**20 for own in row]
                  for scene, row in result.items()}
        print(figure_table("peak MiB", names, memory, 1), flush=True)
        if "Box3D" in names:
            worst = max(row[0] / row[names.index("Box3D")] for row in memory.values())
            self.targets.append(Target("memory / Box3D's, the worst scene", worst, 1, False))

    def frames(self, scene: str, *jobs: tuple[Engine, Sequence[object]],
               repeats: int = 1) -> list[Json]:
        """The best rollback frames of some engines, each with further options."""
        options = (*SETTLED_SPAN, "--rollback", ROLLBACK_TICKS)
        return self.best([(engine, scene_path(scene), (*options, *more)) for engine, more in jobs],
                         "rollback_ms", repeats)

    def rollback(self, scenes: list[str]) -> None:
        """Box3D cannot restore a state, so eight of its ticks stand beside the others' frames."""
        peers = {engine.name: engine for engine in self.engines[1:]}
        reprise, everything = self.engines[0], ("--redo", "everything")
        times, reuse = {}, {}
        for scene in (name for name in LATE_INPUTS if name in scenes):
            late = ("--frames", ROLLBACK_FRAMES, *LATE_INPUTS[scene])
            rivals = [peers["Jolt"]] if "Jolt" in peers and scene in ROLLBACK_SPEEDUPS else []
            own, full, *jolt = self.frames(scene, (reprise, late), (reprise, (*late, *everything)),
                                           *((rival, late) for rival in rivals))
            stirred, redone = self.frames(scene, (reprise, ("--late-bodies", "all")),
                                          (reprise, ("--late-bodies", "all", *everything)),
                                          repeats=CLOSE_RACE_REPEATS)
            frame = own["rollback_ms"]
            reuse[scene] = [frame, own["rollback_p99_ms"], 100 * own["reused_share"],
                            full["rollback_ms"], frame / own["plain_tick_ms"],
                            stirred["rollback_ms"] / redone["rollback_ms"]]
            if scene not in ROLLBACK_SPEEDUPS:
                self.targets.append(Target(f"a rollback frame on {scene}, in plain ticks",
                                           reuse[scene][4], BATTLE_FRAME_TICKS, at_least=False))
                continue
            times[scene] = [result[key] for result in (own, *jolt)
                            for key in ("rollback_ms", "rollback_p99_ms")]
            if jolt:
                self.targets.append(Target(f"speedup of a rollback frame on {scene}, over Jolt",
                                           jolt[0]["rollback_ms"] / frame,
                                           ROLLBACK_SPEEDUPS[scene]))
            if "Box3D" in peers:
                best = self.best([(peers["Box3D"], scene_path(scene), SETTLED_SPAN)])
                times[scene].append(ROLLBACK_TICKS * best[0]["tick_ms"])
        if times and peers:
            print(rollback_table(ROLLBACK_TICKS, list(peers), times))
        if reuse:
            print(reuse_table(ROLLBACK_TICKS, reuse), flush=True)
            self.targets.append(Target("a rollback that changes everything / a full redo, "
                                       "the worst scene", max(row[5] for row in reuse.values()),
                                       REDO_OVERHEAD, at_least=False))

    def growth(self, scale: float) -> None:
        rows = {}
        for scene in (name for name in GROWING_SCENES if name in self.scenes):
            large = scene_path(f"{scene}_large")
            write_scene(scene, GROWTH * scale, large)
            sizes = self.best([(self.engines[0], path, ()) for path in (scene_path(scene), large)])
            usual, grown = (1000 * result["tick_ms"] / result["mean_awake"] for result in sizes)
            rows[scene] = [usual, grown, grown / usual]
        if rows:
            print(figure_table("µs per awake body", ["usual size", f"{GROWTH} times", "ratio"],
                               rows, 2), flush=True)
            self.targets.append(Target(f"time per body at {GROWTH} times the size, the worst scene",
                                       max(row[2] for row in rows.values()), 1.5, at_least=False))
