"""What the server pushes."""

import pytest

import reprise
from reprise import _limits, messages
from support import TIMEOUT_S


@pytest.fixture
def watcher(client):
    with reprise.connect(client.address, token=client.token, timeout=TIMEOUT_S) as other:
        yield other


def test_updates_follow_a_world_until_it_ends(world, watcher):
    subscription = watcher.world(world.name).subscribe(every=10, with_tick_hashes=True)
    assert subscription.answer.tick == 0
    result = world.step(30, with_tick_hashes=True)
    world.destroy_world()
    *updates, notice = subscription
    assert [(update.tick, update.complete) for update in updates] == [
        (0, True), (10, False), (20, False), (30, False)]
    assert sum((update.tick_hashes for update in updates[1:]), []) == result.tick_hashes
    assert updates[-1].bodies == result.bodies
    assert notice.kind == "ended" and subscription.ended and subscription.poll() is None


def test_a_world_in_real_time_is_followed_between_other_requests(world):
    with world.subscribe(bodies=[2]) as subscription:
        world.set_clock("real_time", speed=20)
        for update in subscription.updates():
            assert world.read_state().info.tick >= update.tick
            if update.tick >= 5:
                break
    assert update.bodies.id.tolist() == [2]
    assert world.set_clock("paused").subscribers == 0 and subscription.ended


def test_a_new_subscription_ends_the_old_whose_close_then_does_no_harm(world):
    old = world.subscribe()
    new = world.subscribe()
    assert [update.tick for update in old] == [0]
    old.close()
    world.step()
    world.unsubscribe()
    assert [update.tick for update in new] == [0, 1]


def test_waiting_for_an_update_that_never_comes_times_out(world, watcher):
    updates = watcher.world(world.name).subscribe().updates()
    next(updates)
    watcher.timeout = 0.01
    with pytest.raises(reprise.TimedOutError):
        next(updates)


def test_updates_that_nobody_takes_are_bounded(world, watcher, monkeypatch):
    monkeypatch.setattr(_limits, "MAX_QUEUED_PUSH_BYTES", 2000)
    watched = watcher.world(world.name)
    subscription = watched.subscribe()
    for _ in range(40):
        watched.step()
        assert subscription.poll(TIMEOUT_S)
    with pytest.raises(reprise.LimitExceededError, match="updates wait"):
        watched.step(40)


def test_a_player_with_a_pass_sends_input_and_a_peer_gets_messages(client, world):
    world.start_match()
    token = world.invite("player", player=7).token
    with reprise.connect(client.address, token=token) as player:
        assert (player.welcome.role, player.welcome.player) == ("player", 7)
        peer = player.world(world.name).join_match()
        assert peer.answer.player == 7
        assert player.world(world.name).send_input(held=b"\1").accepted
        world.step()
        assert isinstance(peer.poll(TIMEOUT_S), messages.MatchMessages)
        with pytest.raises(reprise.DeniedError):
            player.world(world.name).step()


def test_a_match_starts_with_text_and_a_seed_and_its_result_is_announced(world):
    world.start_match(parameters="to 3", seed=2**64 - 1)
    game = world.read_game().game
    assert (game.parameters, game.seed, game.finished) == (b"to 3", 2**64 - 1, False)
    subscription = world.subscribe()
    world.finish_game("red wins")
    assert world.step(100).finished
    while not isinstance(notice := subscription.poll(TIMEOUT_S), messages.Notice):
        assert notice is not None
    assert (notice.kind, notice.info.match.result) == ("finished", b"red wins")
