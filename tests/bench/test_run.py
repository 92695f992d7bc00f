"""What bench/run does on a machine that cannot have Jolt."""
import shutil
import subprocess
import sys

from builds import ROOT
from program import ProgramTest


class WithoutJolt(ProgramTest):
    """Runs a copy whose build always fails, so reaching the build is as far as a run gets."""

    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "bench", self.folder / "bench")
        self.add_failing_program("scripts/build")

    def add_failing_program(self, name):
        self.write(name, "#!/bin/sh\nexit 1\n")
        (self.folder / name).chmod(0o755)

    def refusal(self, *arguments):
        result = subprocess.run([sys.executable, self.folder / "bench/run", *arguments], text=True,
                                env={"PATH": str(self.folder / "bin")}, capture_output=True)
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        return result.stderr

    def test_no_installer_is_an_error_that_says_what_to_do(self):
        self.assertRegex(self.refusal(), "micromamba on PATH.*--jolt-prefix.*--alone")

    def test_a_failed_installation_is_one_too(self):
        self.add_failing_program("bin/micromamba")
        self.assertRegex(self.refusal(), "did not install.*--jolt-prefix")

    def test_alone_and_quality_do_not_ask_for_it(self):
        for option in ("--alone", "--quality"):
            self.assertEqual(self.refusal(option), "bench/run: reprise did not build\n")
