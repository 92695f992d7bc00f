"""What `reprise run` computes and prints."""

import json
import math
import subprocess

from program import BALL, SCENE, ProgramTest, fnv1a, is_double_precision, world_hash


class Hash(ProgramTest):
    def test_the_oracle_gives_the_published_vectors(self):
        self.assertEqual(fnv1a(b""), "cbf29ce484222325")
        self.assertEqual(fnv1a(b"a"), "af63dc4c8601ec8c")
        self.assertEqual(fnv1a(b"foobar"), "85944171f73967e8")

    def test_it_can_be_recomputed_from_the_printed_bodies(self):
        real = "d" if is_double_precision() else "f"
        lines = self.json_lines("run", "scene.json", "--ticks", 120,
                                "--every", 1)
        for line in lines:
            self.assertEqual(line["hash"], world_hash(line["bodies"], real))
        box_awake = {line["bodies"][1]["awake"] for line in lines}
        self.assertEqual(box_awake, {True, False})


class Lines(ProgramTest):
    def ticks_printed(self, *arguments):
        lines = self.json_lines("run", "scene.json", *arguments)
        return [line["tick"] for line in lines]

    def test_a_line_has_the_documented_keys_and_bodies_in_id_order(self):
        [line] = self.json_lines("run", "scene.json", "--ticks", 0)
        self.assertEqual(list(line), ["tick", "hash", "digest", "bodies",
                                      "events", "figures"])
        self.assertRegex(line["digest"], "^[0-9a-f]{16}$")
        self.assertEqual(line["figures"], [])
        self.assertEqual([body["id"] for body in line["bodies"]], [1, 4, 9])
        self.assertEqual(line["bodies"][2], {
            "id": 9, "name": "ball", "type": "dynamic", "awake": True,
            "position": [0.1, 0.7, 0], "rotation": [0, 0, 0, 1],
            "linear_velocity": [0, 0, 0], "angular_velocity": [0.1, 0.2, 0.3]})
        self.assertEqual(math.copysign(1, line["bodies"][2]["position"][2]), -1)

    def test_every_prints_the_first_each_nth_and_the_final_tick_once(self):
        self.assertEqual(self.ticks_printed(), [40])
        self.assertEqual(self.ticks_printed("--every", 15), [0, 15, 30, 40])
        self.assertEqual(self.ticks_printed("--every", 20), [0, 20, 40])
        self.assertEqual(self.ticks_printed("--every", 1, "--ticks", 0), [0])

    def test_each_event_is_on_the_first_line_at_or_after_its_tick(self):
        [final] = self.json_lines("run", "scene.json")
        landing = next(e for e in final["events"] if e["body_b"] == 9)
        self.assertEqual(landing, {
            "tick": landing["tick"], "kind": "contact_begin", "body_a": 1,
            "body_b": 9, "shape_a": 1, "shape_b": 1, "triangle": 0})
        for line in self.json_lines("run", "scene.json", "--every", 4):
            self.assertEqual(line["events"], [
                event for event in final["events"]
                if line["tick"] - 4 < event["tick"] <= line["tick"]])

    def test_a_name_stays_text(self):
        name = 'a "b"\\\n\x1b[2J \u00e9'
        self.write_scene("named.json", {"bodies": [{"id": 1, "name": name}]})
        [line] = self.json_lines("run", "named.json", "--ticks", 0)
        self.assertEqual(line["bodies"][0]["name"], name)

    def test_commands_come_after_their_ticks_line_and_not_on_the_last(self):
        self.write_scene("spawn.json", {"ticks": 3, "script": [
            {"tick": tick, "create_body": {"id": tick + 1}}
            for tick in (0, 2, 3)]})
        lines = self.json_lines("run", "spawn.json", "--every", 1,
                                "--save", "end")
        self.assertEqual([len(line["bodies"]) for line in lines], [0, 1, 1, 2])
        self.assertEqual(self.json_lines("info", "end")[0]["bodies"], 2)

    def test_the_summary_gives_the_tick_hash_digest_and_speed(self):
        [line] = self.json_lines("run", "scene.json")
        self.assertRegex(
            self.reprise("run", "scene.json").stdout,
            f"^tick 40  hash {line['hash']}  digest {line['digest']}\n"
            ".* ticks per second")

    def test_the_trace_lists_every_ticks_hash_after_its_header(self):
        lines = self.json_lines("run", "scene.json", "--every", 1,
                                "--trace", "out")
        trace = self.read("out").decode().splitlines()
        self.assertTrue(all(line.startswith("#") for line in trace[:-41]))
        self.assertEqual(trace[-41:], [f"{line['tick']} {line['hash']}"
                                       for line in lines])


