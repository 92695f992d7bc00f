"""Carries frames over TCP, TLS or a Unix socket."""

import os
import re
import selectors
import socket
import ssl
import time
from collections.abc import Callable

from ._errors import DisconnectedError, InvalidValueError, IoError, MalformedError
from ._limits import MAX_HANDSHAKE_BYTES

MAGIC = b"\x89REPRISE"
# Small frames are read many at a time. A larger one goes straight into a buffer of its own.
_READ_BYTES = 1 << 14
_NOT_READY = (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError)
_ADDRESS = re.compile(r"(tls://)?(?:\[([^\]]+)\]|([^\s:/\[\]]+)):([0-9]{1,5})")
# A longer timeout overflows in system calls, so longer waits are made in several calls.
LONGEST_WAIT_S = 86_400.0

_OnFrame = Callable[[bytearray], None]


def deadline_after(timeout: float | None) -> float:
    return float("inf") if timeout is None else time.monotonic() + timeout


def _tls_context(ca_file: str | os.PathLike[str] | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=ca_file and os.fspath(ca_file))
    except OSError as error:
        raise IoError(f"cannot read certificates from {ca_file}: {error}", "ca_file") from error


def open_socket(address: str, ca_file: str | os.PathLike[str] | None,
                timeout: float | None) -> socket.socket:
    parts = _ADDRESS.fullmatch(address)
    is_unix = address.startswith("unix:")
    if not is_unix and (not parts or int(parts[4]) > 65535):
        raise InvalidValueError(f"{address!r} is not HOST:PORT, tls://HOST:PORT or unix:PATH",
                                "address")
    context = _tls_context(ca_file) if address.startswith("tls://") else None
    if ca_file is not None and context is None:
        raise InvalidValueError("is only for an address that starts with tls://", "ca_file")
    timeout = timeout and min(timeout, LONGEST_WAIT_S)
    opened = None
    try:
        if is_unix or not parts:
            opened = socket.socket(socket.AF_UNIX)
            opened.settimeout(timeout)
            opened.connect(address.removeprefix("unix:"))
            return opened
        host = parts[2] or parts[3]
        opened = socket.create_connection((host, int(parts[4])), timeout)
        opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return context.wrap_socket(opened, server_hostname=host) if context else opened
    except (OSError, UnicodeError) as error:
        if opened:
            opened.close()
        raise DisconnectedError(f"cannot connect to {address}: {error}") from error


class Stream:
    """A socket that passes each frame, with its size prefix, to `on_frame`.

    Its methods raise OSError when the socket fails.
    """

    def __init__(self, connected: socket.socket) -> None:
        self.max_frame_bytes = MAX_HANDSHAKE_BYTES
        self._socket = connected
        self._socket.setblocking(False)
        self._selector = selectors.DefaultSelector()
        self._selector.register(connected, selectors.EVENT_READ)
        self._magic_received = False
        self._unparsed = bytearray()
        self._large: bytearray | None = None
        self._large_filled = 0

    def close(self) -> None:
        self._selector.close()
        self._socket.close()

    def write(self, content: bytes, deadline: float, on_frame: _OnFrame) -> None:
        """Sends bytes and reads meanwhile, as the server stops reading when replies pile up."""
        rest = memoryview(content)
        while rest:
            try:
                rest = rest[self._socket.send(rest):]
            except _NOT_READY:
                if not self.wait(deadline, selectors.EVENT_READ | selectors.EVENT_WRITE):
                    raise TimeoutError("the server does not read") from None
                self.read(on_frame)
            except OSError:
                # The server's last message may say why it closed the connection.
                while self.read(on_frame):
                    pass
                raise

    def wait(self, deadline: float, events: int = selectors.EVENT_READ) -> bool:
        """Returns whether the socket became ready before the deadline. It is safe to interrupt."""
        if isinstance(self._socket, ssl.SSLSocket) and self._socket.pending():
            return True
        self._selector.modify(self._socket, events)
        while not self._selector.select(min(deadline - time.monotonic(), LONGEST_WAIT_S)):
            if time.monotonic() >= deadline:
                return False
        return True

    def read(self, on_frame: _OnFrame) -> bool:
        """Reads once without blocking, and returns whether any bytes had arrived."""
        try:
            if self._large is None:
                content = self._socket.recv(_READ_BYTES)
                count = len(content)
                self._unparsed += content
            else:
                count = self._socket.recv_into(memoryview(self._large)[self._large_filled:])
                self._large_filled += count
        except _NOT_READY:
            return False
        if count == 0:
            raise ConnectionError("the server closed it")
        if self._large is None:
            self._parse(on_frame)
        elif self._large_filled == len(self._large):
            frame, self._large = self._large, None
            on_frame(frame)
        return True

    def _parse(self, on_frame: _OnFrame) -> None:
        unparsed = self._unparsed
        if not self._magic_received:
            if not MAGIC.startswith(unparsed[:len(MAGIC)]):
                raise MalformedError(f"this is no Reprise server: it sent {bytes(unparsed[:16])!r}")
            if len(unparsed) < len(MAGIC):
                return
            del unparsed[:len(MAGIC)]
            self._magic_received = True
        while len(unparsed) >= 4:
            size = 4 + int.from_bytes(unparsed[:4], "little")
            if size > self.max_frame_bytes:
                raise MalformedError(f"the server sent a frame of {size} bytes, which is over the "
                                     f"limit of {self.max_frame_bytes}")
            if size > len(unparsed):
                if size > _READ_BYTES:
                    self._large, self._large_filled = bytearray(size), len(unparsed)
                    self._large[:len(unparsed)] = unparsed
                    unparsed.clear()
                return
            # The copy is a new bytearray, which is aligned for the numbers in it.
            frame = unparsed[:size]
            del unparsed[:size]
            on_frame(frame)
