#!/usr/bin/env python3
"""A backend for a fleet on Agones. It allocates a place, starts a match there, follows the match
from server to server, and collects its result and its recordings.

It prints two lines of JSON: what the players need to join, and later the result. The servers' token
comes from $REPRISE_TOKEN.
"""

import argparse
import json
import os
import shutil
import ssl
import sys
import time
import urllib.error
import urllib.request
import uuid
from dataclasses import dataclass
from http.client import HTTPResponse
from pathlib import Path
from typing import Any

Json = dict[str, Any]
POLL_S = 0.5
# How long to wait for the fleet to have room, or for a server to answer again.
PATIENCE_S = 120


class Refused(Exception):
    """An HTTP request has been answered with an error."""

    def __init__(self, status: int, body: bytes) -> None:
        super().__init__(f"{status}: {body.decode(errors='replace').strip()}")
        self.failure: Json = json.loads(body) if body.startswith(b"{") else {}


def send(url: str, body: Json | None, token: str, tls: ssl.SSLContext | None) -> HTTPResponse:
    """Posts the body, or gets the URL if there is none."""
    request = urllib.request.Request(url, None if body is None else json.dumps(body).encode(),
                                     {"Content-Type": "application/json"})
    if token:
        request.add_unredirected_header("Authorization", f"Bearer {token}")
    try:
        response: HTTPResponse = urllib.request.urlopen(request, timeout=30, context=tls)
    except urllib.error.HTTPError as error:
        raise Refused(error.code, error.read()) from None
    return response


@dataclass
class Server:
    address: str
    token: str
    tls: ssl.SSLContext | None

    def open(self, route: str, body: Json | None = None) -> HTTPResponse:
        scheme = "https" if self.tls else "http"
        return send(f"{scheme}://{self.address}/v1/{route}", body, self.token, self.tls)

    def call(self, operation: str, **fields: Any) -> Json:
        with self.open(operation, fields) as response:
            return dict(json.load(response))


def allocation_for(fleet: str) -> Json:
    """Takes one place, if possible on the fullest server that has matches already."""
    with_room = {"matchLabels": {"agones.dev/fleet": fleet},
                 "counters": {"matches": {"minAvailable": 1}}}
    return {"apiVersion": "allocation.agones.dev/v1", "kind": "GameServerAllocation", "spec": {
        "selectors": [{**with_room, "gameServerState": state} for state in ("Allocated", "Ready")],
        "priorities": [{"type": "Counter", "key": "matches", "order": "Ascending"}],
        "counters": {"matches": {"action": "Increment", "amount": 1}}}}


def allocate(options: argparse.Namespace) -> str | None:
    """Returns the address of a server that has kept a place, or None if the fleet has no room."""
    token, tls = "", None
    if account := options.service_account:
        token = (account / "token").read_text().strip()
        tls = ssl.create_default_context(cafile=account / "ca.crt")
    url = (f"{options.kubernetes}/apis/allocation.agones.dev/v1/namespaces/{options.namespace}"
           "/gameserverallocations")
    with send(url, allocation_for(options.fleet), token, tls) as response:
        status = json.load(response)["status"]
    if status["state"] != "Allocated":
        return None
    host, port = status["address"], status["ports"][0]["port"]
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def start_match(options: argparse.Namespace, token: str, request: Json) -> tuple[Server, Json]:
    tls = ssl.create_default_context(cafile=options.ca_file) if options.ca_file else None
    deadline = time.monotonic() + PATIENCE_S
    cause = "the fleet has no free place"
    while time.monotonic() < deadline:
        if address := allocate(options):
            server = Server(address, token, tls)
            try:
                return server, server.call("create_match", **request)
            except Refused as refusal:
                # The server may have begun to drain, or a match that moved there took the place.
                if refusal.failure.get("code") not in ("in_use", "limit_exceeded", "io"):
                    raise
                cause = str(refusal)
            except OSError as error:
                # If the match was made all the same, nobody joins it, and it ends as empty.
                cause = f"{address}: {error}"
        time.sleep(POLL_S)
    raise TimeoutError(cause)


def await_result(server: Server, world: str) -> Json:
    """Returns the result, and leaves `server` at the address where the match has ended."""
    last_answer = time.monotonic()
    while True:
        try:
            return server.call("read_result", world=world)
        except Refused as refusal:
            last_answer = time.monotonic()
            if moved_to := refusal.failure.get("moved_to"):
                server.address = moved_to
            elif refusal.failure.get("code") not in ("in_use", "io"):
                raise
        except OSError:
            if time.monotonic() > last_answer + PATIENCE_S:
                raise
        time.sleep(POLL_S)


def download(server: Server, name: str, folder: Path) -> None:
    path = folder / f"{Path(name).name}.rpl"
    with server.open(f"recordings/{name}") as response, open(path, "wb") as file:
        shutil.copyfileobj(response, file)
        if file.tell() != int(response.headers["Content-Length"]):
            raise OSError(f"{path} was cut short")
        file.flush()
        os.fsync(file.fileno())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("match", type=json.loads, help="the fields of CreateMatch, as JSON")
    parser.add_argument("--kubernetes", required=True, metavar="URL", help="the API server")
    parser.add_argument("--service-account", type=Path, metavar="DIR",
                        help="the folder with the token and ca.crt for the API server")
    parser.add_argument("--namespace", default="default")
    parser.add_argument("--fleet", default="reprise")
    parser.add_argument("--ca-file", help="reach the servers by TLS, and trust these certificates")
    parser.add_argument("--output", type=Path, default=Path(), metavar="DIR",
                        help="the folder for the result and the recordings")
    options = parser.parse_args()
    token = os.environ.get("REPRISE_TOKEN", "").strip()
    options.output.mkdir(parents=True, exist_ok=True)

    # A match keeps its name when it moves, so the name must be unique in the whole fleet.
    world = f"match-{uuid.uuid4().hex}"
    server, match = start_match(options, token, {**options.match, "world": world})
    print(json.dumps({"address": server.address, "world": world,
                      "passes": match.get("passes", [])}), flush=True)

    result = await_result(server, world)
    (options.output / f"{world}.json").write_text(json.dumps(result))
    for name in result.get("recordings", []):
        download(server, name, options.output)
        server.call("delete_recording", name=name)
    # This comes last, since a server that has no result left may go.
    server.call("delete_result", world=world)
    print(json.dumps(result))


if __name__ == "__main__":
    try:
        main()
    except (Refused, OSError) as error:
        sys.exit(f"backend: {error}")
