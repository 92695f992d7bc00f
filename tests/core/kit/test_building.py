"""The target reprise::rules gives the same bits whatever flags a game's project has."""

import os
import shutil
import subprocess
import sys

from program import KIT_BITS, SOURCE_DIR, TIMEOUT_S, ProgramTest

CLANG = next(filter(shutil.which, ("clang-22", "clang-19", "clang")), None)
HEADERS = [f"-I{SOURCE_DIR}/core/include", f"-I{SOURCE_DIR}/tests"]
SOURCE = """#include <platforms/kit_bits.h>
REPRISE_EXPORT uint64_t bits(void) { return kit_bits(); }
"""
PROJECT = f"""cmake_minimum_required(VERSION 3.22)
project(game C)
set(REPRISE_RULES_ONLY ON)
add_subdirectory("{SOURCE_DIR}" reprise)
include_directories("{SOURCE_DIR}/tests")
add_compile_options(-ffp-contract=off -ffp-contract=fast)
reprise_add_rules(game bits.c)
"""
# In a process of its own, since loading a faulty library changes the floating-point mode.
CALL = """import ctypes, sys
bits = ctypes.CDLL(sys.argv[1]).bits
bits.restype = ctypes.c_uint64
print(f"{bits():016x}", end="")
"""


class Building(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("bits.c", SOURCE)

    def call(self, *command, status=0, **options):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True,
                              timeout=TIMEOUT_S, **options)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def bits_of(self, library):
        return self.call(sys.executable, "-c", CALL, self.folder / library).stdout

    def assert_the_target_overrules(self, compiler):
        self.write("CMakeLists.txt", PROJECT)
        self.call("cmake", "-G", "Ninja", "-B", "build", env={
            **os.environ, "CC": compiler, "CFLAGS": "-O3 -march=native -ffast-math"})
        self.call("cmake", "--build", "build")
        self.assertEqual(self.bits_of("build/game.so"), KIT_BITS)

    def test_the_target_overrules_fast_flags_of_the_default_compiler(self):
        self.assert_the_target_overrules("cc")

    def test_the_target_overrules_fast_flags_of_clang(self):
        if not CLANG:
            self.skipTest("there is no clang")
        self.assert_the_target_overrules(CLANG)

    def test_the_header_is_c99_and_needs_no_libm_even_unoptimised_and_with_errno(self):
        self.call("cc", "-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror",
                  "-ffp-contract=off", "-shared", "-fPIC", "-Wl,--no-undefined", *HEADERS, "bits.c",
                  "-o", "plain.so")
        self.assertEqual(self.bits_of("plain.so"), KIT_BITS)

    def test_without_the_target_the_header_refuses_fast_math(self):
        for flag in ("-ffast-math", "-Ofast", "-ffinite-math-only"):
            refused = self.call("cc", "-E", flag, *HEADERS, "bits.c", status=1)
            self.assertIn("Fast-math makes rules desync", refused.stderr)

    def test_no_function_of_the_cpp_maths_is_shared_with_code_of_other_flags(self):
        self.write("use.cpp", """#include <reprise/plain/math.hpp>
            double use(reprise::plain::Random& dice, reprise::plain::Pose pose) {
              return length(normalize(to_world(pose * pose, dice.direction() / dice.real(1, 2))))
                     + reprise::math::sin(dice.fraction());
            }""")
        self.call("c++", "-std=c++20", "-c", *HEADERS, "use.cpp")
        symbols = self.call("nm", "-C", "--defined-only", "use.o").stdout.splitlines()
        self.assertTrue(any("normalize" in line for line in symbols))
        # `draw` only calls the function that it is given.
        self.assertEqual([line for line in symbols if " W " in line and "::draw<" not in line], [])

    def test_the_released_header_needs_no_include_path_and_is_still_c89(self):
        self.write("old.c", f'#include "{SOURCE_DIR}/core/include/reprise.h"\nint unused;\n')
        self.call("cc", "-std=c89", "-pedantic-errors", "-fsyntax-only", "old.c")
