"""The tables and the verdict."""
import unittest
from xml.etree import ElementTree

from chart import speed_chart
from quality import Limit, greatest_speed
from report import Target, missed_limits, quality_table, speed_table, target_table

ENGINES = ["Reprise", "Jolt"]


def last_row(table):
    return [cell.strip() for cell in table.splitlines()[-1].strip("|").split("|")]


class Report(unittest.TestCase):
    def test_the_last_row_holds_geometric_means_and_the_peers_time_over_ours(self):
        table = speed_table(ENGINES, 1, {"a": [1, 4], "b": [4, 9]})
        self.assertEqual(last_row(table), ["geometric mean", "2.000", "6.000", "3.00"])

    def test_each_scene_is_compared_with_whichever_peer_is_faster_on_it(self):
        table = speed_table(["Reprise", "Box3D", "Jolt"], 1, {"a": [1, 2, 50], "b": [1, 50, 8]})
        self.assertEqual(last_row(table)[-1], "4.00")

    def test_a_target_is_missed_only_beyond_its_bound(self):
        for figure, at_least, shown in ((2, True, "2.00"), (1.9, True, "1.90 MISSED"),
                                        (2, False, "2.00"), (2.1, False, "2.10 MISSED")):
            self.assertEqual(last_row(target_table([Target("t", figure, 2, at_least)]))[-1], shown)

    def test_the_chart_draws_each_time_as_a_share_of_the_scenes_slowest(self):
        chart = ElementTree.fromstring(speed_chart(ENGINES, 1, {"a": [1, 4], "b": [30, 60]}))
        widths = [float(bar.get("width")) for bar in chart.iter() if bar.get("class") == "bar"]
        self.assertEqual([width / widths[1] for width in widths], [0.25, 1, 0.5, 1])

    def test_alone_there_is_no_ratio(self):
        self.assertEqual(last_row(speed_table(["Reprise"], 1, {"a": [2]})),
                         ["geometric mean", "2.000"])

    def test_any_miss_is_marked_but_only_ours_fails(self):
        limit = Limit("rocks", "speed", greatest_speed, 1, "m/s")
        self.assertEqual(last_row(quality_table(ENGINES, {limit: [1, 2]})),
                         ["rocks", "speed", "at most 1 m/s", "1", "2 MISSED"])
        self.assertEqual(missed_limits({limit: [1, 2]}), [])
        self.assertEqual(missed_limits({limit: [2, 1]}), [limit])
