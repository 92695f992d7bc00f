"""Writes the Python client's _methods.py, with a method for each command, query and request."""

from .python_syntax import argument_type, docstring, listed
from .schema import NOTICE, Member, Schema

# A method's one positional argument is its table's first field, unless it is named here.
POSITIONAL = {"Step": "ticks"}
# Client and World give these a form of their own.
NOT_PIPELINED = {"Hello", "CreateWorld", "ListWorlds", "Subscribe", "JoinMatch"}
NOT_DIRECT = NOT_PIPELINED | {"ForkWorld", "LoadSnapshot"}
NOT_PLAIN_FOR_SERVER = {"SubscribeResults"}

HEAD = f'''# {NOTICE}
"""A method for each command, query and request."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from . import messages as m
from ._pending import Pending

T = TypeVar("T")


def _given(arguments: dict[str, Any]) -> dict[str, Any]:
    return {{key: value for key, value in arguments.items() if value is not None and key != "self"}}
'''

GENERIC_CLASS = '''

class {}(Generic[T]):
    def {}(self, name: str, fields: dict[str, Any]) -> T:
        raise NotImplementedError
'''

REQUEST_CLASS = '''

class {}:
    def _request(
        self, name: str, fields: dict[str, Any], answer: type[T],
    ) -> Pending[T]:
        raise NotImplementedError
'''


def method(schema: Schema, choice: Member, result: str, call: str, extra: list[Member]) -> str:
    keys = schema.keys_of(choice.type) + extra
    keys.sort(key=lambda key: key.name != POSITIONAL.get(choice.type))
    parameters = [f"{key.name}: {argument_type(schema, key, 'm.')} | None = None" for key in keys]
    if len(parameters) > 1:
        parameters.insert(1, "*")
    return ("\n" + listed(f"def {choice.key}(", ["self", *parameters], f") -> {result}:", "    ")
            + docstring(schema[choice.type].comment or f"Sends {choice.key}.", keys, " " * 8)
            + f"        return {call}\n")


def write(schema: Schema) -> str:
    text = HEAD
    at_tick = [key for key in schema.keys_of("Step") if key.name == "at_tick"]
    for name, hook, union, is_query in (("CommandMethods", "_command", "Action", False),
                                        ("QueryMethods", "_query", "QueryKind", True)):
        text += GENERIC_CLASS.format(name, hook)
        for choice in schema[union].members:
            call = f'self.{hook}("{choice.key}", _given(locals()))'
            text += method(schema, choice, "T", call, at_tick if is_query else [])
    for name, requests, left_out, result, wait in (
            ("RequestMethods", schema.world_requests(), NOT_DIRECT, "m.{}", ".result()"),
            ("PipelineMethods", schema.world_requests(), NOT_PIPELINED, "Pending[m.{}]", ""),
            ("ServerMethods", schema.server_requests(), NOT_PLAIN_FOR_SERVER, "m.{}", ".result()")):
        text += REQUEST_CLASS.format(name)
        for request, reply, _ in requests:
            if request.name not in left_out:
                call = f'self._request("{request.key}", _given(locals()), m.{reply}){wait}'
                text += method(schema, request, result.format(reply), call, [])
    return text
