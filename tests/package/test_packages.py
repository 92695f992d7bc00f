"""The tarball, the .deb and `cmake --install`, used from outside the checkout."""

import json
import os
import re
import shlex
import shutil
import subprocess

from installed import SCENARIO, InstalledTest, output_of
from program import BIN_DIR, SOURCE_DIR

BUILD = BIN_DIR.parent
WITHOUT_TOOLS = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON"
                 for name in ("Boost", "CLI11", "fmt", "nlohmann_json", "OpenSSL", "RapidJSON")]
UNIT = "lib/systemd/system/reprise-server.service"


def unit_settings(prefix):
    return dict(re.findall(r"(?m)^(\w+)=(.*)", (prefix / UNIT).read_text().replace("\\\n", " ")))


def unit_faults(*arguments):
    """A setting that systemd does not know is only a warning, so any output counts."""
    done = subprocess.run(["systemd-analyze", "verify", "--recursive-errors=no", *arguments],
                          capture_output=True, text=True)
    return done.stdout + done.stderr + (f"status {done.returncode}" if done.returncode else "")


def files_under(prefix):
    """Debian has a folder of its own for libraries."""
    return sorted(re.sub(r"^lib/\w+-linux-gnu", "lib", str(path.relative_to(prefix)))
                  for path in prefix.rglob("*") if not path.is_dir())


