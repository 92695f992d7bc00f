"""Reading recordings, against what the server said when it made them."""

import numpy as np
import pytest

import reprise
from support import BALL, FLOOR, build_rules, falsify, record, record_segments, write_scene


def test_a_recording_gives_back_the_bits_events_and_commands_of_its_run(client, name):
    world = client.create_world(name, recording=name)
    world.create_body(**FLOOR)
    world.create_body(2**53 - 1, name="ball", position=[-0.0, 1, 0.1], angular_velocity=[0.1, 2, 3],
                      shapes=[{**BALL[0], "restitution": -0.0}])
    world.write_memory(size=3, bytes=b"\0\xff")
    events, states = [], {}
    for _ in range(30):
        events += world.step().events
        state = world.read_state(with_digest=True)
        states[state.info.tick] = state
    snapshot = world.save_snapshot().bytes
    world.stop_recording()

    recording = reprise.Recording(client.recording_path(name))
    assert (recording.first_tick, recording.last_tick, recording.complete) == (0, 30, True)
    assert dict(recording.poses()) == {tick: state.bodies for tick, state in states.items()}
    assert list(recording.events()) == events and "hit" in [event.kind for event in events]
    assert recording.state(25) == reprise.RecordedState(
        25, states[25].info.hash, states[25].digest, states[25].bodies, ["floor", "ball"])
    assert recording.snapshot() == snapshot
    again = client.create_world(name + "-again")
    commands = [entry.command for entry in recording.commands()]
    assert again.step(30, commands=commands, with_digest=True).digest == states[30].digest


def test_a_small_replay_reads_as_the_full_form_does_once_it_has_its_rules(tmp_path):
    rules = build_rules(tmp_path / "game.so", 1)
    record(tmp_path / "full.rpl", 20, "--rules", rules)
    full = reprise.Recording(tmp_path / "full.rpl")
    full.convert(tmp_path / "small.rpl", "inputs")
    small = reprise.Recording(tmp_path / "small.rpl", rules=rules)
    assert (full.form, small.form) == ("full", "inputs")
    assert [(span.name, span.end_tick) for span in small.rules_spans] == [("game", 20)]
    assert small.verify() and small.state(7) == full.state(7)
    assert list(small.commands()) == list(full.commands())
    with pytest.raises(reprise.InvalidValueError, match='"game"'):
        reprise.Recording(tmp_path / "small.rpl").state(7)


def test_ticks_are_chosen_by_number_or_marker(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    record(tmp_path / "-a b.rpl", 60, "--marker", "45:-kick=hard", "--metadata", "map=yard")
    recording = reprise.Recording("-a b.rpl")
    assert recording.metadata == {"map": "yard"}
    assert recording.markers == [reprise.Marker(45, "-kick", "hard")]
    poses = [(tick, bodies.id.tolist()) for tick, bodies in recording.poses("-kick", 56, every=5,
                                                                            bodies=[2])]
    assert poses == [(45, [2]), (50, [2]), (55, [2]), (56, [2])]
    assert next(recording.poses())[0] == 0
    with pytest.raises(reprise.InvalidValueError, match="61"):
        recording.state(61)


def test_ids_and_ticks_are_taken_as_a_world_takes_them(tmp_path):
    recording = reprise.Recording(record(tmp_path / "a.rpl", 10))
    poses = recording.poses(4.0, np.float32(8), every=4.0, bodies=np.array([2.0]))
    assert [(tick, bodies.id.tolist()) for tick, bodies in poses] == [(4, [2]), (8, [2])]
    for wrong, cause in (({"bodies": "12"}, "bodies: needs a list"), ({"bodies": 2}, "a list"),
                         ({"every": True}, "every: needs a number"), ({"first": 1.5}, "whole")):
        with pytest.raises(reprise.InvalidValueError, match=cause):
            list(recording.poses(**wrong))


def test_a_cut_file_gives_what_is_sound_and_a_diverging_one_is_an_error(tmp_path):
    whole = record(tmp_path / "whole.rpl", 200)
    (tmp_path / "cut.rpl").write_bytes(whole.read_bytes()[:4000])
    cut = reprise.Recording(tmp_path / "cut.rpl")
    diverging = reprise.Recording(falsify(whole, 100, tmp_path / "wrong.rpl"))
    assert not cut.complete and not cut.verify() and cut.verify().status == 3
    assert diverging.verify().diverged_tick == 100
    ticks = []
    with pytest.raises(reprise.DamagedError, match="cut short"):
        for tick, _ in cut.poses():
            ticks.append(tick)
    assert ticks == list(range(cut.last_tick + 1))
    with pytest.raises(reprise.DivergedError, match="100"):
        list(diverging.poses())
    assert diverging.state(150, resimulate=True) == reprise.Recording(whole).state(150)


def test_what_is_no_recording_is_refused_by_name(tmp_path):
    (tmp_path / "empty.rpl").touch()
    (tmp_path / "notes").write_text("a good match")
    write_scene(tmp_path / "scene.json")
    for file, error in (("none", reprise.NotFoundError), ("scene.json", reprise.MalformedError),
                        ("empty.rpl", reprise.DamagedError), ("notes", reprise.InvalidValueError)):
        with pytest.raises(error, match=file):
            reprise.Recording(tmp_path / file)


def test_a_segment_opens_its_whole_run_which_can_be_read_on_after_a_gap(tmp_path):
    files = record_segments(tmp_path / "data", "w", 200)
    poses = dict(reprise.Recording(record(tmp_path / "one.rpl", 200)).poses())
    run = reprise.Recording(files[1])
    assert (run.segments, run.gaps, dict(run.poses())) == (files, [], poses)
    assert run.verify().ticks_matched == 201
    third = reprise.Recording(files[2], alone=True)
    assert 0 < third.first_tick < third.verify().last_tick == third.last_tick < 200

    files[1].unlink()
    broken = reprise.Recording(files[0])
    assert (broken.complete, broken.gaps) == (False, [third.first_tick])
    assert broken.verify().segment == files[2].name
    with pytest.raises(reprise.DamagedError, match="missing"):
        list(broken.poses())
    assert dict(broken.poses(broken.gaps[0])) == {
        tick: bodies for tick, bodies in poses.items() if tick >= third.first_tick}
