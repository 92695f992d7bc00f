"""The source keeps to its layers, and scripts/check-layers would notice if it did not."""

import subprocess
import sys

from program import SOURCE_DIR, ProgramTest


def check_layers(root):
    return subprocess.run([sys.executable, SOURCE_DIR / "scripts/check-layers", root],
                          capture_output=True, encoding="utf-8")


class Layers(ProgramTest):
    def test_no_include_climbs_and_no_folders_form_a_cycle(self):
        result = check_layers(SOURCE_DIR)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_each_kind_of_fault_is_refused(self):
        faults = {
            "from core/world/state to core/world/stages": {
                "core/world/state/a.hpp": "world/stages/b.hpp", "core/world/stages/b.hpp": "map"},
            "from core/figure to core/world/facade": {
                "core/figure/a.cpp": "reprise/world.hpp", "core/include/reprise/world.hpp": "map"},
            "from scene to replay/trace": {
                "scene/a.cpp": "reprise/b.hpp", "replay/trace/include/reprise/b.hpp": "map"},
            "form a cycle": {"scene/a.hpp": "import/b.hpp", "scene/import/b.hpp": "scene/a.hpp"},
            "name the folder": {"scene/a.cpp": "../server/b.hpp"},
            "in no layer": {"server/a.cpp": "map"},
            "operating system": {"replay/tool/a.cpp": "unistd.h"},
            "FlatBuffers": {"core/dynamics/a.cpp": "reprise/protocol/values_generated.h"},
        }
        for number, (message, files) in enumerate(faults.items()):
            with self.subTest(message):
                root = self.folder / str(number)
                for name, included in files.items():
                    (root / name).parent.mkdir(parents=True, exist_ok=True)
                    (root / name).write_text(f'#include "{included}"\n')
                result = check_layers(root)
                self.assertEqual(result.returncode, 1)
                self.assertIn(message, result.stdout)
