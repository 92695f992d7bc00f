"""The part of bench/serve that runs real-time worlds beside a guest who takes all that it can."""
import json
import math
import os
import re
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from engines import BenchError
from make_scenes import Json, Scene, box
from servers import Server, running_server

MIB = 2**20
WORLDS = [f"match-{number}" for number in range(8)]
LARGE_WORLD = "terrain"
HEIGHT_SAMPLES = 257
# With the height field, these make a snapshot of 22 MiB.
LARGE_WORLD_BOXES = 36_500
# The server's default limit.
PASS_CONNECTIONS = 256
# A few connections are always being made anew, so a server with this many free counts as full.
CHURNING_CONNECTIONS = 16
SERVER_BYTES = 256 * MIB
DESYNC_BYTES = 64 * MIB
MOST_LATE_SHARE = 0.01
MOST_STOPPING_S = 5
# The token's requests count as failed after this time, and so does filling the server.
ANSWER_TIMEOUT_S = 10
# The guest fills the server's connections after this share of the run.
FILLING_FROM = 0.8
SAMPLE_INTERVAL_S = 0.1


@dataclass(frozen=True)
class Setup:
    programs: Path
    match_scene: Path
    large_scene: Path
    seconds: float
    niceness: int
    # The server takes as many connections as this many passes may have.
    spare_passes: int

    @property
    def connections(self) -> int:
        return self.spare_passes * PASS_CONNECTIONS


@dataclass
class Outcome:
    snapshot_bytes: int = 0
    # Of the eight worlds. It is None if the server did not give their WorldInfo in time.
    late_share: float | None = None
    peak_resident_bytes: int = 0
    peak_budgeted_bytes: float = 0
    peak_connections: float = 0
    desync_bytes: int = 0
    revoked: bool = False
    stopping_s: float = math.inf
    tallies: Json = field(default_factory=dict)

    def was_full(self, setup: Setup) -> bool:
        return self.peak_connections >= setup.connections - CHURNING_CONNECTIONS


