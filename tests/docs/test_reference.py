"""The reference covers the wire protocol. tests/protocol checks that the page is not stale."""

import re
import unittest

from program import SOURCE_DIR


class Reference(unittest.TestCase):
    def test_every_request_reply_and_push_has_one_section(self):
        page = (SOURCE_DIR / "docs/reference.md").read_text(encoding="utf-8")
        sections = re.findall(r"^### (\w+)$", page, re.MULTILINE)
        linked = set(re.findall(r"\[([A-Z]\w+)\]\(#", page))
        self.assertEqual(sorted(sections), sorted(set(sections)))
        self.assertLessEqual({"Hello", "Schedule", "Failure", "MatchWelcome", "Update"}, linked)
        self.assertLessEqual(linked, set(sections))
