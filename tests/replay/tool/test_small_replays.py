"""convert, and the form inputs in the other subcommands."""

import os

from program import BIN_DIR, SCENE, ProgramTest

BALL_GAME = BIN_DIR / "ball-game-rules.so"
DECLARED = BIN_DIR.parent / "tests/bin/declared_rules.so"
FICKLE = BIN_DIR.parent / "tests/bin/fickle_rules.so"
READERS = (["verify"], ["extract", "--tick", 20], ["export"], ["export", "--data", "commands"],
           ["cut", "--from", 5, "--output", "out.rpl"], ["diff", "full.rpl"],
           ["convert", "--form", "full", "--output", "out.rpl"])


class SmallReplays(ProgramTest):
    def convert(self, rules, small="small.rpl"):
        self.write_scene("game.json", {**SCENE, "script": [
            {"tick": 2, "add_player": {"player": 1}},
            {"tick": 9, "set_input": {"player": 1, "held": [90, 0], "once": [0, 127]}}]})
        self.reprise("run", "game.json", "--rules", rules, "--record", "full.rpl",
                     "--metadata", "map=yard", "--marker", "12:goal")
        self.reprise("convert", "full.rpl", "--form", "inputs", "--output", small)

    def test_info_shows_the_form_the_rules_and_only_the_users_markers(self):
        self.convert(BALL_GAME)
        for form, name in (("full", "full.rpl"), ("inputs", "small.rpl")):
            [info] = self.json_lines("info", name)
            self.assertEqual((info["form"], info["metadata"], info["markers"]),
                             (form, {"map": "yard"}, [{"tick": 12, "name": "goal", "text": ""}]))
            [span] = info["rules"]
            self.assertEqual((span["name"], span["first_tick"], span["end_tick"]),
                             ("ball-game", 0, 40))
            self.assertEqual(self.printed_json("export", name, "--data", "markers"),
                             info["markers"])
        self.assertRegex(self.reprise("info", "small.rpl").stdout,
                         r'rules +"ball-game" version "\w+", from tick 0 until 40\n')

    def test_with_its_rules_it_reads_as_the_full_form_does(self):
        self.convert(BALL_GAME)
        rules = ["--rules", DECLARED, "--rules", BALL_GAME]
        for command, *options in (["extract", "--tick", "@goal"], ["export", "--from", 7],
                                  ["export", "--data", "commands", "--to", 9]):
            self.assertEqual(self.reprise(command, "small.rpl", *options, *rules).stdout,
                             self.reprise(command, "full.rpl", *options).stdout)
        for command, *options in READERS:
            self.reprise(command, "small.rpl", *options, *rules)
        self.reprise("diff", "out.rpl", "full.rpl")

    def test_without_its_rules_or_with_others_it_is_refused_by_their_names(self):
        self.convert(BALL_GAME)
        for command, *options in (*READERS, ["view", "--no-open"]):
            with self.subTest(command):
                error = self.reprise(command, "small.rpl", *options, status=2).stderr
                if "without the viewer" in error:
                    continue
                self.assertRegex(error, r'small.rpl: .*"ball-game" version .* with --rules')
                self.assert_refused([command, "small.rpl", *options, "--rules", DECLARED],
                                    '"ball-game" version', '"counts" version "1.0"')
        self.assertNotIn("out.rpl", self.names())

    def test_verify_picks_each_recordings_own_rules(self):
        self.convert(BALL_GAME, "ball.rpl")
        self.convert(DECLARED, "counts.rpl")
        self.assertIn("3 of 3 files are ok",
                      self.reprise("verify", ".", "--rules", BALL_GAME, "--rules", DECLARED).stdout)

    def test_undeclared_rules_are_known_by_the_name_or_the_bytes_of_their_file(self):
        self.convert(FICKLE)
        library = FICKLE.read_bytes()
        self.write("renamed.so", library)
        self.write("rebuilt/fickle_rules.so", library + b"\0")
        self.write("other.so", library + b"\0")
        [verdict] = self.json_lines("verify", "small.rpl", "--rules", "renamed.so")
        self.assertNotIn("notice", verdict)
        [verdict] = self.json_lines("verify", "small.rpl", "--rules", "rebuilt/fickle_rules.so")
        self.assertIn("another library", verdict["notice"])
        self.assert_refused(["verify", "small.rpl", "--rules", "other.so"], "fickle_rules", "other")

    def test_rules_that_do_not_reproduce_the_recording_convert_it_neither_way(self):
        self.convert(FICKLE)
        for name, form in (("full.rpl", "inputs"), ("small.rpl", "full")):
            self.reprise("convert", name, "--form", form, "--rules", FICKLE, "--output", "out.rpl",
                         status=1, env={**os.environ, "FICKLE": "yes"})
        self.assertNotIn("out.rpl", self.names())

    def test_a_file_that_is_cut_short_gives_status_3_and_can_be_repaired(self):
        self.convert(BALL_GAME)
        self.write("cut.rpl", self.read("small.rpl")[:-300])
        for command, *options in (["verify"], ["export"], ["extract"]):
            self.reprise(command, "cut.rpl", *options, status=3)
            self.reprise(command, "cut.rpl", *options, "--rules", BALL_GAME, status=3)
        self.reprise("diff", "cut.rpl", "full.rpl", "--rules", BALL_GAME, status=3)
        self.reprise("repair", "cut.rpl", "--output", "whole.rpl")
        self.reprise("verify", "whole.rpl", "--rules", BALL_GAME)

    def test_convert_needs_a_form_and_another_file(self):
        self.reprise("run", "scene.json", "--record", "a.rpl")
        for options, word in ((["--output", "b.rpl"], "--form"),
                              (["--form", "tiny", "--output", "b.rpl"], "inputs or full"),
                              (["--form", "inputs", "--output", "a.rpl"], "overwrite the input")):
            self.assert_refused(["convert", "a.rpl", *options], word)
