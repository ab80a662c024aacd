"""The same game as the Channels tutorial would have it: groups, `database_sync_to_async` and the ORM."""
# ruff: noqa: DJ008

import hashlib
import json
import os
import secrets

import django
import environ
from channels.db import database_sync_to_async
from channels.generic.http import AsyncHttpConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.db import connection, models, transaction
from django.urls import path
from pydantic import TypeAdapter

from games import dice
from games.engine.table import state as engine
from games.protocol import events, frames
from tests.bench.peers import rules

DATABASE = environ.Env.db_url_config(os.environ["DATABASE_URL"]) | {"CONN_MAX_AGE": None}
if redis_url := os.environ.get("REDIS_URL"):
    LAYER = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [redis_url]}}
else:
    LAYER = {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    DATABASE["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",
    }
settings.configure(DATABASES={"default": DATABASE}, CHANNEL_LAYERS={"default": LAYER})
django.setup()

STATE = TypeAdapter(engine.Table)


class Model(models.Model):
    class Meta:
        abstract = True
        app_label = "textbook"


class Table(Model):
    state = models.TextField()
    seed = models.CharField(max_length=64)
    version = models.IntegerField(default=0)


class Player(Model):
    table = models.ForeignKey(Table, models.CASCADE)
    ref = models.CharField(max_length=8)
    digest = models.CharField(max_length=64, unique=True)


class Move(Model):
    table = models.ForeignKey(Table, models.CASCADE)
    command = models.CharField(max_length=64)
    events = models.TextField()


class Entry(Model):
    table = models.ForeignKey(Table, models.CASCADE)
    player = models.CharField(max_length=8)
    amount = models.IntegerField()


def digest(token):
    return hashlib.sha256(token.encode()).hexdigest()


@database_sync_to_async
@transaction.atomic
def deal(seats):
    seed = dice.new_seed()
    table = rules.deal(seats, seed)
    row = Table.objects.create(state=STATE.dump_json(table).decode(), seed=seed)
    tokens = {player: secrets.token_urlsafe() for player in table.players}
    Player.objects.bulk_create(Player(table=row, ref=ref, digest=digest(key)) for ref, key in tokens.items())
    return row.pk, tokens


@database_sync_to_async
def greet(code, token):
    player = Player.objects.select_related("table").get(table=code, digest=digest(token))
    whole = rules.view(STATE.validate_json(player.table.state))
    return player.ref, frames.encode({"type": "state", "state": whole}).decode()


@database_sync_to_async
@transaction.atomic
def perform(code, player, command):
    row = Table.objects.select_for_update().get(pk=code)
    table, happened, changes = rules.move(STATE.validate_json(row.state), row.seed, player, command)
    row.state, row.version = STATE.dump_json(table).decode(), row.version + 1
    row.save(update_fields=["state", "version"])
    move = Move.objects.create(table=row, command=command["id"], events=events.encode(happened))
    if entries := [entry for event in happened for entry in getattr(event, "entries", ())]:
        Entry.objects.bulk_create(Entry(table=row, player=e.player, amount=e.amount) for e in entries)
    return row.version, rules.update(row.version, move.events, changes)


class Dealer(AsyncHttpConsumer):
    async def handle(self, body):
        await self.send_response(201, json.dumps(await deal(json.loads(body)["seats"])).encode())


class TableConsumer(AsyncWebsocketConsumer):
    async def connect(self):
        self.code = self.scope["url_route"]["kwargs"]["code"]
        self.group = f"table.{self.code}"
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()

    async def disconnect(self, code):
        await self.channel_layer.group_discard(self.group, self.channel_name)

    async def receive(self, text_data):
        command = json.loads(text_data)
        if command["type"] == "hello":
            self.player, greeting = await greet(self.code, command["token"])
            await self.send(greeting)
            return
        version, update = await perform(self.code, self.player, command)
        await self.channel_layer.group_send(self.group, {"type": "table.update", "text": update})
        await self.send(frames.encode({"type": "ack", "id": command["id"], "version": version}).decode())

    async def table_update(self, message):
        await self.send(message["text"])


with connection.schema_editor() as editor:
    for model in (Table, Player, Move, Entry):
        editor.create_model(model)
connection.close()

application = ProtocolTypeRouter(
    {
        "http": Dealer.as_asgi(),
        "websocket": URLRouter([path("ws/v1/tables/<int:code>", TableConsumer.as_asgi())]),
    }
)
