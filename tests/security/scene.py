"""A table with someone in every role, and the three ways in which each can send a command."""

import json
import secrets
import uuid
from dataclasses import dataclass, field
from typing import get_args

from games.tables.commands import AnyCommand
from tests.support.client import call, open_socket
from tests.support.processes import PATIENCE

COMMANDS = sorted(get_args(model.model_fields["type"].annotation)[0] for model in get_args(AnyCommand))
MEMBERS = ("host", "seat", "other seat")
OUTSIDERS = ("watcher", "removed player", "another table's host")
ROLES = MEMBERS + OUTSIDERS
HOST, SEAT, OTHER, REMOVED, FORMER, COHOST = "p1", "p2", "p3", "p4", "p5", "p6"
RESULTS = b"date,name,score\n2026-03-13,Al,3\n2026-03-13,Zed,5\n"


@dataclass
class Person:
    cookie: str = field(default_factory=lambda: secrets.token_urlsafe(32))
    token: str | None = None

    def browser(self, origin):
        """The headers that this person's browser sends from a page at `origin`."""
        return {"Cookie": f"shutbox_phone={self.cookie}"} | ({"Origin": origin} if origin else {})


class Scene:
    """The seat plays first, and is owed 5 by the other seat."""

    roles = ROLES

    def __init__(self, server, **settings):
        self.server = server
        self.people = {role: Person() for role in self.roles}
        self._enter("another table's host", "/tables")
        self.code = self._enter("host", "/tables", settings={"pace_ms": 0, "chances": False} | settings)
        self.path = f"/tables/{self.code}"
        for role in ("seat", "other seat", "removed player"):
            self._enter(role, f"{self.path}/players")
        self.do("host", "remove", player="p4")
        self.do("host", "reorder", order=[SEAT, OTHER, HOST])
        self.do("host", "correct", debit=OTHER, credit=SEAT, amount=5, note="Crisps")

    def _enter(self, role, path, **fields):
        person = self.people[role]
        place = call(self.server, path, {"name": role, **fields}, headers=person.browser(self.server.url))
        assert place.status == 201, place.text
        person.token = place.json["token"]
        return place.json["code"]

    @property
    def frame(self):
        return call(self.server, self.path).json

    @property
    def turn(self):
        return self.frame["state"]["turn"]

    def do(self, role, kind, **fields):
        reply = self.by_token(role, command(kind, **fields))
        assert reply["type"] == "ack", reply
        return reply

    def by_token(self, role, body):
        return call(self.server, f"{self.path}/commands", body, token=self.people[role].token).json

    def by_cookie(self, role, body):
        headers = self.people[role].browser(self.server.url)
        return call(self.server, f"{self.path}/commands", body, headers=headers).json

    def by_socket(self, role, body):
        with self.socket() as socket:
            socket.send(json.dumps({"type": "hello", "token": self.people[role].token}))
            return exchange(socket, body)

    def socket(self, **options):
        return open_socket(f"{self.server.ws_url}/ws/v1{self.path}", **options)


class HandedOn(Scene):
    """The host owns the table, having given it to the former owner and had it back.

    While `acting`, the owner has named the co-host and left. It is set up through `near`, and then used
    through `far`, which has held the table since before any role changed.
    """

    roles = (*ROLES, "former owner", "co-host")

    def __init__(self, near, far, *, acting, **settings):
        super().__init__(near, **settings)
        for role in ("former owner", "co-host"):
            self._enter(role, f"{self.path}/players", seated=False)
        call(far, self.path)
        self.do("host", "pass_host", player=FORMER)
        self.do("former owner", "pass_host", player=HOST)
        if acting:
            self.do("host", "set_cohost", player=COHOST, on=True)
            self.do("host", "leave")
        self.server = far


def command(kind, **fields):
    return {"type": kind, "id": uuid.uuid4().hex, **fields}


def read(socket):
    return json.loads(socket.recv(PATIENCE))


def exchange(socket, body):
    socket.send(json.dumps(body))
    while (reply := read(socket)).get("id") != body["id"]:
        pass
    return reply
