"""A real server whose operator adds, replaces and removes libraries of rules while it runs."""

import functools
import os
import signal
from pathlib import Path

from program import SOURCE_DIR
from several_servers import RULES_SOURCES, FleetTest, compiled


@functools.cache
def library(number, version=None, *flags):
    return compiled(f"-I{SOURCE_DIR}/core/include", f"-DNUMBER={number}",
                    *([f'-DVERSION="{version}"'] if version else []),
                    RULES_SOURCES / "versioned_rules.cpp", *flags)


class RulesUpdates(FleetTest):
    def start_with(self, files, *sources):
        for name, content in files.items():
            self.write(name, content)
        self.served = self.serve("data", *(f"--rules={source}" for source in sources or ["rules"]))

    def reload(self):
        listed = self.served.call("reload_rules")
        return ([f"{rules['name']} {rules['version']}" for rules in listed.get("rules", [])],
                listed.get("errors", []))

    def start_match(self, world, **choice):
        self.served.call("create_world", world=world)
        self.assertNotIn("message", self.served.call("start_match", world=world, **choice))

    def number_in(self, world):
        """Steps the match, and returns what its rules have written."""
        self.served.call("step", world=world, ticks=30)
        memory = self.served.call("read_rules_memory", world=world, with_bytes=True)
        return memory["bytes"][0]

    def test_a_match_keeps_its_rules_when_their_file_is_overwritten_in_place(self):
        self.start_with({"game.so": library(1, "1")}, "game.so")
        self.start_match("old")
        self.write("game.so", b"")
        self.assertEqual(self.number_in("old"), 1)
        self.write("game.so", library(2, "2"))
        self.assertEqual(self.reload(), (["game 2"], []))
        self.start_match("new")
        self.assertEqual([self.number_in("old"), self.number_in("new")], [1, 2])

    def test_sighup_finds_a_new_library_in_a_folder_and_loads_no_other_again(self):
        self.start_with({"rules/a.so": library(1, "1"), "rules/notes.txt": "", "rules/.b.so": ""})
        self.write("rules/b.SO", library(2, "2"))
        self.write("rules/same.so", library(1, "1"))
        self.served.process.send_signal(signal.SIGHUP)
        self.wait_until(lambda: len(self.served.events("rules_loaded")) == 2)
        self.assertEqual(self.reload(), (["game 1", "game 2"], []))
        self.assertEqual(self.copies(), ["a.so", "b.SO"])
        self.start_match("m", rules="game", rules_version="1")
        self.assertEqual(self.number_in("m"), 1)

        (self.folder / "rules/b.SO").unlink()
        self.assertEqual(self.reload(), (["game 1"], []))
        self.assertEqual(self.copies(), ["a.so"])

    def copies(self):
        links = [os.path.realpath(path)
                 for path in Path(f"/proc/{self.served.process.pid}/fd").iterdir()]
        return sorted(link.split("memfd:")[1].split()[0] for link in links if "memfd:" in link)

    def test_a_library_that_cannot_be_unloaded_does_not_pass_for_a_later_one(self):
        self.start_with({"rules/game.so": library(3, "3", "-Wl,-z,nodelete")})
        for number in (1, 2):
            self.write("rules/game.so", library(number, str(number)))
            self.assertEqual(self.reload(), ([f"game {number}"], []))

    def test_a_bad_file_is_reported_at_a_reload_and_what_it_held_stays(self):
        self.start_with({"rules/game.so": library(1, "1")})
        for content, cause in ((library(2, "2")[:5000], "is cut short"),
                               (b"text" * 100, "rules/game.so: invalid ELF header"),
                               (library(2, "1"), "give it a new version")):
            self.write("rules/game.so", content)
            offered, [error] = self.reload()
            self.assertEqual(offered, ["game 1"])
            self.assertIn(cause, error)
            self.assertIn(cause, self.served.events("rules_not_loaded")[-1]["reason"])
        (self.folder / "rules").rename(self.folder / "away")
        offered, [_] = self.reload()
        self.assertEqual(offered, ["game 1"])
        self.start_match("m")
        self.assertEqual(self.number_in("m"), 1)

    def test_two_libraries_of_one_version_stop_a_start_and_the_earlier_wins_at_a_reload(self):
        self.start_with({"rules/b.so": library(1, "1")})
        self.write("rules/a.so", library(2, "1"))
        _, [error] = self.reload()
        self.assertRegex(error, r"^rules/a\.so: .*rules/b\.so")
        self.start_match("m")
        self.assertEqual(self.number_in("m"), 1)
        self.assert_does_not_start(self.server_command("--rules", "rules"), "a.so", "b.so")

    def test_a_library_that_declares_nothing_is_known_by_its_file(self):
        self.start_with({"rules/tag.so": library(1)})
        [first], _ = self.reload()
        self.assertRegex(first, "^tag [0-9a-f]{16}$")
        self.write("rules/tag.so", library(1) + b"\0")
        [second], _ = self.reload()
        self.assertNotEqual(second, first)

    def test_the_libraries_beyond_the_limit_are_left_out_and_the_earlier_ones_stay(self):
        self.start_with({"rules/z.so": library(1)})
        for number in range(257):
            (self.folder / f"rules/{number}.so").symlink_to("z.so")
        offered, [error] = self.reload()
        self.assertEqual((len(offered), offered[-1][0]), (256, "z"))
        self.assertIn("at most 256", error)

    def test_a_library_finds_what_it_needs_by_its_own_folder(self):
        self.write("rules/lib/libnumber.so", compiled(
            "-xc++", "-", input=b'extern "C" unsigned char number_from_library() { return 7; }'))
        self.start_with({"rules/game.so": library(
            "number_from_library()", "1", f"-L{self.folder}/rules/lib", "-lnumber",
            "-Wl,-rpath,$ORIGIN/lib")})
        self.write("rules/game.so", b"")
        self.start_match("m")
        self.assertEqual(self.number_in("m"), 7)
        self.assertIn("libnumber.so", self.served.events("rules_not_isolated")[0]["reason"])

    def test_a_library_that_asks_where_it_is_stays_in_its_file_and_cannot_be_replaced(self):
        asking = library("[] { Dl_info i; return dladdr(&i, &i); }()", "1", "-include", "dlfcn.h")
        self.start_with({"rules/game.so": asking})
        self.assertEqual(self.copies(), [])
        self.assertIn("dladdr", self.served.events("rules_not_isolated")[0]["reason"])
        self.write("next.so", asking + b"\0")
        (self.folder / "next.so").replace(self.folder / "rules/game.so")
        self.assertIn("another name", self.reload()[1][0])
