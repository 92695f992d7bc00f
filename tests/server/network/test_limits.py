"""Each limit's flag, and what a client sees beyond it."""

import json
import resource
import socket
import struct

from program import BALL, SCENE
from served import ServerTest, floating_balls
from wire import MAGIC, FrameClient, WebSocketClient, hello, http_request, read_http_head, request

LIST = request("ListWorlds")
KINDS = (FrameClient, WebSocketClient)


class ConnectionLimits(ServerTest):
    def assert_closed_for(self, client, cause):
        self.assertRegex(client.verdict(), f"^LimitExceeded: .*{cause}")
        self.assertEqual(client.verdict(), "closed")

    def test_a_client_too_many_is_told_so_until_a_place_is_free(self):
        self.start("--max-connections", 2, "--max-closing-ms", 500)
        first, second = self.greeted(), self.greeted(WebSocketClient)
        for kind in KINDS:
            self.assert_closed_for(self.opened(kind), "at most 2 connections")
        self.assertEqual(second.ask(LIST).verdict, "WorldList")

        # This one never hangs up, so only the time limit can free its place.
        first.send(struct.pack("<I", 0))
        self.wait_until(lambda: self.metrics()['reprise_connections{transport="tcp"}'] == 0)
        self.greeted()

    def test_a_pass_admits_so_many_until_one_hangs_up(self):
        self.start("--max-pass-connections", 1)
        self.remote("create", "w")
        token = self.remote("invite", "w", "spectator")["token"]
        first = self.greeted(token=token)
        for kind in KINDS:
            self.assertRegex(self.opened(kind).ask(hello(token=token)).verdict,
                             "^LimitExceeded: .*at most 1 connections at once")
        first.close()
        self.wait_until(lambda: self.metrics()['reprise_connections{transport="tcp"}'] == 0)
        self.greeted(token=token)

    def test_a_thousand_clients_are_held_and_silent_sockets_make_way_for_them(self):
        most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
        self.start("--max-connections", 1000, "--max-handshake-ms", 600_000)
        silent = [self.connect() for _ in range(1025)]
        clients = [self.greeted() for _ in range(1000)]
        self.assertEqual({client.ask(LIST).verdict for client in clients}, {"WorldList"})
        self.assertEqual(silent[0].input.read(), b"")
        self.assertEqual(self.metrics()['reprise_connections{transport="tcp"}'], 1000)

    def test_a_handshake_that_is_not_finished_in_time_is_closed(self):
        cut_opening = MAGIC + hello()[:-1]
        self.start("--max-handshake-ms", 1000)
        silent, halting, upgraded, web = (self.connect(kind) for kind in (
            FrameClient, FrameClient, WebSocketClient, FrameClient))
        halting.send(cut_opening)
        upgraded.open()
        web.send(http_request("/healthz")[:-1])
        for client in (silent, halting, upgraded):
            self.assert_closed_for(client, "handshake was not complete after 1000 ms")
        self.assertEqual(read_http_head(web.input)[0], 408)

    def test_a_half_sent_frame_is_closed_and_an_idle_connection_is_not(self):
        self.start("--max-frame-ms", 30)
        idle, plain, web = self.greeted(), self.greeted(), self.greeted(WebSocketClient)
        plain.send(struct.pack("<I", 200_000_000) + bytes(10))
        web.send(LIST[:10], is_last=False)
        for client in (plain, web):
            self.assert_closed_for(client, "frame was not complete after 30 ms")
        self.assertEqual(idle.ask(LIST).verdict, "WorldList")

    def test_a_frame_is_refused_by_its_prefix_at_the_limit_of_the_role(self):
        self.start("--max-frame-bytes", 9000, "--max-guest-frame-bytes", 5000)
        middling = request("ListWorlds", "w" * 6000)
        self.assertEqual(self.greeted().ask(middling).verdict, "WorldList")
        for kind in KINDS:
            for client, frame, limit in (
                    (self.greeted(kind), request("ListWorlds", "w" * 9000), 9000),
                    (self.greeted(kind, role="Spectator"), middling, 5000)):
                client.send(frame)
                self.assert_closed_for(client, f"over the limit of {limit}")
        stranger = self.connect()
        stranger.send(MAGIC + middling[:4])
        self.assert_closed_for(stranger, "over the limit of 4096")

    def test_requests_beyond_the_rate_of_the_role_are_refused_for_a_while(self):
        self.start("--max-request-rate", 20, "--max-guest-request-rate", 10)
        for client, rate in ((self.greeted(), 20), (self.greeted(role="Spectator"), 10)):
            client.send(LIST * 200)
            verdicts = [client.verdict() for _ in range(200)]
            self.assertEqual(verdicts[:rate], ["WorldList"] * rate)
            self.assertIn(f"LimitExceeded: this connection may make {rate} requests a second",
                          verdicts)
            self.wait_until(lambda: client.ask(LIST).verdict == "WorldList")


