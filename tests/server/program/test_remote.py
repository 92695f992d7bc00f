"""`reprise remote` against a real server, with `reprise run` as the oracle."""

import json
import os
import signal
import socket

from program import BALL, SCENE, TIMEOUT_S
from served import SERVER, ServerTest, floating_balls


class Remote(ServerTest):
    def setUp(self):
        super().setUp()
        self.start()

    def spawn_remote(self, *arguments):
        return self.spawn("remote", "--server", self.address, *arguments)

    def test_a_world_has_the_hashes_and_digest_of_a_local_run(self):
        local = self.json_lines("run", "scene.json", "--every", 1)
        self.assertEqual(self.remote("create", "w", "scene.json")["hash"], local[0]["hash"])
        stepped = self.remote("step", "w", "--ticks", SCENE["ticks"], "--hashes")
        self.assertEqual(stepped["tick_hashes"], [state["hash"] for state in local[1:]])
        state = self.remote("inspect", "w", "--body", 9, "--body", 1)
        self.assertEqual(state["digest"], local[-1]["digest"])
        self.assertEqual(state["body_names"], ["ball", ""])
        self.assertEqual(state["bodies"][0]["position"], local[-1]["bodies"][2]["position"])

    def test_a_name_that_looks_like_a_hash_stays_as_it_is(self):
        name = '"hash": 1, "tick_hashes": [2'
        self.remote("create", "w", "-", input=json.dumps({"bodies": [{"id": 1, "name": name}]}))
        self.assertEqual(self.remote("inspect", "w")["body_names"], [name])

    def test_commands_and_queries_come_singly_in_lists_or_on_standard_input(self):
        self.remote("create", "step")
        bodies = [{"create_body": {"id": i, "position": [i, 0, 0], "shapes": BALL}}
                  for i in range(1, 5)]
        self.remote("command", "step", json.dumps(bodies[0]))
        self.remote("command", "step", json.dumps(bodies[1:3]))
        made = self.remote("command", "step", "-", input="\ufeff" + json.dumps(bodies[3:]) + "\r\n")
        self.assertEqual((made["tick"], [body["id"] for body in made["bodies"]]), (0, [4]))
        rays = [{"cast_ray": {"origin": [i, 5, 0], "translation": [0, -9, 0]}} for i in (3, 1)]
        results = self.remote("query", "step", json.dumps(rays))["query_results"]
        self.assertEqual([result["hits"][0]["body"] for result in results], [3, 1])

    def test_a_step_that_expects_its_tick_may_be_repeated(self):
        self.remote("create", "w")
        for _ in range(2):
            self.assertEqual(self.remote("step", "w", "--ticks", 5, "--expect", 0)["tick"], 5)

    def test_snapshots_and_forks_go_on_alike(self):
        self.remote("create", "w", "scene.json")
        self.remote("step", "w", "--ticks", 9)
        self.assertEqual(self.remote("save", "w", "w.snap")["tick"], 9)
        self.remote("create", "loaded", "w.snap")
        self.remote("fork", "w", "forked")
        [local] = self.json_lines("run", "w.snap", "--ticks", 7)
        for world in ("w", "loaded", "forked"):
            self.assertEqual(self.remote("step", world, "--ticks", 7)["hash"], local["hash"])
        self.remote("destroy", "w")
        listed = self.reprise("remote", "list", env={**os.environ, "REPRISE_SERVER": self.address})
        self.assertEqual([world["name"] for world in json.loads(listed.stdout)["worlds"]],
                         ["forked", "loaded"])

    def test_the_mesh_files_of_a_scene_are_read_by_the_client_only(self):
        self.write("floor.obj", b"v -9 0 -9\nv -9 0 9\nv 9 0 0\nf 1 2 3\n")
        scene = {"geometry": [{"id": 1, "mesh": {"file": "floor.obj"}}],
                 "bodies": [{"id": 1, "type": "static", "shapes": [{"geometry": 1}]}]}
        self.write_scene("level.json", scene)
        self.assertEqual(self.remote("create", "w", "level.json")["body_count"], 1)
        self.assert_remote_refused(["create", "v", "-"], "file", input=json.dumps(scene))
        self.assert_remote_refused(["create", "../v", "--record", "../v"], "name")

    def test_watching_prints_each_update_and_ends_with_the_world(self):
        self.remote("create", "w", "scene.json")
        watcher = self.spawn_remote("watch", "w", "--every", "5", "--body", "9")
        self.assertTrue(json.loads(watcher.stdout.readline())["update"]["complete"])
        stepped = self.remote("step", "w", "--ticks", 10)
        self.remote("destroy", "w")
        *updates, last = map(json.loads, watcher.stdout)
        self.assertEqual(watcher.wait(TIMEOUT_S), 0)
        self.assertEqual([line["update"]["tick"] for line in updates], [5, 10])
        self.assertEqual(updates[1]["update"]["hash"], stepped["hash"])
        self.assertEqual([body["id"] for body in updates[1]["update"]["bodies"]], [9])
        self.assertEqual(last["notice"]["kind"], "ended")

    def test_a_world_in_real_time_advances_until_it_is_paused(self):
        self.assertEqual(self.remote("create", "w", "--real-time")["clock"], "real_time")
        lines = self.reprise("remote", "--server", self.address, "watch", "w", "--count", 3).stdout
        ticks = [json.loads(line)["update"]["tick"] for line in lines.splitlines()
                 if line.startswith('{"update"')]
        self.assertEqual(len(set(ticks)), 3)
        paused = self.remote("clock", "w", "paused", "--speed", "0.5")
        self.assertEqual(paused["speed"], 0.5)
        self.assertEqual(self.remote("step", "w")["tick"], paused["tick"] + 1)

    def test_ctrl_c_cancels_a_long_step_and_prints_how_far_it_came(self):
        self.write_scene("balls.json", floating_balls(300))
        self.remote("create", "w", "balls.json")
        stepper = self.spawn_remote("step", "w", "--ticks", "1000000", "--no-bodies")
        self.wait_until(lambda: self.metrics()["reprise_ticks_total"] > 0)
        stepper.send_signal(signal.SIGINT)
        reached = json.loads(stepper.stdout.readline())["tick"]
        self.assertEqual(stepper.wait(TIMEOUT_S), -signal.SIGINT)
        self.assertEqual(self.remote("inspect", "w")["info"]["tick"], reached)
        self.assertLess(reached, 1_000_000)

    def create_match(self, world):
        request = {"world": world, "players": [1], "clock": {"mode": "by_request"}}
        self.remote("call", json.dumps({"create_match": request}))
        return self.remote("step", world, "--ticks", 5)

    def test_results_are_watched_listed_and_read_and_recordings_downloaded(self):
        last = self.create_match("w")
        self.remote(*self.call({"end_match": {}}))
        result = self.remote("result", "w")
        self.assertEqual((result["reason"], result["hash"]), ("owner", last["hash"]))
        self.assertEqual(self.remote("results", "--limit", 1)["results"], [result])
        self.assertEqual(self.remote("results", "--after", "w").get("results", []), [])
        self.assertEqual(self.remote("watch-results", "--stored", "--count", 1),
                         {"match_ended": {"result": result}})
        [stored] = self.remote("recordings", "--prefix", "w")["recordings"]
        self.assertEqual(self.remote("download", "w", "copy.rpl")["size_bytes"],
                         stored["size_bytes"])
        self.assert_remote_refused(["download", "other", "copy.rpl"], "other")
        self.assertEqual(self.read("copy.rpl"), self.read("data/w.rpl"))

    def test_a_match_is_moved_and_a_server_drained(self):
        source = self.address
        self.create_match("w")
        watcher = self.spawn_remote("watch", "w")
        watcher.stdout.readline()
        self.start(command=[SERVER, "--listen", "127.0.0.1:0", "--data-dir", "other"])
        moved = self.remote("move-match", "w", self.address, server=source)
        self.assertEqual(moved, {"address": self.address, "tick": 5})
        *_, last = map(json.loads, watcher.stdout)
        self.assertEqual(last["notice"]["moved_to"], self.address)
        self.assert_remote_refused(["inspect", "w"], "moved to " + self.address, server=source)

        self.assertTrue(self.remote("drain", "--to", source)["draining"])
        self.wait_until(lambda: self.remote("status")["matches"] == 0)
        self.assertEqual(self.remote("inspect", "w", server=source)["info"]["tick"], 5)
        self.assertFalse(self.remote("drain", "--cancel")["draining"])
        self.assertEqual(self.remote("reload-rules"), self.remote("rules"))

    def test_bad_input_is_refused_with_its_place(self):
        self.remote("create", "w")
        self.write("bad.json", b'{"bodies": [\n{"id": 1, "shapes": [{"sphere": {"radius": -1}}]}]}')
        for arguments, words in (
                (["create", "v", "bad.json"], ["shapes[0].sphere.radius", "bad.json, line 2"]),
                (["create", "v", "missing.json"], ["missing.json"]),
                (["command", "w", '[\n {"destroy": {}}]'], ["destroy", "line 2, column 3"]),
                (["command", "w", '{"destroy_body": {"body": 7}}'], ["destroy_body.body"]),
                (["step", "v"], ['"v"']), (["step"], ["WORLD"]), ([], ["say what to do"]),
                (["step", "w", "--ticks", "-1"], ["--ticks"]), (["walk", "w"], ["walk"]),
                (["clock", "w", "fast"], ["real-time"]),
                (["clock", "w", "--speed", "0"], ["speed"]),
                (["call", '{"world": "w"}'], ["operation"]), (["--token", "x"], ["--token-file"])):
            self.assert_remote_refused(arguments, *words)

    def test_a_server_that_is_not_there_or_stays_silent_is_named(self):
        with socket.create_server(("127.0.0.1", 0)) as silent:
            address = f"127.0.0.1:{silent.getsockname()[1]}"
            self.assert_remote_refused(["--timeout", 1, "list"], address, "timed out",
                                       server=address)
        self.assert_remote_refused(["list"], "unix:nowhere: cannot connect", server="unix:nowhere")
        self.assert_remote_refused(["list"], "tls://HOST:PORT", server="ws://" + self.address)
