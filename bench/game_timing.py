"""The part `games` of bench/run: characters, vehicles and queries, beside Jolt's."""
import json
import sys
from pathlib import Path

from engines import Engine, output_of
from game_checks import SAMPLE_TICKS, hits_found, work_done
from game_levels import Level
from game_scenes import query_list_path
from make_scenes import Json
from report import Target, figure_table, speedup
from timing import Comparison, scene_path

SPEEDUP = 1.5
TARGET_SCENES = ("crowd", "traffic", "queries")
QUERY_TIMES = {"queries": "query_us", "its rays": "ray_us", "its casts": "cast_us",
               "its overlaps": "overlap_us", "an impulse": "impulse_us"}
# A typed call may cost this many times what Jolt's does.
CALL_COST = 1.5
# For each row of a table, the figure of each engine.
Rows = dict[str, list[float]]


def rows_of(scene: str, columns: list[dict[str, float]]) -> Rows:
    return {f"{scene}: {title}": [column[title] for column in columns] for title in columns[0]}


def ask_queries(programs: list[Path], runs: int) -> list[Json]:
    """The best run of each program. They take turns."""
    print("timing queries", file=sys.stderr)
    path = scene_path("queries")
    rounds = [[json.loads(output_of(program, "query", path, query_list_path(path)))
               for program in programs] for _ in range(runs)]
    return [min(own, key=lambda result: float(result["query_us"])) for own in zip(*rounds)]


def work_of(engine: Engine, name: str, level: Level) -> dict[str, float]:
    return work_done(level, engine.states(scene_path(name), level.doc, 1, SAMPLE_TICKS))


def print_times(title: str, engines: list[Engine], rows: Rows, digits: int = 2) -> None:
    names = [engine.name for engine in engines]
    if len(engines) > 1:
        names.append("Jolt / Reprise")
        rows = {name: [*times, speedup(times)] for name, times in rows.items()}
    if rows:
        print(figure_table(title, names, rows, digits))


def compare_games(comparison: Comparison, levels: dict[str, Level], asker: Path | None) -> None:
    """`asker` is Reprise's program for the scene `queries`. Box3D's driver runs none of these."""
    engines = [engine for engine in comparison.engines if engine.name != "Box3D"]
    ticks: Rows = {}
    queries: Rows = {}
    work: Rows = {}
    for name, level in levels.items():
        if name != "queries":
            best = comparison.best([(engine, scene_path(name), ("--threads", 1))
                                    for engine in engines])
            ticks[name] = [result["tick_ms"] for result in best]
            work |= rows_of(name, [work_of(engine, name, level) for engine in engines])
        elif asker:
            best = ask_queries([asker, *(peer.program for peer in engines[1:])], comparison.runs)
            queries = {row: [result[key] for result in best] for row, key in QUERY_TIMES.items()}
            lines = query_list_path(scene_path(name)).read_text().splitlines()
            asked = [json.loads(line) for line in lines]
            work |= rows_of(name, [hits_found(asked, own["hits"], best[0]["hits"]) for own in best])
    print_times("ms per tick, 1 thread", engines, ticks)
    print_times("µs per call", engines, queries, 3)
    if work:
        print(figure_table("the job done", [engine.name for engine in engines], work, 1),
              flush=True)
    comparison.targets += [Target(f"speedup on {name}, over Jolt", speedup(times), SPEEDUP)
                           for name, times in (ticks | queries).items()
                           if name in TARGET_SCENES and len(times) > 1]
    comparison.targets += [Target(f"speedup on {name}, over Jolt", speedup(times), 1 / CALL_COST)
                           for name, times in queries.items()
                           if name in ("its rays", "an impulse") and len(times) > 1]