class WorldLimits(ServerTest):
    def test_a_world_too_many_is_refused_until_one_is_destroyed(self):
        self.start("--max-worlds", 1)
        self.remote("create", "w")
        self.assert_remote_refused(["create", "v"], "at most 1 worlds")
        self.assert_remote_refused(["fork", "w", "v"], "at most 1 worlds")
        self.remote("destroy", "w")
        self.remote("create", "v")

    def test_those_that_refuse_commands_become_settings_that_a_replay_shares(self):
        limits = {"max_bodies": 3, "max_joints": 1, "max_contacts": 2, "max_geometry_bytes": 100}
        self.start(*(f"--{name.replace('_', '-')}={value}" for name, value in limits.items()))
        self.remote("create", "w", "scene.json", "--record", "w")
        self.assertLessEqual(limits.items(), self.remote("inspect", "w")["settings"].items())

        def joint(number):
            return {"create_joint": {"id": number, "body_a": 4, "body_b": 9, "weld": {}}}
        cube = [[x, y, z] for x in (0, 1) for y in (0, 1) for z in (0, 1)]
        for commands, cause in (({"create_body": {"id": 5}}, "limit is 3"),
                                ([joint(1), joint(2)], "limit is 1"),
                                ({"create_geometry": {"id": 1, "hull": {"points": cube}}},
                                 "100")):
            self.assert_remote_refused(["command", "w", json.dumps(commands)], cause)
        self.remote("step", "w", "--ticks", 3)
        self.remote("destroy", "w")
        self.reprise("verify", "data/w.rpl")

        self.write_scene("heap.json", {"bodies": [{"id": i, "shapes": BALL} for i in (1, 2, 3)]})
        self.remote("create", "heap", "heap.json")
        result = self.reprise("remote", "--server", self.address, "step", "heap", status=2)
        self.assertRegex(result.stderr, "contacts")

    def test_history_and_saved_states_are_bounded(self):
        self.start("--max-history-ticks", 8, "--max-states", 1)
        self.remote("create", "w")
        self.remote(*self.call({"set_history": {"ticks": 8}}))
        self.assert_remote_refused(self.call({"set_history": {"ticks": 9}}), "8")
        self.remote(*self.call({"save_state": {"name": "a"}}))
        self.assert_remote_refused(self.call({"save_state": {"name": "b"}}), "at most 1")

    def test_a_match_bounds_its_queued_batches_and_how_far_ahead_an_input_is(self):
        self.start("--max-queued-commands", 2, "--max-input-lead-ticks", 50)
        self.remote("create", "w")
        self.remote(*self.call({"start_match": {}}))
        self.remote(*self.call({"enter_match": {"player": 1}}))
        self.remote(*self.call({"send_input": {"player": 1, "tick": 49}}))
        self.assert_remote_refused(self.call({"send_input": {"player": 1, "tick": 51}}), "50")

        def schedule(number):
            return self.call({"schedule": {"tick": 5, "sequence": number,
                                           "commands": [{"create_body": {"id": number}}]}})
        for number in (1, 2):
            self.remote(*schedule(number))
        self.assert_remote_refused(schedule(3), "2")

    def test_a_step_stops_when_its_reply_has_the_most_events(self):
        self.start("--max-reply-events", 1)
        self.remote("create", "w", "scene.json")
        stopped = self.remote("step", "w", "--ticks", SCENE["ticks"], status=2)
        self.assertEqual(stopped["tick"], 1)
        self.assertTrue(stopped["events"])

    def test_a_clock_gives_up_what_it_cannot_catch_up_and_says_so(self):
        self.start("--max-catch-up-ms", 1)
        scene = floating_balls(100)
        scene["settings"]["tick_rate"] = 10_000
        self.write_scene("hurried.json", scene)
        self.remote("create", "w", "hurried.json")
        self.remote("clock", "w", "real-time", "--speed", 1000)
        self.wait_until(lambda: self.metrics()["reprise_dropped_ticks_total"] > 0)
        self.assertGreater(self.metrics()["reprise_overruns_total"], 0)


