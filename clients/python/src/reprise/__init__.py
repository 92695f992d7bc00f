"""The client of Reprise, a deterministic physics server with rollback and record/replay.

    with reprise.launch() as client:
        world = client.create_world("drop")
        world.create_body(id=1, position=[0, 9, 0], shapes=[{"sphere": {"radius": 0.5}}])
        print(world.step(60).bodies.position)
"""

from . import messages
from ._batches import Batch, Queries
from ._bodies import Bodies, Body
from ._client import Client, World, connect
from ._errors import (AlreadyExistsError, CancelledError, DamagedError, DeniedError,
                      DisconnectedError, DivergedError, Error, InternalError, InUseError,
                      InvalidValueError, IoError, LimitExceededError, MalformedError,
                      NotFoundError, TimedOutError, VersionMismatchError)
from ._launch import LaunchedClient, launch
from ._pending import Pending, Subscription
from ._pipeline import Pipeline
from ._recording import Marker, RecordedCommand, RecordedState, Recording, RulesSpan
from ._trace import Trace
from ._verdict import Verdict
from ._version import __version__

__all__ = [
    "AlreadyExistsError", "Batch", "Bodies", "Body", "CancelledError", "Client", "DamagedError",
    "DeniedError", "DisconnectedError", "DivergedError", "Error", "InUseError", "InternalError",
    "InvalidValueError", "IoError", "LaunchedClient", "LimitExceededError", "MalformedError",
    "Marker", "NotFoundError", "Pending", "Pipeline", "Queries", "RecordedCommand", "RecordedState",
    "Recording", "RulesSpan", "Subscription", "TimedOutError", "Trace", "Verdict",
    "VersionMismatchError", "World", "__version__", "connect", "launch", "messages",
]

# This makes tracebacks and pickles use the public names, which are stable across releases.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__
