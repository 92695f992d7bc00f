"""Fixtures for pytest, which finds them once the package is installed."""

import hashlib
import itertools
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from ._client import World
from ._errors import Error, NotFoundError
from ._files import StrPath
from ._launch import LaunchedClient, launch
from ._trace import Trace

__all__ = ["GoldenTrace", "golden_trace", "reprise_client", "reprise_world"]

_UPDATE = "--update-traces"
_MAX_NAME_CHARACTERS = 120
_world_numbers = itertools.count(1)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("reprise").addoption(
        _UPDATE, action="store_true", help="write the golden traces instead of checking them")


def _file_name(text: str) -> str:
    """Returns the text if it is safe as a file name, else a sanitised form with its hash."""
    plain = re.sub(r"[^\w.\[\]-]|^\.", "_", text, flags=re.ASCII)[:_MAX_NAME_CHARACTERS]
    if plain == text:
        return text
    return f"{plain}-{hashlib.sha256(ascii(text).encode()).hexdigest()[:8]}"


class GoldenTrace:
    """The type of the fixture `golden_trace`."""

    def __init__(self, folder: Path, test_name: str, update: bool) -> None:
        self._folder = folder
        self._test_name = test_name
        self._update = update
        self._used: set[Path] = set()

    @contextmanager
    def __call__(self, world: World, name: str | None = None, *,
                 path: StrPath | None = None) -> Iterator[Trace]:
        """Checks the ticks that the world steps in the block against a golden trace.

        Under `pytest --update-traces` it writes the trace instead.

        name: A name that distinguishes several traces of one test.
        path: The file to use instead of traces/MODULE/TEST.trace beside the test's module.
        """
        __tracebackhide__ = True
        stem = _file_name(self._test_name if name is None else f"{self._test_name}.{name}")
        suffix = ".double.trace" if world.client.welcome.precision == "double" else ".trace"
        file = self._folder / (stem + suffix) if path is None else Path(path)
        if file in self._used:
            pytest.fail(f"{file} is used twice in this test; give each a name", pytrace=False)
        self._used.add(file)
        with world.trace() as trace:
            yield trace
        if len(trace.hashes) < 2:
            pytest.fail("the world was not stepped, so there is nothing to compare", pytrace=False)
        try:
            golden = Trace.read(file)
            trace.check(golden)
            if not self._update or golden == trace:
                return
        except Error as error:
            if not self._update:
                place = "" if error.field else f"{file}: "
                raise pytest.fail.Exception(f"{place}{error}\nIf this run is right, keep it with: "
                                            f"pytest {_UPDATE}", pytrace=False) from None
            if path is not None and file.suffix != ".trace" and file.exists():
                pytest.fail(f"{file} is not named *.trace, so it is not replaced", pytrace=False)
        file.parent.mkdir(parents=True, exist_ok=True)
        trace.write(file)


@pytest.fixture(scope="session")
def reprise_client() -> Iterator[LaunchedClient]:
    """Provides the client of a private server, which all tests of the session share."""
    with launch() as client:
        yield client


@pytest.fixture
def reprise_world(reprise_client: LaunchedClient) -> Iterator[World]:
    """Provides an empty world with the default settings, and destroys it after the test."""
    world = reprise_client.create_world(f"pytest-{next(_world_numbers)}")
    yield world
    with suppress(NotFoundError):
        world.destroy_world()


@pytest.fixture
def golden_trace(request: pytest.FixtureRequest) -> GoldenTrace:
    """`with golden_trace(world):` checks the block's ticks against the test's golden trace."""
    test_name = request.node.nodeid.partition("::")[2].replace("::", ".")
    return GoldenTrace(request.path.parent / "traces" / request.path.stem, test_name,
                       request.config.getoption(_UPDATE))
