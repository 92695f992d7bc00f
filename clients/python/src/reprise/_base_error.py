"""The base class of the exceptions in _errors.py."""

from typing import Any


class Error(Exception):
    """The base class of every error that Reprise raises.

    code: The protocol's name for the kind of error, such as "not_found".
    field: The field or file at fault, such as "step.commands[2].create_body.id". It may be empty.
    message: The cause of the error.
    partial: If a step began and then stopped early, the `messages.StepResult` of what it had done
        by then. Otherwise it is None.
    moved_to: If the world's match has moved to another server, that server's address, on which the
        same token is valid. Otherwise it is None.
    """

    code: str = "internal"
    moved_to: str | None = None

    def __init__(self, message: str, field: str = "", partial: Any = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.partial = partial

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message
