"""Shutbox and its peers, each in a process of its own, with the way to sit down at one of its tables."""

import json
import secrets
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import psutil
import psycopg

from tests.bench.load import SEATS, Table
from tests.bench.wire import HOST, Socket, call, fetch, in_parallel
from tests.support import client
from tests.support.processes import ROOT, Program, clean_environment
from tests.support.server import Server, shared_env

SETTINGS = {"format": {"rounds": None}, "stakes": {"round": 5}}
METRICS_TOKEN = "a-token-for-the-benchmark-0123456789"
GREETINGS = (b'{"type":"state"', b'{"type":"changed"')


class Contender:
    """Speaks Shutbox's frames unless it says otherwise."""

    update, ack = b'{"type":"update"', b'{"type":"ack"'
    stores_late = False
    helpers = ()  # The database and Redis, whose CPU counts too.
    checked = 0

    def word(self, table, player, step, kind, value):
        field = "tiles" if kind == "shut" else "dice"
        return f'{{"type":"{kind}","id":"{step:032x}","step":{step},"{field}":{value}}}'.encode()

    def cpu(self):
        total = 0
        for program in (self, *self.helpers):
            parent = psutil.Process(program.process.pid)
            for process in (parent, *parent.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    total += sum(process.cpu_times()[:4])  # With that of children who have ended.
        return total

    def own_cpu(self):
        """To the nanosecond, since an idle process uses only a few of the ticks that `cpu` counts."""
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def memory(self):
        return psutil.Process(self.process.pid).memory_info().rss

    async def connect(self, code, player=None, token=None, **hello):
        """A socket that asks for patches, as our pages do, and the frame that greets it."""
        opened = await Socket.open(self.port, f"/ws/v1/tables/{code}")
        opened.send(json.dumps({"type": "hello", "token": token, "patches": True, **hello}).encode())
        return opened, await opened.until(GREETINGS)

    async def seat(self, seats, settings=SETTINGS, cookies=None):
        """Given a dict for `cookies`, each arrives as a phone would, and has its cookie put there."""

        async def arrive(path, body):
            if cookies is None:
                return await call(self.port, path, body)
            phone = {"Cookie": f"shutbox_phone={secrets.token_urlsafe(32)}", "Origin": self.url}
            place = await call(self.port, path, body, headers=phone)
            cookies[place["player"]] = phone["Cookie"]
            return place

        host = await arrive("/api/v1/tables", {"name": "Host", "settings": settings})
        path = f"/api/v1/tables/{host['code']}/players"
        guests = [await arrive(path, {"name": f"Guest {n}"}) for n in range(1, seats)]
        return host["code"], {joined["player"]: joined["token"] for joined in (host, *guests)}

    async def watchers(self, codes):
        return [opened for opened, _ in await in_parallel(self.connect, codes)]

    async def table(self, seats=SEATS):
        code, tokens = await self.deal(seats)
        greeted = [await self.connect(code, player, token) for player, token in tokens.items()]
        return Table(self, code, tokens, [opened for opened, _ in greeted], greeted[0][1])

    async def tables(self, count):
        return await in_parallel(self.table, [SEATS] * count, at_once=4)


def ask(database, query):
    if isinstance(database, Path):
        with closing(sqlite3.connect(database)) as connection:
            return connection.execute(query).fetchone()[0]
    with psycopg.connect(database) as connection:
        return connection.execute(query).fetchone()[0]


class Shutbox(Contender, Server):
    def __init__(self, folder, postgres=None, redis=None):
        self.database = postgres and postgres.create_database()
        env = shared_env(self.database, redis) if postgres else {}
        super().__init__(folder, env | {"SHUTBOX_METRICS_TOKEN": METRICS_TOKEN})
        self.name = "Shutbox, PostgreSQL and Redis" if postgres else "Shutbox, SQLite"
        self.helpers = (postgres, redis) if postgres else ()

    def twin(self, folder):
        """Another process of the same site."""
        other = Shutbox(folder)
        other.env, other.database = self.env, self.database
        return other

    def stored(self):
        database = self.database or next(self.data_dir.glob("*.sqlite3"))
        return ask(database, "SELECT COUNT(command) FROM games_commit")

    async def deal(self, seats):
        code, tokens = await self.seat(seats)
        await call(self.port, f"/api/v1/tables/{code}/commands", {"type": "start", "id": "go"}, tokens["p1"])
        return code, tokens

    async def tables_in_memory(self):
        lines = (await fetch(self.port, "/metrics", token=METRICS_TOKEN)).splitlines()
        return next(float(line.split()[1]) for line in lines if line.startswith("shutbox_tables_in_memory "))


class Release(Shutbox):
    """An earlier release, out of this repository's history."""

    def __init__(self, folder, commit):
        super().__init__(folder)
        self.name, self._source = f"Shutbox at {commit}, SQLite", self.folder / "source"
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, capture_output=True)
        self._source.mkdir()
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=self._source, check=True)

    def popen_options(self):
        return super().popen_options() | {"cwd": self._source}


