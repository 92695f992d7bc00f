"""Results that arrive later: the reply to a request, and the messages of a subscription."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Generic, TypeVar, Union, cast

from . import messages as m
from ._connection import Call, Connection
from ._errors import DisconnectedError, Error, NotFoundError, TimedOutError

T = TypeVar("T", covariant=True)
Push = Union[m.Update, m.Notice, m.MatchNews, m.MatchMessages, m.MatchEnded]


class Pending(Generic[T]):
    """A request that has been sent, and whose reply may not have arrived yet."""

    def __init__(self, connection: Connection, call: Call) -> None:
        self._connection = connection
        self._call = call
        self._taken = False

    @property
    def progress(self) -> m.Progress | None:
        """The latest progress report that has been read, if this is a step with `progress_ms`."""
        return self._call.progress

    def done(self, timeout: float | None = 0) -> bool:
        """Waits for at most `timeout` seconds, and returns whether the reply has arrived."""
        return self._connection.wait_until(lambda: self._call.outcome is not None, timeout)

    def result(self) -> T:
        """Waits for the reply and returns it, or raises the server's error.

        Each progress report restarts the client's timeout. Ctrl-C cancels the request, since the
        world's later requests would wait behind it.
        """
        call, timeout = self._call, self._connection.timeout
        self._taken = True
        try:
            while call.outcome is None:
                seen = call.progress
                if not self._connection.wait_until(
                        lambda: call.outcome is not None or call.progress is not seen, timeout):
                    raise TimedOutError(f"no answer within {timeout} s", call.name)
        except KeyboardInterrupt:
            with suppress(Error):
                self.cancel()
            raise
        if isinstance(call.outcome, Error):
            raise call.outcome
        return cast(T, call.outcome)

    def cancel(self) -> None:
        """Asks the server to stop a running step or drop a queued request, and does not wait."""
        if self._call.outcome is None:
            self._connection.send(self._call.world, "cancel", {"request": self._call.id}, m.Done)


class Subscription(Generic[T]):
    """The stream of messages that the server pushes for a request.

    Iterating over it waits for each message in turn, until the stream ends.

    answer: The server's reply to that request.
    """

    def __init__(self, connection: Connection, call: Call) -> None:
        self._connection = connection
        self._call = call
        self.answer: T = Pending[T](connection, call).result()

    @property
    def ended(self) -> bool:
        """Whether every message has been taken and no more will arrive."""
        return self._call.pushes_ended and not self._call.pushes

    def poll(self, timeout: float | None = 0) -> Push | None:
        """Returns the oldest message, or None if none arrives within `timeout` seconds."""
        call = self._call
        self._connection.wait_until(lambda: call.pushes or call.pushes_ended, timeout)
        return cast("Push | None", self._connection.take_push(call))

    def __iter__(self) -> Iterator[Push]:
        while (push := self.poll(self._connection.timeout)) is not None:
            yield push
        if not self.ended:
            raise TimedOutError(f"no message within {self._connection.timeout} s", self._call.name)

    def updates(self) -> Iterator[m.Update]:
        """Iterates over the updates, and skips all other messages.

        If the world's match moves to another server, it raises a NotFoundError with `moved_to`.
        """
        for push in self:
            if isinstance(push, m.Update):
                yield push
            elif isinstance(push, m.Notice) and push.moved_to:
                error = NotFoundError(f"its match has moved to {push.moved_to}", "world")
                error.moved_to = push.moved_to
                raise error

    def results(self) -> Iterator[m.MatchResult]:
        """Iterates over the results of `Client.subscribe_results`, however long each takes."""
        while (push := self.poll(None)) is not None:
            if isinstance(push, m.MatchEnded):
                yield push.result

    def close(self) -> None:
        """Discards the queued messages and later ones. A peer stays in until `leave_match`."""
        call, connection = self._call, self._connection
        is_running = not call.pushes_ended
        connection.end_pushes(call)
        while connection.take_push(call):
            pass
        if is_running and call.name == "subscribe":
            # The subscription may already have ended, along with the connection or the world.
            with suppress(DisconnectedError, NotFoundError):
                Pending(connection, connection.send(call.world, "unsubscribe", {}, m.Done)).result()

    def __enter__(self) -> Subscription[T]:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
