"""The farm on real clusters, against `reprise verify` itself."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from xml.etree import ElementTree

import pytest

import reprise
from support import (BIN_DIR, TIMEOUT_S, build_rules, falsify, is_running, record, record_segments,
                     tool, wait_for)

FARM = [sys.executable, "-m", "reprise.farm"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

# Stands for the program. It logs each call with its caller, and for a file named *stuck* it waits
# while there is a file `hold` that it has not had to itself before.
WRAPPER = """#!/bin/sh
cd "{folder}"
echo "$PPID $*" >> calls
case $2 in
  *stuck*)
    if mv hold held 2>/dev/null; then
      echo "$PPID $$" > waiting.new && mv waiting.new waiting
      while kill -0 $PPID 2>/dev/null; do sleep 0.1; done
    fi ;;
  *crash*) kill -9 $$ ;;
esac
exec "{program}" "$@"
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    for name in ("bin", "files"):
        Path(name).mkdir()
    Path("bin/reprise").write_text(WRAPPER.format(folder=tmp_path, program=BIN_DIR / "reprise"))
    Path("bin/reprise").chmod(0o755)
    return tmp_path


@contextmanager
def started(*command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def start_farm(*arguments):
    return started(*FARM, *arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def farm(*arguments, status):
    with start_farm(*arguments) as process:
        output, errors = process.communicate(timeout=TIMEOUT_S)
    assert process.returncode == status, errors
    return output, errors


def when_stuck(process):
    """The ids of the process that called the program, and of the program."""
    wait_for(lambda: Path("waiting").exists() or process.poll() is not None)
    assert process.poll() is None, process.communicate()
    ids = map(int, Path("waiting").read_text().split())
    Path("waiting").unlink()
    return ids


def calls():
    return [line.split(" ", 1) for line in Path("calls").read_text().splitlines()]


def read_report():
    return json.loads(Path("farm-report.json").read_text())


def as_the_tool_says(report):
    return [{key: value for key, value in file.items() if key not in ("seconds", "parts", "status")}
            for file in report["files"]]


def verdicts_of_tool(*paths):
    """With the paths in the advice whole, as a worker has them."""
    paths = [os.path.abspath(path) for path in paths]
    verdicts = map(json.loads, tool("verify", *paths, "--json", status=None).splitlines())
    return [{**verdict, "file": os.path.relpath(verdict["file"])} for verdict in verdicts]


def test_a_cluster_that_loses_a_worker_gives_the_right_report_and_losing_all_is_an_error(folder):
    for number in range(200):
        record(Path(f"files/{number:03}.rpl"), 60 + number, "--keyframe-interval", 50)
    record(Path("files/007.rpl"), 1200, "--keyframe-interval", 100)
    falsify(record(Path("long"), 1200, "--keyframe-interval", 100), 777, Path("files/150.rpl"))
    os.truncate("files/020.rpl", 3000)
    Path("files/100.rpl").rename("files/100-stuck.rpl")
    Path("hold").touch()

    with ExitStack() as stack:
        def dask(program, *arguments):
            return stack.enter_context(started(sys.executable, "-m", f"distributed.cli.{program}",
                                               *arguments, *LOOPBACK, stderr=log))

        log = stack.enter_context(open("dask.log", "w"))
        scheduler = dask("dask_scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        file = Path("scheduler.json")
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        workers = {worker.pid: worker for worker in (
            dask("dask_worker", address, "--no-nanny", "--nthreads", "1") for _ in range(2))}
        wait_for(lambda: Path("dask.log").read_text().count("Registered to:") == 2)
        options = ["--scheduler", address, "--bin-dir", "bin", "--part-ticks", "300"]

        process = stack.enter_context(start_farm("files", *options))
        victim, _ = when_stuck(process)
        workers.pop(victim).kill()
        calls_before = len(calls())
        output, errors = process.communicate(timeout=TIMEOUT_S)
        assert process.returncode == 1, errors
        assert 0 < calls_before < len(calls())
        assert [int(caller) for caller, call in calls() if "stuck" in call] == [victim, *workers]
        report = read_report()

        Path("hold").touch()
        process = stack.enter_context(start_farm("files/100-stuck.rpl", *options, "--wait", "2"))
        workers.pop(next(when_stuck(process))).kill()
        assert "no worker for 2 s" in process.communicate(timeout=TIMEOUT_S)[1]
        assert process.returncode == 2 and read_report() == report

        process = stack.enter_context(start_farm("files", *options))
        assert "0 of 200 files" in process.stderr.readline()
        scheduler.kill()
        assert "scheduler" in process.communicate(timeout=TIMEOUT_S)[1]
        assert process.returncode == 2

    assert as_the_tool_says(report) == verdicts_of_tool("files")
    assert (report["status"], report["counts"]) == (1, {
        "matched": 198, "diverged": 1, "cut_short": 1, "damaged": 0, "error": 0})
    assert {file["file"]: (file["status"], file["parts"], file.get("diverged_tick"))
            for file in report["files"] if file["status"] or file["parts"] > 1} == {
        "files/007.rpl": (0, 4, None), "files/020.rpl": (3, 1, None), "files/150.rpl": (1, 4, 777)}
    assert "files/150.rpl: diverged at tick 777" in output
    assert output.endswith("198 of 200 files are ok\n")
    suite = ElementTree.parse("farm-report.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures"), suite.get("errors")) == ("200", "2", "0")
    assert len(suite) == 200
    assert {case.get("name"): case[0].get("type") for case in suite if len(case)} == {
        "files/020.rpl": "cut_short", "files/150.rpl": "diverged"}


def test_an_interrupted_run_resumes_with_what_is_left_or_has_changed():
    short = record(Path("files/a.rpl"), 30)
    shutil.copy(short, "files/b.rpl")
    record(Path("files/c.rpl"), 200, "--keyframe-interval", 50)
    shutil.copy(short, "files/d-stuck.rpl")
    arguments = ["files", "--workers", "2", "--bin-dir", "bin", "--part-ticks", "100"]
    journal = Path("farm-report.json.journal")
    Path("hold").touch()
    with start_farm(*arguments, "--restart") as process:
        _, program = when_stuck(process)
        # Its title and conditions, two short files, and the long one's plan and two parts.
        wait_for(lambda: journal.read_text().count("\n") == 7)
        assert "another run" in farm(*arguments, status=2)[1]
        process.terminate()
        assert "without --restart resumes it" in process.communicate(timeout=TIMEOUT_S)[1]
    assert process.returncode == -signal.SIGTERM
    assert not is_running(program) and not Path("farm-report.json").exists()

    os.truncate("files/b.rpl", 2000)
    journal.write_text(journal.read_text() + '[["torn')
    Path("calls").unlink()
    assert "resuming" in farm(*arguments, status=3)[1]
    assert sorted(Path(call.split()[1]).name for _, call in calls() if call != "--version") == [
        "b.rpl", "d-stuck.rpl"]
    assert as_the_tool_says(read_report()) == verdicts_of_tool("files")
    assert read_report()["resumed_tasks"] == 4 and not journal.exists()


def test_no_bad_file_stops_the_rest_and_every_name_stays_text():
    good = record(Path("good"), 200, "--keyframe-interval", 50)
    content = good.read_bytes()
    odd = os.fsdecode(b"files/-<&'\x1b[2J\xff.rpl")
    for name, data in {"files/magic": b"\0" + content[1:], "files/empty.rpl": b"",
                       odd: content[:99],
                       "files/middle": content[:5000] + b"?" + content[5001:],
                       "files/notes.txt": b"no recording", "files/.hidden.rpl": b"",
                       "crash.rpl": content, "stuck.rpl": b""}.items():
        Path(name).write_bytes(data)
    for tick in (100, 101):
        falsify(good, tick, Path(f"files/at {tick}.rpl"))
    os.mkfifo("pipe")
    os.symlink(".", "files/loop")
    Path("hold").touch()
    Path("bin/list").write_text('# today\n\n../pipe \n"../none"\n.\n../crash.rpl\n../stuck.rpl\n'
                                "../good\n", encoding="utf-16", newline="\r\n")
    output, _ = farm("good", "files", "--list", "bin/list", "--workers", "2", "--bin-dir", "bin",
                     "--part-ticks", "100", "--timeout", "3", status=1)
    verdicts = as_the_tool_says(read_report())
    expected = verdicts_of_tool("good", "files")
    assert verdicts[1]["file"] == odd
    expected[1]["file"] = odd
    assert verdicts[:7] == expected
    assert [(verdict["result"], cause in verdict["message"]) for verdict, cause in zip(
        verdicts[7:], ["regular file", "No such", "no recording", "status -9", "--timeout"],
        strict=True)] == [("error", True)] * 5
    assert "\x1b" not in output
    assert ElementTree.parse("farm-report.xml").getroot().get("errors") == "5"


def test_a_run_in_segments_has_one_result_which_is_that_of_the_tool():
    runs = {name: record_segments("files", name, 200) for name in ("cut", "gap", "sound", "wrong")}
    os.truncate(runs["cut"][-1], runs["cut"][-1].stat().st_size - 1)
    runs["gap"][1].unlink()
    for file in runs["wrong"][2:]:
        file.unlink()
    falsify(runs["wrong"][1], reprise.Recording(runs["wrong"][1]).last_tick - 1, runs["wrong"][1])
    farm("files", "--workers", "2", status=1)
    report = read_report()
    assert as_the_tool_says(report) == verdicts_of_tool("files")
    assert [(file["file"], file["result"], file["parts"] > 1) for file in report["files"]] == [
        ("files/cut.rpl", "cut_short", True), ("files/gap.rpl", "damaged", False),
        ("files/sound.rpl", "matched", True), ("files/wrong.rpl", "diverged", True)]


def test_rules_are_checked_in_every_part():
    for code in (1, 2):
        build_rules(f"{code}.so", code)
        record(Path(f"files/{code}.rpl"), 100, "--keyframe-interval", 50, "--rules", f"./{code}.so")
    farm("files", "--rules", "1.so", "--part-ticks", "50", "--workers", "1", status=1)
    assert [(file["result"], file["parts"]) for file in read_report()["files"]] == [
        ("matched", 2), ("diverged", 2)]
    assert "none.so" in farm("files", "--rules", "none.so", "--workers", "1", status=2)[1]


@pytest.mark.parametrize("arguments, cause", [
    (["--report", "files/a.rpl"], "not a report"),
    (["--report", "pom.json"], "pom.xml: exists and is not a report"),
    (["--junit", "none/a.xml"], "folder is missing"),
    (["--list", "files/a.rpl"], "files/a.rpl"),
    (["--workers", "0"], "must be from 1"),
])
def test_bad_usage_is_refused_and_writes_nothing(folder, arguments, cause):
    record(Path("files/a.rpl"), 1)
    Path("pom.xml").write_text('<?xml version="1.0" encoding="utf-8"?>\n<project/>\n')
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    assert cause in farm("files", *arguments, status=2)[1]
    assert {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()} == before
