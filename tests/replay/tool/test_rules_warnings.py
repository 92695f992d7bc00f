"""The warnings about a library of rules that would desync against another machine."""

import json
import platform
import subprocess
import unittest

from program import BIN_DIR, HAS_CAPSTONE, SOURCE_DIR, TIMEOUT_S, ProgramTest

SOURCE = """#include <math.h>
#include <reprise.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
double steer(double x, double y) { return %s; }
int reprise_rules_v1(const reprise_rules_api* api, reprise_world* world, void* user) { return 0; }
"""


class RulesWarnings(ProgramTest):
    def build(self, expression, *flags):
        self.write("game.c", SOURCE % expression)
        subprocess.run(["cc", "-O1", "-shared", "-fPIC", f"-I{SOURCE_DIR}/core/include", *flags,
                        "game.c", "-o", "game.so", "-lm"], cwd=self.folder, check=True,
                       timeout=TIMEOUT_S)

    def warnings(self, *arguments):
        printed = self.reprise(*arguments or ("run", "scene.json"), "--rules", "game.so").stderr
        heading = "reprise: warning: game.so: "
        return [line.removeprefix(heading) for line in printed.splitlines() if "warning" in line]

    def causes(self, *arguments):
        return [warning.split(": ")[0] for warning in self.warnings(*arguments)]

    def test_exact_functions_give_no_warning(self):
        self.build("sqrt(x) + floor(y) + fmod(x, y) + ldexp(x, y) + x * y", "-ffp-contract=off")
        self.assertEqual(self.warnings(), [])

    def test_each_kind_of_import_is_named_by_run_by_verify_and_by_the_server(self):
        self.build('sin(x) + powf(x, y) + rand() + time(0) + !fopen("/dev/urandom", "r")')
        expected = ["uses powf, sin", "uses /dev/urandom, rand", "uses time"]
        self.assertEqual(self.causes("run", "scene.json", "--record", "a.rpl"), expected)
        self.assertEqual(self.causes("run", "scene.json", "--check-rollback", 2), expected)
        self.assertEqual(self.causes("verify", "a.rpl"), expected)
        with subprocess.Popen(
                [BIN_DIR / "reprise-server", "--listen", "127.0.0.1:0", "--data-dir", "data",
                 "--rules", "game.so", "--log-format", "json"], cwd=self.folder, text=True,
                stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
            self.assertIn("listening", server.stdout.readline())
            server.terminate()
            log = map(json.loads, server.communicate(timeout=TIMEOUT_S)[1].splitlines())
        self.assertEqual([line["reason"] for line in log if line["event"] == "rules_may_desync"],
                         self.warnings())

    @unittest.skipUnless(HAS_CAPSTONE, "built without Capstone")
    def test_a_fused_instruction_is_named_with_its_function_even_if_stripped(self):
        fusing = ["-mfma"] if platform.machine() == "x86_64" else []
        self.build("x * y + 1", "-O2", "-ffp-contract=fast", *fusing)
        [warning] = self.warnings()
        self.assertRegex(warning, r"^uses the instruction v?fmadd\w* in steer: .*-ffp-contract=off")
        self.build("x * y + 1", "-O2", "-ffp-contract=fast", *fusing, "-s", "-fvisibility=hidden")
        [cause] = self.causes()
        self.assertRegex(cause, r"^uses the instruction v?fmadd\w*$")

    def test_a_library_that_turns_denormals_off_is_named_and_changes_no_result(self):
        # It is what -ffast-math links into a library, up to GCC 12.
        startup = subprocess.check_output(["cc", "-print-file-name=crtfastmath.o"], text=True)
        self.build("x", startup.strip())
        self.assertEqual(self.causes(), ["changes the denormal or rounding mode when it is loaded"])
        self.write_scene("tiny.json", {"ticks": 1, "bodies": [
            {"id": 1, "type": "static", "position": [1e-310, 0, 0]}]})
        self.assertEqual(self.json_lines("run", "tiny.json", "--rules", "game.so"),
                         self.json_lines("run", "tiny.json"))

    def test_a_library_that_is_cut_short_is_refused_and_one_without_its_tables_is_named(self):
        self.build("x")
        whole = self.read("game.so")
        self.write("game.so", whole[:-1])
        self.assertEqual(self.causes(), ["was not checked for what would make it desync"])
        self.write("game.so", whole[:2000])
        self.assert_refused(["run", "scene.json", "--rules", "game.so"], "game.so: is cut short")
