"""The files of `reprise run` when something goes wrong."""

import contextlib
import os
import resource
import signal
import subprocess
import time

from program import SCENE, TIMEOUT_S, ProgramTest

OUTPUTS = ("--record", "--trace", "--save")
ALL_OUTPUTS = ["--record", "match", "--trace", "trace", "--save", "state"]
ENDLESS = ["run", "scene.json", "--ticks", str(10**12)]


def file_size_limit(size):
    def apply():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        # Given a folder, the thread sanitizer writes a file there before main.
        os.putenv("TMPDIR", os.devnull)
    return apply


class Outputs(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("trace", b"old")
        self.write("state", b"old")

    def assert_old_files_remain(self):
        self.assertEqual((self.read("trace"), self.read("state")),
                         (b"old", b"old"))
        self.assertEqual([n for n in self.names() if n.startswith(".")], [])

    def test_a_good_run_replaces_the_old_files(self):
        self.write("match", b"old" * 100000)
        self.reprise("run", "scene.json", *ALL_OUTPUTS)
        for name, kind in (("match", "recording"), ("trace", "trace"),
                           ("state", "snapshot")):
            self.assertEqual(self.json_lines("info", name)[0]["kind"], kind)
        self.assertEqual(self.names(), ["match", "scene.json", "state", "trace"])

    def test_an_unwritable_output_is_refused_before_any_step(self):
        for option in OUTPUTS:
            for path in ("missing/out", "scene.json/out", "."):
                with self.subTest(option=option, path=path):
                    self.assert_refused([*ENDLESS, option, path], path)

    def test_one_unwritable_output_spares_the_others(self):
        self.assert_refused([*ENDLESS, "--record", "state", "--trace", "trace",
                             "--save", "missing/out"])
        self.assert_old_files_remain()

    def test_no_spelling_of_the_input_is_an_output(self):
        scene = self.read("scene.json")
        os.symlink("scene.json", self.folder / "soft")
        os.link(self.folder / "scene.json", self.folder / "hard")
        for option in OUTPUTS:
            for path in ("scene.json", "./scene.json", "soft", "hard"):
                self.assert_refused(["run", "scene.json", option, path],
                                    option, "the input")
        self.assertEqual(self.read("scene.json"), scene)

    def test_the_scenes_mesh_is_not_an_output(self):
        self.write("level.obj", b"v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n")
        self.write_scene("level.json", {
            "geometry": [{"id": 1, "mesh": {"file": "level.obj"}}]})
        self.assert_refused(["run", "level.json", "--save", "level.obj"],
                            "a mesh of the scene")

    def test_an_output_replaces_only_its_own_kind_of_reprise_file(self):
        self.reprise("run", "scene.json", *ALL_OUTPUTS)
        self.write_scene("other.json", SCENE)
        files = {"--record": "match", "--trace": "trace", "--save": "state"}
        for option, own in files.items():
            for name in {"other.json", *files.values()} - {own}:
                before = self.read(name)
                self.assert_refused(["run", "scene.json", option, name],
                                    name, f"{option} would overwrite a ")
                self.assertEqual(self.read(name), before)
            self.reprise("run", "scene.json", option, own)
            self.write("empty.json", b"")
            self.reprise("run", "scene.json", option, "empty.json")

    def test_two_outputs_are_not_one_file(self):
        self.assert_refused(
            ["run", "scene.json", "--record", "new", "--save", "./new"],
            "--record", "--save")
        with open(self.folder / "printed", "w") as printed:
            self.assert_refused(["run", "scene.json", "--trace", "printed"],
                                "standard output", stdout=printed)

    def test_a_pipe_is_written_and_not_replaced(self):
        os.mkfifo(self.folder / "pipe")
        process = self.spawn("run", "scene.json", "--trace", "pipe")
        self.assertIn(b"\n40 ", self.read("pipe"))
        self.assertEqual(process.wait(TIMEOUT_S), 0)
        self.assertTrue((self.folder / "pipe").is_fifo())

    def test_a_failed_run_keeps_old_files_and_records_what_did_run(self):
        self.write_scene("scene.json", {
            **SCENE, "script": [{"tick": 7, "destroy_body": {"body": 77}}]})
        self.assert_refused(["run", "scene.json", *ALL_OUTPUTS],
                            "script[0]", "scene.json")
        self.assert_old_files_remain()
        self.assertEqual(self.json_lines("verify", "match")[0]["last_tick"], 7)

    def test_a_disk_that_is_full_already_is_an_error_at_once(self):
        for option in ("--record", "--trace"):
            self.assert_refused([*ENDLESS, option, "new"], "new: cannot write",
                                preexec_fn=file_size_limit(0))
        self.assertNotIn("new", self.names())

    def test_a_disk_that_fills_leaves_a_cut_recording(self):
        self.assert_refused([*ENDLESS, *ALL_OUTPUTS], "match: cannot write",
                            preexec_fn=file_size_limit(5000))
        self.assert_old_files_remain()
        [verdict] = self.json_lines("verify", "match", status=3)
        self.assertGreater(verdict["ticks_matched"], 1)

    def test_a_snapshot_that_does_not_fit_spares_the_trace_too(self):
        self.assert_refused(["run", "scene.json", "--ticks", 1, "--trace",
                             "trace", "--save", "state"], "state: cannot write",
                            preexec_fn=file_size_limit(300))
        self.assert_old_files_remain()

    def test_results_that_cannot_be_printed_are_an_error(self):
        self.reprise("run", "scene.json", "--record", "match")
        for line in ("run scene.json", "run scene.json --json", "verify match",
                     "info match", "bench scene.json", "--help"):
            with self.subTest(line), open(self.folder / "out", "w") as out:
                self.assert_refused(line.split(), "standard output", stdout=out,
                                    preexec_fn=file_size_limit(0))

    def test_a_closed_standard_output_does_not_leak_into_the_recording(self):
        self.assert_refused(["run", "scene.json", "--json", "--record", "match"],
                            "standard output", preexec_fn=lambda: os.close(1))
        self.reprise("verify", "match")

    def test_a_reader_that_leaves_ends_the_run_with_an_error(self):
        process = self.spawn(*ENDLESS, "--json", "--every", "1", *ALL_OUTPUTS)
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual(process.wait(TIMEOUT_S), 2)
        self.assertIn("standard output", process.stderr.read())
        self.reprise("verify", "match")
        self.assert_old_files_remain()

    def test_a_signal_finishes_the_recording_and_is_passed_on(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            process = self.spawn(*ENDLESS, "--json", "--every", str(10**11),
                                 *ALL_OUTPUTS)
            process.stdout.readline()
            process.send_signal(number)
            self.assertEqual(process.wait(TIMEOUT_S), -number)
            [verdict] = self.json_lines("verify", "match")
            self.assertIn(f"interrupted at tick {verdict['last_tick']}\n",
                          process.stderr.read())
            self.assert_old_files_remain()

    def test_a_second_signal_ends_a_run_that_is_stuck(self):
        os.mkfifo(self.folder / "pipe")
        pipe = os.open(self.folder / "pipe", os.O_RDWR | os.O_NONBLOCK)
        self.addCleanup(os.close, pipe)
        with contextlib.suppress(BlockingIOError):
            while True:
                os.write(pipe, bytes(4096))
        process = self.spawn(*ENDLESS, "--record", "pipe", "--save", "state")
        # The snapshot's temporary file is made once signals are caught.
        while process.poll() is None and not self.names()[0].startswith("."):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        with self.assertRaises(subprocess.TimeoutExpired):
            process.wait(0.3)
        # Two that arrive together count as one, so a slow start needs more.
        for _ in range(TIMEOUT_S):
            process.send_signal(signal.SIGTERM)
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(1)
                break
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertEqual(self.read("state"), b"old")

    def test_long_work_shows_progress_on_standard_error(self):
        process = self.spawn(*ENDLESS)
        self.assertRegex(process.stderr.readline(),
                         r"^scene.json: tick \d+, 0%\n$")