class Packages(InstalledTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        made = cls.folder / "made"
        output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", made, cwd=cls.folder)
        [tarball], [cls.deb] = made.glob("*.tar.gz"), made.glob("*.deb")
        cls.unpacked = cls.folder / "with a space"
        cls.unpacked.mkdir()
        output_of("tar", "-xf", tarball, "--strip-components=1", "-C", cls.unpacked)
        output_of("dpkg-deb", "--extract", cls.deb, cls.folder / "root")
        cls.usr = cls.folder / "root/usr"

    def configure(self, game, prefix, *options):
        return subprocess.run(["cmake", "-G", "Ninja", "-S", game, "-B", game / "build",
                               f"-DCMAKE_PREFIX_PATH={prefix}", *options],
                              capture_output=True, text=True)

    def test_all_three_hold_the_same_files_and_name_no_folder_of_this_build(self):
        prefix = self.new_folder()
        output_of("cmake", "--install", BUILD, "--prefix", prefix)
        files = files_under(prefix)
        self.assertEqual(files_under(self.unpacked), files)
        self.assertEqual(files_under(self.usr), files)
        self.assertIn("share/reprise/schema/wire.fbs", files)
        for path in [*prefix.rglob("*.cmake"), *prefix.rglob("*.pc")]:
            self.assertNotIn(str(SOURCE_DIR), path.read_text(), path)

    def test_the_deb_asks_for_the_libraries_that_its_programs_load(self):
        self.assertRegex(output_of("dpkg-deb", "--field", self.deb, "Depends"), "libzstd")

    def test_systemd_accepts_the_unit_of_the_deb_only_with_its_program(self):
        root = self.new_folder()
        output_of("dpkg-deb", "--extract", self.deb, root)
        self.assertRegex(unit_settings(root / "usr")["ExecStart"], "^/usr/bin/reprise-server ")
        self.assertEqual(unit_faults(f"--root={root}", "reprise-server.service"), "")
        (root / "usr/bin/reprise-server").unlink()
        self.assertIn("not executable", unit_faults(f"--root={root}", "reprise-server.service"))

    def test_systemd_accepts_the_unit_of_the_tarball_in_usr_local(self):
        root = self.new_folder()
        shutil.copytree(self.unpacked, root / "usr/local")
        self.assertEqual(unit_faults(f"--root={root}", "reprise-server.service"), "")

    def test_the_unit_names_the_server_of_any_prefix(self):
        folder = self.new_folder()
        output_of("cmake", "--install", BUILD, "--prefix", "100% mine", cwd=folder)
        self.assertEqual(unit_faults(folder / "100% mine" / UNIT), "")
        output_of("cmake", "--install", BUILD, "--prefix", "/opt/reprise",
                  env={**os.environ, "DESTDIR": str(folder)})
        self.assertRegex(unit_settings(folder / "opt/reprise")["ExecStart"],
                         "^/opt/reprise/bin/reprise-server ")

    def test_the_units_command_serves_after_the_guides_steps_and_is_always_restarted(self):
        root, unit = self.new_folder(), unit_settings(self.usr)
        guide = (SOURCE_DIR / "docs/guides/deploying.md").read_text()
        steps = re.search(r"(?s)## Under systemd.*?```bash\n(.*?)```", guide)[1]
        # This test stands in for systemd, in a scratch folder and on a free loopback port.
        steps = steps.replace("sudo ", "").replace("/etc/", f"{root}/etc/")
        asked = output_of("bash", "-euo", "pipefail", "-c", 'systemctl() { echo "$*"; }\n' + steps)
        self.assertIn("enable --now reprise-server\n", asked)
        credential, source = unit["LoadCredential"].split(":")
        shutil.copy(f"{root}{source}", root / credential)
        command = unit["ExecStart"].replace("/etc/", f"{root}/etc/").replace("/usr", str(self.usr))
        command = shlex.split(re.sub("%[dS]", str(root), command))
        with subprocess.Popen([*command, "--listen", "127.0.0.1:0"], stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL, text=True) as server:
            try:
                output_of(self.usr / "bin/reprise", "remote", "--token-file", f"{root}{source}",
                          "--server", server.stdout.readline().split()[-1], "create", "w",
                          "--record", "w")
            finally:
                server.terminate()
        self.assertTrue((root / unit["StateDirectory"] / "w.rpl").exists())
        self.assertEqual((unit["Restart"], unit["StartLimitIntervalSec"]), ("on-failure", "0"))

    def test_a_game_builds_against_the_tarball_and_does_the_main_job(self):
        game = self.new_game()
        include = self.unpacked / "include"
        (game / "all_headers.cpp").write_text(
            # This one comes first, since its short names must not confuse the others.
            "#include <reprise/reprise.hpp>\n"
            + "".join(f"#include <{path.relative_to(include)}>\n" for path in include.rglob("*.h*"))
            + "int main(int, char** argv) { return reprise::Scene::from_json(argv[1])"
              ".make_world().body_count() != 1"
              " || reprise::world_from_json(argv[1]).body_count() != 1; }\n")
        self.assertEqual(self.configure(game, self.unpacked).returncode, 0)
        output_of("cmake", "--build", game / "build")
        output_of(game / "build/all-headers", json.dumps({"bodies": [{"id": 1}]}))
        self.assert_main_job(self.unpacked / "bin", game / "build/drive")
        self.assert_main_job(self.usr / "bin", game / "build/drive")

    def test_the_core_needs_none_of_the_tools_libraries(self):
        game = self.new_game()
        self.assertEqual(self.configure(game, self.usr, *WITHOUT_TOOLS).returncode, 0)
        output_of("cmake", "--build", game / "build")
        self.assertEqual(output_of(game / "build/core-only"),
                         output_of(BIN_DIR / "example-late-input"))
        refused = self.configure(game, self.usr, "-DCOMPONENTS=client")
        self.assertIn("reprise::client needs OpenSSL", refused.stderr)

    def test_rules_in_c_need_no_other_package(self):
        game = self.new_folder()
        (game / "rules.c").write_text("#include <reprise/math.h>\n")
        (game / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.22)\nproject(game C)\n"
            "find_package(reprise REQUIRED COMPONENTS rules)\nreprise_add_rules(game rules.c)\n")
        configured = self.configure(game, self.unpacked, "-DCMAKE_C_FLAGS=-ffast-math", *(
            f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("FlatBuffers", "PkgConfig")))
        self.assertEqual(configured.returncode, 0, configured.stderr)
        output_of("cmake", "--build", game / "build")
        self.assertTrue((game / "build/game.so").exists())

    def test_a_c_program_builds_by_pkg_config(self):
        [pc] = self.usr.rglob("reprise.pc")
        flags = output_of("pkg-config", "--cflags", "--libs", "reprise",
                          env={**os.environ, "PKG_CONFIG_PATH": str(pc.parent)}).split()
        program = self.new_folder() / "drive"
        output_of("cc", "-std=c99", "-Wall", "-Werror", SCENARIO / "drive.c", *flags,
                  f"-Wl,-rpath,{pc.parent.parent}", "-o", program)
        self.assertEqual(output_of(program), self.trace)

    def test_the_programs_have_the_packages_version(self):
        version = output_of("dpkg-deb", "--field", self.deb, "Version").strip()
        self.assertIn(version, output_of(self.usr / "bin/reprise", "--version"))
