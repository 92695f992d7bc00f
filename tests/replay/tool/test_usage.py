"""Bad usage and bad input give status 2 and say why."""

import os
import shlex
import subprocess

from program import ProgramTest


class Usage(ProgramTest):
    def test_a_bad_number_names_its_option(self):
        for option in ("--ticks", "--threads", "--every"):
            for value in ("-1", "1.5", "1e3", "0x10", "ten", "", 2**53, 2**64):
                with self.subTest(option=option, value=value):
                    self.assert_refused(
                        ["run", "scene.json", "--json", option, value], option)

    def test_options_that_make_no_sense_are_refused(self):
        for line, word in (
                ("", "run, verify, diff"),
                ("walk a b", "walk a b; say run, verify, diff"),
                ("run scene.json one two", "one two (see --help)"),
                ("run", "INPUT"),
                ("verify", "PATH"),
                ("run scene.json extra.json", "extra.json"),
                ("run scene.json --fast", "--fast"),
                ("run scene.json --every 2", "--json"),
                ("run scene.json --json --every 0", "--every"),
                ("run scene.json --threads 0", "--threads"),
                ("run scene.json --threads 257", "--threads"),
                ("run scene.json --simd neon", "--simd"),
                ("run scene.json --save --json", "--save"),
                ("bench scene.json --ticks 5 --skip 5", "--skip")):
            with self.subTest(line):
                self.assert_refused(line.split(), word)

    def test_the_environment_gives_the_default_simd(self):
        def environment(value):
            return {**os.environ, "REPRISE_SIMD": value}

        bench = ["bench", "scene.json", "--json"]
        self.assertIn('"simd": "baseline"',
                      self.reprise(*bench, env=environment("baseline")).stdout)
        self.assert_refused(bench, "REPRISE_SIMD", env=environment("fast"))
        self.reprise(*bench, "--simd", "best", env=environment("fast"))

    def test_every_help_has_examples_that_work(self):
        for subcommand in (["run"], ["verify"], ["info"], ["bench"], ["diff"], ["golden"], []):
            text = self.reprise(*subcommand, "--help").stdout
            examples = text.split("Examples:\n")[1].split("\n\n")[0]
            self.assertIn(" ".join(["reprise", *subcommand]), examples)
            for example in examples.splitlines():
                self.reprise(*shlex.split(example)[1:])

    def test_version_states_the_three_versions(self):
        self.assertRegex(
            self.reprise("--version").stdout,
            r"^reprise \d+\.\d+\.\d+ \(protocol \d+, file format \d+, "
            r"simulation revision \d+, \w+ precision\); it simulates revisions 1 to \d+\n$")


class BadInput(ProgramTest):
    def test_every_subcommand_names_a_file_that_it_cannot_use(self):
        self.write("junk", bytes(range(256)))
        os.mkfifo(self.folder / "pipe")
        (self.folder / "folder").mkdir()
        for subcommand in ("run", "verify", "info", "bench"):
            for name in ("missing", "junk", "pipe", "folder"):
                with self.subTest(subcommand=subcommand, name=name):
                    self.assert_refused([subcommand, name], name)

    def test_a_bad_value_is_reported_with_its_file_field_and_line(self):
        self.write("bad.json", b'{"bodies": [\n{"id": 1, "shapes":\n'
                               b'[{"sphere": {"radius": -1}}]}]}')
        self.assert_refused(["run", "bad.json"], "bad.json", "line 3",
                            "bodies[0].shapes[0].sphere.radius")

    def test_a_bad_script_entry_is_refused_though_its_tick_never_comes(self):
        self.write("bad.json", b'{"ticks": 1, "script": [\n'
                               b'{"tick": 9, "apply_impulse": {"body": 1}}]}')
        for subcommand in ("run", "info", "bench"):
            self.assert_refused([subcommand, "bad.json"], "bad.json", "line 2",
                                "script[0].apply_impulse.impulse")

    def test_a_pipe_is_refused_at_its_size_limit(self):
        with subprocess.Popen(["head", "-c", str(257 << 20), "/dev/zero"],
                              stdout=subprocess.PIPE) as source:
            self.assert_refused(["run", "/dev/stdin"], "/dev/stdin", "limit",
                                stdin=source.stdout)

    def test_a_cut_snapshot_is_refused(self):
        self.reprise("run", "scene.json", "--save", "state")
        self.write("state", self.read("state")[:-40])
        self.assert_refused(["run", "state"], "state")
        self.assert_refused(["info", "state"], "state")

    def test_a_recording_is_not_an_input(self):
        self.reprise("run", "scene.json", "--record", "match")
        self.assert_refused(["run", "match"], "reprise verify")

    def test_a_run_may_not_pass_the_last_tick(self):
        self.reprise("run", "scene.json", "--save", "state")
        self.assert_refused(["run", "state", "--ticks", 2**53 - 1], "ticks")

    def test_a_files_name_cannot_steer_the_terminal(self):
        self.assert_refused(["run", "a\nb"], "a\\nb")
        self.assertNotIn("\x1b", self.reprise("run", "\x1b[2J", status=2).stderr)
