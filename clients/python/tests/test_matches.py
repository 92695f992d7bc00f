"""A backend's requests, from a match's creation to its result."""

import pytest

import reprise
from support import TIMEOUT_S

BY_REQUEST = {"mode": "by_request"}


def test_a_result_is_pushed_and_read_and_its_recording_downloaded(client, name, tmp_path):
    with client.subscribe_results() as subscription:
        match = client.create_match(name, players=[1, 2], clock=BY_REQUEST)
        world = client.world(name)
        world.set_metadata([{"key": "mode", "value": "duel"}])
        world.step(5)
        world.add_marker("half")
        world.end_match()
        result = next(subscription.results())
    assert [each.player for each in match.passes] == result.absent_players == [1, 2]
    assert (result.id, result.reason, result.last_tick) == (match.id, "owner", 5)
    assert client.read_result(name) == result

    copy = tmp_path / "copy.rpl"
    client.download_recording(result.recordings[0], copy)
    assert [marker.name for marker in reprise.Recording(copy).markers].count("half") == 1
    with pytest.raises(reprise.NotFoundError):
        client.download_recording("none", copy)
    assert copy.read_bytes() == client.recording_path(name).read_bytes()
    assert list(tmp_path.iterdir()) == [copy]


def test_a_download_joins_the_parts_of_a_recording(client, name, tmp_path, monkeypatch):
    client.create_world(name, recording=name).destroy_world()
    read = client.read_recording
    monkeypatch.setattr(client, "read_recording",
                        lambda name, offset=0: read(name, offset=offset, max_bytes=100))
    client.download_recording(name, tmp_path / "copy")
    assert (tmp_path / "copy").read_bytes() == client.recording_path(name).read_bytes()


def test_errors_and_subscriptions_say_where_a_match_has_moved(client, name, monkeypatch):
    # The two servers must have one token.
    monkeypatch.setattr("secrets.token_hex", lambda _: client.token)
    client.create_match(name, clock=BY_REQUEST)
    world = client.world(name)
    with reprise.launch(timeout=TIMEOUT_S) as other, world.subscribe() as subscription:
        assert world.move_match(other.address).address == other.address
        for ask in (world.read_state, lambda: list(subscription.updates())):
            with pytest.raises(reprise.NotFoundError, match="moved to") as refusal:
                ask()
            assert refusal.value.moved_to == other.address
        assert other.read_server().matches == 1
