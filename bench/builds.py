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


class NoJolt(BenchError):
    """Jolt is not installed, and could not be fetched."""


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


def query_program(reprise: Path | None, drivers: Path | None) -> Path | None:
    """Reprise's side of the scene `queries`. With a given `reprise`, it must be built already."""
    if reprise is None:
        return build_program("Reprise", "bench-queries").program
    for folder in filter(None, (reprise.parent, drivers)):
        if (folder / "bench-queries").is_file():
            return folder.resolve() / "bench-queries"
    print(f"There is no bench-queries beside {reprise}, so queries are left out", file=sys.stderr)
    return None


def given_program(option: str, engine_name: str, path: Path) -> Engine:
    if not path.is_file():
        raise BenchError(f"{option}: there is no program {path}")
    return Engine(engine_name, path.resolve())


def given_drivers(folder: Path) -> list[Engine]:
    """The peers whose drivers are in the folder."""
    drivers = [Engine(name, folder.resolve() / f"bench-{name.lower()}")
               for name in ("Box3D", "Jolt")]
    if found := [driver for driver in drivers if driver.program.is_file()]:
        return found
    raise BenchError(f"--drivers: {folder} has neither bench-box3d nor bench-jolt")


def config_folder(prefix: Path, package: str) -> Path | None:
    """Where a package that is installed under the prefix has its CMake configuration."""
    files = prefix.resolve().glob(f"lib*/**/cmake/{package}/{package}Config.cmake")
    return next((path.parent for path in files), None)


def given_peer(option: str, prefix: Path, package: str) -> Path:
    if folder := config_folder(prefix, package):
        return folder
    raise BenchError(f"{option}: {prefix} has no lib/cmake/{package}/{package}Config.cmake")


def fetch_jolt() -> Path:
    prefix = BUILD / "jolt"
    if folder := config_folder(prefix, "Jolt"):
        return folder
    installer = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    if installer is None:
        raise NoJolt(f"there is no Jolt to compare with. {JOLT_ADVICE}")
    print(f"Installing {JOLT_PACKAGE} from conda-forge into {prefix}", file=sys.stderr)
    installed = succeeds(installer, "create", "--yes", "--quiet", "--prefix", prefix,
                         "--override-channels", "--channel", "conda-forge", JOLT_PACKAGE)
    if installed and (folder := config_folder(prefix, "Jolt")):
        return folder
    raise NoJolt(f"{installer} did not install {JOLT_PACKAGE}. {JOLT_ADVICE}")


def find_peers(jolt_prefix: Path | None, box3d_prefix: Path | None) -> dict[str, Path]:
    """For each package that CMake is to be told of, the folder of its configuration."""
    folders = {"Jolt": given_peer("--jolt-prefix", jolt_prefix, "Jolt") if jolt_prefix
               else fetch_jolt()}
    if box3d_prefix:
        folders["box3d"] = given_peer("--box3d-prefix", box3d_prefix, "box3d")
    return folders


def build_peers(folders: dict[str, Path]) -> list[Engine]:
    """Jolt, and Box3D if CMake finds it."""
    if not succeeds("cmake", "--preset", "release", "--log-level=WARNING",
                    "-DREPRISE_BUILD_BENCH=ON",
                    *(f"-D{package}_DIR={folder}" for package, folder in folders.items())):
        raise BenchError(f"CMake cannot use {' or '.join(map(str, folders.values()))}")
    jolt = build_program("Jolt", "bench-jolt")
    if "box3d_DIR-NOTFOUND" in (BUILD / "CMakeCache.txt").read_text():
        print("CMake finds no Box3D, so it is left out; see --box3d-prefix", file=sys.stderr)
        return [jolt]
    return [build_program("Box3D", "bench-box3d"), jolt]