class SlowReaders(ServerTest):
    def narrow_tcp(self):
        connection = socket.socket()
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        connection.connect(("127.0.0.1", self.port))
        return connection

    def test_a_stalled_subscriber_holds_up_nobody_and_then_gets_the_present(self):
        ticks = 300
        self.start("--max-held-events", 50)
        self.write_scene("balls.json", floating_balls(100))
        self.remote("create", "w", "balls.json")
        subscribe = request("Subscribe", "w", with_tick_hashes=True)
        stalled = [self.greeted(kind, self.narrow_tcp()) for kind in KINDS]
        healthy, driver = self.greeted(), self.greeted()
        for client in (*stalled, healthy):
            self.assertEqual(client.ask(subscribe).verdict, "WorldInfo")
        self.assertEqual(healthy.reply().tick, 0)

        step = request("Step", "w", with_bodies=False)
        for tick in range(1, ticks + 1):
            self.assertEqual(driver.ask(step).tick, tick)
            update = healthy.reply()
            self.assertEqual((update.kind, update.tick), ("Update", tick))
        self.assertGreater(self.metrics()["reprise_coalesced_updates_total"], 0)

        hash_field, missed_tick_hashes_field = 1, 9
        for client in stalled:
            updates = [client.reply()]
            while updates[-1].tick < ticks:
                updates.append(client.reply())
            self.assertLess(len(updates), ticks / 3)
            last = updates[-1].body
            self.assertEqual(last.number(hash_field, "Q"), update.body.number(hash_field, "Q"))
            self.assertEqual(last.number(missed_tick_hashes_field, "Q"),
                             ticks - updates[-2].tick - 50)

    def test_a_client_that_reads_no_replies_is_held_back_and_loses_none(self):
        pairs = 60
        self.start()
        self.remote("create", "w", "scene.json")
        other, stalled = self.greeted(), self.greeted(connection=self.narrow_tcp())
        # Each pair's replies are about 130 kB: in all, far more than the server holds.
        stalled.send((request("ReadState", "w", bodies=[9] * 1000) + request("Step", "w")) * pairs)
        look = request("Step", "w", ticks=0)
        self.wait_until(lambda: other.ask(look).tick > 0)
        # Each of these round trips gives the stalled client a turn, if it may have one.
        self.assertLess(max(other.ask(look).tick for _ in range(10 * pairs)), pairs)
        self.assertEqual([stalled.verdict() for _ in range(2 * pairs)],
                         ["WorldState", "StepResult"] * pairs)

    def test_a_hang_up_is_seen_behind_more_requests_than_the_sockets_hold(self):
        self.start()
        self.write_scene("balls.json", floating_balls(300))
        self.remote("create", "w", "balls.json")
        leaving = self.greeted()
        leaving.send(request("Step", "w", ticks=1_000_000))
        leaving.send(request("ListWorlds", "w" * 2**20) * 16)
        leaving.close()
        self.assertLess(self.remote("inspect", "w")["info"]["tick"], 1_000_000)
