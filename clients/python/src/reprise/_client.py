"""A connection to a server, and the requests that concern no one world."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from . import messages as m
from ._batches import Batch
from ._connection import Connection
from ._errors import Error, InUseError, InvalidValueError
from ._files import StrPath, read_text
from ._limits import DEFAULT_TIMEOUT_S
from ._methods import CommandMethods, QueryMethods, RequestMethods
from ._pending import Pending, Subscription
from ._pipeline import Pipeline
from ._stream import open_socket
from ._trace import Trace, Tracer
from ._version import PROTOCOL_VERSION

T = TypeVar("T")
ClientT = TypeVar("ClientT", bound="Client")

DEFAULT_ADDRESS = "127.0.0.1:7707"


def checked_timeout(timeout: float | None) -> float | None:
    if timeout is not None and not timeout > 0:
        raise InvalidValueError(f"needs seconds above 0, or None, not {timeout}", "timeout")
    return timeout


def _snapshot_source(snapshot: m.Bytes | None, stored_snapshot: str | None) -> dict[str, Any]:
    return {"snapshot_bytes": None if snapshot is None else {"bytes": snapshot},
            "stored_snapshot": None if stored_snapshot is None else {"name": stored_snapshot}}


class Client:
    """Made by `connect` or `launch`. It is for one thread at a time, and starts none of its own.

    address: the server's.
    welcome: the server's versions and precision, and this client's role.
    """

    def __init__(self, address: str, *, token: str | None = None, role: m.Role | None = None,
                 ca_file: StrPath | None = None, timeout: float | None = DEFAULT_TIMEOUT_S) -> None:
        self.address = address
        self._connection = Connection(open_socket(address, ca_file, checked_timeout(timeout)),
                                      timeout)
        self._tracers: dict[str, Tracer] = {}
        hello = {"protocol_version": PROTOCOL_VERSION, "token": token, "role": role}
        try:
            self.welcome = self._call(None, "hello", hello, m.Welcome)
        except BaseException:
            self._connection.close()
            raise

    @property
    def timeout(self) -> float | None:
        """The seconds that sending, and waiting for an answer, may each take. None is no limit."""
        return self._connection.timeout

    @timeout.setter
    def timeout(self, timeout: float | None) -> None:
        self._connection.timeout = checked_timeout(timeout)

    def _call(self, world: str | None, name: str, fields: dict[str, Any], answer: type[T]) -> T:
        call = self._connection.send(world, name, fields, answer)
        return Pending[T](self._connection, call).result()

    def create_world(self, name: str, *, settings: m.Settings | None = None,
                     scene: m.Scene | StrPath | None = None, snapshot: m.Bytes | None = None,
                     stored_snapshot: str | None = None, recording: str | None = None,
                     clock: m.SetClock | None = None) -> World:
        """Makes a world from at most one source. It stays until it is destroyed.

        settings: for an empty world.
        scene: a dict, or the path of a JSON file. Neither may name a mesh file.
        snapshot: the bytes of one.
        stored_snapshot: the name of one in the server's data folder.
        recording: the name of a new recording that starts with the world.
        """
        fields = _snapshot_source(snapshot, stored_snapshot)
        fields |= {"settings": settings, "recording": recording, "clock": clock}
        if isinstance(scene, (str, os.PathLike)):
            fields["scene_json"] = {"text": read_text(scene)}
        else:
            fields["scene"] = scene
        self._call(name, "create_world", fields, m.WorldInfo)
        return World(self, name)

    def world(self, name: str) -> World:
        """A world that the server already has. Asks nothing of the server."""
        return World(self, name)

    def list_worlds(self) -> list[m.WorldInfo]:
        return list(self._call(None, "list_worlds", {}, m.WorldList).worlds)

    def close(self) -> None:
        """A step that is running stops at the tick that it has reached. The worlds stay."""
        self._connection.close()

    def __enter__(self: ClientT) -> ClientT:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class World(CommandMethods[m.StepResult], QueryMethods[m.QueryResult], RequestMethods):
    """A world on a server. Each command, query and request is a method that waits for its answer.

    Get one from `Client.create_world` or `Client.world`. A command applies at once, without a tick.
    """

    def __init__(self, client: Client, name: str) -> None:
        self.client = client
        self.name = name

    def __repr__(self) -> str:
        return f"<World {self.name!r} on {self.client.address}>"

    def _request(self, name: str, fields: dict[str, Any], answer: type[T]) -> Pending[T]:
        connection = self.client._connection
        tracer = self.client._tracers.get(self.name) if name == "step" else None
        if tracer:
            fields["with_tick_hashes"] = True
        return Pending(connection, connection.send(self.name, name, fields, answer,
                                                   tracer.on_step if tracer else None))

    def _command(self, name: str, fields: dict[str, Any]) -> m.StepResult:
        return self._request("step", {"ticks": 0, "commands": [{name: fields}]},
                             m.StepResult).result()

    def _query(self, name: str, fields: dict[str, Any]) -> m.QueryResult:
        step = {"ticks": 0, "at_tick": fields.pop("at_tick", None), "queries": [{name: fields}]}
        return self._request("step", step, m.StepResult).result().query_results[0]

    def fork_world(self, name: str, *, recording: str | None = None,
                   at_tick: int | None = None) -> World:
        """Makes a new world with this one's state and script, now or at a tick of its history."""
        fields = {"name": name, "recording": recording, "at_tick": at_tick}
        self._request("fork_world", fields, m.WorldInfo).result()
        return World(self.client, name)

    def load_snapshot(self, snapshot: m.Bytes | None = None, *, stored_snapshot: str | None = None,
                      recording: str | None = None) -> m.WorldInfo:
        """Replaces the state by a snapshot's bytes, or by the one that the server stores by name.

        A running recording is finished, and one that is linked to it starts, named `recording`.
        """
        fields = {**_snapshot_source(snapshot, stored_snapshot), "recording": recording}
        return self._request("load_snapshot", fields, m.WorldInfo).result()

    def subscribe(self, *, every: int | None = None, bodies: m.Numbers | None = None,
                  with_bodies: bool | None = None, with_events: bool | None = None,
                  with_tick_hashes: bool | None = None,
                  with_match_news: bool | None = None) -> Subscription[m.WorldInfo]:
        """Follows the confirmed ticks, in place of this client's earlier subscription to the world.

        The fields are those of `messages.Subscribe`.
        """
        fields = {key: value for key, value in locals().items() if key != "self"}
        connection = self.client._connection
        return Subscription(connection,
                            connection.send(self.name, "subscribe", fields, m.WorldInfo))

    def join_match(self, player: int | None = None, *,
                   known_geometry: m.Numbers | None = None) -> Subscription[m.MatchWelcome]:
        """Makes this client a peer that carries a predicting session's messages."""
        fields = {"player": player, "known_geometry": known_geometry}
        connection = self.client._connection
        return Subscription(connection,
                            connection.send(self.name, "join_match", fields, m.MatchWelcome))

    @contextmanager
    def batch(self) -> Iterator[Batch]:
        """Collects commands, and applies them all or none when the block ends without an error."""
        batch = Batch()
        yield batch
        self.step(0, commands=batch, with_bodies=False)

    @contextmanager
    def pipeline(self) -> Iterator[Pipeline]:
        """Sends requests without waiting.

        The end of the block waits for them all, and raises the first refusal that no `result` has.
        Ctrl-C cancels those that are not answered.
        """
        pipeline = Pipeline(self)
        try:
            yield pipeline
            pipeline._finish()
        except KeyboardInterrupt:
            with suppress(Error):
                for pending in reversed(pipeline._sent):
                    pending.cancel()
            raise

    @contextmanager
    def trace(self) -> Iterator[Trace]:
        """Gathers the hash of the present tick, and of each that this client steps in the block."""
        tracers, welcome = self.client._tracers, self.client.welcome
        if self.name in tracers:
            raise InUseError(f"the world {self.name} is already being traced")
        start = self.step(0)
        tracer = tracers[self.name] = Tracer(
            Trace(start.tick, [start.hash], welcome.simulation_revision, welcome.precision))
        try:
            yield tracer.trace
            # A rewind may have come last. The world may also be gone, which loses nothing.
            for info in self.client.list_worlds():
                if info.name == self.name:
                    tracer.arrive(info.tick, [])
        finally:
            del tracers[self.name]
        if tracer.lost_tick is not None:
            raise InUseError(f"the trace has a gap: the world {self.name} came to tick "
                             f"{tracer.lost_tick} by a clock, a load or another client")


def connect(address: str | None = None, *, token: str | None = None, role: m.Role | None = None,
            ca_file: StrPath | None = None, timeout: float | None = DEFAULT_TIMEOUT_S) -> Client:
    """Connects to a running server.

    address: HOST:PORT, tls://HOST:PORT or unix:PATH. Default $REPRISE_SERVER, or 127.0.0.1:7707.
    token: the server's, or that of a pass. Default $REPRISE_TOKEN.
    role: a lesser one than the token gives.
    ca_file: for tls://, the certificates to trust instead of the system's.
    timeout: the seconds that connecting, sending and each answer may take. None is no limit.
    """
    if address is None:
        address = os.environ.get("REPRISE_SERVER") or DEFAULT_ADDRESS
    if token is None:
        token = os.environ.get("REPRISE_TOKEN", "")
    return Client(address, token=token.strip() or None, role=role, ca_file=ca_file, timeout=timeout)
