"""The tables and the verdict."""
import unittest

from quality import Limit, greatest_speed
from report import missed_limits, quality_table, speed_table

ENGINES = ["Reprise", "Jolt"]


def last_row(table):
    return [cell.strip() for cell in table.splitlines()[-1].strip("|").split("|")]


class Report(unittest.TestCase):
    def test_the_last_row_holds_geometric_means_and_the_peers_time_over_ours(self):
        table = speed_table(ENGINES, 1, {"a": [1, 4], "b": [4, 9]})
        self.assertEqual(last_row(table), ["geometric mean", "2.000", "6.000", "3.00"])

    def test_alone_there_is_no_ratio(self):
        self.assertEqual(last_row(speed_table(["Reprise"], 1, {"a": [2]})),
                         ["geometric mean", "2.000"])

    def test_any_miss_is_marked_but_only_ours_fails(self):
        limit = Limit("rocks", "speed", greatest_speed, 1, "m/s")
        self.assertEqual(last_row(quality_table(ENGINES, {limit: [1, 2]})),
                         ["rocks", "speed", "at most 1 m/s", "1", "2 MISSED"])
        self.assertEqual(missed_limits({limit: [1, 2]}), [])
        self.assertEqual(missed_limits({limit: [2, 1]}), [limit])


if __name__ == "__main__":
    unittest.main()
