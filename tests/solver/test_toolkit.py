"""The public Python interface, and its client against a real server."""

import doctest
import json
import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from shutbox import Client, Invalid, Refusal, Rules, best_move, odds
from shutbox.toolkit import client as client_module
from shutbox.toolkit import connection
from tests.support import client as outside
from tests.support.processes import PATIENCE, clean_environment
from tests.support.server import Server

ROOT = Path(__file__).parents[2]


def python(program):
    return subprocess.check_output([sys.executable, "-c", program], text=True, cwd=ROOT).strip()


def test_the_interface_loads_no_django_and_the_server_no_numpy():
    loaded = "; import sys; print(*{'django', 'numpy'} & set(sys.modules))"
    assert python("from shutbox import *; odds(); best_move([1])" + loaded) == "numpy"
    assert python("import shutbox, games.workers.solving, games.solver.levels" + loaded) == ""


def test_odds_are_for_one_seat_unless_more_are_asked_for():
    assert (odds().shut_chance, odds().mean_score) == pytest.approx((0.0976137162, 11.0092085932))
    assert odds().win_share == (1,)
    assert odds(Rules(first=2), seats=2).win_share == pytest.approx([0.5002108133, 0.4997891867])


def test_the_best_move_is_tiles_for_a_roll_and_dice_without_one():
    best = best_move({7, 1, 2, 4, 5}, np.array([5, 4]), to_beat=4)
    assert (best.tiles, best.dice, best.value) == ((4, 5), None, pytest.approx(0.5177469136))
    assert [option.tiles for option in best.options] == [(4, 5), (2, 7)]
    assert (best_move([1]).tiles, best_move([1]).dice) == (None, 1)
    stuck = best_move(range(1, 10), (3, 4), Rules(unlucky=7))
    assert (stuck.tiles, stuck.value, stuck.options) == ((), 0, ())


def test_starting_tiles_may_be_a_list():
    assert odds(Rules(start=[7])).shut_chance == pytest.approx(1 / 6)


def test_numpys_integers_do_not_reach_the_answers():
    best = best_move([2, 10], (6, 6), Rules(np.int64(10), start=np.array([2, 10]), first=np.int64(2)))
    assert json.dumps(best.tiles) == "[2, 10]"


def test_the_manuals_examples_give_what_it_shows():
    failed, tried = doctest.testfile(str(ROOT / "docs/solver.md"), module_relative=False)
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: Rules(tiles=8), "9, 10, 11 or 12"),
        (lambda: Rules(pay="all"), "two_at_most"),
        (lambda: Rules(start="456"), "whole numbers"),
        (lambda: Rules(start=7), "a list of them"),
        (lambda: Rules(first=10), "starts open"),
        (lambda: odds(3), "must be a Rules"),
        (lambda: odds(seats=0), "from 1 to 500"),
        (lambda: odds(seats=2.5), "whole number"),
        (lambda: best_move("124"), "list of whole numbers"),
        (lambda: best_move([1, 2], 3), "The roll must be a list"),
        (lambda: best_move([1, 2], []), "one or two dice"),
        (lambda: best_move([1, 2], rules=Rules(first=2)), "Tile 2 must go first"),
        (lambda: best_move([1], to_beat=-1), "to_beat"),
        (lambda: best_move([1], to_beat=np.arange(2)), "to_beat"),
        (lambda: Client.join("localhost:8000", "ABC234", "Bot"), "like http://"),
        (lambda: Client.join("http://localhost/café", "ABC234", "Bot"), "like http://"),
        (lambda: Client.join("http://localhost/?table=1", "ABC234", "Bot"), "like http://"),
        (lambda: Client.join("http://localhost", "ABC234", b"Bot"), "must be text"),
    ],
)
def test_the_impossible_is_refused_with_its_cause(ask, cause):
    with pytest.raises(Invalid, match=cause):
        ask()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("bots")) as server:
        yield server


@pytest.fixture
def open_table(server):
    """The host only watches, and a computer takes the other seat."""
    hosts = []

    def open_table(**format_):
        body = {"name": "Host", "seated": False, "settings": {"pace_ms": 0, "format": format_}}
        hosts.append(host := outside.Client(server, **outside.call(server, "/tables", body).json))
        host.do("add_computer", level="hard")
        return host

    yield open_table
    for host in hosts:
        host.close()


def join(server, host):
    return Client.join(server.url, host.code, "Bot", patience_s=PATIENCE)


def first_choice(turn):
    return turn.ways[0] if turn.roll else turn.dice[0]


