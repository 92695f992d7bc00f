"""One exception for each of the protocol's error codes."""

from typing import Any


class Error(Exception):
    """Whatever Reprise refuses or fails to do.

    code: the protocol's name for the kind, such as "not_found".
    field: the place, such as "step.commands[2].create_body.id" or a file. May be empty.
    message: the cause.
    partial: of a step that began and then stopped early, what it had done by then.
    """

    code: str = "internal"

    def __init__(self, message: str, field: str = "", partial: Any = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.partial = partial

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message


class InternalError(Error):
    """A fault of Reprise, not of its input."""


class MalformedError(Error):
    """The bytes or the text are not of the expected kind."""

    code = "malformed"


class InvalidValueError(Error, ValueError):
    """A field is unknown, missing, not finite, out of range or at odds with another."""

    code = "invalid_value"


class NotFoundError(Error):
    """The id, name, file or program does not exist."""

    code = "not_found"


class AlreadyExistsError(Error):
    """The id or name is taken."""

    code = "already_exists"


class InUseError(Error):
    """Something still depends on it, or the world's recording, clock or match forbids it."""

    code = "in_use"


class LimitExceededError(Error):
    """A documented limit would be passed."""

    code = "limit_exceeded"


class VersionMismatchError(Error):
    """A version or the precision is not the server's."""

    code = "version_mismatch"


class IoError(Error):
    """A disk or the connection failed, or the server is stopping."""

    code = "io"


class DamagedError(Error):
    """A snapshot contradicts itself, or a recording is damaged or cut short."""

    code = "damaged"


class DeniedError(Error):
    """The token is wrong or revoked, or the role does not allow the request."""

    code = "denied"


class CancelledError(Error):
    """A client asked for the request to stop."""

    code = "cancelled"


ERRORS_BY_CODE = {kind.code: kind for kind in Error.__subclasses__()}


class DisconnectedError(IoError, ConnectionError):
    """There is no connection. Make a new client."""


class TimedOutError(IoError, TimeoutError):
    """No answer came in time. The server may still be working on the request."""


class DivergedError(Error):
    """A run is not the one that a recording or a trace holds."""

    code = "diverged"
