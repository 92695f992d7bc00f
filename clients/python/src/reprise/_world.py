"""A hosted world, driven one request at a time or through a pipeline."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar

from . import messages as m
from ._errors import Error, InUseError
from ._lists import Batch
from ._methods import CommandMethods, PipelineMethods, QueryMethods, RequestMethods
from ._pending import Pending, Subscription
from ._trace import Trace

if TYPE_CHECKING:
    from ._client import Client

T = TypeVar("T")


class Tracer:
    """Keeps the hashes that a world's steps report. Ticks that are made again replace the old."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.lost_tick: int | None = None

    def on_step(self, outcome: m.StepResult | Error) -> None:
        result = outcome.partial if isinstance(outcome, Error) else outcome
        if result is not None:
            self.arrive(result.tick, result.tick_hashes)

    def arrive(self, tick: int, hashes: list[int]) -> None:
        start = tick - len(hashes)
        if self.trace.first_tick <= start <= self.trace.last_tick:
            self.trace.hashes[start - self.trace.first_tick + 1:] = hashes
        elif self.lost_tick is None:
            self.lost_tick = start


def snapshot_source(snapshot: m.Bytes | None, stored_snapshot: str | None) -> dict[str, Any]:
    return {"snapshot_bytes": None if snapshot is None else {"bytes": snapshot},
            "stored_snapshot": None if stored_snapshot is None else {"name": stored_snapshot}}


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
        fields = {**snapshot_source(snapshot, stored_snapshot), "recording": recording}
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


class Pipeline(CommandMethods[Pending[m.StepResult]], PipelineMethods):
    """A world's commands and requests, each of which returns a Pending at once.

    They are served in order, and a refusal does not stop those behind it.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._sent: list[Pending[Any]] = []
        self._prune_at = 0

    def _request(self, name: str, fields: dict[str, Any], answer: type[T]) -> Pending[T]:
        if len(self._sent) >= self._prune_at:
            # Only refusals are needed at the end, and answers can be large.
            self._sent = [pending for pending in self._sent if pending._call.outcome is None
                          or isinstance(pending._call.outcome, Error)]
            self._prune_at = 2 * len(self._sent) + 16
        self._sent.append(self._world._request(name, fields, answer))
        return self._sent[-1]

    def _command(self, name: str, fields: dict[str, Any]) -> Pending[m.StepResult]:
        return self._request("step", {"ticks": 0, "commands": [{name: fields}]}, m.StepResult)

    def _finish(self) -> None:
        refusals = []
        for pending in self._sent:
            try:
                if not pending._taken:
                    pending.result()
            except Error as error:
                if pending._call.outcome is None:
                    raise
                refusals.append(error)
        if refusals:
            raise refusals[0]