class Peer(Contender, Program):
    def answers(self):
        with suppress(OSError), socket.create_connection((HOST, self.port), timeout=2):
            return True
        return False


class StockDaphne(Peer):
    env = ()

    def command(self):
        address = ["--bind", HOST, "--port", str(self.port), "--verbosity", "0"]
        return [sys.executable, "-m", "daphne", *address, f"tests.bench.peers.{self.module}:application"]

    def popen_options(self):
        return {"cwd": ROOT, "env": clean_environment(**dict(self.env))}


class Textbook(StockDaphne):
    module = "textbook"

    def __init__(self, folder, postgres=None, redis=None):
        super().__init__(folder)
        self.name = "Textbook Channels, " + ("PostgreSQL and Redis" if postgres else "SQLite")
        self.helpers = (postgres, redis) if postgres else ()
        self.database = postgres.create_database() if postgres else self.folder / "textbook.sqlite3"
        self.env = (
            shared_env(self.database, redis) if postgres else {"DATABASE_URL": f"sqlite:///{self.database}"}
        )

    def stored(self):
        return ask(self.database, "SELECT COUNT(*) FROM textbook_move")

    async def deal(self, seats):
        return await call(self.port, "/tables", {"seats": seats})


class Bare(StockDaphne):
    module, name = "bare", "Bare Daphne"
    _dealt = 0

    def stored(self):
        return None

    async def deal(self, seats):
        self._dealt += 1
        return self._dealt, {f"p{n + 1}": None for n in range(seats)}


class BoardgameIo(Peer):
    # FlatFile is written for node-persist 3. Version 4 holds each write for up to a second.
    PACKAGES = ("boardgame.io@0.50.2", "node-persist@3.1.3")
    INSTALLED = ROOT / ".venv" / "-".join(PACKAGES)

    update, ack = b'42/shutbox,["update"', None
    stores_late = True

    def __init__(self, folder, *, files):
        super().__init__(folder)
        self.name = "boardgame.io, " + ("flat files" if files else "in memory")
        self._store = [self.folder / "matches"] if files else []
        if not (done := self.INSTALLED / "done").exists():
            flags = ["--prefix", self.INSTALLED, "--no-package-lock", "--no-audit", "--ignore-scripts"]
            subprocess.run(["npm", "install", *flags, *self.PACKAGES], check=True, stdout=sys.stderr)
            done.touch()

    @property
    def url(self):
        return f"http://{HOST}:{self.port}"

    def command(self):
        return ["node", Path(__file__).parent / "peers" / "boardgame.mjs", str(self.port), *self._store]

    def popen_options(self):
        return {"cwd": self.INSTALLED, "env": clean_environment(NODE_ENV="production")}

    def stored(self):
        return client.fetch(self, "/stored").json

    def word(self, table, player, step, kind, value):
        payload = f'"type":"{kind}","args":[{value}],"playerID":"{player}"'
        action = f'{{"type":"MAKE_MOVE","payload":{{{payload},"credentials":"{table.seats[player]}"}}}}'
        return f'42/shutbox,["update",{action},{step},"{table.code}","{player}"]'.encode()

    async def deal(self, seats):
        code = (await call(self.port, "/games/shutbox/create", {"numPlayers": seats}))["matchID"]
        tokens = {}
        for player in map(str, range(seats)):
            guest = {"playerID": player, "playerName": f"Guest {player}"}
            tokens[player] = (await call(self.port, f"/games/shutbox/{code}/join", guest))[
                "playerCredentials"
            ]
        return code, tokens

    async def connect(self, code, player, token):
        opened = await Socket.open(self.port, "/socket.io/?EIO=4&transport=websocket")
        await opened.until(b"0")
        opened.send(b"40/shutbox,")
        await opened.until(b"40/shutbox")
        opened.send(b"42/shutbox," + json.dumps(["sync", code, player, token]).encode())
        greeting = await opened.until(b'42/shutbox,["sync"')
        await opened.until(b'42/shutbox,["matchData"')
        return opened, greeting
