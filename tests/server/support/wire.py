"""Clients that owe nothing to the product's: flatc makes their frames, and they read by hand."""

import base64
import functools
import hashlib
import json
import os
import re
import struct
import subprocess
import tempfile
from pathlib import Path

from program import SOURCE_DIR

MAGIC = b"\x89REPRISE"
SCHEMAS = SOURCE_DIR / "protocol/schema"


def names_in(file, declaration):
    text = re.sub("//.*", "", (SCHEMAS / file).read_text())
    return re.findall(r"[A-Z]\w*", re.search(declaration + r"[^{]*\{([^}]*)", text)[1])


OUTCOMES = ["none", *names_in("wire.fbs", "union Outcome")]
ERROR_CODES = names_in("values.fbs", "enum ErrorCode")


@functools.cache
def compiled(text):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "request.json").write_text(text)
        subprocess.run([os.environ.get("REPRISE_FLATC", "flatc"), "--binary", "--size-prefixed",
                        "--root-type", "reprise.protocol.Request", SCHEMAS / "wire.fbs",
                        "request.json"], cwd=folder, check=True)
        return (Path(folder) / "request.bin").read_bytes()


def request(kind, world="", request_id=1, **fields):
    return compiled(json.dumps(
        {"id": request_id, "world": world, "operation_type": kind, "operation": fields}))


def hello(**fields):
    return request("Hello", protocol_version=1, **fields)


class Table:
    """A FlatBuffers table, whose fields are asked for by their place in the schema."""

    def __init__(self, data, reference):
        self.data = data
        self.start = reference + self.at("I", reference)

    def at(self, form, place):
        return struct.unpack_from("<" + form, self.data, place)[0]

    def place(self, field):
        vtable = self.start - self.at("i", self.start)
        entry = 4 + 2 * field
        offset = self.at("H", vtable + entry) if entry < self.at("H", vtable) else 0
        return offset and self.start + offset

    def number(self, field, form):
        return self.at(form, self.place(field)) if self.place(field) else 0

    def text(self, field):
        start = self.place(field) + self.at("I", self.place(field))
        return self.data[start + 4:start + 4 + self.at("I", start)].decode()


class Reply:
    def __init__(self, frame):
        assert struct.unpack_from("<I", frame)[0] == len(frame) - 4, "not exactly one frame"
        root = Table(frame, 4)
        self.frame = frame
        self.id = root.number(0, "Q")
        self.kind = OUTCOMES[root.number(1, "B")]
        self.body = Table(frame, root.place(2))

    @property
    def verdict(self):
        """Such as "Welcome" or "NotFound: there is no world"."""
        if self.kind != "Failure":
            return self.kind
        return f"{ERROR_CODES[self.body.number(0, 'H')]}: {self.body.text(2)}"

    @property
    def tick(self):
        """Of a StepResult or an Update."""
        return self.body.number(0, "Q")


class FrameClient:
    """Speaks the protocol straight on a connected socket."""

    def __init__(self, connection):
        self.connection = connection
        self.input = connection.makefile("rb")
        self.has_read_magic = False

    def open(self):
        self.send(MAGIC)

    def send(self, data):
        self.connection.sendall(data)

    def next_frame(self):
        if not self.has_read_magic:
            assert self.input.read(len(MAGIC)) == MAGIC
            self.has_read_magic = True
        prefix = self.input.read(4)
        return prefix and prefix + self.input.read(struct.unpack("<I", prefix)[0])

    def reply(self):
        return Reply(self.next_frame())

    def verdict(self):
        frame = self.next_frame()
        return Reply(frame).verdict if frame else "closed"

    def ask(self, frame):
        self.send(frame)
        return self.reply()

    def close(self):
        self.input.close()
        self.connection.close()


def http_request(path, method="GET", **headers):
    headers = {"Host": "127.0.0.1", **headers}
    lines = [f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items()]
    return f"{method} {path} HTTP/1.1\r\n{''.join(lines)}\r\n".encode()


def read_http_head(stream):
    """The status, and the headers by their names in lower case."""
    status = int(stream.readline().split()[1])
    pairs = [line.decode().split(":", 1) for line in iter(stream.readline, b"\r\n")]
    return status, {name.lower(): value.strip() for name, value in pairs}


class WebSocketClient(FrameClient):
    """After RFC 6455."""

    CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10

    def upgrade(self, target="/", **headers):
        key = base64.b64encode(os.urandom(16))
        self.connection.sendall(http_request(target, **{
            "Upgrade": "websocket", "Connection": "Upgrade", "Sec_WebSocket_Version": 13,
            "Sec_WebSocket_Key": key.decode(), **headers}))
        status, answered = read_http_head(self.input)
        if status == 101:
            proof = hashlib.sha1(key + b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11").digest()
            assert answered["sec-websocket-accept"] == base64.b64encode(proof).decode()
        return status

    def open(self):
        assert self.upgrade() == 101

    def send(self, data, opcode=BINARY, is_last=True):
        size = len(data)
        length = (struct.pack("!B", 128 + size) if size < 126 else
                  struct.pack("!BH", 254, size) if size < 65536 else struct.pack("!BQ", 255, size))
        mask = b"mask"
        masked = bytes(byte ^ mask[i % 4] for i, byte in enumerate(data))
        self.connection.sendall(bytes([128 * is_last + opcode]) + length + mask + masked)

    def fragment(self):
        """One WebSocket frame: its opcode, its content, and whether it ends its message."""
        first, size = self.input.read(2)
        if size >= 126:
            size = int.from_bytes(self.input.read(2 if size == 126 else 8), "big")
        return first % 128, self.input.read(size), first >= 128

    def message(self):
        """The opcode and the content of the next message. Pings are answered on the way."""
        parts = []
        while True:
            opcode, content, is_last = self.fragment()
            if opcode == self.PING:
                self.send(content, self.PONG)
            elif opcode in (self.PONG, self.CLOSE):
                assert opcode == self.CLOSE or not parts, "a pong would cut this message short"
                return opcode, content
            else:
                assert (opcode == self.CONTINUATION) == bool(parts), "messages are interleaved"
                parts.append((opcode, content))
                if is_last:
                    return parts[0][0], b"".join(content for _, content in parts)

    def next_frame(self):
        opcode, content = self.message()
        assert opcode in (self.BINARY, self.CLOSE)
        return content if opcode == self.BINARY else b""
