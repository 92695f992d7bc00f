"""Traces, and the fixture that keeps them."""

import re

import pytest

import reprise
from support import tool, write_scene

TEST = """
import pytest

@pytest.mark.parametrize("label", ["plain", "../up", "..?up"])
def test_fall(reprise_world, golden_trace, label):
    with golden_trace(reprise_world):
        reprise_world.create_body(1, shapes=[{{"sphere": {{"radius": 1}}}}])
        reprise_world.step(10)
        reprise_world.apply_impulse(1, impulse=[{push}, 0, 0])
        reprise_world.step({rest})
"""


def test_a_trace_is_the_tools_byte_for_byte_whatever_was_rewound(world, tmp_path):
    tool("run", write_scene(tmp_path / "a.json"), "--ticks", 40, "--trace", tmp_path / "a.trace")
    world.set_history(60, confirm_on_request=True)
    with world.trace() as trace:
        world.step(10)
        world.step(20, commands=[{"set_velocity": {"body": 2, "linear": [1, 0, 0]}}])
        world.rewind(5)
        with world.pipeline() as pipeline:
            pipeline.step(38)
        world.rewind(40)
    trace.write(tmp_path / "b.trace")
    assert (tmp_path / "b.trace").read_bytes() == (tmp_path / "a.trace").read_bytes()


def test_ticks_that_another_client_makes_are_a_gap(client, world):
    with pytest.raises(reprise.InUseError, match="gap"), world.trace():
        with reprise.connect(client.address, token=client.token) as other:
            other.world(world.name).step()


def test_a_trace_is_read_as_people_save_it_or_refused_with_the_line(tmp_path):
    trace, path = reprise.Trace(7, [0xab, 2**64 - 1], 1, "single"), tmp_path / "a.trace"
    trace.write(path)
    text = path.read_text()
    for encoding, form in (("utf-8-sig", text.replace("\n", " \r\n\r\n")), ("utf-16", text.upper()),
                           ("utf-8", text.replace("\n", "\r").strip())):
        path.write_bytes(form.encode(encoding))
        assert reprise.Trace.read(path) == trace
    for form, cause in ((text.replace("\n8 ", "\n9 "), "line 7: tick 9 where 8"), ("", "no tick"),
                        (text.replace("ab", "xy"), "line 6"), (text[:-19], "header says 8"),
                        (text.replace("version: 1", "version: 2"), "format 2")):
        path.write_text(form)
        with pytest.raises(reprise.Error, match=cause):
            reprise.Trace.read(path)


def test_the_fixture_needs_a_trace_updates_on_request_and_names_the_tick(pytester, monkeypatch):
    def run(*options, push=1, rest=10):
        pytester.makepyfile(test_drop=TEST.format(push=push, rest=rest))
        return pytester.runpytest_inprocess("-p", "no:cacheprovider", "--assert=plain", *options)

    def traces():
        return {path: path.read_bytes() for path in pytester.path.rglob("*.trace")}

    monkeypatch.setattr("sys.dont_write_bytecode", True)
    result = run()
    result.assert_outcomes(failed=3)
    result.stdout.fnmatch_lines(["*test_fall?plain?.trace: cannot read*", "*--update-traces"])
    assert not traces()
    run("--update-traces").assert_outcomes(passed=3)
    first = traces()
    assert [path.parent for path in first] == [pytester.path / "traces/test_drop"] * 3
    run().assert_outcomes(passed=3)
    run(push=2).stdout.fnmatch_lines(["*diverged at tick 11: the hash is*", "*3 failed*"])
    run(rest=9).stdout.fnmatch_lines(["*ticks 0 to 19 but the trace has 0 to 20", "*3 failed*"])
    run("--update-traces", push="None").assert_outcomes(failed=3)
    assert traces() == first
    run("--update-traces", push=2).assert_outcomes(passed=3)
    run(push=2).assert_outcomes(passed=3)


def test_the_fixture_refuses_a_check_of_nothing(world, golden_trace):
    with pytest.raises(pytest.fail.Exception, match="not stepped"), golden_trace(world):
        pass
    with pytest.raises(pytest.fail.Exception, match="twice"), golden_trace(world):
        world.step()


OLD_TESTS = """
import pytest

SCENE = {"bodies": [{"id": 1, "shapes": [{"sphere": {"radius": 1}}]}]}

def fall(world, trace):
    with trace:
        world.step(5)
    print(f"<{world.revision()}>")

def test_empty(reprise_world, golden_trace):
    fall(reprise_world, golden_trace(reprise_world))

@pytest.mark.parametrize("label", ["a b"])
def test_named(reprise_client, golden_trace, label):
    world = reprise_client.create_world("named", scene=SCENE)
    fall(world, golden_trace(world, "first"))

@pytest.fixture(scope="module")
def shared(reprise_client):
    return reprise_client.create_world("shared")

def test_without_a_trace(shared):
    shared.step()

def test_shared(shared, golden_trace):
    fall(shared, golden_trace(shared))

def test_elsewhere(reprise_world, golden_trace):
    fall(reprise_world, golden_trace(reprise_world, path="kept/elsewhere.trace"))
"""
NEW_TEST = """
def test_new(reprise_world, golden_trace):
    fall(reprise_world, golden_trace(reprise_world))
"""


def test_old_traces_stay_green_in_their_revision_until_moved(client, pytester, monkeypatch):
    def run(*options, passed):
        result = pytester.runpytest_inprocess("-p", "no:cacheprovider", "--assert=plain", "-s",
                                              *options)
        result.assert_outcomes(passed=passed)
        text = result.stdout.str()
        return [int(number) for number in re.findall(r"<(\d+)>", text)], "newer" in text

    def revisions():
        return sorted(reprise.Trace.read(path).simulation_revision
                      for path in pytester.path.rglob("*.trace"))

    monkeypatch.setattr("sys.dont_write_bytecode", True)
    newest = client.welcome.newest_revision
    pytester.makepyfile(test_drop=OLD_TESTS)
    run("--update-traces", "--trace-revision=1", passed=5)
    assert run(passed=5) == ([1, 1, 1, 1], True)
    pytester.makepyfile(test_drop=OLD_TESTS + NEW_TEST)
    assert run("--update-traces", passed=6) == ([1, 1, 1, 1, newest], True)
    assert revisions() == [1, 1, 1, 1, newest]
    run("--update-traces", f"--trace-revision={newest}", passed=6)
    assert run(passed=6) == ([newest] * 5, False)


def test_a_world_and_its_trace_have_the_revision_that_the_client_states(client, name):
    assert client.welcome.simulation_revision == client.welcome.newest_revision
    with reprise.connect(client.address, token=client.token, revision=1) as old:
        old.create_world(name)
    world = client.world(name)
    with world.trace() as trace:
        world.step()
    assert trace.simulation_revision == world.revision() == 1
    assert world.move_to_revision(2).revision == 2
