"""FetchContent from a git URL. It builds in the environment of environment.yml, which is thereby
tried too, and unoptimised, so its golden traces are those of a debug build."""

import os
import unittest
from pathlib import Path

from installed import InstalledTest, output_of
from program import SOURCE_DIR
from test_packages import WITHOUT_TOOLS


class FromGit(InstalledTest):
    @classmethod
    def setUpClass(cls):
        """Commits the files as they are, whether or not the checkout has them committed."""
        super().setUpClass()
        repository = cls.folder / "reprise.git"
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid",
               f"--git-dir={repository}"]
        output_of(*git, "init", "--bare", "--initial-branch=main")
        output_of(*git, f"--work-tree={SOURCE_DIR}", "add", "--all")
        output_of(*git, f"--work-tree={SOURCE_DIR}", "commit", "--message=All")
        cls.url = repository.as_uri()

    def configure(self, game, *options, launcher=()):
        return output_of(*launcher, "cmake", "-G", "Ninja", "-S", game, "-B", game / "build",
                         f"-DGIT_URL={self.url}", *options)

    def test_without_the_tools_libraries_a_game_is_offered_the_core_and_builds_nothing_else(self):
        game = self.new_game()
        self.assertIn("only reprise::core", self.configure(game, *WITHOUT_TOOLS))
        commands = output_of("ninja", "-C", game / "build", "-t", "commands")
        self.assertIn("libreprise_core.a", commands)
        self.assertNotRegex(commands, "reprise_protocol|reprise_replay|zstd|libreprise.so")

    @unittest.skipIf(os.environ.get("REPRISE_WITH_CONDA") == "OFF", "scripts/test-long runs it")
    def test_with_conda_forges_libraries_it_does_the_main_job_and_gives_the_golden_traces(self):
        game, prefix = self.new_game(), os.environ["REPRISE_CONDA_PREFIX"]
        launcher = [os.environ["REPRISE_CONDA"], "run", "--prefix", prefix]
        self.configure(game, "-DCMAKE_CXX_FLAGS=-O0 -D_GLIBCXX_ASSERTIONS",
                       "-DREPRISE_WORLD_OPTIMISATION=-O0", launcher=launcher)
        cache = (game / "build/CMakeCache.txt").read_text()
        for package in ("FlatBuffers", "Boost", "CLI11"):
            self.assertIn(f"{package}_DIR:PATH={Path(prefix)}", cache)
        output_of(*launcher, "cmake", "--build", game / "build", "--parallel",
                  os.environ["CMAKE_BUILD_PARALLEL_LEVEL"],
                  "--target", "all", "reprise_cli", "reprise-server")
        programs = game / "build/_deps/reprise-build/bin"
        self.assert_main_job(programs, game / "build/drive")
        output_of(programs / "reprise", "golden", "check", game / "build/_deps/reprise-src/golden")
