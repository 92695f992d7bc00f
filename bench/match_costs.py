"""What one match with predicting players costs a server: CPU, memory, bandwidth and disk."""
import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from engines import BenchError
from greedy_guest import MOST_LATE_SHARE
from servers import Server, running_server

TICKS_PER_HOUR = 60 * 3600
# The clients need a few seconds to find the server's pace, and the histories to fill.
SETTLING_SHARE = 0.2
# Each of four players sends on every tick, unless their one thread cannot keep up.
LEAST_REQUESTS_PER_S = 0.95 * 4 * 60


def sample(server: Server) -> dict[str, float]:
    """The server's metrics, with the time and the CPU time of the thread that has its sockets."""
    pid = server.process.pid
    fields = Path(f"/proc/{pid}/task/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    socket_cpu_s = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return {**server.metrics(), "time_s": time.monotonic(), "socket_cpu_s": socket_cpu_s}


def match_costs(programs: Path, matches: int, crates: int,
                seconds: float) -> Iterator[tuple[bool, str]]:
    """Yields each figure for one match, and whether the run that it comes from was sound."""
    with running_server(programs, "--rules", programs / "ball-game-rules.so") as server:
        idle = sample(server)
        command = [str(word) for word in (programs / "bench-players", server.port, matches, crates)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              text=True) as players:
            assert players.stdout is not None
            if players.stdout.readline() != "playing\n":
                raise BenchError(f"{matches} matches could not be made")
            time.sleep(SETTLING_SHARE * seconds)
            start = sample(server)
            time.sleep(seconds)
            end = sample(server)
        if players.returncode != 0:
            raise BenchError("a player lost its match")
        all_ticks = server.metrics()["reprise_ticks_total"]
        small_bytes = sum((server.data / f"match-{number}.rpl").stat().st_size
                          for number in range(matches)) if not end["reprise_desyncs_total"] else 0

    grown = {name: end[name] - start[name] for name in start}
    match_s = matches * grown["time_s"]
    ticks = grown["reprise_real_time_ticks_total"]
    dropped = grown["reprise_dropped_ticks_total"]
    late_share = (grown["reprise_overruns_total"] + dropped) / max(1, ticks + dropped)
    memory = end["process_resident_memory_bytes"] - idle["process_resident_memory_bytes"]
    yield (late_share < MOST_LATE_SHARE and end["reprise_desyncs_total"] == 0,
           f"{matches} matches of four players and {crates} crates: {late_share:.2%} of ticks "
           f"late, {end['reprise_desyncs_total']:.0f} desyncs, "
           f"{grown['reprise_rollback_depth_ticks_count'] / max(1, ticks):.1%} with a rollback")
    yield True, (f"  CPU: {100 * grown['process_cpu_seconds_total'] / match_s:.2f} % of a core, of "
                 f"which {100 * grown['socket_cpu_s'] / match_s:.2f} % on the sockets' thread")
    yield True, (f"  memory: {memory / matches / 2**20:.2f} MiB, beside "
                 f"{idle['process_resident_memory_bytes'] / 2**20:.0f} MiB for the server")
    requests_per_s = grown["reprise_requests_total"] / match_s
    yield (requests_per_s >= LEAST_REQUESTS_PER_S,
           f"  bandwidth: {grown['reprise_received_bytes_total'] / match_s / 1e3:.1f} kB/s in, "
           f"{grown['reprise_sent_bytes_total'] / match_s / 1e3:.1f} kB/s out, "
           f"{requests_per_s:.0f} requests a second")
    yield True, (f"  disk: {grown['reprise_recorded_bytes_total'] / match_s * 3600 / 1e6:.1f} MB "
                 f"an hour while it runs, and {small_bytes / all_ticks * TICKS_PER_HOUR / 1e6:.1f} "
                 "MB an hour as a small replay")
