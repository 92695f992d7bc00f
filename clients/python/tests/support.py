"""Scenes, and recordings that are sound or not."""

import json
import os
import struct
import subprocess
import time
from pathlib import Path

import xxhash

import reprise

ROOT = Path(__file__).resolve().parents[3]
BIN_DIR = Path(os.environ.get("REPRISE_BIN_DIR", ROOT / "build/bin")).resolve()
# Only there to end a hang.
TIMEOUT_S = 300

BALL = [{"sphere": {"radius": 0.5}}]
FLOOR = {"id": 1, "name": "floor", "type": "static", "position": [0, -0.5, 0],
         "shapes": [{"box": {"half_extents": [99, 0.5, 99]}, "hit_events": True}]}
SCENE = {
    "settings": {"sleep": False},
    "bodies": [FLOOR, {"id": 2, "name": "ball", "position": [-0.0, 2, 0.1], "shapes": BALL}],
    "script": [{"tick": 45, "apply_impulse": {"body": 2, "impulse": [300, 0, 0]}}],
}


def tool(*arguments, status=0):
    """What the program `reprise` prints."""
    result = subprocess.run([BIN_DIR / "reprise", *map(str, arguments)], capture_output=True,
                            text=True, timeout=TIMEOUT_S)
    assert status is None or result.returncode == status, result
    return result.stdout


def write_scene(path):
    path.write_text(json.dumps(SCENE))
    return path


def build_rules(library, code):
    """Builds rules that raise an event with this code in every tick."""
    source = ("#include <reprise.h>\n"
              "int reprise_rules_v1(const reprise_rules_api* api, reprise_world* w, void* u)"
              f"{{ return api->raise_event(w, {code}, 0); }}")
    subprocess.run(["gcc", "-shared", "-fPIC", "-I", ROOT / "core/include", "-o", library,
                    "-xc", "-"], input=source, text=True, check=True)
    return library


def record(path, ticks, *options):
    scene = write_scene(path.with_name(".scene.json"))
    tool("run", scene, "--ticks", ticks, "--threads", 1, "--record", path, *options)
    return path


def record_segments(folder, name, ticks):
    """Has a server record the scene in small segments, and returns their paths."""
    with reprise.launch(data_dir=folder, bin_dir=BIN_DIR, timeout=TIMEOUT_S,
                        arguments=["--segment-bytes", 2500]) as client:
        world = client.create_world(name, scene=SCENE, recording=name)
        world.step(ticks)
        world.stop_recording()
    return sorted(Path(folder).glob(f"{name}*.rpl"), key=lambda path: (len(path.name), path.name))


def falsify(source, tick, output):
    """Writes a sound recording that states a wrong hash for that tick."""
    content, place, checksum = source.read_bytes(), 8, 0
    reached = json.loads(tool("info", source, "--alone", "--json"))["first_tick"]
    copy = bytearray(content[:place])
    while content[place + 4] != 5:
        size, kind = struct.unpack_from("<IB", content, place)
        head, payload = content[place:place + 8], bytearray(content[place + 16:place + 16 + size])
        reached += kind == 4
        if kind == 4 and reached == tick:
            true_hash = json.loads(tool("extract", source, "--tick", tick))["hash"]
            payload[payload.index(bytes.fromhex(true_hash)[::-1])] ^= 1
        checksum = xxhash.xxh3_64_intdigest(payload, xxhash.xxh3_64_intdigest(head, checksum))
        copy += head + struct.pack("<Q", checksum) + payload
        place += 16 + size
    unfinished = output.with_name(".unfinished")
    unfinished.write_bytes(copy)
    tool("repair", unfinished, "--output", output)
    return output


def wait_for(condition):
    deadline = time.monotonic() + TIMEOUT_S
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False
