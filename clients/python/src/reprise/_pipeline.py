"""Sends a world's requests without waiting for each reply."""

from typing import Any, TypeVar

from . import messages as m
from ._errors import Error
from ._methods import CommandMethods, PipelineMethods, RequestMethods
from ._pending import Pending

T = TypeVar("T")


class Pipeline(CommandMethods[Pending[m.StepResult]], PipelineMethods):
    """Sends a world's commands and requests. Each method returns a Pending at once.

    The server handles them in order. If it refuses one, it still handles the later ones.
    """

    def __init__(self, world: RequestMethods) -> None:
        self._world = world
        self._sent: list[Pending[Any]] = []
        self._prune_at = 0

    def _request(self, name: str, fields: dict[str, Any], answer: type[T]) -> Pending[T]:
        if len(self._sent) >= self._prune_at:
            # Only errors are needed at the end, and replies can be large.
            self._sent = [pending for pending in self._sent if pending._call.outcome is None
                          or isinstance(pending._call.outcome, Error)]
            self._prune_at = 2 * len(self._sent) + 16
        self._sent.append(self._world._request(name, fields, answer))
        return self._sent[-1]

    def _command(self, name: str, fields: dict[str, Any]) -> Pending[m.StepResult]:
        return self._request("step", {"ticks": 0, "commands": [{name: fields}]}, m.StepResult)

    def _finish(self) -> None:
        errors = []
        for pending in self._sent:
            try:
                if not pending._taken:
                    pending.result()
            except Error as error:
                if pending._call.outcome is None:
                    raise
                errors.append(error)
        if errors:
            raise errors[0]
