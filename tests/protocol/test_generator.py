"""scripts/generate, on this tree and on a copy of its schemas."""

import shutil

from program import SOURCE_DIR, ProgramTest

WIRE = "protocol/schema/wire.fbs"


class Generator(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SOURCE_DIR / "protocol/schema", self.folder / "protocol/schema")
        for name in ("viewer/view.fbs", "clients/typescript/package.json"):
            self.write(name, (SOURCE_DIR / name).read_bytes())

    def generate(self, status, *arguments):
        result = self.script("generate", "--root", self.folder, *arguments, status=status)
        return result.stdout + result.stderr

    def add_request(self, declaration):
        self.write(WIRE, (SOURCE_DIR / WIRE).read_text(encoding="utf-8").replace(
            "union Operation {", f"table Ping {declaration} union Operation {{ Ping,"))

    def test_no_committed_file_is_stale(self):
        self.generate(0, "--check", "--root", SOURCE_DIR)

    def test_a_new_request_makes_the_files_stale_and_then_reaches_each_language(self):
        self.generate(0)
        self.add_request('(reply: "Pass", least_role: "Player") { gain: double = 1.000000000001; }')
        self.assertIn("_methods.py is stale", self.generate(1, "--check"))
        written = "".join(self.read(line.removeprefix("wrote ")).decode()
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
