"""An outside program at a table: HTTP calls, and a socket with the state that its frames add up to."""

import http.client
import json
import uuid
from contextlib import closing, contextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

from websockets.sync.client import connect

from tests.support.processes import PATIENCE

# Pings would also draw on `random` from their thread, which Hypothesis takes for a strategy's doing.
LIKE_A_BROWSER = {"proxy": None, "max_queue": None, "max_size": None, "ping_interval": None}
_to_hang_up = []


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)

    @property
    def code(self):
        return self.json.get("code")


def fetch(server, path, body=None, *, token=None, headers=None, method=None):
    """One request. A body makes it a POST, and is sent as JSON unless it is bytes."""
    headers = {"Content-Type": "application/json", **(headers or {})}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    with closing(http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=PATIENCE)) as connection:
        connection.request(method or ("GET" if data is None else "POST"), path, data, headers)
        response = connection.getresponse()
        return Answer(response.status, response.headers, response.read().decode(errors="replace"))


def call(server, path, body=None, **options):
    return fetch(server, f"/api/v1{path}", body, **options)


def open_socket(url, **options):
    socket = connect(url, **LIKE_A_BROWSER, close_timeout=1, legacy=True, **options)
    if _to_hang_up:
        _to_hang_up[-1].append(socket)
    return socket


@contextmanager
def hanging_up():
    """Close the sockets opened within. Each keeps a thread here, and its table awake on the server."""
    _to_hang_up.append(sockets := [])
    try:
        yield
    finally:
        _to_hang_up.pop()
        for socket in sockets:
            socket.close()


class Client:
    """A player if it has a token, else a watcher."""

    def __init__(self, server, code, player=None, token=None, *, chances=False, **socket_options):
        self.code, self.player, self.token, self.chances = code, player, token, chances
        self.frames = []
        self.connect(server, **socket_options)

    def connect(self, server, **options):
        self.server, self.version, self.state = server, None, None
        url = f"{server.ws_url}/ws/v1/tables/{self.code}"
        self.socket = open_socket(url, **options)
        self.socket.send(json.dumps({"type": "hello", "token": self.token, "chances": self.chances}))
        first = self.until(lambda frame: frame["type"] in ("state", "error"))
        assert first["type"] == "state", first

    def close(self):
        self.socket.close()

    def read(self, timeout=PATIENCE):
        frame = json.loads(self.socket.recv(timeout))
        self.frames.append(frame)
        if frame["type"] == "state":
            self.version, self.state, self.you = frame["version"], frame["state"], frame["you"]
        elif frame["type"] == "update":
            assert frame["version"] == self.version + 1
            self.version, self.state = frame["version"], self.state | frame["state"]
        return frame

    def until(self, wanted):
        """Read up to the first frame that is wanted."""
        while not wanted(frame := self.read()):
            pass
        return frame

    def wait_for(self, holds):
        """Read until the state is as wanted."""
        while not holds(self.state):
            self.read()
        return self.state

    def reach(self, version):
        while self.version < version:
            self.read()

    def send(self, kind, **fields):
        """The ack or error that the command gets."""
        command = {"type": kind, "id": uuid.uuid4().hex, **fields}
        self.socket.send(json.dumps(command))
        return self.until(lambda frame: frame["type"] in ("ack", "error") and frame["id"] == command["id"])

    def do(self, kind, **fields):
        reply = self.send(kind, **fields)
        assert reply["type"] == "ack", reply
        self.reach(reply["version"])
        return reply

    @property
    def turn(self):
        return self.state["turn"]

    @property
    def events(self):
        return [event for frame in self.frames if frame["type"] == "update" for event in frame["events"]]

    def move(self):
        turn = self.turn
        if turn["roll"]:
            return self.do("shut", step=turn["step"], tiles=turn["ways"][0])
        return self.do("roll", step=turn["step"], dice=turn["dice"][0])


def open_table(server, *names, computers=(), **settings):
    """A client for each name, the first being the host. Computers play at once unless `pace_ms` says not."""
    opened = call(server, "/tables", {"name": names[0], "settings": {"pace_ms": 0, **settings}})
    assert opened.status == 201, opened.text
    host = Client(server, **opened.json)
    clients = [host, *(join(server, host.code, name) for name in names[1:])]
    for level in computers:
        host.do("add_computer", level=level)
    catch_up(clients)
    return clients


def join(server, code, name, **fields):
    joined = call(server, f"/tables/{code}/players", {"name": name, **fields})
    assert joined.status == 201, joined.text
    return Client(server, **joined.json)


def catch_up(clients):
    newest = max(client.version for client in clients)
    for client in clients:
        client.reach(newest)
    return clients[0].state


def play(clients, until=lambda state: state["game"]["over"]):
    """Move for whoever is at the box. The books must balance all the way."""
    while not until(state := catch_up(clients)):
        assert sum(player["balance"] for player in state["players"]) + state["pool"] == 0
        if mover := next((client for client in clients if client.player == state["turn"]["player"]), None):
            mover.move()
        else:
            clients[0].reach(clients[0].version + 1)
    return state
