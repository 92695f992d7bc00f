"""What every installed copy must do: step over a socket, record, and verify."""

import sys
from importlib.resources import files
from pathlib import Path

import reprise

assert Path(reprise.__file__).is_relative_to(sys.prefix), f"{reprise.__file__} is not installed"
assert files("reprise").joinpath("py.typed").is_file()

with reprise.launch() as client:
    world = client.create_world("drop", recording="drop")
    world.create_body(id=1, position=[0, 9, 0], shapes=[{"sphere": {"radius": 0.5}}])
    result = world.step(60)
    world.stop_recording()
    recording = reprise.Recording(client.recording_path("drop"))
    verdict = recording.verify()
    assert abs(result.bodies.position[0, 1] - (9 - 9.81 / 2)) < 0.05
    assert (verdict.result, verdict.ticks_matched) == ("matched", 61)
    assert recording.state().hash == result.hash
print(f"{Path(sys.prefix).name}: reprise {reprise.__version__} stepped, recorded and verified")
