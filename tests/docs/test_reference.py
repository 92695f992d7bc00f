"""The reference is what the schemas say today."""

import subprocess
import sys

from program import SOURCE_DIR, ProgramTest


class Reference(ProgramTest):
    def test_the_page_is_what_its_script_writes(self):
        written = subprocess.run(
            [sys.executable, SOURCE_DIR / "scripts/write-reference", "--stdout"],
            capture_output=True, encoding="utf-8", check=True).stdout
        stored = (SOURCE_DIR / "docs/reference.md").read_text(encoding="utf-8")
        self.assertTrue(stored == written, "run scripts/write-reference")
