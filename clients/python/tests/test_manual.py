"""Runs the examples of the client's pages, and the programs that use it.

A page's `python` and `sh` blocks run in order, in one folder. A `text` block straight after one is
what it must print; there `...` stands for anything. One that starts with `# NAME.py` is that file.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support import BIN_DIR, ROOT, TIMEOUT_S

EXAMPLE = re.compile(r"^```(python|sh)\n(.*?)^```\n(?:\n*```text\n(.*?)^```$)?",
                     re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", ["python.md", "farm.md"])
def test_every_example_works_and_prints_what_its_page_shows(page, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{BIN_DIR}", prepend=os.pathsep)
    examples, names = EXAMPLE.findall((ROOT / "docs/guides" / page).read_text("utf-8")), {}
    assert examples
    for language, code, expected in examples:
        if file := re.match(r"# (\w+\.py)\n", code):
            Path(file[1]).write_text(code)
        elif language == "python":
            exec(code, names)
        else:
            subprocess.run(["bash", "-euo", "pipefail", "-c", code], check=True, timeout=TIMEOUT_S)
        printed = capfd.readouterr().out
        pattern = ".*".join(map(re.escape, expected.split("...")))
        assert not expected or re.fullmatch(pattern, printed, re.DOTALL), code + printed


def test_the_benchmark_of_the_read_runs_and_judges_its_figure():
    result = subprocess.run([sys.executable, ROOT / "bench/python", "read", "--scale", "0.001",
                             "--bin-dir", BIN_DIR], capture_output=True, text=True)
    figure = re.search(r"reading 7 bodies .*\| under 0.2 \| ([\d.]+)( MISSED)?", result.stdout)
    assert figure, result
    assert result.returncode == bool(figure[2]) == (float(figure[1]) >= 0.2)
