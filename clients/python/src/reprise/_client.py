"""A connection to a server, and the requests that concern no one world."""

from __future__ import annotations

import os
from typing import Any, TypeVar

from . import messages as m
from ._connection import Connection
from ._errors import InvalidValueError
from ._files import StrPath, read_text
from ._limits import DEFAULT_TIMEOUT_S
from ._pending import Pending
from ._stream import open_socket
from ._version import PROTOCOL_VERSION
from ._world import Tracer, World, snapshot_source

T = TypeVar("T")
ClientT = TypeVar("ClientT", bound="Client")

DEFAULT_ADDRESS = "127.0.0.1:7707"


def checked_timeout(timeout: float | None) -> float | None:
    if timeout is not None and not timeout > 0:
        raise InvalidValueError(f"needs seconds above 0, or None, not {timeout}", "timeout")
    return timeout


class Client:
    """Made by `connect` or `launch`. It is for one thread at a time, and starts none of its own.

    address: the server's.
    welcome: the server's versions and precision, and this client's role.
    """

    def __init__(self, address: str, *, token: str | None = None, role: m.Role | None = None,
                 ca_file: StrPath | None = None, timeout: float | None = DEFAULT_TIMEOUT_S) -> None:
        self.address = address
        self._connection = Connection(open_socket(address, ca_file, checked_timeout(timeout)),
                                      timeout)
        self._tracers: dict[str, Tracer] = {}
        hello = {"protocol_version": PROTOCOL_VERSION, "token": token, "role": role}
        try:
            self.welcome = self._call(None, "hello", hello, m.Welcome)
        except BaseException:
            self._connection.close()
            raise

    @property
    def timeout(self) -> float | None:
        """The seconds that sending, and waiting for an answer, may each take. None is no limit."""
        return self._connection.timeout

    @timeout.setter
    def timeout(self, timeout: float | None) -> None:
        self._connection.timeout = checked_timeout(timeout)

    def _call(self, world: str | None, name: str, fields: dict[str, Any], answer: type[T]) -> T:
        call = self._connection.send(world, name, fields, answer)
        return Pending[T](self._connection, call).result()

    def create_world(self, name: str, *, settings: m.Settings | None = None,
                     scene: m.Scene | StrPath | None = None, snapshot: m.Bytes | None = None,
                     stored_snapshot: str | None = None, recording: str | None = None,
                     clock: m.SetClock | None = None) -> World:
        """Makes a world from at most one source. It stays until it is destroyed.

        settings: for an empty world.
        scene: a dict, or the path of a JSON file. Neither may name a mesh file.
        snapshot: the bytes of one.
        stored_snapshot: the name of one in the server's data folder.
        recording: the name of a new recording that starts with the world.
        """
        fields = snapshot_source(snapshot, stored_snapshot)
        fields |= {"settings": settings, "recording": recording, "clock": clock}
        if isinstance(scene, (str, os.PathLike)):
            fields["scene_json"] = {"text": read_text(scene)}
        else:
            fields["scene"] = scene
        self._call(name, "create_world", fields, m.WorldInfo)
        return World(self, name)

    def world(self, name: str) -> World:
        """A world that the server already has. Asks nothing of the server."""
        return World(self, name)

    def list_worlds(self) -> list[m.WorldInfo]:
        return list(self._call(None, "list_worlds", {}, m.WorldList).worlds)

    def close(self) -> None:
        """A step that is running stops at the tick that it has reached. The worlds stay."""
        self._connection.close()

    def __enter__(self: ClientT) -> ClientT:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def connect(address: str | None = None, *, token: str | None = None, role: m.Role | None = None,
            ca_file: StrPath | None = None, timeout: float | None = DEFAULT_TIMEOUT_S) -> Client:
    """Connects to a running server.

    address: HOST:PORT, tls://HOST:PORT or unix:PATH. Default $REPRISE_SERVER, or 127.0.0.1:7707.
    token: the server's, or that of a pass. Default $REPRISE_TOKEN.
    role: a lesser one than the token gives.
    ca_file: for tls://, the certificates to trust instead of the system's.
    timeout: the seconds that connecting, sending and each answer may take. None is no limit.
    """
    if address is None:
        address = os.environ.get("REPRISE_SERVER") or DEFAULT_ADDRESS
    if token is None:
        token = os.environ.get("REPRISE_TOKEN", "")
    return Client(address, token=token.strip() or None, role=role, ca_file=ca_file, timeout=timeout)
