"""Every language's driver gives the hashes and digests that `reprise run` gives for scene.json."""

from installed import SCENARIO, InstalledTest, output_of, server_of, trace_of
from program import BIN_DIR, SOURCE_DIR

COMPILED = BIN_DIR.parent / "tests/bin"
SCRIPTS = SOURCE_DIR / "clients/typescript/test/scenario"


class OneTrace(InstalledTest):
    def assert_over_a_socket(self, *driver):
        with server_of(BIN_DIR, self.new_folder()) as address:
            self.assertEqual(output_of(*driver, address), self.trace)

    def test_cpp(self):
        self.assert_over_a_socket(COMPILED / "scenario-cpp")

    def test_c(self):
        self.assertEqual(output_of(COMPILED / "scenario-c"), self.trace)

    def test_python(self):
        self.assert_over_a_socket("/usr/bin/python3", "-B", SCENARIO / "drive.py")

    def test_node(self):
        self.assert_over_a_socket("node", SCRIPTS / "node.js")

    def test_webassembly_in_chromium(self):
        self.assertEqual(output_of("node", SCRIPTS / "chromium.js"), self.trace)

    def test_the_trace_would_show_a_lost_sign_of_zero_or_another_id(self):
        text = (SCENARIO / "scene.json").read_text()
        for old, new in (("-0.0", "0.0"), (str(2**53 - 1), str(2**53 - 2))):
            scene = self.new_folder() / "scene.json"
            scene.write_text(text.replace(old, new))
            self.assertNotEqual(trace_of(scene), self.trace, old)
