"""Transports, tokens, launching, and servers that misbehave."""

import os
import random
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import pytest

import reprise
from reprise._decode import decode_reply
from reprise._encode import encode
from reprise._stream import MAGIC
from support import BIN_DIR, SCENE, TIMEOUT_S, is_running, wait_for

WELCOME = MAGIC + encode("Reply", {"id": 1, "welcome": {"max_frame_bytes": 1 << 20}})


@contextmanager
def server(*arguments):
    with subprocess.Popen([BIN_DIR / "reprise-server", "--listen", "127.0.0.1:0", *arguments],
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process, process.stdout.readline().split()[-1]
        finally:
            process.terminate()


@contextmanager
def impostor(*answers, hang_up=True):
    """Answers each request with the next bytes, a few at a time."""
    def serve():
        with listener.accept()[0] as peer, suppress(ConnectionError):
            for answer in answers:
                peer.recv(4096)
                for start in range(0, len(answer), 3):
                    peer.sendall(answer[start:start + 3])
            while not hang_up and peer.recv(4096):
                pass

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(TIMEOUT_S)
        thread = threading.Thread(target=serve)
        thread.start()
        yield f"127.0.0.1:{listener.getsockname()[1]}"
        thread.join()


def test_a_launched_server_needs_its_token_which_the_environment_can_give(client, monkeypatch):
    for token in (None, "x" * 32):
        with pytest.raises(reprise.DeniedError):
            reprise.connect(client.address, token=token)
    monkeypatch.setenv("REPRISE_SERVER", client.address)
    monkeypatch.setenv("REPRISE_TOKEN", client.token + "\r\n")
    with reprise.connect(role="spectator") as other, pytest.raises(reprise.DeniedError):
        assert other.welcome.role == "spectator"
        other.create_world("forbidden")


def test_tls_checks_the_certificate_and_a_unix_socket_needs_none(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                    "ec_paramgen_curve:prime256v1", "-nodes", "-subj", "/CN=test", "-addext",
                    "subjectAltName=IP:127.0.0.1", "-keyout", "key", "-out", "cert"],
                   check=True, capture_output=True)
    with server("--tls-cert", "cert", "--tls-key", "key", "--unix-socket", "sock") as (_, address):
        with reprise.connect(f"tls://{address}", ca_file="cert") as secure:
            world = secure.create_world("big", scene={"bodies": [{"id": n} for n in range(1, 999)]})
            with world.pipeline() as pipeline:
                for _ in range(20):
                    pipeline.write_memory(size=1 << 20, bytes=bytes(1 << 20))
                    read = pipeline.read_state()
        with reprise.connect("unix:sock") as local:
            assert local.world("big").read_state().bodies == read.result().bodies
        with pytest.raises(reprise.DisconnectedError, match="certificate verify failed"):
            reprise.connect(f"tls://{address}")
        with pytest.raises(reprise.DisconnectedError, match="mismatch"):
            reprise.connect(f"tls://{address.replace('127.0.0.1', 'localhost')}", ca_file="cert")
        with pytest.raises(reprise.IoError, match="ca_file"):
            reprise.connect(f"tls://{address}", ca_file="key")
        with pytest.raises(reprise.InvalidValueError, match="tls://"):
            reprise.connect(address, ca_file="cert")
        with pytest.raises(reprise.Error, match="TLS"):
            reprise.connect(address)


@pytest.mark.parametrize("address", ["", "7707", "127.0.0.1", "127.0.0.1:65536", "::1:80",
                                     "ws://127.0.0.1:80"])
def test_a_bad_address_is_refused(address):
    with pytest.raises(reprise.InvalidValueError, match="HOST:PORT"):
        reprise.connect(address)


def test_a_server_that_stops_or_dies_is_an_error_every_time(tmp_path):
    for end, cause in (("terminate", "stopping"), ("kill", "lost")):
        with server("--data-dir", tmp_path) as (process, address):
            client = reprise.connect(address)
            getattr(process, end)()
            process.wait()
            for _ in range(2):
                with pytest.raises(reprise.IoError, match=cause):
                    client.list_worlds()
    with pytest.raises(reprise.DisconnectedError, match="cannot connect"):
        reprise.connect(f"unix:{tmp_path}/none")


