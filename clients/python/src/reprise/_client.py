"""A client of a server, and the worlds that it drives. Each of the two refers to the other."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, ClassVar, TypeVar

from . import messages as m
from ._batches import Batch
from ._connection import Connection
from ._errors import Error, InUseError, InvalidValueError, IoError
from ._files import StrPath, read_text, replace_file
from ._limits import DEFAULT_TIMEOUT_S
from ._methods import CommandMethods, QueryMethods, RequestMethods, ServerMethods
from ._pending import Pending, Subscription
from ._pipeline import Pipeline
from ._stream import open_socket
from ._trace import Trace, Tracer
from ._version import NEWEST_REVISION, PROTOCOL_VERSION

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


class Client(ServerMethods):
    """A connection to a server, as returned by `connect` or `launch`.

    Only one thread at a time may use a client. It starts no threads of its own. Each request for
    the server as a whole is a method, such as `create_match` or `read_result`.

    address: The server's address.
    welcome: The server's versions and precision, and this client's role.
    """

    # The pytest plugin sets this for a test, so that its worlds have its traces' revision.
    _revision_of_test: ClassVar[int | None] = None

    def __init__(self, address: str, *, token: str | None = None, role: m.Role | None = None,
                 ca_file: StrPath | None = None, timeout: float | None = DEFAULT_TIMEOUT_S,
                 revision: int | None = None) -> None:
        self.address = address
        self._connection = Connection(open_socket(address, ca_file, checked_timeout(timeout)),
                                      timeout)
        self._tracers: dict[str, Tracer] = {}
        self._states_revision = revision is not None
        hello = {"protocol_version": PROTOCOL_VERSION, "token": token, "role": role,
                 "simulation_revision": revision, "newest_revision": NEWEST_REVISION}
        try:
            self.welcome = self._call(None, "hello", hello, m.Welcome)
        except BaseException:
            self._connection.close()
            raise

    @property
    def timeout(self) -> float | None:
        """The limit in seconds on each send and each wait for a reply, or None for no limit."""
        return self._connection.timeout

    @timeout.setter
    def timeout(self, timeout: float | None) -> None:
        self._connection.timeout = checked_timeout(timeout)

    def _call(self, world: str | None, name: str, fields: dict[str, Any], answer: type[T]) -> T:
        call = self._connection.send(world, name, fields, answer)
        return Pending[T](self._connection, call).result()

    def _request(self, name: str, fields: dict[str, Any], answer: type[T]) -> Pending[T]:
        return Pending(self._connection, self._connection.send(None, name, fields, answer))

    def create_world(self, name: str, *, settings: m.Settings | None = None,
                     scene: m.Scene | StrPath | None = None, snapshot: m.Bytes | None = None,
                     stored_snapshot: str | None = None, recording: str | None = None,
                     clock: m.SetClock | None = None,
                     default_revision: int | None = None) -> World:
        """Creates a world from at most one source. It stays on the server until it is destroyed.

        settings: The settings of an empty world.
        scene: A scene as a dict, or the path of its JSON file. It may not name a mesh file.
        snapshot: The bytes of a snapshot.
        stored_snapshot: The name of a snapshot in the server's data folder.
        recording: The name of a new recording that starts with the world.
        default_revision: The world's simulation revision, unless its source states one.
        """
        if default_revision is None and not self._states_revision:
            default_revision = self._revision_of_test
        fields = _snapshot_source(snapshot, stored_snapshot)
        fields |= {"settings": settings, "recording": recording, "clock": clock,
                   "default_revision": default_revision}
        if isinstance(scene, (str, os.PathLike)):
            fields["scene_json"] = {"text": read_text(scene)}
        else:
            fields["scene"] = scene
        self._call(name, "create_world", fields, m.WorldInfo)
        return World(self, name)

    def world(self, name: str) -> World:
        """Returns a world that the server already has, without sending a request."""
        return World(self, name)

    def list_worlds(self) -> list[m.WorldInfo]:
        """Returns information about the worlds on the server."""
        return list(self._call(None, "list_worlds", {}, m.WorldList).worlds)

    def subscribe_results(self, with_stored: bool | None = None) -> Subscription[m.Done]:
        """Subscribes to the results of all matches, replacing this client's earlier subscription.

        with_stored: Whether the results that the server has stored come first.
        """
        fields = {"with_stored": with_stored}
        return Subscription(self._connection,
                            self._connection.send(None, "subscribe_results", fields, m.Done))

    def download_recording(self, name: str, path: StrPath) -> None:
        """Copies a recording of the server to a file, which is replaced once the copy is whole.

        Of a recording that is still being written, it copies what the file held at the start.
        """
        replace_file(path, self._recording_parts(name))

    def _recording_parts(self, name: str) -> Iterator[bytes]:
        first = self.read_recording(name)
        yield first.bytes
        offset = len(first.bytes)
        while offset < first.size_bytes:
            part = self.read_recording(name, offset=offset).bytes[:first.size_bytes - offset]
            if not part:
                raise IoError("the recording became shorter while it was downloaded", "name")
            yield part
            offset += len(part)

    def close(self) -> None:
        """Closes the connection. The worlds stay on the server.

        A step that is running stops at the tick that it has reached.
        """
        self._connection.close()

    def __enter__(self: ClientT) -> ClientT:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class World(CommandMethods[m.StepResult], QueryMethods[m.QueryResult], RequestMethods):
    """A world on a server. Each command, query and request is a method that waits for its reply.

    `Client.create_world` and `Client.world` return one. A command is applied at once, without
    advancing the tick.
    """

    def __init__(self, client: Client, name: str) -> None:
        self.client = client
        self.name = name

    def __repr__(self) -> str:
        return f"<World {self.name!r} on {self.client.address}>"

    def revision(self) -> int:
        """Returns the simulation revision that the world computes."""
        for info in self.client.list_worlds():
            if info.name == self.name:
                return info.revision
        return self.read_state().info.revision

    def _request(self, name: str, fields: dict[str, Any], answer: type[T]) -> Pending[T]:
        connection = self.client._connection
        tracer = self.client._tracers.get(self.name) if name == "step" else None
        if tracer:
            fields["with_tick_hashes"] = True
        return Pending(connection, connection.send(self.name, name, fields, answer,
                                                   tracer.on_step if tracer else None))

    def _subscription(self, name: str, fields: dict[str, Any], answer: type[T]) -> Subscription[T]:
        connection = self.client._connection
        return Subscription(connection, connection.send(self.name, name, fields, answer))

    def _command(self, name: str, fields: dict[str, Any]) -> m.StepResult:
        return self._request("step", {"ticks": 0, "commands": [{name: fields}]},
                             m.StepResult).result()

    def _query(self, name: str, fields: dict[str, Any]) -> m.QueryResult:
        step = {"ticks": 0, "at_tick": fields.pop("at_tick", None), "queries": [{name: fields}]}
        return self._request("step", step, m.StepResult).result().query_results[0]

    def fork_world(self, name: str, *, recording: str | None = None,
                   at_tick: int | None = None) -> World:
        """Creates a new world with this world's state and script, and returns it.

        at_tick: A tick of this world's history to copy, instead of the current tick.
        """
        fields = {"name": name, "recording": recording, "at_tick": at_tick}
        self._request("fork_world", fields, m.WorldInfo).result()
        return World(self.client, name)

    def load_snapshot(self, snapshot: m.Bytes | None = None, *, stored_snapshot: str | None = None,
                      recording: str | None = None) -> m.WorldInfo:
        """Replaces the world's state with a snapshot, given as bytes or by its name on the server.

        If the world is being recorded, that recording is finished. A new one that is linked to it
        starts under the name `recording`.
        """
        fields = {**_snapshot_source(snapshot, stored_snapshot), "recording": recording}
        return self._request("load_snapshot", fields, m.WorldInfo).result()

    def subscribe(self, *, every: int | None = None, bodies: m.Numbers | None = None,
                  with_bodies: bool | None = None, with_events: bool | None = None,
                  with_tick_hashes: bool | None = None,
                  with_match_news: bool | None = None) -> Subscription[m.WorldInfo]:
        """Subscribes to the world's confirmed ticks, replacing this client's earlier subscription.

        The arguments are the fields of `messages.Subscribe`.
        """
        fields = {key: value for key, value in locals().items() if key != "self"}
        return self._subscription("subscribe", fields, m.WorldInfo)

    def join_match(self, player: int | None = None, *,
                   known_geometry: m.Numbers | None = None,
                   rules: m.RulesIdentity | None = None) -> Subscription[m.MatchWelcome]:
        """Joins the world's match as a peer that relays the messages of a predicting session."""
        fields = {"player": player, "known_geometry": known_geometry, "rules": rules}
        return self._subscription("join_match", fields, m.MatchWelcome)

    @contextmanager
    def batch(self) -> Iterator[Batch]:
        """Collects commands, and applies them atomically if the block ends without an error."""
        batch = Batch()
        yield batch
        self.step(0, commands=batch, with_bodies=False)

    @contextmanager
    def pipeline(self) -> Iterator[Pipeline]:
        """Returns a Pipeline, which sends requests without waiting for their replies.

        The end of the block waits for all the replies, and raises the first error that no call of
        `result` has raised. Ctrl-C cancels the requests that have no reply yet.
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
        """Records the hash of the current tick, and of each that this client steps in the block."""
        tracers, welcome = self.client._tracers, self.client.welcome
        if self.name in tracers:
            raise InUseError(f"the world {self.name} is already being traced")
        start = self.step(0)
        tracer = tracers[self.name] = Tracer(
            Trace(start.tick, [start.hash], self.revision(), welcome.precision))
        try:
            yield tracer.trace
            # A rewind may have come last. The world may also be gone, which loses nothing.
            for info in self.client.list_worlds():
                if info.name == self.name:
                    tracer.record_ticks(info.tick, [])
        finally:
            del tracers[self.name]
        if tracer.gap_tick is not None:
            raise InUseError(f"the trace has a gap: the world {self.name} came to tick "
                             f"{tracer.gap_tick} by a clock, a load or another client")


def connect(address: str | None = None, *, token: str | None = None, role: m.Role | None = None,
            ca_file: StrPath | None = None, timeout: float | None = DEFAULT_TIMEOUT_S,
            revision: int | None = None) -> Client:
    """Connects to a running server.

    address: HOST:PORT, tls://HOST:PORT or unix:PATH. The default is $REPRISE_SERVER, or else
        127.0.0.1:7707.
    token: The server's token, or the token of a pass. The default is $REPRISE_TOKEN.
    role: A role with fewer rights than the token grants.
    ca_file: The certificates to trust for a tls:// address, instead of the system's.
    timeout: The limit in seconds on connecting, on each send and on each wait for a reply. None
        means no limit.
    revision: The simulation revision of the worlds that this client creates, unless their scenes
        or snapshots state another. The default is the newest that the client and the server have.
    """
    if address is None:
        address = os.environ.get("REPRISE_SERVER") or DEFAULT_ADDRESS
    if token is None:
        token = os.environ.get("REPRISE_TOKEN", "")
    return Client(address, token=token.strip() or None, role=role, ca_file=ca_file, timeout=timeout,
                  revision=revision)
