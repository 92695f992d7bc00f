"""The source keeps to its layers, and scripts/check-layers would notice if it did not."""

from program import SOURCE_DIR, ProgramTest


class Layers(ProgramTest):
    def test_no_include_climbs_and_no_folders_form_a_cycle(self):
        self.script("check-layers", SOURCE_DIR)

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
                for name, included in files.items():
                    self.write(f"{number}/{name}", f'#include "{included}"\n')
                result = self.script("check-layers", self.folder / str(number), status=1)
                self.assertIn(message, result.stdout)
