"""scripts/generate, on this tree and on a copy of its schemas."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from program import SOURCE_DIR


class Generator(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name)
        shutil.copytree(SOURCE_DIR / "protocol/schema", self.root / "protocol/schema")
        for name in ("viewer/view.fbs", "clients/typescript/package.json"):
            (self.root / name).parent.mkdir(parents=True)
            shutil.copy(SOURCE_DIR / name, self.root / name)

    def generate(self, status, *arguments):
        result = subprocess.run([sys.executable, "-B", SOURCE_DIR / "scripts/generate", "--root",
                                 self.root, *arguments], capture_output=True, encoding="utf-8")
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stdout + result.stderr

    def add_request(self, declaration):
        wire = (SOURCE_DIR / "protocol/schema/wire.fbs").read_text(encoding="utf-8")
        (self.root / "protocol/schema/wire.fbs").write_text(wire.replace(
            "union Operation {", f"table Ping {declaration} union Operation {{ Ping,"), "utf-8")

    def test_no_committed_file_is_stale(self):
        self.generate(0, "--check", "--root", SOURCE_DIR)

    def test_a_new_request_makes_the_files_stale_and_then_reaches_each_language(self):
        self.generate(0)
        self.add_request('(reply: "Pass", least_role: "Player") { gain: double = 1.000000000001; }')
        self.assertIn("_methods.py is stale", self.generate(1, "--check"))
        written = "".join((self.root / line.removeprefix("wrote ")).read_text(encoding="utf-8")
                          for line in self.generate(0).splitlines())
        for text in ("protocol::PassT answer_to(const protocol::PingT&);",
                     "return Role::Spectator;\n    case Operation::Ping:",
                     "def ping(self, gain: float | None = None) -> m.Pass:", "ping: Output.Pass;",
                     "| [Ping](#ping) | [Pass](#pass) | `player` |", '"default":1.000000000001'):
            self.assertTrue(text in written, text)

    def test_an_incomplete_declaration_is_refused_by_name(self):
        whole = '(reply: "Done", least_role: "Owner")'
        for declaration, fault in (
            ('(least_role: "Owner") {}', "Ping needs the attribute (reply:"),
            ('(reply: "Step", least_role: "Owner") {}', "Ping needs the attribute (reply:"),
            ('(reply: "Done") {}', "Ping needs the attribute (least_role:"),
            (whole + "{ bits: uint64 = 9223372036854775808; }",
             'Ping.bits needs the attribute (long_default: "9223372036854775808")'),
            (whole + "{ small: int8; }", "Ping.small: no client supports int8"),
            (whole + "{ what: Unheard; }", "Unheard"),
        ):
            with self.subTest(declaration):
                self.add_request(declaration)
                self.assertIn(fault, self.generate(2))
