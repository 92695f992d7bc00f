"""Commands, steps, queries, snapshots and history, on a real server."""

import dataclasses
import json
import pickle
import signal
import struct
import threading

import numpy as np
import pytest

import reprise
from support import BALL, FLOOR, SCENE, tool, write_scene


def fnv_hash(bodies):
    value = 0xcbf29ce484222325
    for body in bodies:
        reals = [*body.rotation, *((*body.linear_velocity, *body.angular_velocity) * body.awake)]
        for byte in struct.pack(f"<3d{len(reals)}f", *body.position, *reals):
            value = (value ^ byte) * 0x100000001b3 % 2**64
    return value


def test_a_scene_as_a_dict_or_a_file_runs_as_the_tool_runs_it(client, world, name, tmp_path):
    scene = write_scene(tmp_path / "scene.json")
    expected = json.loads(tool("run", scene, "--ticks", 60, "--json"))
    scene.write_text(json.dumps(SCENE, indent=1), encoding="utf-16", newline="\r\n")
    for each in (world, client.create_world(name + "-file", scene=scene)):
        result = each.step(60, with_digest=True)
        assert (f"{result.hash:016x}", f"{result.digest:016x}") == (expected["hash"],
                                                                    expected["digest"])
        assert [event.kind for event in result.events] == [e["kind"] for e in expected["events"]]


def test_the_arrays_hold_the_bits_of_the_hash_and_copy_nothing(world):
    world.step(50)
    state = world.read_state()
    bodies = state.bodies
    assert fnv_hash(bodies) == state.info.hash
    assert (bodies.id.tolist(), state.body_names) == ([1, 2], ["floor", "ball"])
    assert (bodies.position.shape, bodies.rotation.shape) == ((2, 3), (2, 4))
    assert np.shares_memory(bodies.position, bodies.array) and not bodies.array.flags.owndata
    assert bodies.position.flags.aligned
    assert [body.type for body in bodies] == ["static", "dynamic"]
    kept = bodies.position.copy()
    assert world.step(5).bodies != bodies
    assert (bodies.position == kept).all()
    assert pickle.loads(pickle.dumps(state)) == state
    with pytest.raises(reprise.NotFoundError):
        bodies.by_id(3)


def test_one_body_compares_by_its_bits(world):
    ball = world.read_state().bodies.by_id(np.float32(2))
    assert ball in world.read_state().bodies
    assert world.set_pose(2, position=[0.0, 2, 0.1]).bodies.by_id(2) != ball
    for wrong in ("2", True):
        with pytest.raises(reprise.InvalidValueError, match="body: needs a number"):
            world.read_state().bodies.by_id(wrong)


def test_negative_zero_and_the_largest_id_arrive(client, name):
    world = client.create_world(name, recording=name)
    made = world.create_body(2**53 - 1, position=[-0.0, 0, 0], linear_damping=-0.0)
    assert np.signbit(made.bodies.by_id(2**53 - 1).position).tolist() == [True, False, False]
    # The world keeps no sign for a damping of zero, but its recording holds what arrived.
    world.destroy_world()
    [entry] = reprise.Recording(client.recording_path(name)).commands()
    assert repr(entry.command["create_body"]["linear_damping"]) == "-0.0"


def test_numpy_values_stand_for_lists_and_numbers(client, name):
    vertices, triangles = [[-9, 0, -9], [-9, 0, 9], [9, 0, 0]], [[0, 1, 2]]
    digests = set()
    for number, form in enumerate((lambda x: x, np.array, lambda x: np.array(x, np.float32))):
        world = client.create_world(f"{name}-{number}")
        world.create_geometry(1, mesh={"vertices": form(vertices), "triangles": form(triangles)})
        world.create_geometry(2, height_field={
            "columns": 2, "rows": 2, "heights": form([[1, 2], [3, 4]]) if number else [1, 2, 3, 4]})
        world.create_body(form([7])[0], type="static", position=form([1, 2, 3]),
                          shapes=[{"geometry": 1}])
        digests.add(world.read_state(form([7]), with_digest=True).digest)
    assert len(digests) == 1


