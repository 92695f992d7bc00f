import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import reprise


def import_graph(package):
    """Maps each module to those it imports, even in a function or under TYPE_CHECKING."""
    files = {".".join(file.relative_to(package.parent).with_suffix("").parts)
             .removesuffix(".__init__"): file for file in package.rglob("*.py")}
    graph = {module: set() for module in files}
    for module, file in files.items():
        parent = ".".join(file.parent.relative_to(package.parent).parts)
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                graph[module].update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), parent)
                names = (f"{source}.{alias.name}" for alias in node.names)
                graph[module].update(name if name in files else source for name in names)
    return graph


def test_the_modules_import_each_other_in_no_cycle():
    order = list(TopologicalSorter(import_graph(Path(reprise.__file__).parent)).static_order())
    assert order.index("reprise.messages") < order.index("reprise._client")


def test_a_cycle_through_a_function_and_a_type_check_is_found(tmp_path):
    (tmp_path / "a.py").write_text("def f():\n    from . import b\n")
    (tmp_path / "b.py").write_text("if TYPE_CHECKING:\n    from .a import f\n")
    with pytest.raises(CycleError):
        TopologicalSorter(import_graph(tmp_path)).prepare()
