import itertools

import pytest

import reprise
from support import BIN_DIR, SCENE, TIMEOUT_S

pytest_plugins = ["pytester"]

numbers = itertools.count()


@pytest.fixture(scope="session", autouse=True)
def environment():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REPRISE_BIN_DIR", str(BIN_DIR))
        patch.delenv("REPRISE_SERVER", raising=False)
        patch.delenv("REPRISE_TOKEN", raising=False)
        yield


@pytest.fixture(scope="session")
def client():
    with reprise.launch(timeout=TIMEOUT_S) as client:
        yield client


@pytest.fixture
def name():
    """One that no world or recording has."""
    return f"test-{next(numbers)}"


@pytest.fixture
def world(client, name):
    return client.create_world(name, scene=SCENE)