def test_a_request_over_the_servers_limit_is_refused_before_it_is_sent():
    with reprise.launch(arguments=["--max-frame-bytes", 100_000], timeout=float("inf")) as client:
        world = client.create_world("small")
        with pytest.raises(reprise.LimitExceededError):
            world.write_memory(size=100_000, bytes=bytes(100_000))
        assert world.step().tick == 1


@pytest.mark.parametrize("answer, error", [
    (b"HTTP/1.1 400 Bad Request\r\n\r\n", reprise.MalformedError),
    (MAGIC + b"\xff\xff\xff\x7f", reprise.MalformedError),
    (MAGIC + bytes(4), reprise.MalformedError),
    (MAGIC + encode("Reply", {"id": 1, "done": {}}), reprise.MalformedError),
    (MAGIC + encode("Reply", {"id": 9, "welcome": {}}), reprise.MalformedError),
    (WELCOME[:-1], reprise.DisconnectedError),
])
def test_what_is_no_welcome_is_an_error(answer, error):
    with impostor(answer) as address, pytest.raises(error):
        reprise.connect(address)


def test_an_answer_that_comes_after_its_timeout_is_not_taken_for_the_next():
    late, due = (encode("Reply", {"id": n, "step_result": {"tick": n}}) for n in (2, 3))
    with impostor(WELCOME, b"", late + due, hang_up=False) as address:
        with reprise.connect(address) as client:
            client.timeout = 0.2
            with pytest.raises(reprise.TimedOutError):
                client.world("a").step()
            client.timeout = None
            assert client.world("a").step().tick == 3


def test_a_damaged_reply_is_read_or_refused_but_nothing_else():
    frame = encode("Reply", {"id": 1, "step_result": {
        "tick_hashes": [1, 2], "events": [{"kind": "hit", "point": [1, 2, 3]}],
        "query_results": [{"hits": [{"body": 1}],
                           "figure": {"name": "a", "vertices": [[1, 2, 3]]}}]}})
    chance, refused = random.Random(1), 0
    for _ in range(1500):
        damaged = bytearray(frame)
        damaged[chance.randrange(len(frame))] = chance.randrange(256)
        try:
            repr(decode_reply(damaged))
        except reprise.MalformedError:
            refused += 1
    assert 0 < refused < 1500


def test_closing_finishes_recordings_and_removes_only_a_temporary_folder(tmp_path):
    with reprise.launch(data_dir=tmp_path) as kept, reprise.launch() as temporary:
        kept.create_world("a", scene=SCENE, recording="a").step(5)
        assert temporary.data_dir.is_dir()
    assert reprise.Recording(kept.recording_path("a")).verify()
    assert not temporary.data_dir.parent.exists()
    with pytest.raises(reprise.DisconnectedError, match="closed"):
        kept.list_worlds()


def test_the_programs_are_found_by_argument_then_variable_then_path(tmp_path, monkeypatch):
    with pytest.raises(reprise.NotFoundError, match=str(tmp_path)):
        reprise.launch(bin_dir=tmp_path)
    monkeypatch.delenv("REPRISE_BIN_DIR")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(reprise.NotFoundError, match="REPRISE_BIN_DIR"):
        reprise.launch()
    monkeypatch.setenv("PATH", str(BIN_DIR))
    with pytest.raises(reprise.IoError, match="did not start.*--no-such-flag"):
        reprise.launch(arguments=["--no-such-flag"])
    with pytest.raises(reprise.InvalidValueError, match="arguments: needs a list"):
        reprise.launch(arguments="--threads 2")


def test_a_launched_server_and_its_temporary_folder_go_when_its_program_is_killed(tmp_path):
    wrapper = tmp_path / "reprise-server"
    wrapper.write_text(f'#!/bin/sh\necho $$ > pid\nexec "{BIN_DIR}/reprise-server" "$@"\n')
    wrapper.chmod(0o755)
    program = ("import os, reprise; client = reprise.launch(bin_dir='.', data_dir='kept'); "
               "client.create_world('a', recording='a').step(5); os.kill(os.getpid(), 9)")
    assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path,
                          env={**os.environ, "TMPDIR": str(tmp_path)}).returncode == -9
    wait_for(lambda: not is_running(int((tmp_path / "pid").read_text())))
    wait_for(lambda: sorted(os.listdir(tmp_path)) == ["kept", "pid", "reprise-server"])
    assert reprise.Recording(tmp_path / "kept/a.rpl").verify().last_tick == 5
