"""The checks that an engine did the job of a game scene."""
import unittest

from game_checks import hits_found, work_done
from game_levels import Level


class WorkDone(unittest.TestCase):
    def work(self, *places):
        level = Level(ticks=60, size=20, cell=10, relief=0)
        body = level.character(0, 0)
        return work_done(level, [
            {"bodies": [{"id": body, "type": "dynamic", "awake": True, "position": place}]}
            for place in places])

    def test_the_distance_is_along_the_way_and_over_the_ground(self):
        self.assertEqual(self.work([0, 0, 0], [3, 1, 4], [0, 0, 0]), {
            "mean distance walked, m": 10, "mean bodies awake": 1, "fell through or out": 0})

    def test_a_body_that_was_once_under_the_ground_or_outside_is_lost(self):
        for place in ([0, -0.3, 0], [0, 0, 11]):
            self.assertEqual(self.work([0, 0, 0], place, [0, 0, 0])["fell through or out"], 1)


class HitsFound(unittest.TestCase):
    def agreement(self, kind, one, other):
        return hits_found([{kind: {}}], [one], [other])["% with Reprise's answer"]

    def test_the_same_answer_has_the_same_bodies_at_the_same_distance(self):
        for one, other, same in (([2, 7], [2.005, 7], 100), ([0, 7], [0, 8], 100), ([0], [0], 100),
                                 ([2, 7], [2.02, 7], 0), ([2, 7], [2, 8], 0), ([0], [0, 7], 0)):
            self.assertEqual(self.agreement("cast_shape", one, other), same)

    def test_an_overlap_may_not_name_another_body(self):
        self.assertEqual(self.agreement("overlap", [0, 7], [0, 8]), 0)
