"""One exception for each of the protocol's error codes."""

from typing import Any


class Error(Exception):
    """The base class of every error that Reprise raises.

    code: The protocol's name for the kind of error, such as "not_found".
    field: The field or file at fault, such as "step.commands[2].create_body.id". It may be empty.
    message: The cause of the error.
    partial: If a step began and then stopped early, the `messages.StepResult` of what it had done
        by then. Otherwise it is None.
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
    """Reprise itself failed. The input is not at fault."""


class MalformedError(Error):
    """The bytes or the text do not have the expected format."""

    code = "malformed"


class InvalidValueError(Error, ValueError):
    """A field is unknown, missing, not finite, out of range or in conflict with another."""

    code = "invalid_value"


class NotFoundError(Error):
    """The id, name, file or program does not exist."""

    code = "not_found"


class AlreadyExistsError(Error):
    """The id or name is already taken."""

    code = "already_exists"


class InUseError(Error):
    """The object is still in use, or the world's recording, clock or match forbids the request."""

    code = "in_use"


class LimitExceededError(Error):
    """The request would exceed a documented limit."""

    code = "limit_exceeded"


class VersionMismatchError(Error):
    """A version or the precision differs from the server's."""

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
    """The connection could not be made or has ended. Connect again to get a new client."""


class TimedOutError(IoError, TimeoutError):
    """No reply came in time. The server may still be working on the request."""


class DivergedError(Error):
    """A run differs from the one that a recording or a trace holds."""

    code = "diverged"