def write_large_scene(scale: float, path: Path) -> None:
    scene = Scene(ticks=0, sleep=True)
    heights = [round(scene.random.random(), 2) for _ in range(HEIGHT_SAMPLES**2)]
    ground = scene.add("geometry", height_field={
        "columns": HEIGHT_SAMPLES, "rows": HEIGHT_SAMPLES, "heights": heights})
    scene.body("static", [0, 0, 0], {"geometry": ground})
    for i in range(round(LARGE_WORLD_BOXES * scale)):
        scene.body("static", [i % 200, 0, -10 - i // 200], box(0.4, 0.4, 0.4))
    path.write_text(json.dumps(scene.doc))


def create_worlds(server: Server, setup: Setup) -> None:
    for name in WORLDS:
        server.remote("create", name, setup.match_scene, "--record", name)
    server.remote("create", LARGE_WORLD, setup.large_scene)
    for name in (WORLDS[0], LARGE_WORLD):
        server.call(name, start_match={})


@contextmanager
def ready_guest(server: Server, setup: Setup) -> Iterator["subprocess.Popen[str]"]:
    invitations = [(WORLDS[0], "spectator", 1), (WORLDS[0], "player", 1),
                   (LARGE_WORLD, "spectator", 1),
                   *((WORLDS[0], "spectator", 2 + i) for i in range(setup.spare_passes))]
    passes = [server.remote("invite", world, role, "--player", number)["token"]
              for world, role, number in invitations]
    command = [str(server.programs / "bench-load"), str(server.port), "greedy", WORLDS[0],
               LARGE_WORLD, *passes]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True) as guest:
        assert guest.stdout is not None
        if guest.stdout.readline() != "ready\n":
            raise BenchError("the guest did not start")
        # It stands for another machine, so it gets only the time that the server leaves.
        os.setpriority(os.PRIO_PROCESS, guest.pid, max(setup.niceness, os.nice(0)))
        yield guest


def start_next_phase(guest: "subprocess.Popen[str]") -> None:
    assert guest.stdin is not None
    guest.stdin.write("\n")
    guest.stdin.flush()


def read_worlds(server: Server) -> list[Json]:
    """Asks each world itself, since a list would show a frozen one as it was before it froze."""
    def read(name: str) -> Json:
        return server.call(name, ANSWER_TIMEOUT_S, read_state={"bodies": [1]})

    with ThreadPoolExecutor(len(WORLDS)) as threads:
        return [state["info"] for state in threads.map(read, WORLDS)]


def late_share(before: list[Json], after: list[Json]) -> float:
    def grown(key: str) -> int:
        return sum(int(new.get(key, 0)) - int(old.get(key, 0)) for old, new in zip(before, after))

    dropped = grown("dropped_ticks")
    return (grown("late_ticks") + dropped) / due if (due := grown("tick") + dropped) else 1


def watch_metrics(server: Server, seconds: float, outcome: Outcome) -> None:
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        time.sleep(SAMPLE_INTERVAL_S)
        metrics = server.metrics()
        outcome.peak_budgeted_bytes = max(outcome.peak_budgeted_bytes,
                                          metrics.get("reprise_budgeted_bytes", 0))
        outcome.peak_connections = max(outcome.peak_connections,
                                       metrics['reprise_connections{transport="tcp"}'])


@contextmanager
def reporting_failure(action: str) -> Iterator[None]:
    try:
        yield
    except BenchError as error:
        print(f"the token could not {action}: {str(error).splitlines()[-1]}")


def run_worlds(setup: Setup, with_guest: bool) -> Outcome:
    outcome = Outcome()
    with running_server(setup.programs, "--max-server-bytes", SERVER_BYTES, "--max-desync-bytes",
                        DESYNC_BYTES, "--max-connections", setup.connections,
                        with_token=True) as server:
        create_worlds(server, setup)
        with ready_guest(server, setup) as guest:
            for name in [*WORLDS, LARGE_WORLD]:
                server.remote("clock", name, "real-time")
            before = read_worlds(server)
            # The peak of loading the scenes would hide that of the run.
            Path(f"/proc/{server.process.pid}/clear_refs").write_text("5")
            for share in (FILLING_FROM, 1 - FILLING_FROM):
                if with_guest:
                    start_next_phase(guest)
                watch_metrics(server, share * setup.seconds, outcome)
                # If the guest later locks the token out, the first reading stands.
                with reporting_failure("read the worlds"):
                    outcome.late_share = late_share(before, read_worlds(server))
            deadline = time.monotonic() + ANSWER_TIMEOUT_S
            while with_guest and not outcome.was_full(setup) and time.monotonic() < deadline:
                watch_metrics(server, SAMPLE_INTERVAL_S, outcome)
            with reporting_failure("revoke a pass"):
                server.call(WORLDS[0], ANSWER_TIMEOUT_S, revoke={"role": "spectator", "player": 2})
                outcome.revoked = True
            status = Path(f"/proc/{server.process.pid}/status").read_text()
            outcome.peak_resident_bytes = 1024 * int(re.findall(r"VmHWM:\s*(\d+)", status)[0])
            if not with_guest:
                snapshot = server.data / "large.snap"
                server.remote("save", LARGE_WORLD, snapshot)
                outcome.snapshot_bytes = snapshot.stat().st_size
            outcome.stopping_s = server.stop(2 * MOST_STOPPING_S)
            tallies = guest.communicate()[0]
        if guest.returncode != 0:
            raise BenchError(f"the guest ended with status {guest.returncode}")
        outcome.tallies = json.loads(tallies)
        outcome.desync_bytes = sum(path.stat().st_size for path in server.data.glob("desyncs/*"))
    return outcome


def describe_workload(name: str, tally: Json) -> Iterator[tuple[bool, str]]:
    """A workload counts only if the server let it in, and then answered, refused or took bytes."""
    has_acted = (tally["answered"] or tally["left_unread"] or tally["refusals"]
                 or tally["sent_bytes"] > MIB)
    yield (bool(tally["admitted"] and has_acted),
           f"{name}: {tally['admitted']} connections, {tally['sent_bytes'] / MIB:.1f} MiB sent, "
           f"{tally['answered']} answers, {tally['left_unread']} left unread")
    for message, count in tally["refusals"].items():
        yield True, f"    {count} refused: {message}"


def greedy_guest_results(setup: Setup) -> list[tuple[bool, str]]:
    """Returns each figure as a line, with whether it meets its target."""
    quiet, loaded = run_worlds(setup, with_guest=False), run_worlds(setup, with_guest=True)
    alone, beside = ("an unknown share" if run.late_share is None else f"{run.late_share:.2%}"
                     for run in (quiet, loaded))
    extra_bytes = loaded.peak_resident_bytes - quiet.peak_resident_bytes
    return [
        (True, f"{len(WORLDS)} worlds for {setup.seconds:g} s, and one with a snapshot of "
               f"{quiet.snapshot_bytes / MIB:.1f} MiB"),
        *(line for workload in loaded.tallies.items() for line in describe_workload(*workload)),
        (loaded.late_share is not None and loaded.late_share < MOST_LATE_SHARE,
         f"late or dropped: {beside} of ticks beside the guest, and {alone} without it"),
        (extra_bytes <= SERVER_BYTES,
         f"peak memory: {extra_bytes / MIB:.0f} MiB above the "
         f"{quiet.peak_resident_bytes / MIB:.0f} MiB without the guest; of a budget of "
         f"{SERVER_BYTES // MIB} MiB, {loaded.peak_budgeted_bytes / MIB:.0f} MiB were accounted"),
        (loaded.desync_bytes <= DESYNC_BYTES,
         f"desyncs/: {loaded.desync_bytes / MIB:.1f} MiB of {DESYNC_BYTES // MIB} MiB"),
        (loaded.revoked and loaded.was_full(setup),
         f"with up to {loaded.peak_connections:.0f} of {setup.connections} connections taken, "
         f"the token could {'' if loaded.revoked else 'not '}connect and revoke a pass"),
        (loaded.stopping_s <= MOST_STOPPING_S, f"from SIGTERM to exit: {loaded.stopping_s:.2f} s"),
    ]
