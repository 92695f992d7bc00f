"""Numbers the requests, and routes each reply and pushed message to the request it belongs to."""

from __future__ import annotations

import copy
import socket
import time
import weakref
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from . import _limits
from . import messages as m
from ._decode import decode_reply
from ._encode import encode
from ._errors import ERRORS_BY_CODE, DisconnectedError, Error, LimitExceededError, MalformedError
from ._stream import MAGIC, Stream, deadline_after

_PUSHES = (m.Update, m.Notice, m.MatchMessages, m.MatchNews, m.MatchEnded)
# The pushes of these requests go on after the reply, until the next such request for that world.
_STREAMS = ("subscribe", "join_match", "subscribe_results")


def _error_from(failure: m.Failure) -> Error:
    error = ERRORS_BY_CODE.get(failure.code, Error)(failure.message, failure.field, failure.partial)
    error.code = failure.code
    error.moved_to = failure.moved_to or None
    return error


@dataclass
class Call:
    """A request that has been sent."""

    id: int
    world: str | None
    name: str
    answer_type: type
    on_outcome: Callable[[Any], None] | None
    # The reply or an Error, or None until either arrives.
    outcome: Any = None
    progress: m.Progress | None = None
    # The queued messages with their sizes, or None if the request asks for no pushed messages.
    pushes: deque[tuple[Any, int]] | None = field(default=None, repr=False)
    pushes_ended: bool = False


class Connection:
    def __init__(self, connected: socket.socket, timeout: float | None) -> None:
        self.timeout = timeout
        self._stream = Stream(connected)
        self._close_stream = weakref.finalize(self, self._stream.close)
        self._last_id = 0
        self._unanswered: dict[int, Call] = {}
        self._subscriptions: dict[int, Call] = {}
        self._queued_push_bytes = 0
        self._ended: Error | None = None

    def close(self, reason: Error | None = None) -> None:
        self._ended = self._ended or reason or DisconnectedError("the client is closed")
        self._close_stream()

    def send(self, world: str | None, name: str, fields: dict[str, Any], answer_type: type,
             on_outcome: Callable[[Any], None] | None = None) -> Call:
        self._require_open()
        frame = encode("Request", {"id": self._last_id + 1, "world": world, name: fields})
        if len(frame) > self._stream.max_frame_bytes:
            raise LimitExceededError(f"the request has {len(frame)} bytes, and the server takes "
                                     f"{self._stream.max_frame_bytes}", name)
        self._last_id += 1
        call = self._unanswered[self._last_id] = Call(self._last_id, world, name, answer_type,
                                                      on_outcome)
        if name in _STREAMS:
            call.pushes = deque()
            self._subscriptions[call.id] = call
        self._close_on_failure(self._stream.write, MAGIC + frame if call.id == 1 else frame,
                               deadline_after(self.timeout), self._on_frame)
        return call

    def wait_until(self, done: Callable[[], object], timeout: float | None) -> bool:
        """Reads replies until `done` returns true. Returns False if the timeout passes first."""
        deadline = deadline_after(timeout)
        # Data that has already arrived is read even after the deadline, up to this many times.
        reads_left_when_late = 64
        while not done():
            self._require_open()
            if time.monotonic() >= deadline:
                reads_left_when_late -= 1
            if reads_left_when_late < 0 or not self._stream.wait(deadline):
                return False
            self._close_on_failure(self._stream.read, self._on_frame)
        return True

    def take_push(self, call: Call) -> Any:
        if not call.pushes:
            return None
        push, size = call.pushes.popleft()
        self._queued_push_bytes -= size
        return push

    def end_pushes(self, call: Call) -> None:
        call.pushes_ended = True
        self._subscriptions.pop(call.id, None)

    def _require_open(self) -> None:
        if self._ended:
            raise copy.copy(self._ended)

    def _close_on_failure(self, work: Callable[..., object], *arguments: object) -> None:
        """Runs `work`, and closes the connection if it fails. Earlier replies stay available."""
        try:
            work(*arguments)
        except Error as error:
            self.close(error)
        except OSError as error:
            self.close(DisconnectedError(f"the connection is lost: {error}"))
        except BaseException:
            self.close(DisconnectedError("the client was interrupted within a frame"))
            raise

    def _on_frame(self, frame: bytearray) -> None:
        number, outcome = decode_reply(frame)
        if outcome is None:
            return
        if number == 0 and isinstance(outcome, m.Failure):
            raise _error_from(outcome)
        if isinstance(outcome, _PUSHES):
            self._on_push(number, outcome, len(frame))
        elif number not in self._unanswered:
            raise MalformedError(f"the server answered request {number}, which is not waiting")
        elif isinstance(outcome, m.Progress):
            self._unanswered[number].progress = outcome
        else:
            self._on_answer(self._unanswered.pop(number), outcome)

    def _on_push(self, number: int, push: Any, size: int) -> None:
        call = self._subscriptions.get(number)
        if call is None or call.pushes is None:
            return
        self._queued_push_bytes += size
        if self._queued_push_bytes > _limits.MAX_QUEUED_PUSH_BYTES:
            raise LimitExceededError(f"over {_limits.MAX_QUEUED_PUSH_BYTES} bytes of updates wait; "
                                     "take them from their subscription, or close it")
        call.pushes.append((push, size))
        if isinstance(push, m.Notice) and push.kind == "ended":
            self.end_pushes(call)

    def _on_answer(self, call: Call, outcome: Any) -> None:
        if isinstance(outcome, m.Failure):
            outcome = _error_from(outcome)
            self.end_pushes(call)
        elif not isinstance(outcome, call.answer_type):
            raise MalformedError(f"the server answered {call.name} with {type(outcome).__name__}")
        elif isinstance(outcome, m.Welcome):
            self._stream.max_frame_bytes = outcome.max_frame_bytes
        elif call.name in (*_STREAMS, "unsubscribe"):
            replaced = call.world, call.name.removeprefix("un")
            for earlier in list(self._subscriptions.values()):
                if earlier.id < call.id and (earlier.world, earlier.name) == replaced:
                    self.end_pushes(earlier)
        call.outcome = outcome
        if call.on_outcome:
            call.on_outcome(outcome)
