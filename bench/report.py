"""The results as Markdown tables. The first engine is Reprise, and the others are its peers."""
from collections.abc import Sequence
from statistics import geometric_mean

from quality import Limit

# For each scene, the milliseconds per tick of each engine.
Timings = dict[str, list[float]]
# For each limit, the figure of each engine.
Figures = dict[Limit, list[float]]


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows)]
    ruled = [rows[0], ["-" * width for width in widths], *rows[1:]]
    return "".join("| " + " | ".join(map(str.ljust, row, widths)) + " |\n" for row in ruled)


def speed_table(names: Sequence[str], threads: int, timings: Timings) -> str:
    """A ratio above 1 means that Reprise is faster."""
    def row(title: str, times: Sequence[float]) -> list[str]:
        return [title, *(f"{time:.3f}" for time in times),
                *(f"{time / times[0]:.2f}" for time in times[1:])]

    heading = [f"ms per tick, {threads} thread{'s' if threads > 1 else ''}", *names,
               *(f"{peer} / {names[0]}" for peer in names[1:])]
    means = [geometric_mean(times) for times in zip(*timings.values())]
    return table([heading, *(row(scene, times) for scene, times in timings.items()),
                  row("geometric mean", means)])


def quality_table(names: Sequence[str], figures: Figures) -> str:
    rows = [["scene", "quality", "limit", *names]]
    for limit, values in figures.items():
        bound = f"{'at least' if limit.at_least else 'at most'} {limit.bound:g} {limit.unit}"
        rows.append([limit.scene, limit.title, bound.strip(),
                     *(f"{value:.4g}{'' if limit.admits(value) else ' MISSED'}"
                       for value in values)])
    return table(rows)


def missed_limits(figures: Figures) -> list[Limit]:
    """Those that Reprise misses."""
    return [limit for limit, values in figures.items() if not limit.admits(values[0])]