@pytest.mark.slow
@pytest.mark.parametrize("format_", [{}, {"kind": "tug"}, {"play": "together", "rounds": 2}])
def test_the_readmes_bot_plays_a_game_and_leaves(server, open_table, format_):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    program, host = next(block for block in blocks if "Client.join" in block), open_table(**format_)
    assert len(program.splitlines()) <= 10
    words = [sys.executable, "-c", program, server.url, host.code]
    with subprocess.Popen(words, cwd=ROOT, env=clean_environment(), stdout=subprocess.PIPE, text=True) as bot:
        try:
            host.wait_for(lambda state: len(state["players"]) == 3)
            host.do("start")
            printed, _ = bot.communicate(timeout=PATIENCE)
        finally:
            bot.kill()
    state = host.wait_for(lambda state: state["players"][-1]["status"] == "left")
    assert (bot.returncode, state["game"]["early"]) == (0, False)
    assert printed.split()[1:] == state["game"]["winners"]


@pytest.mark.slow
def test_a_bot_plays_on_through_a_restart(server, open_table):
    host, turns = open_table(play="together", rounds=3), []
    with join(server, host) as seat, ThreadPoolExecutor() as pool:

        def choose(turn):
            turns.append(turn)
            if len(turns) == 2:
                server.kill()
                pool.submit(server.start)
            return first_choice(turn)

        host.do("start")
        game = seat.play(choose)["game"]
    assert (game["over"], game["early"], game["round"], len(turns) > 2) == (True, False, 3, True)


def test_a_move_whose_answer_is_lost_is_made_once(server, open_table, monkeypatch):
    host, send, sent, turns = open_table(play="together"), connection._send, set(), []

    def lose_first_answers(request):
        answer = send(request)
        if request.data and request.data not in sent:
            sent.add(request.data)
            raise ConnectionResetError
        return answer

    monkeypatch.setattr(connection, "_send", lose_first_answers)
    with join(server, host) as seat:
        host.do("start")
        seat.play(lambda turn: turns.append(turn) or first_choice(turn))
    state = host.wait_for(lambda state: state["game"]["over"])
    moves = [
        each for each in host.events if each["type"] in ("rolled", "shut") and each["player"] == seat.player
    ]
    assert (len(moves), len(state["players"])) == (len(turns), 3)


def test_a_bot_waits_out_a_pause_and_then_for_the_next_game(server, open_table, monkeypatch):
    host, send, turns = open_table(play="together"), connection._send, []

    def pause_while_thinking(turn):
        if not turns:
            host.do("pause", on=True)
        turns.append(turn)
        return first_choice(turn)

    def resume_once_refused(request):
        status, text = send(request)
        if status == 409:
            host.do("pause", on=False)
        return status, text

    monkeypatch.setattr(connection, "_send", resume_once_refused)
    with join(server, host) as seat, ThreadPoolExecutor() as pool:
        host.do("start")
        assert seat.play(pause_while_thinking)["game"]["number"] == 1
        assert turns[0].roll == turns[1].roll  # The refused move was asked for again.
        second = pool.submit(seat.play, first_choice)
        host.do("start")
        assert second.result(PATIENCE)["game"]["number"] == 2


def test_a_bot_is_told_of_its_illegal_move_and_of_its_removal(server, open_table):
    host = open_table(play="together")
    with join(server, host) as seat:
        host.do("start")
        with pytest.raises(Invalid, match="number of dice"):
            seat.play(lambda turn: [1, 2])
        with pytest.raises(Invalid, match="does not pay the roll"):
            seat.play(lambda turn: [1] if turn.roll else 2)
        host.do("remove", player=seat.player)
        with pytest.raises(Refusal) as refusal:
            seat.play(first_choice)
    assert refusal.value.code == "unauthorized"


def test_joining_fails_with_the_servers_reason(server, open_table, tmp_path, monkeypatch):
    monkeypatch.setattr(client_module, "BRIEF_PATIENCE_S", 0.1)
    code, never_started = open_table().code, Server(tmp_path)
    for arguments, reason in [
        ((server.url, "no such", "Bot"), "unknown_table"),
        ((server.url, code, "host"), "name_taken"),
        ((f"{server.url}/elsewhere", code, "Bot"), "not_found"),
        ((never_started.url, code, "Bot"), "unavailable"),
    ]:
        with pytest.raises(Refusal) as refusal:
            Client.join(*arguments)
        sent_back = pickle.loads(pickle.dumps(refusal.value))  # As from a pool of processes.
        assert (sent_back.code, str(sent_back)) == (reason, str(refusal.value))
