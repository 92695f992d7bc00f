"""What comes later: the answer to a request, and the messages of a subscription."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Generic, TypeVar, Union, cast

from . import messages as m
from ._connection import Call, Connection
from ._errors import DisconnectedError, Error, NotFoundError, TimedOutError

T = TypeVar("T", covariant=True)
Push = Union[m.Update, m.Notice, m.MatchNews, m.MatchMessages]


class Pending(Generic[T]):
    """A request that has been sent, and whose answer may not have come."""

    def __init__(self, connection: Connection, call: Call) -> None:
        self._connection = connection
        self._call = call
        self._taken = False

    @property
    def progress(self) -> m.Progress | None:
        """The latest that has been read, of a step with `progress_ms`."""
        return self._call.progress

    def done(self, timeout: float | None = 0) -> bool:
        """Whether the answer has come, after waiting at most so many seconds for it."""
        return self._connection.wait_until(lambda: self._call.outcome is not None, timeout)

    def result(self) -> T:
        """Waits for the answer, and raises a refusal. Progress renews the client's timeout.

        Ctrl-C cancels the request, since the world's later ones would wait behind it.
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
        """Stops a step where it is, or a request that has not begun. Does not wait."""
        if self._call.outcome is None:
            self._connection.send(self._call.world, "cancel", {"request": self._call.id}, m.Done)


class Subscription(Generic[T]):
    """The messages that the server pushes for a request. Iterating waits for each, until the last.

    answer: the server's answer to that request.
    """

    def __init__(self, connection: Connection, call: Call) -> None:
        self._connection = connection
        self._call = call
        self.answer: T = Pending[T](connection, call).result()

    @property
    def ended(self) -> bool:
        """Whether all has been taken, and no more will come."""
        return self._call.pushes_ended and not self._call.pushes

    def poll(self, timeout: float | None = 0) -> Push | None:
        """The oldest message, or None if there is none within so many seconds."""
        call = self._call
        self._connection.wait_until(lambda: call.pushes or call.pushes_ended, timeout)
        return cast("Push | None", self._connection.take_push(call))

    def __iter__(self) -> Iterator[Push]:
        while (push := self.poll(self._connection.timeout)) is not None:
            yield push
        if not self.ended:
            raise TimedOutError(f"no message within {self._connection.timeout} s", self._call.name)

    def updates(self) -> Iterator[m.Update]:
        """Iterates over the updates alone."""
        return (push for push in self if isinstance(push, m.Update))

    def close(self) -> None:
        """Drops what waits and what comes. A peer stays in its match until `leave_match`."""
        call, connection = self._call, self._connection
        is_running = not call.pushes_ended
        connection.end_pushes(call)
        while connection.take_push(call):
            pass
        if is_running and call.name == "subscribe":
            try:
                Pending(connection, connection.send(call.world, "unsubscribe", {}, m.Done)).result()
            except (DisconnectedError, NotFoundError):
                # It has ended with the connection or the world.
                return

    def __enter__(self) -> Subscription[T]:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
