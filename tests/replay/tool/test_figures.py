"""Figures in the output of `reprise run`, and the scripts that use it."""

import itertools
from xml.etree import ElementTree

from program import BIN_DIR, SOURCE_DIR, ProgramTest


class Figures(ProgramTest):
    def modes(self, scene):
        """Of each figure, without repeats."""
        lines = self.json_lines("run", SOURCE_DIR / "golden" / scene, "--every", 10)
        return [[mode for mode, _ in itertools.groupby(entry["mode"] for entry in entries)]
                for entries in zip(*(line["figures"] for line in lines))]

    def test_the_camp_day_goes_through_every_action(self):
        self.assertEqual(self.modes("camp.json"), [[
            "standing", "walking", "acting", "seated", "acting", "walking", "standing", "acting",
            "lying", "getting_up", "standing"]])

    def test_in_the_plaza_only_the_struck_figure_falls_and_it_walks_on(self):
        struck, *others = self.modes("plaza.json")
        self.assertEqual(struck, ["standing", "walking", "limp", "getting_up", "walking"])
        for modes in others:
            self.assertNotIn("limp", modes)

    def test_a_mesh_is_as_tall_as_its_figure(self):
        [line] = self.json_lines("run", SOURCE_DIR / "golden/plaza.json", "--ticks", 0, "--meshes")
        for figure, height in zip(line["figures"], [1.5, 1.7, 1.8, 2], strict=True):
            heights = [figure["vertices"][i][1] for corners in figure["triangles"] for i in corners]
            self.assertAlmostEqual(min(heights), 0, delta=0.001)
            self.assertAlmostEqual(max(heights), height, delta=0.01)

    def test_the_picture_of_the_manual_can_be_drawn(self):
        picture = self.script("draw-figure", BIN_DIR / "reprise").stdout
        self.assertGreater(len(ElementTree.fromstring(picture).findall("{*}polygon")), 1000)
