"""Starts a private server that runs for as long as its client is open."""

from __future__ import annotations

import os
import secrets
import selectors
import shutil
import subprocess
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path

from ._client import Client, checked_timeout
from ._errors import IoError, TimedOutError
from ._files import StrPath
from ._limits import DEFAULT_TIMEOUT_S, MAX_STOP_S
from ._programs import find_program
from ._stream import LONGEST_WAIT_S
from ._values import checked_list

_READY = b"listening on "
# The watchdog's input closes when this process ends, even by SIGKILL. Its descriptor 1 reads the
# server's output, which closes once the server has finished with the folder.
_WATCHDOG = 'read -r line; kill "$1"; while read -r line; do :; done <&1; command -p rm -rf -- "$2"'


class _Server:
    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="reprise-"))
        self._owner = os.getpid()
        self._processes: list[subprocess.Popen[bytes]] = []

    def start(self, command: list[str], token: str, timeout: float | None) -> str:
        """Starts the server in its own session, out of reach of Ctrl-C. Returns its address."""
        log = self.folder / "server.log"
        with open(log, "wb") as errors:
            try:
                server = subprocess.Popen(
                    command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors,
                    env={**os.environ, "REPRISE_TOKEN": token}, start_new_session=True)
            except OSError as error:
                raise IoError(f"cannot start: {error.strerror}", command[0]) from None
        self._processes.append(server)
        self._processes.append(subprocess.Popen(
            ["/bin/sh", "-c", _WATCHDOG, "reprise-watchdog", str(server.pid), self.folder],
            stdin=subprocess.PIPE, stdout=server.stdout, stderr=subprocess.DEVNULL,
            start_new_session=True))
        assert server.stdout
        with selectors.DefaultSelector() as selector:
            selector.register(server.stdout, selectors.EVENT_READ)
            if not selector.select(timeout and min(timeout, LONGEST_WAIT_S)):
                raise TimedOutError(f"was not ready within {timeout} s", command[0])
        line = os.read(server.stdout.fileno(), 4096).partition(b"\n")[0]
        if not line.startswith(_READY):
            cause = log.read_text(encoding="utf-8", errors="replace").strip() or repr(line)
            raise IoError(f"did not start: {cause}", command[0])
        return line.removeprefix(_READY).decode()

    def stop(self) -> None:
        # A forked child has a copy of this object, but the server is not its own.
        if os.getpid() != self._owner:
            return
        for process in reversed(self._processes):
            with process:
                process.terminate()
                try:
                    process.wait(MAX_STOP_S)
                except subprocess.TimeoutExpired:
                    process.kill()
        shutil.rmtree(self.folder, ignore_errors=True)


class LaunchedClient(Client):
    """A client with a private server, as returned by `launch`. Closing it stops the server.

    token: The token with which another client can connect to `address`.
    data_dir: The server's data folder.
    """

    def __init__(self, program: str, data_dir: StrPath | None, arguments: Sequence[str],
                 timeout: float | None, revision: int | None = None) -> None:
        server = _Server()
        self._stop_server = weakref.finalize(self, server.stop)
        self.token = secrets.token_hex(32)
        self.data_dir = Path(data_dir).absolute() if data_dir else server.folder / "data"
        try:
            command = [program, "--listen", "127.0.0.1:0", "--data-dir", str(self.data_dir),
                       *arguments]
            super().__init__(server.start(command, self.token, checked_timeout(timeout)),
                             token=self.token, timeout=timeout, revision=revision)
        except BaseException:
            self._stop_server()
            raise

    def recording_path(self, name: str) -> Path:
        """Returns the path at which the server writes the recording with this name."""
        return self.data_dir / f"{name}.rpl"

    def close(self) -> None:
        """Stops the server, which finishes its recordings, and removes a temporary data folder."""
        super().close()
        self._stop_server()


def launch(*, data_dir: StrPath | None = None, bin_dir: StrPath | None = None,
           arguments: Sequence[StrPath | float] = (),
           timeout: float | None = DEFAULT_TIMEOUT_S,
           revision: int | None = None) -> LaunchedClient:
    """Starts a server on a free loopback port, with a random token, and connects to it.

    data_dir: The folder in which the server keeps recordings and snapshots. The default is a
        temporary folder, which is removed when the client is closed.
    bin_dir: The folder of `reprise-server`. The default is $REPRISE_BIN_DIR, or else PATH is
        searched.
    arguments: More flags for the server, such as ["--threads", 4].
    timeout: The same limit as in `connect`. It also limits the wait for the server to start.
    revision: The same as in `connect`.
    """
    words = [os.fspath(word) if isinstance(word, os.PathLike) else str(word)
             for word in checked_list(arguments, "arguments")]
    return LaunchedClient(find_program("reprise-server", bin_dir), data_dir, words, timeout,
                          revision)
