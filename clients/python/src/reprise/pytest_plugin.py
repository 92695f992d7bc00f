"""Fixtures for pytest, which finds them once the package is installed."""

import hashlib
import inspect
import itertools
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import pytest

from ._client import Client, World
from ._errors import Error, NotFoundError
from ._files import StrPath
from ._launch import LaunchedClient, launch
from ._trace import Trace
from ._trace_revisions import oldest_revision, traces_below, traces_kept_elsewhere
from ._version import NEWEST_REVISION

__all__ = ["GoldenTrace", "golden_trace", "reprise_client", "reprise_world"]

_UPDATE = "--update-traces"
_REVISION = "--trace-revision"
_MARK = "reprise_revision"
_OLD_TRACE = "reprise_trace_of_older_revision"
_ALL_TRACES = pytest.StashKey[list[Path]]()
_TEST_REVISION = pytest.StashKey[int]()
_MAX_NAME_CHARACTERS = 120
_world_numbers = itertools.count(1)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("reprise").addoption(
        _UPDATE, action="store_true", help="write the golden traces instead of checking them")
    parser.getgroup("reprise").addoption(
        _REVISION, type=int, choices=range(1, NEWEST_REVISION + 1), metavar="N",
        help=f"with {_UPDATE}, move the traces to this simulation revision")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers", f"{_MARK}(N): make the test's worlds in this simulation revision by default")
    if config.getoption(_REVISION, None) is not None and not config.getoption(_UPDATE):
        raise pytest.UsageError(f"{_REVISION} needs {_UPDATE}")


def _plain_name(text: str) -> str:
    return re.sub(r"[^\w.\[\]-]|^\.", "_", text, flags=re.ASCII)[:_MAX_NAME_CHARACTERS]


def _file_name(text: str) -> str:
    """Returns the text if it is safe as a file name, else a sanitised form with its hash."""
    plain = _plain_name(text)
    if plain == text:
        return text
    return f"{plain}-{hashlib.sha256(ascii(text).encode()).hexdigest()[:8]}"


def _trace_folder(item: pytest.Item) -> Path:
    return item.path.parent / "traces" / item.path.stem


def _test_name(item: pytest.Item) -> str:
    return item.nodeid.partition("::")[2].replace("::", ".")


def _source_of(thing: Any) -> str:
    try:
        return inspect.getsource(thing)
    except (OSError, TypeError):
        return ""


def _traces_of(item: pytest.Item) -> list[Path]:
    name = _test_name(item)
    # A name that is not safe in a file is followed by a hash, which also covers the trace's own.
    plain = re.escape(_plain_name(name))
    own = re.compile(rf"({re.escape(_file_name(name))}(\.double)?|{plain}\..*)\.trace")
    found = [file for file in _trace_folder(item).glob("*.trace") if own.fullmatch(file.name)]
    source = _source_of(getattr(item, "function", None))
    if "golden_trace(" not in source:
        source = _source_of(getattr(item, "module", None))
    if found or not re.search(r"\bpath\s*=", source):
        return found
    if _ALL_TRACES not in item.config.stash:
        item.config.stash[_ALL_TRACES] = list(traces_below(item.config.rootpath))
    return traces_kept_elsewhere(item.config.stash[_ALL_TRACES], source, name)


def _revision_for(item: pytest.Item) -> int | None:
    if mark := item.get_closest_marker(_MARK):
        return int(mark.args[0])
    if "golden_trace" not in getattr(item, "fixturenames", ()):
        return None
    if _TEST_REVISION not in item.stash:
        revision = item.config.getoption(_REVISION) or oldest_revision(_traces_of(item))
        item.stash[_TEST_REVISION] = min(revision or 0, NEWEST_REVISION)
    return item.stash[_TEST_REVISION] or None


_Hook = TypeVar("_Hook", bound=Callable[..., Iterator[None]])


def _wraps_hook(hook: _Hook) -> _Hook:
    """Marks a hook as a wrapper. Some releases of pluggy leave their own decorator untyped."""
    pytest.hookimpl(hookwrapper=True)(hook)
    return hook


@_wraps_hook
def pytest_runtest_protocol(item: pytest.Item) -> Iterator[None]:
    """Gives the worlds that a test and its fixtures create the revision of the test's traces."""
    outer, Client._revision_of_test = Client._revision_of_test, _revision_for(item)
    yield
    Client._revision_of_test = outer


@_wraps_hook
def pytest_fixture_setup(fixturedef: Any, request: pytest.FixtureRequest) -> Iterator[None]:
    """Gives the worlds of a fixture that tests share the oldest revision of those tests."""
    outer = Client._revision_of_test
    if fixturedef.scope != "function":
        users = [item for item in request.session.items if request.node in item.listchain()
                 and fixturedef.argname in getattr(item, "fixturenames", ())]
        Client._revision_of_test = min(filter(None, map(_revision_for, users)), default=outer)
    yield
    Client._revision_of_test = outer


def pytest_terminal_summary(terminalreporter: Any) -> None:
    """It is not a warning, since `-W error` would turn that into a failure."""
    count = sum(name == _OLD_TRACE for report in terminalreporter.stats.get("passed", [])
                for name, _ in report.user_properties)
    if count:
        terminalreporter.write_line(
            f"reprise: the newer simulation revision {NEWEST_REVISION} exists, and {count} of the "
            f"golden traces are of an older one; move them with: pytest {_UPDATE} {_REVISION} "
            f"{NEWEST_REVISION}")


class GoldenTrace:
    """The type of the fixture `golden_trace`."""

    def __init__(self, folder: Path, test_name: str, update: bool,
                 item: pytest.Item | None = None) -> None:
        self._item = item
        self._moves = item is not None and item.config.getoption(_REVISION) is not None
        self._folder = folder
        self._test_name = test_name
        self._update = update
        self._used: set[Path] = set()

    @contextmanager
    def __call__(self, world: World, name: str | None = None, *,
                 path: StrPath | None = None) -> Iterator[Trace]:
        """Checks the ticks that the world steps in the block against a golden trace.

        Under `pytest --update-traces` it writes the trace instead. A trace keeps its simulation
        revision unless `--trace-revision` is given too.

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
        kept = None if self._moves else oldest_revision([file])
        with world.trace() as trace:
            yield trace
        if len(trace.hashes) < 2:
            pytest.fail("the world was not stepped, so there is nothing to compare", pytrace=False)
        self._note_revision(trace)
        if self._update and kept and kept < (trace.simulation_revision or kept):
            pytest.fail(f"{file} is of simulation revision {kept}, but the world has "
                        f"{trace.simulation_revision}; keep the trace's with @pytest.mark.{_MARK}"
                        f"({kept}), or move it with {_REVISION} {trace.simulation_revision}",
                        pytrace=False)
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

    def _note_revision(self, trace: Trace) -> None:
        is_old = (trace.simulation_revision or NEWEST_REVISION) < NEWEST_REVISION
        if self._item and is_old and not self._item.get_closest_marker(_MARK):
            self._item.user_properties.append((_OLD_TRACE, trace.simulation_revision))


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
    return GoldenTrace(_trace_folder(request.node), _test_name(request.node),
                       request.config.getoption(_UPDATE), request.node)
