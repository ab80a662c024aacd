"""Playing and following a table over HTTP."""

import asyncio
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field, RootModel
from typing_extensions import TypedDict

from games import limits
from games.identity import permissions
from games.identity.credentials import Caller
from games.protocol import commands as c
from games.protocol.frames import AckFrame, ServerFrame, StateFrame
from games.realtime.clients import polling
from games.realtime.clients.polling import Poll
from games.realtime.registry import the_registry
from games.realtime.room import Room
from games.tables import actions, commands
from games.web import requester
from games.web.api import common
from games.web.api.common import answer, raw_answer

router = Router(tags=["play"])

TOKEN: dict[str, object] = {"security": [{"token": []}]}


class AnyCommand(RootModel[Annotated[commands.AnyCommand, Field(discriminator="type")]]):
    pass


class Frames(TypedDict):
    frames: list[ServerFrame]


@router.get("/tables/{code}", response=StateFrame, summary="A table as it stands")
async def table(request: HttpRequest, code: str) -> HttpResponse:
    room, caller = await _visit(request, code)
    permissions.require_reader(room.live.table, caller)
    return raw_answer(room.updates.whole(caller.players(room.live.table)))


@router.get("/tables/{code}/updates", response=Frames, summary="Wait for news of a table")
async def updates(
    request: HttpRequest,
    code: str,
    after: int | None = None,
    chances: bool = False,
    patches: bool = False,
    moves: bool = True,
) -> HttpResponse:
    return await news(request, code, Poll(after, chances, patches, moves))


async def news(request: HttpRequest, code: str, asked: Poll) -> HttpResponse:
    address = requester.address(request)
    (limits.REQUESTS if asked.after is None else limits.FRAMES).spend(address)
    with limits.CONNECTIONS.counted(address):
        limits.CONNECTIONS.check(address)
        room, caller = await polling.enter(code, common.digest(request), address, asked.after)
        room.visit(players := caller.players(room.live.table))
        if common.token(request) and not players:
            raise actions.no_place()
        return raw_answer(b'{"frames":[%b]}' % b",".join(await polling.poll(room, caller, asked)))


@router.post(
    "/tables/{code}/commands",
    response=AckFrame,
    summary="Send a command",
    openapi_extra=TOKEN,
)
async def command(request: HttpRequest, code: str, body: AnyCommand) -> HttpResponse:
    return await carry_out(request, code, body.root)


async def carry_out(request: HttpRequest, code: str, command: actions.Command) -> HttpResponse:
    limits.FRAMES.spend(requester.address(request))
    room, caller = await _visit(request, code)
    # Shielded: a phone that hangs up must not leave a stored move unannounced.
    return answer(await asyncio.shield(room.perform(caller, command, requester.address(request))))


@router.post("/tables/{code}/reactions", response={204: None}, summary="React", openapi_extra=TOKEN)
async def react(request: HttpRequest, code: str, body: c.React) -> HttpResponse:
    room, caller = await _visit(request, code)
    room.react(caller.players(room.live.table), body)
    return HttpResponse(status=204)


async def _visit(request: HttpRequest, code: str) -> tuple[Room, Caller]:
    room, caller = await the_registry().enter(code, common.digest(request), requester.address(request))
    room.visit(caller.players(room.live.table))
    return room, caller