@pytest.mark.parametrize("fields, place, cause", [
    ({"position": [1, 2]}, "position", "3 numbers"),
    ({"position": "1 2"}, "position", "a list"),
    ({"position": b"1 2"}, "position", "a list"),
    ({"position": [1, "2", 3]}, "position", "a number"),
    ({"position": [1, 10**400, 3]}, "position", "too large"),
    ({"position": [1, float("nan"), 3]}, "position", "finite"),
    ({"id": -1}, "id", "whole number"),
    ({"id": 1.5}, "id", "whole number"),
    ({"id": float("inf")}, "id", "whole number"),
    ({"id": True}, "id", "a number"),
    ({"bullet": "no"}, "bullet", "True or False"),
    ({"name": "\ud800"}, "name", "UTF-8"),
    ({"type": "Static"}, "type", 'did you mean "static"'),
    ({"shapes": BALL[0]}, "shapes", "a list"),
    ({"shapes": [*BALL, {"sphere": {"raduis": 1}}]}, "shapes[1].sphere", 'did you mean "radius"'),
    ({"shapes": [{"sphere": {}, "box": {}}]}, "shapes[0]", "give one"),
    ({"shapes": [{"sphere": 1}]}, "shapes[0].sphere", "a dict"),
])
def test_a_bad_value_is_named_and_changes_nothing(world, fields, place, cause):
    with pytest.raises(reprise.InvalidValueError, match=cause) as caught:
        world.create_body(**{"id": 9, **fields})
    assert caught.value.field.startswith(f"step.commands[0].create_body.{place}")
    assert world.read_state().info.body_count == 2


def test_an_array_that_does_not_fit_is_refused_and_not_wrapped(world):
    for triangles in (np.array([[0, 1, 2], [0, 1, -1]]), np.array([[0, 1, 2], [0, 1, 2.5]])):
        with pytest.raises(reprise.InvalidValueError, match=r"triangles\[1\]: needs a whole"):
            world.create_geometry(1, mesh={"vertices": np.eye(3), "triangles": triangles})


def test_refusals_are_exceptions_of_their_kind(client, world):
    with pytest.raises(reprise.AlreadyExistsError) as caught:
        world.create_body(2)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.code, copy.field) == ("already_exists", "step.commands[0].create_body.id")
    with pytest.raises(reprise.NotFoundError):
        client.world("none").step()
    with pytest.raises(reprise.MalformedError):
        world.load_snapshot(b"junk")
    world.destroy_body(2)
    with pytest.raises(reprise.NotFoundError) as caught:
        world.step(100)
    assert caught.value.partial.tick == 45


def test_a_batch_is_all_or_none_and_keeps_what_it_was_given(world):
    position = np.zeros(3)
    with world.batch() as batch:
        for body in (3, 4):
            position[1] = body
            batch.create_body(body, position=position, shapes=BALL)
    with pytest.raises(reprise.AlreadyExistsError, match=r"commands\[1\]"), world.batch() as batch:
        batch.create_body(5)
        batch.create_body(4)
    with pytest.raises(KeyError), world.batch() as batch:
        batch.create_body(6)
        raise KeyError
    assert world.read_state().bodies.position[:, 1].tolist() == [-0.5, 2, 3, 4]


def test_a_batch_takes_views_and_keeps_what_they_showed(world, name):
    other = world.fork_world(name + "-other")
    memory, place = bytearray(b"abc"), {"x": 1, "y": 2, "z": 3}
    with world.batch() as batch:
        for target in (batch, other):
            target.write_memory(size=3, bytes=memoryview(memory))
            target.set_pose(2, position=place.values())
        memory[0] = place["x"] = 0
    assert world.save_snapshot().bytes == other.save_snapshot().bytes


def test_answers_that_hold_arrays_can_be_compared(world):
    world.create_body(3, position=[5, 0.5, 0], shapes=[{"box": {"half_extents": [0.5, 0.5, 0.5]}}])
    world.step()
    [contact] = world.read_contacts(3).contacts
    assert len(contact.points) == 4 and world.read_contacts(3).contacts == [contact]
    assert dataclasses.replace(contact, points=contact.points[:3]) != contact