class Snapshots(ProgramTest):
    def test_saving_and_continuing_equals_one_run(self):
        whole = self.json_lines("run", "scene.json", "--every", 1,
                                "--save", "whole")
        self.reprise("run", "scene.json", "--ticks", 17, "--save", "half")
        rest = self.json_lines("run", "half", "--ticks", 23, "--every", 1,
                               "--save", "rest")
        self.assertEqual(rest[0], {**whole[17], "events": []})
        self.assertEqual(rest[1:], whole[18:])
        self.assertEqual(self.read("rest"), self.read("whole"))

    def test_ticks_count_from_the_snapshot_and_default_to_600(self):
        self.reprise("run", "scene.json", "--ticks", 7, "--save", "early")
        lines = self.json_lines("run", "early", "--every", 250)
        self.assertEqual([line["tick"] for line in lines], [7, 257, 507, 607])

    def test_content_and_not_the_extension_tells_the_kind(self):
        [line] = self.json_lines("run", "scene.json", "--save", "state.json")
        [loaded] = self.json_lines("run", "state.json", "--ticks", 0)
        self.assertEqual(loaded["digest"], line["digest"])
        self.write("scene.snap", json.dumps(SCENE).encode("utf-16"))
        self.assertEqual(self.json_lines("run", "scene.snap"), [line])


class Pipes(ProgramTest):
    def test_a_scene_or_a_snapshot_may_be_piped_in(self):
        self.reprise("run", "scene.json", "--ticks", 9, "--save", "state")
        for subcommand in ("run", "bench"):
            for name in ("scene.json", "state"):
                [expected] = self.json_lines(subcommand, name, "--ticks", 9)
                with subprocess.Popen(["cat", self.folder / name],
                                      stdout=subprocess.PIPE) as source:
                    [piped] = self.json_lines(subcommand, "/dev/stdin", "--ticks", 9,
                                              stdin=source.stdout)
                self.assertEqual(piped["hash"], expected["hash"])


class Bench(ProgramTest):
    def test_it_times_the_run_that_run_computes_on_one_thread(self):
        [line] = self.json_lines("run", "scene.json")
        [report] = self.json_lines("bench", "scene.json")
        self.assertEqual(report["hash"], line["hash"])
        self.assertEqual((report["threads"], report["skip"]), (1, 1))
        self.assertGreater(report["tick_ms"], 0)

    def test_skipped_ticks_are_run_but_not_counted(self):
        self.write_scene("late.json", {"ticks": 4, "script": [
            {"tick": 3, "create_body": {"id": 1, "shapes": BALL}}]})
        for skip, mean_awake in ((0, 0.25), (2, 0.5), (3, 1)):
            [report] = self.json_lines("bench", "late.json", "--skip", skip)
            self.assertEqual(report["mean_awake"], mean_awake)
        self.assertEqual(report["tick_ms"], report["max_tick_ms"])

    def test_the_stages_share_the_tick_and_leave_out_the_skipped_ones(self):
        [report] = self.json_lines("bench", "scene.json", "--skip", 39)
        stages = report["stage_ms"]
        self.assertEqual((next(iter(stages)), list(stages)[-1]), ("pairs", "hash"))
        self.assertGreater(stages["solve"], 0)
        self.assertLessEqual(sum(stages.values()), report["tick_ms"] * (1 + 1e-9))
        self.assertRegex(self.reprise("bench", "scene.json").stdout, r"stage_ms +solve .* %")

    def test_the_peak_memory_holds_at_least_the_bodies(self):
        count = 5000
        self.write_scene("many.json", {"ticks": 2, "bodies": [
            {"id": i + 1, "position": [2 * i, 0, 0], "shapes": BALL} for i in range(count)]})
        [report] = self.json_lines("bench", "many.json")
        self.assertGreater(report["peak_bytes"], count * 13 * 4)
