"""The real server around a tiny application that reports what it sees and sends what it is asked to."""

import asyncio
import json
import os
import sys

import django

from shutbox.guards.proxies import resolve_caller
from shutbox.server import install_reactor

answered = asyncio.Event()


async def application(scope, receive, send):
    if scope["type"] == "lifespan":
        for event in ("startup", "shutdown"):
            await receive()
            if os.environ.get("SLOW_START"):
                await answered.wait()
            print(f"lifespan {event}", flush=True)
            await send({"type": f"lifespan.{event}.complete"})
    elif scope["type"] == "http":
        await answer(scope, receive, send)
        answered.set()
    else:
        await converse(scope, receive, send)


def seen(scope):
    scope = resolve_caller(scope)
    return {
        "client": scope["client"][0],
        "scheme": scope["scheme"],
        "root_path": scope["root_path"],
        "headers": [name.decode() for name, _ in scope["headers"]],
    }


async def answer(scope, receive, send):
    size, more = 0, True
    while more:
        message = await receive()
        size, more = size + len(message["body"]), message["more_body"]
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body", "body": json.dumps(seen(scope) | {"size": size}).encode()})


async def converse(scope, receive, send):
    wire = scope["extensions"]["shutbox.wire"]
    await receive()
    await send({"type": "websocket.accept"})
    while (message := await receive())["type"] == "websocket.receive":
        match message["text"].split():
            case ["who"]:
                wire.send(json.dumps(seen(scope)).encode())
            case ["send", count, size]:
                for number in range(int(count)):
                    wire.send(str(number % 10).encode() * int(size))
            case ["close", code]:
                wire.close(int(code))
                wire.send(b"too late")
            case ["crash"]:
                raise RuntimeError("asked to")
            case _:
                await send({"type": "websocket.send", "text": message["text"]})


def main():
    install_reactor()
    options = dict(zip(sys.argv[2::2], sys.argv[3::2], strict=True))
    os.environ |= {"DJANGO_SETTINGS_MODULE": "shutbox.settings", "SHUTBOX_DATA_DIR": options["--data-dir"]}
    django.setup()

    from shutbox.server.process import Server  # noqa: PLC0415

    Server(application, options["--host"], int(options["--port"])).serve(ready=lambda: None)


if __name__ == "__main__":
    main()
