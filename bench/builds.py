"""Building Reprise and the drivers of its peers."""
import os
import shutil
import subprocess
import sys
from pathlib import Path

from engines import BenchError, Engine

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
JOLT_PACKAGE = "jolt-physics=5.5.0"
JOLT_ADVICE = ("To get Jolt from conda-forge, put conda or micromamba on PATH; to use one that is "
               "installed, give --jolt-prefix; to measure only Reprise, give --alone.")


def succeeds(*command: str | Path) -> bool:
    """Runs a step of the build, with its output kept apart from the results."""
    environment = {**os.environ, "REPRISE_PRESET": "release"}
    return subprocess.run(command, cwd=ROOT, env=environment, stdout=sys.stderr).returncode == 0


def build_program(engine_name: str, program: str) -> Engine:
    if not succeeds(ROOT / "scripts/build", f"bin/{program}"):
        raise BenchError(f"{program} did not build")
    return Engine(engine_name, BUILD / "bin" / program)


def build_reprise() -> Engine:
    return build_program("Reprise", "reprise")


def jolt_config_folder(prefix: Path) -> Path | None:
    return next((path.parent for path in prefix.glob("lib*/cmake/Jolt/JoltConfig.cmake")), None)


def fetch_jolt() -> Path:
    prefix = BUILD / "jolt"
    if folder := jolt_config_folder(prefix):
        return folder
    installer = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    if installer is None:
        raise BenchError(f"there is no Jolt to compare with. {JOLT_ADVICE}")
    print(f"Installing {JOLT_PACKAGE} from conda-forge into {prefix}", file=sys.stderr)
    installed = succeeds(installer, "create", "--yes", "--quiet", "--prefix", prefix,
                         "--override-channels", "--channel", "conda-forge", JOLT_PACKAGE)
    if installed and (folder := jolt_config_folder(prefix)):
        return folder
    raise BenchError(f"{installer} did not install {JOLT_PACKAGE}. {JOLT_ADVICE}")


def find_jolt(prefix: Path | None) -> Path:
    """The folder of Jolt's CMake configuration."""
    if prefix is None:
        return fetch_jolt()
    if folder := jolt_config_folder(prefix.resolve()):
        return folder
    raise BenchError(f"--jolt-prefix: {prefix} has no lib/cmake/Jolt/JoltConfig.cmake")


def build_jolt(folder: Path) -> Engine:
    if not succeeds("cmake", "--preset", "release", "--log-level=WARNING",
                    "-DREPRISE_BUILD_BENCH=ON", f"-DJolt_DIR={folder}"):
        raise BenchError(f"CMake cannot use the Jolt in {folder}")
    return build_program("Jolt", "bench-jolt")
