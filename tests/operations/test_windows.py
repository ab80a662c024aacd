"""What differs on Windows, as far as another system can imitate it."""

import socket
import sys
from contextlib import ExitStack
from pathlib import Path

from tests.support.client import catch_up, join, open_table, play

WINDOWS = (sys.executable, Path(__file__).with_name("windows.py"))


def test_a_game_is_played_across_more_sockets_than_select_takes(start_server):
    server = start_server(program=WINDOWS)
    [early] = open_table(server, "Ann")
    with ExitStack() as idle:
        for _ in range(700):
            idle.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        late = join(server, early.code, "Ben")
        catch_up([early, late])
        early.do("start")
        assert play([early, late])["game"]["winners"]
    assert server.stop() == 0
    assert "Traceback" not in server.log
