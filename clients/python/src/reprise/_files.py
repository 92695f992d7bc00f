"""Reads text files, and replaces files atomically."""

import io
import json
import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Union

from ._errors import Error, IoError, LimitExceededError, MalformedError, NotFoundError
from ._limits import MAX_TEXT_FILE_BYTES

StrPath = Union[str, "os.PathLike[str]"]


@contextmanager
def file_errors(path: StrPath, action: str) -> Iterator[None]:
    """Turns an OSError in the block into an Error that names the file and the action."""
    try:
        yield
    except Error:
        # A lost connection is an OSError too, and has nothing to do with the file.
        raise
    except OSError as error:
        kind = NotFoundError if isinstance(error, FileNotFoundError) else IoError
        raise kind(f"cannot {action}: {error.strerror or error}", os.fspath(path)) from None


def read_text_from(file: BinaryIO, name: str) -> str:
    """Reads UTF-8 or UTF-16, with or without a byte order mark, and normalises its line ends."""
    content = bytearray()
    while piece := file.read(1 << 20):
        content += piece
        if len(content) > MAX_TEXT_FILE_BYTES:
            raise LimitExceededError(f"has over {MAX_TEXT_FILE_BYTES} bytes", name)
    try:
        return io.TextIOWrapper(io.BytesIO(content), json.detect_encoding(content)).read()
    except UnicodeDecodeError as error:
        raise MalformedError(f"byte {error.start} is not UTF-8; save it as that", name) from None


def read_text(path: StrPath) -> str:
    with file_errors(path, "read"), open(path, "rb") as file:
        return read_text_from(file, os.fspath(path))


def replace_file(path: StrPath, content: bytes | Iterable[bytes]) -> None:
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".reprise-{secrets.token_hex(8)}.tmp")
    with file_errors(path, "write"):
        if target.exists() and not target.is_file():
            raise IoError("cannot write: it is not a regular file", os.fspath(path))
        try:
            with open(temporary, "xb") as file:
                file.writelines([content] if isinstance(content, bytes) else content)
                file.flush()
                os.fsync(file.fileno())
            os.replace(temporary, target)
        finally:
            temporary.unlink(missing_ok=True)