def test_queries_are_answered_alone_or_with_a_step(world):
    [hit] = world.cast_ray([5, 9, 0], translation=[0, -18, 0]).hits
    assert (hit.body, hit.fraction, hit.normal) == (1, pytest.approx(0.5), (0, 1, 0))
    queries = reprise.Queries()
    nobody, ball = queries.read_body(9), queries.read_body(2)
    results = world.step(queries=queries).query_results
    assert results[nobody].not_found
    assert results[ball].body.mass == pytest.approx(1000 * 4 / 3 * np.pi * 0.5**3)
    with pytest.raises(reprise.InvalidValueError, match="give it to step"):
        queries.read_body(2, at_tick=0)


def test_snapshots_forks_and_rewinds_give_the_same_future(client, name):
    world = client.create_world(name, scene={"bodies": [FLOOR, {"id": 2, "shapes": BALL}]})
    world.set_history(60, confirm_on_request=True)
    then = world.step(10)
    snapshot = world.save_snapshot().bytes
    world.save_snapshot(name)
    future = world.step(20).hash
    assert world.read_state([2], at_tick=10).bodies == then.bodies
    assert world.read_body(2, at_tick=10).body.centre_of_mass == tuple(then.bodies.position[0])
    others = [world.fork_world(name + "-fork", at_tick=10),
              client.create_world(name + "-bytes", snapshot=snapshot),
              client.create_world(name + "-stored", stored_snapshot=name),
              client.create_world(name + "-load", settings=world.read_state().settings)]
    assert others[-1].load_snapshot(snapshot).hash == world.rewind(10).hash == then.hash
    assert {each.step(20).hash for each in (world, *others)} == {future}
    world.confirm(30)
    with pytest.raises(reprise.Error, match="confirmed"):
        world.rewind(10)


def test_a_pipeline_sends_more_than_the_buffers_hold_while_replies_pile_up(client, name):
    world = client.create_world(name, scene={"bodies": [{"id": n} for n in range(1, 2001)]})
    with world.pipeline() as pipeline:
        reads = []
        for number in range(80):
            pipeline.write_memory(size=400_000, bytes=bytes([number]) * 400_000)
            pipeline.step()
            reads.append(pipeline.read_state())
    assert [read.result().info.tick for read in reversed(reads)] == list(range(80, 0, -1))


def test_a_pipeline_raises_a_refusal_that_nobody_took_and_serves_the_rest(world):
    with pytest.raises(reprise.NotFoundError, match="77"), world.pipeline() as pipeline:
        with pytest.raises(reprise.NotFoundError):
            pipeline.destroy_body(66).result()
        pipeline.destroy_body(77)
        steps = [pipeline.step() for _ in range(40)]
    assert steps[-1].done() and steps[-1].result().tick == 40


def test_a_long_step_shows_progress_and_can_be_cancelled(client, name):
    bodies = [{"id": n, "position": [2 * n, 0, 0], "shapes": BALL} for n in range(1, 2001)]
    world = client.create_world(name, scene={"bodies": bodies})
    with world.pipeline() as pipeline:
        step = pipeline.step(1_000_000, progress_ms=1)
        while step.progress is None:
            assert not step.done(0.01)
        step.cancel()
        with pytest.raises(reprise.CancelledError) as caught:
            step.result()
    assert step.progress.tick <= caught.value.partial.tick == world.step(0).tick < 1_000_000


@pytest.mark.parametrize("pipelined", [False, True])
def test_ctrl_c_cancels_the_steps_and_leaves_the_world_usable(pipelined):
    bodies = [{"id": n, "position": [2 * n, 0, 0], "shapes": BALL} for n in range(1, 2001)]
    ctrl_c = threading.Timer(0.5, signal.pthread_kill, [threading.get_ident(), signal.SIGINT])
    earlier_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with reprise.launch() as client:
            world = client.create_world("long", scene={"bodies": bodies})
            with pytest.raises(KeyboardInterrupt):
                if pipelined:
                    with world.pipeline() as pipeline:
                        for _ in range(3):
                            pipeline.step(1_000_000)
                        ctrl_c.start()
                else:
                    ctrl_c.start()
                    world.step(1_000_000)
            assert world.step(0).tick < 1_000_000
    finally:
        ctrl_c.cancel()
        signal.signal(signal.SIGINT, earlier_handler)
