"""A client that follows no moves is told only that the book has changed."""

import json

from games.book import edition
from games.models import Table
from tests.support.client import call, join, open_socket, open_table, play
from tests.support.processes import PATIENCE


class Reader:
    def __init__(self, server, code, token=None):
        self.socket = open_socket(f"{server.ws_url}/ws/v1/tables/{code}")
        self.socket.send(json.dumps({"type": "hello", "token": token, "moves": False}))
        self.frames = []
        self.until(0)

    def until(self, version):
        while not self.frames or self.frames[-1].get("version", version) < version:
            self.frames.append(json.loads(self.socket.recv(PATIENCE)))
        return self.frames[-1]


def test_a_reader_is_sent_a_few_notices_in_a_game_and_no_state_move_or_link(server):
    seats = ann, _bob, cy = open_table(server, "Ann", "Bob", "Cy", format={"kind": "totals", "rounds": 2})
    readers = Reader(server, ann.code), Reader(server, ann.code, cy.token)
    cy.do("show_link", link="https://pay.example/cy")
    ann.do("start")
    play(seats)
    moves = {
        frame["version"] for frame in ann.frames if [e["type"] for e in frame.get("events", ())] == ["shut"]
    }
    for reader in readers:
        assert reader.until(ann.version)["code"] == ann.code
        assert {frame["type"] for frame in reader.frames} == {"changed"}
        assert moves.isdisjoint(frame["version"] for frame in reader.frames)
    assert moves


def test_a_crowd_of_readers_is_given_time_to_fetch_and_is_told_the_last_change(server):
    [ann] = open_table(server, "Ann")
    readers = [Reader(server, ann.code) for _ in range(20)]
    for n in range(10):
        ann.do("rename", name=f"Ann {n}")
    assert {reader.until(ann.version)["spread"] for reader in readers} == {400}


def test_a_poll_is_answered_with_the_notice_alone(server):
    [ann] = open_table(server, "Ann")
    path = f"/tables/{ann.code}/updates?moves=false"
    [first] = call(server, path).json["frames"]
    bob = join(server, ann.code, "Bob")
    [second] = call(server, f"{path}&after={first['version']}").json["frames"]
    assert (first["type"], second["type"], second["version"]) == ("changed", "changed", bob.version)


def test_a_stranger_who_is_reading_is_not_told_the_new_code(server):
    [ann] = open_table(server, "Ann")
    stranger, owner = Reader(server, ann.code), Reader(server, ann.code, ann.token)
    ann.do("change_code")
    assert owner.until(ann.version)["code"] == ann.state["code"] != ann.code
    assert stranger.until(ann.version)["code"] == "unknown_table"


def test_erasing_a_name_drops_the_edition_that_holds_it_before_anyone_reads(desk):
    table = desk.open_table("Ann", "Bob")
    book = edition.current(Table.objects.get(pk=table.id))
    assert (book.people["p2"].name, book in edition._editions.values()) == ("Bob", True)
    table.do("p2", "forget")
    assert book not in edition._editions.values()
