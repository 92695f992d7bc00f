"""The reference is what the schemas say today."""

import subprocess
import sys

from program import SOURCE_DIR, ProgramTest


class Reference(ProgramTest):
    def test_the_page_and_the_json_schema_are_what_their_script_writes(self):
        for name in ("docs/reference.md", "docs/scene.schema.json"):
            written = subprocess.run(
                [sys.executable, "-B", SOURCE_DIR / "scripts/write-reference", "--stdout", name],
                capture_output=True, encoding="utf-8", check=True).stdout
            stored = (SOURCE_DIR / name).read_text(encoding="utf-8")
            self.assertTrue(stored == written, f"{name}: run scripts/write-reference")
