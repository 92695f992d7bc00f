"""A run's report, as JSON and as JUnit XML."""

import json
import os
from collections import Counter
from collections.abc import Sequence
from xml.etree import ElementTree

from .._errors import InvalidValueError
from .._files import file_errors
from .._verdict import status_of, status_of_all
from ._parts import TaskResult

_RESULTS = ("matched", "diverged", "cut_short", "damaged", "error")
JSON_START = b'{\n "kind": "farm_report"'
_XML_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n'
JUNIT_START = f'{_XML_DECLARATION}<testsuites name="reprise.farm"'.encode()


def printable(text: str) -> str:
    """Escapes the characters that would control a terminal, or that XML cannot hold."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def summary(verdict: TaskResult) -> str:
    return "; ".join(verdict[key] for key in ("notice", "message") if key in verdict)


def check_output(path: str, start: bytes) -> None:
    """Raises an error if the path is not writable, or holds anything but an earlier report."""
    if not os.access(os.path.dirname(os.path.realpath(path)), os.W_OK | os.X_OK):
        raise InvalidValueError("its folder is missing or cannot be written", path)
    if not os.path.exists(path):
        return
    with file_errors(path, "read"):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                if file.read(len(start)) in (b"", start):
                    return
    raise InvalidValueError("exists and is not a report of the farm, so it is not replaced", path)


def json_report(verdicts: Sequence[TaskResult], program: str, seconds: float,
                resumed_tasks: int) -> bytes:
    counts = Counter(dict.fromkeys(_RESULTS, 0))
    counts.update(verdict["result"] for verdict in verdicts)
    report = {
        "kind": "farm_report", "status": status_of_all(verdict["result"] for verdict in verdicts),
        "program": program, "seconds": round(seconds, 3), "resumed_tasks": resumed_tasks,
        "counts": counts,
        "files": [{**verdict, "status": status_of(verdict["result"])} for verdict in verdicts]}
    return json.dumps(report, indent=1).encode() + b"\n"


def junit_report(verdicts: Sequence[TaskResult]) -> bytes:
    statuses = Counter(status_of(verdict["result"]) for verdict in verdicts)
    totals = {"name": "reprise.farm", "tests": str(len(verdicts)),
              "failures": str(statuses[1] + statuses[3]), "errors": str(statuses[2]),
              "time": f"{sum(verdict['seconds'] for verdict in verdicts):.3f}"}
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals)
    for verdict in verdicts:
        name, status = printable(verdict["file"]), status_of(verdict["result"])
        case = ElementTree.SubElement(suite, "testcase", classname="reprise.farm", name=name,
                                      file=name, time=f"{verdict['seconds']:.3f}")
        if status != 0:
            lines = [summary(verdict), *verdict.get("details", ()), *verdict.get("advice", ())]
            ElementTree.SubElement(case, "error" if status == 2 else "failure",
                                   type=verdict["result"], message=printable(lines[0])
                                   ).text = "\n".join(map(printable, lines))
        elif "notice" in verdict:
            ElementTree.SubElement(case, "system-out").text = printable(verdict["notice"])
    ElementTree.indent(root)
    return f"{_XML_DECLARATION}{ElementTree.tostring(root, 'unicode')}\n".encode()
