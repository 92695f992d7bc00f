"""Declared rules, and a game's parameters, seed and result, in the program's subcommands."""

import os

from program import BIN_DIR, SCENE, ProgramTest

DECLARED = BIN_DIR.parent / "tests/bin/declared_rules.so"
GAME = {"name": "counts", "version": "1.0", "parameters": "to 3", "seed": 2**64 - 1,
        "finished": True, "finish_tick": 9, "result": [0, 255]}


def with_fault(name):
    return {**os.environ, "DECLARED_FAULT": name}


class Games(ProgramTest):
    def record(self, name, *flags, **options):
        self.write_scene("game.json", {
            **SCENE, "game": {"parameters": "to 3", "seed": 5},
            "script": [{"tick": 9, "finish_game": {"result": [0, 255]}}]})
        [state] = self.json_lines("run", "game.json", "--rules", DECLARED, "--seed", 2**64 - 1,
                                  "--record", name, *flags, **options)
        return state

    def test_a_recording_knows_the_names_and_the_result_without_the_library(self):
        state = self.record("a.rpl", "--save", "a.snap", "--check-rollback", 2)
        self.assertEqual(state["game"], GAME)
        self.assertEqual(state["memory"], {"score[0]": 0, "score[1]": 9, "players[0].health": 0,
                                           "players[1].health": 0.1, "memory[20]": 7})
        [early] = self.json_lines("extract", "a.rpl", "--tick", 3)
        self.assertEqual((early["memory"]["score[1]"], early["game"]["finished"]), (3, False))
        self.write("cut.rpl", self.read("a.rpl")[:self.start_of_last_keyframe("a.rpl")])
        for name, status in (("a.rpl", 0), ("a.snap", 0), ("cut.rpl", 3)):
            self.assertEqual(self.json_lines("info", name, status=status)[0]["game"], GAME)
        self.assertRegex(self.reprise("info", "a.rpl").stdout, r"game +parameters: to 3\n")
        self.reprise("verify", "a.rpl")
        self.reprise("verify", "a.rpl", "--rules", DECLARED)

    def start_of_last_keyframe(self, name):
        """Walks the frames that recording.fbs describes."""
        content, offset, found = self.read(name), 8, []
        while offset < len(content):
            found += [offset] if content[offset + 4] == 2 else []
            offset += 16 + int.from_bytes(content[offset:offset + 4], "little")
        self.assertGreater(len(found), 1)
        return found[-1]

    def test_diff_names_the_field_that_differs(self):
        self.record("a.rpl")
        self.record("b.rpl", env=with_fault("score"))
        self.assertIn("  score[1]: 5 and 6\n",
                      self.reprise("diff", "a.rpl", "b.rpl", status=1).stdout)

    def test_a_world_without_a_game_has_no_such_keys_and_revision_1_runs_declared_rules(self):
        arguments = ["run", "scene.json", "--revision", 1, "--rules", DECLARED]
        self.assertFalse({"game", "memory"} & set(self.json_lines(*arguments)[0]))
        self.assert_refused([*arguments, "--seed", 1], "--seed: needs simulation revision 2")

    def test_bad_parameters_and_declarations_are_refused(self):
        self.assert_refused(["run", "scene.json", "--parameters", "x" * 16385],
                            "--parameters: has 16385 bytes")
        self.write_scene("bad.json", {"game": {"parameters": 3}})
        self.assert_refused(["run", "bad.json"], "game.parameters", "a string or an array")
        for fault, cause in (("overlap", "fields[2]: overlaps score at byte 4"), ("null", "NULL")):
            result = self.reprise("run", "scene.json", "--rules", DECLARED, status=2,
                                  env=with_fault(fault))
            self.assertIn("declared_rules.so: ", result.stderr)
            self.assertIn(cause, result.stderr)
