"""run --check-rollback, bench --rollback, and libraries of rules."""

import os

from program import BIN_DIR, SCENE, SOURCE_DIR, ProgramTest

FICKLE = BIN_DIR.parent / "tests/bin/fickle_rules.so"
BALL_GAME = BIN_DIR / "ball-game-rules.so"
GOLDEN_SCENES = sorted((SOURCE_DIR / "golden").glob("*.json"))


class CheckRollback(ProgramTest):
    def test_its_output_is_that_of_a_plain_run(self):
        arguments = ["run", "scene.json", "--json", "--every", 1]
        self.assertEqual(self.reprise(*arguments, "--check-rollback", 5).stdout,
                         self.reprise(*arguments).stdout)

    def test_it_passes_on_every_golden_scene(self):
        """scripts/test-long runs every depth from 1 to 16 over the whole of each."""
        self.assertGreater(len(GOLDEN_SCENES), 5)
        for number, scene in enumerate(GOLDEN_SCENES):
            depth = [1, 16, 2, 7, 4][number % 5]
            with self.subTest(scene=scene.name, depth=depth):
                self.reprise("run", scene, "--threads", 1, "--check-rollback", depth,
                             "--ticks", 120 // (1 + depth // 3))

    def test_it_passes_in_the_middle_of_every_action_of_a_figure(self):
        self.reprise("run", SOURCE_DIR / "golden/camp.json", "--threads", 1, "--check-rollback", 3)

    def test_it_catches_rules_that_keep_a_variable_of_their_own(self):
        self.reprise("run", "scene.json", "--rules", FICKLE)
        result = self.reprise("run", "scene.json", "--rules", FICKLE, "--check-rollback", 2,
                              status=1)
        self.assertRegex(result.stderr, 'at tick 6 .* body 9 "ball": ')

    def test_a_depth_out_of_range_is_refused(self):
        for depth in (0, 4097, "x"):
            self.assert_refused(["run", "scene.json", "--check-rollback", depth],
                                "--check-rollback")


class BenchRollback(ProgramTest):
    def test_it_adds_its_figures_and_leaves_the_plain_ones(self):
        [plain] = self.json_lines("bench", "scene.json")
        [fields] = self.json_lines("bench", "scene.json", "--rollback", 8)
        self.assertEqual(fields["hash"], plain["hash"])
        self.assertNotIn("save_us", plain)
        for name in ("tick_ms", "save_us", "restore_us", "rollback_ms", "rollback_p99_ms",
                     "history_bytes"):
            self.assertGreater(fields[name], 0, name)

    def test_a_partial_redo_reuses_what_no_late_input_reached_and_ends_as_a_full_one(self):
        falling = {"ticks": 20, "bodies": [
            {"id": 1, "type": "static", "shapes": [{"box": {"half_extents": [90, 1, 90]}}]},
            {"id": 2, "position": [9, 99, 0], "shapes": [{"sphere": {"radius": 1}}]}]}
        self.write_scene("one.json", falling)
        self.write_scene("two.json", {**falling, "characters": [{"id": 3, "position": [0, 1, 0]}]})
        for late, share in ((["two.json", "--late-players", 1], 0.5),
                            (["one.json", "--late-bodies", "all"], 0)):
            arguments = ["bench", *late, "--rollback", 4]
            [partial] = self.json_lines(*arguments)
            [full] = self.json_lines(*arguments, "--redo", "everything")
            self.assertEqual((partial["reused_share"], full["reused_share"]), (share, 0))
            self.assertEqual(partial["rollback_hash"], full["rollback_hash"])
        self.assert_refused(["bench", "two.json", "--rollback", 4, "--late-players", 2],
                            "vehicles at tick 4 number 1")
        self.assert_refused(["bench", "two.json", "--rollback", 4, "--redo", "some"], "--redo")

    def test_a_script_that_spawns_is_played_again_after_each_rewind(self):
        spawn = {"id": 20, "position": [0, 5, 0], "shapes": [{"sphere": {"radius": 0.1}}]}
        self.write_scene("spawn.json", {**SCENE, "script": [
            {"tick": 12, "create_body": spawn}, {"tick": 13, "destroy_body": {"body": 20}}]})
        for depth in (1, 3):
            self.json_lines("bench", "spawn.json", "--rollback", depth)


class RulesLibrary(ProgramTest):
    def test_a_recording_verifies_without_its_rules_and_checks_them_when_given(self):
        self.write_scene("game.json", {"ticks": 90, "bodies": SCENE["bodies"], "script": [
            {"tick": 2, "add_player": {"player": 1}},
            {"tick": 9, "set_input": {"player": 1, "held": [90, 0], "once": [0, 127]}}]})
        [state] = self.json_lines("run", "game.json", "--rules", BALL_GAME, "--record", "game.rpl")
        self.assertIn({"kind": "game", "tick": 10, "code": 2, "subject": 1}, [
            {key: event.get(key) for key in ("kind", "tick", "code", "subject")}
            for event in state["events"]])
        self.reprise("verify", "game.rpl")
        self.reprise("verify", "game.rpl", "--rules", BALL_GAME)
        result = self.reprise("verify", "game.rpl", "--rules", FICKLE, status=1)
        self.assertIn("they give nothing more, but the recording has", result.stdout)

    def test_rules_that_give_another_command_are_named_with_the_tick_and_both_commands(self):
        self.reprise("run", "scene.json", "--rules", FICKLE, "--record", "fickle.rpl")
        self.reprise("verify", "fickle.rpl", "--rules", FICKLE)
        [verdict] = self.json_lines("verify", "fickle.rpl", "--rules", FICKLE, status=1,
                                    env={**os.environ, "FICKLE": "yes"})
        self.assertEqual(verdict["diverged_tick"], 5)
        self.assertRegex(verdict["message"], r"they give .*\[103, .* the recording has .*\[100, ")

    def test_what_is_no_library_of_rules_is_refused(self):
        for name, cause in (("absent.so", "No such file"), ("scene.json", "shared library"),
                            (".", "is not a file"),
                            (BIN_DIR.parent / "lib/libreprise.so", "reprise_rules_v1")):
            self.assert_refused(["run", "scene.json", "--rules", name], cause)
