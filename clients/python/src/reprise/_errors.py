# Written by scripts/generate from the schemas. Do not edit.
"""One exception for each of the protocol's error codes, and three that only the client raises."""

from ._base_error import Error as Error


class InternalError(Error):
    """The fault is in Reprise, not in its input."""

    code = "internal"


class MalformedError(Error):
    """The bytes or the text are not a message, file or document of the expected kind."""

    code = "malformed"


class InvalidValueError(Error, ValueError):
    """A field is missing, not finite, out of range or inconsistent with another."""

    code = "invalid_value"


class NotFoundError(Error):
    """The id, name or file does not exist."""

    code = "not_found"


class AlreadyExistsError(Error):
    """The id or name is already taken."""

    code = "already_exists"


class InUseError(Error):
    """Something else still depends on the thing, or its present use does not allow the change."""

    code = "in_use"


class LimitExceededError(Error):
    """A documented limit would be exceeded."""

    code = "limit_exceeded"


class VersionMismatchError(Error):
    """The protocol version, file format, simulation revision or precision is not this build's."""

    code = "version_mismatch"


class IoError(Error):
    """The operating system failed to read, write or connect."""

    code = "io"


class DamagedError(Error):
    """Stored bytes fail their checksum or contradict themselves."""

    code = "damaged"


class DeniedError(Error):
    """The token is wrong, or the client's role does not allow the request."""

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
