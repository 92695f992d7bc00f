"""A stand-in for Agones, after its REST SDK and its GameServerAllocation. It serves on loopback."""

import copy
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

COUNTER = "/v1beta1/counters/matches"


class Handler(BaseHTTPRequestHandler):
    def serve(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with self.server.lock:
            status, answer = self.server.answer(self.command, self.path, json.loads(body or "null"))
        text = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text)

    do_GET = do_POST = do_PATCH = serve

    def log_message(self, *_):
        pass


class StandIn(HTTPServer):
    """It refuses connections until `open` is called."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server_bind()
        self.lock = threading.RLock()
        self.thread = threading.Thread(target=self.serve_forever, args=(0.02,))

    def open(self):
        self.server_activate()
        self.thread.start()

    def close(self):
        if self.thread.is_alive():
            self.shutdown()
        self.server_close()


class Sidecar(StandIn):
    """The SDK server of one GameServer."""

    def __init__(self, capacity):
        super().__init__()
        self.state = "Scheduled"
        self.address, self.ports, self.addresses = "127.0.0.1", [], []
        self.labels, self.annotations = {"agones.dev/fleet": "reprise"}, {}
        self.count, self.capacity = 0, capacity
        # The calls that ask for a state, in order.
        self.changes = []
        self.pings = self.rounds = 0
        # Paths that fail, and a function that runs once just before the counter is next changed.
        self.broken = set()
        self.before_update = None

    def allocate(self, places=1):
        with self.lock:
            self.state = "Allocated"
            self.annotations["agones.dev/last-allocated"] = f"{self.rounds}.{self.count}"
            self.count = min(self.count + places, self.capacity)

    def answer(self, method, path, body):
        call = f"{method} {path}"
        if path in self.broken:
            return 500, {"code": 2, "message": "out of order"}
        if call == "GET /gameserver":
            self.rounds += 1
            return 200, copy.deepcopy({
                "object_meta": {"labels": self.labels, "annotations": self.annotations},
                "status": {"state": self.state, "address": self.address, "ports": self.ports,
                           "addresses": self.addresses}})
        if call == "POST /health" and body == {}:
            self.pings += 1
            return 200, {}
        if call in ("POST /ready", "POST /allocate", "POST /shutdown") and body == {}:
            self.changes.append(path[1:])
            if path == "/allocate":
                self.allocate(0)
            else:
                self.state = path[1:].capitalize()
            return 200, {}
        if call == f"PATCH {COUNTER}":
            return self.update_counter(body)
        if call == f"GET {COUNTER}":
            return 200, self.counter()
        return 404, {"code": 5, "message": "Not Found"}

    def counter(self):
        return {"name": "matches", "count": str(self.count), "capacity": str(self.capacity)}

    def update_counter(self, update):
        interruption, self.before_update = self.before_update, None
        if interruption:
            interruption()
        capacity = int(update.get("capacity", self.capacity))
        count = int(update.get("count", self.count)) + int(update.get("countDiff", 0))
        if not update.keys() & {"capacity", "count", "countDiff"} or not 0 <= count <= capacity:
            return 500, {"code": 2, "message": "out of range"}
        self.count, self.capacity = count, capacity
        return 200, self.counter()


class Allocator(StandIn):
    """The part of the Kubernetes API that allocates among some GameServers."""

    def __init__(self, sidecars):
        super().__init__()
        self.sidecars = sidecars
        self.requests = 0

    def answer(self, method, path, body):
        collection = "/apis/allocation.agones.dev/v1/namespaces/default/gameserverallocations"
        if (method, path, body["kind"]) != ("POST", collection, "GameServerAllocation"):
            return 404, {"kind": "Status", "code": 404}
        self.requests += 1
        action = body["spec"]["counters"]["matches"]
        amount = {"Increment": 1, "Decrement": -1}[action["action"]] * action["amount"]
        for selector in body["spec"]["selectors"]:
            for server in self.sidecars:
                if (server.state == selector.get("gameServerState", "Ready")
                        and selector["matchLabels"].items() <= server.labels.items()
                        and server.capacity - server.count
                        >= selector["counters"]["matches"]["minAvailable"]):
                    server.allocate(amount)
                    return 201, {**body, "status": {"state": "Allocated", "ports": server.ports,
                                                    "address": server.address}}
        return 201, {**body, "status": {"state": "UnAllocated"}}
