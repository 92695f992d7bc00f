"""The results as Markdown tables. The first engine is Reprise, and the others are its peers."""
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from quality import Limit
from stress_quality import RESOLUTIONS

# For each scene, the milliseconds per tick of each engine.
Timings = dict[str, list[float]]
# For each limit, the figure of each engine.
Figures = dict[Limit, list[float]]


@dataclass(frozen=True)
class Target:
    title: str
    figure: float
    bound: float
    at_least: bool = True

    @property
    def met(self) -> bool:
        return self.figure >= self.bound if self.at_least else self.figure <= self.bound


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows)]
    ruled = [rows[0], ["-" * width for width in widths], *rows[1:]]
    return "".join("| " + " | ".join(map(str.ljust, row, widths)) + " |\n" for row in ruled)


def speedup(times: Sequence[float]) -> float:
    """Over the fastest peer. Above 1, Reprise is faster."""
    return min(times[1:]) / times[0]


def mean_speedup(timings: Timings) -> float:
    return geometric_mean(map(speedup, timings.values()))


def speed_title(threads: int) -> str:
    return f"ms per tick, {threads} thread{'s' if threads > 1 else ''}"


def speed_table(names: Sequence[str], threads: int, timings: Timings) -> str:
    means = [geometric_mean(times) for times in zip(*timings.values())]
    rows = [[speed_title(threads), *names],
            *([title, *(f"{time:.3f}" for time in times)]
              for title, times in [*timings.items(), ("geometric mean", means)])]
    if len(names) > 1:
        ratios = [*map(speedup, timings.values()), mean_speedup(timings)]
        for row, cell in zip(rows, ["fastest peer / Reprise", *(f"{r:.2f}" for r in ratios)]):
            row.append(cell)
    return table(rows)


def baseline_table(threads: int, timings: Timings) -> str:
    """For each scene, the timings are those of Reprise and of its other build."""
    means = [geometric_mean(times) for times in zip(*timings.values())]
    rows = {title: [own, baseline, own / baseline]
            for title, (own, baseline) in [*timings.items(), ("geometric mean", means)]}
    return figure_table(speed_title(threads), ["Reprise", "baseline", "Reprise / baseline"],
                        rows, 3)


def rollback_table(ticks: int, peers: Sequence[str], rows: dict[str, list[float]]) -> str:
    columns = [f"{name}, {figure}" for name in ("Reprise", "Jolt")
               if name == "Reprise" or name in peers for figure in ("mean", "99th percentile")]
    if "Box3D" in peers:
        columns.append("Box3D's ticks alone")
    return figure_table(f"ms to redo {ticks} ticks", columns, rows, 2)


def reuse_table(ticks: int, rows: dict[str, list[float]]) -> str:
    return figure_table(f"Reprise redoes {ticks} ticks",
                        ["mean ms", "99th percentile", "% reused", "a full redo, ms",
                         "in plain ticks", "all changed / a full redo"], rows, 2)


def figure_table(title: str, columns: Sequence[str], rows: dict[str, list[float]],
                 decimals: int) -> str:
    return table([[title, *columns], *([name, *(f"{value:.{decimals}f}" for value in values)]
                                       for name, values in rows.items())])


def target_table(targets: Sequence[Target], head: Sequence[str] = ("target", "bound", "measured"),
                 decimals: int = 2) -> str:
    rows = [[target.title, f"at {'least' if target.at_least else 'most'} {target.bound:g}",
             f"{target.figure:.{decimals}f}{'' if target.met else ' MISSED'}"]
            for target in targets]
    return table([head, *rows])


def four_digits(value: float) -> str:
    """A large figure is written in full, and not with an exponent."""
    return f"{value:.0f}" if value >= 1000 else f"{value:.4g}"


def quality_rows(names: Sequence[str], figures: Figures) -> list[list[str]]:
    rows = [["scene", "quality", "limit", *names]]
    for limit, values in figures.items():
        bound = f"{'at least' if limit.at_least else 'at most'} {limit.bound:g} {limit.unit}"
        rows.append([limit.scene, limit.title, bound.strip(),
                     *(f"{four_digits(value)}{'' if limit.admits(value) else ' MISSED'}"
                       for value in values)])
    return rows


def quality_table(names: Sequence[str], figures: Figures) -> str:
    return table(quality_rows(names, figures))


def standing(limit: Limit, values: Sequence[float]) -> str:
    """Reprise's figure against that of the better peer, on a stress scene."""
    excess = values[0] - min(values[1:])
    if abs(excess) <= RESOLUTIONS[limit.unit]:
        return "tie"
    return "WORSE" if excess > 0 else "better"


def stress_table(names: Sequence[str], figures: Figures) -> str:
    rows = quality_rows(names, figures)
    if len(names) > 1:
        standings = (standing(limit, values) for limit, values in figures.items())
        for row, cell in zip(rows, ["against the better peer", *standings]):
            row.append(cell)
    return table(rows)


def lost_rows(figures: Figures) -> list[Limit]:
    """The limits of the stress scenes on which a peer is better than Reprise."""
    return [limit for limit, values in figures.items()
            if len(values) > 1 and standing(limit, values) == "WORSE"]


def missed_limits(figures: Figures) -> list[Limit]:
    """Those that Reprise misses."""
    return [limit for limit, values in figures.items() if not limit.admits(values[0])]
