"""The times of a tick as a bar chart in SVG."""
from collections.abc import Sequence
from xml.sax.saxutils import escape

from report import Timings

COLOURS = {"Reprise": "#0b6bcb", "Box3D": "#e69f00", "Jolt": "#8a8f98"}
LEFT, LONGEST, RIGHT, TOP = 90, 480, 130, 44
BAR, GAP = 16, 12


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(words)}</text>'


def speed_chart(names: Sequence[str], threads: int, timings: Timings) -> str:
    """Each scene has a scale of its own, on which its slowest engine fills the width."""
    parts = [text(LEFT, 24, f"Milliseconds per tick on {threads} thread{'s' * (threads > 1)}; "
                  "shorter is faster", 'font-size="15" font-weight="bold"')]
    y = TOP
    for scene, times in timings.items():
        parts.append(text(LEFT - 10, y + BAR * len(names) / 2 + 4, scene, 'text-anchor="end"'))
        for name, time in zip(names, times):
            width = LONGEST * time / max(times)
            parts += [f'<rect class="bar" x="{LEFT}" y="{y}" width="{width:.1f}" '
                      f'height="{BAR - 2}" fill="{COLOURS[name]}"/>',
                      text(LEFT + width + 6, y + BAR - 5, f"{time:.2f} {name}", 'font-size="12"')]
            y += BAR
        y += GAP
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + LONGEST + RIGHT}" height="{y}" '
        'font-family="sans-serif" font-size="14" fill="#1f2328">',
        '<rect width="100%" height="100%" fill="white"/>', *parts, "</svg>\n"])
