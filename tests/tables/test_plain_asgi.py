"""`manage.py runserver` and other ASGI servers have no direct wire, and must work all the same."""

from channels.testing import WebsocketCommunicator

from shutbox.asgi import application


def test_a_watcher_is_served_through_plain_asgi(desk):
    table = desk.open_table("Ann")

    async def watch():
        socket = WebsocketCommunicator(application, f"/ws/v1/tables/{table.table.code}")
        await socket.connect(timeout=30)
        await socket.send_json_to({"type": "hello"})
        frames = [await socket.receive_json_from(30)]
        await table.sending("p1", "start")
        while frames[-1]["type"] != "update":
            frames.append(await socket.receive_json_from(30))
        await socket.disconnect(timeout=30)
        return frames

    frames = desk.run(watch())
    assert (frames[0]["type"], frames[-1]["state"]["turn"]["player"]) == ("state", "p1")
    assert len(table.room.hub) == 0
