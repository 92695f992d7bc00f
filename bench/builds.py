"""Building Reprise and the drivers of the peers that can be had."""
import os
import shutil
import subprocess
import sys
from pathlib import Path

from engines import BenchError, Engine

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
JOLT_PACKAGE = "jolt-physics=5.5.0"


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


def fetch_jolt() -> Path | None:
    prefix = BUILD / "jolt"
    if folder := jolt_config_folder(prefix):
        return folder
    installer = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    if installer is None:
        print("Jolt comes from conda-forge, and neither micromamba nor conda is on PATH. "
              "Install one, or give --jolt-prefix.", file=sys.stderr)
        return None
    print(f"Installing {JOLT_PACKAGE} from conda-forge into {prefix}", file=sys.stderr)
    installed = succeeds(installer, "create", "--yes", "--quiet", "--prefix", prefix,
                         "--override-channels", "--channel", "conda-forge", JOLT_PACKAGE)
    return jolt_config_folder(prefix) if installed else None


def build_jolt(prefix: Path | None) -> Engine | None:
    folder = jolt_config_folder(prefix.resolve()) if prefix else fetch_jolt()
    if folder is None:
        if prefix:
            raise BenchError(f"--jolt-prefix: {prefix} has no lib/cmake/Jolt/JoltConfig.cmake")
        print("Going on without Jolt.", file=sys.stderr)
        return None
    if not succeeds("cmake", "--preset", "release", "--log-level=WARNING",
                    "-DREPRISE_BUILD_BENCH=ON", f"-DJolt_DIR={folder}"):
        raise BenchError(f"CMake cannot use the Jolt in {folder}")
    return build_program("Jolt", "bench-jolt")
