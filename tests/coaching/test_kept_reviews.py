"""A review is solved once, and what it finds reaches a person's records."""

import asyncio
import gzip
import json
import re

import pytest
from asgiref.sync import async_to_sync
from cachetools import LRUCache

from games.book import personal
from games.engine import play
from games.engine.table import seating
from games.models.appraisals import Appraisal
from games.reviews import backlog, recorded, solved
from games.storage import deletion, records
from games.workers import solving
from shutbox import best_move
from tests.book.scribe import SHUT, Scribe
from tests.released.answers import rows_on_page
from tests.support.client import fetch, open_table
from tests.support.client import play as play_on
from tests.support.processes import wait_until

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(scope="module", autouse=True)
def workers():
    yield
    solving.close()


@pytest.fixture
def reads(monkeypatch):
    """The tables whose records have been read to be solved, in order."""
    seen, chunks = [], records.chunks
    monkeypatch.setattr(records, "chunks", lambda table, number: seen.append(table) or chunks(table, number))
    return seen


def played(*names, games=1, rounds=2):
    pub = Scribe(*names, real_dice=False, format={"rounds": rounds})
    for _ in range(games):
        pub.play_game()
    return pub.row


@async_to_sync
async def all_at_once(games):
    return await asyncio.gather(*(solved.review(game) for game in games))


def test_eight_phones_share_one_solve_and_a_later_one_finds_it_kept(client, reads):
    table = played("Ann", "Bob")
    answers = all_at_once([table.games.get() for _ in range(8)])
    path = f"/api/v1/tables/{table.code}/games/1/review"
    plain, packed = client.get(path), client.get(path, headers={"Accept-Encoding": "gzip"})
    assert reads == [table.id]
    assert {*answers} == {packed.content}
    assert plain.json() == json.loads(gzip.decompress(packed.content))
    assert not backlog.pending().exists()


def test_a_record_is_read_from_the_log_once_and_has_todays_names(client, reads):
    pub = Scribe("Annabel", "Bobbie", real_dice=False, format={"rounds": 12})
    pub.play_game()
    game, path = pub.row.games.get(), f"/api/v1/tables/{pub.code}/games/1"

    @async_to_sync
    async def together():
        return await asyncio.gather(*(recorded.record(game) for _ in range(20)))

    [kept] = set(together())
    plain, packed = client.get(path), client.get(path, headers={"Accept-Encoding": "gzip"})
    assert client.get(f"{path}/lessons/p1").json()["choices"]
    pub.do(seating.forget(pub.table, "p2", pub.dice))
    after = client.get(f"/api/v1/tables/{pub.row.code}/games/1")
    assert reads == [pub.id]
    assert plain.content == gzip.decompress(packed.content)
    assert plain.json()["players"]["p2"]["name"] == "Bobbie"
    assert after.content == b"".join(records.chunks(pub.id, 1))
    assert b"Bobbie" not in after.content + gzip.decompress(kept.gzipped())


def test_the_review_page_knows_who_had_a_turn(client):
    pub = Scribe("Ann", "Bob", "Cy")
    pub.round(p1=SHUT)

    def page_for(player):
        client.cookies = pub.cookies(player)
        game = client.get(f"/t/{pub.row.code}/games/1").context["game"]
        return game["you"], game["choices"]

    winner = [("p1", "Ann")]
    assert [page_for(each) for each in ("p1", "p2", None)] == [
        ("played", winner),
        ("no_turn", winner),
        ("visitor", winner),
    ]


def test_a_table_with_many_reviews_waiting_does_not_go_ahead_of_another(reads):
    busy, quiet = played("Ann", games=4), played("Bob")
    all_at_once([*busy.games.all(), quiet.games.get()])
    assert reads.index(quiet.id) <= 1


def test_a_review_that_is_no_longer_kept_is_solved_again_to_the_same(monkeypatch, reads):
    monkeypatch.setattr(solved, "_kept", LRUCache(1))
    monkeypatch.setattr(recorded, "_kept", LRUCache(1))
    first, second = played("Ann", games=2).games.all()
    before, _, after = all_at_once([first, second, first])
    assert len(reads) == 3
    assert gzip.decompress(before) == gzip.decompress(after)
    assert Appraisal.objects.count() == 2


def test_what_is_kept_names_nobody_and_goes_with_its_table(client):
    table = played("Annabel", "Bobbie")
    routes = [f"/api/v1/tables/{table.code}/games/1/{route}" for route in ("lessons/p1", "review")]
    lesson, review = map(client.get, routes)
    assert lesson.json()["mistake"]
    assert "Annabel" not in lesson.text + review.text
    deletion.condemn(type(table).objects.all())
    assert [client.get(route).status_code for route in routes] == [404, 404]
    deletion.purge()
    assert not Appraisal.objects.exists()


def test_accuracy_and_mistakes_reach_the_records_of_the_phones_holder():
    table = played("Ann", "Bob", games=2, rounds=10)
    ann, bob = table.players.order_by("ref")
    assert personal.records([ann]).accuracy is None
    async_to_sync(backlog.catch_up)(table.id)
    own = personal.records([ann]).accuracy
    assert 0 <= own.share < 0.5
    assert personal.records([bob, ann]).accuracy == own != personal.records([bob]).accuracy
    assert len(personal.mistakes(personal.holder([bob, ann]))) == 2


def test_someone_who_only_plays_friends_has_records():
    pub = Scribe("Ann", "Bob")
    for ann, bob in ((SHUT, [9]), ([4], [1, 3]), ([8], [2]), ([2], [6])):
        pub.round(p1=ann, p2=bob)
    pub.do(seating.move(pub.table, "p2", "left", pub.dice))
    pub.round(p1=[9])
    found = personal.records([pub.row.players.get(ref="p1")])
    assert found.friends == personal.Results(games=4, wins=2, draws=1, losses=1)
    assert [(box.best, box.mean, box.turns, box.boxes_shut) for box in found.in_company] == [(0, 3.5, 4, 1)]


def test_the_book_shows_accuracy_once_there_is_enough_and_then_how_the_latest_night_compares(client):
    pub = Scribe("Ann", "Bob", real_dice=False, format={"rounds": 10}, hours_ago=30)

    def shown():
        async_to_sync(backlog.catch_up)(pub.row.id)
        return rows_on_page(client.get(f"/t/{pub.code}/book/standings?figures=all").text, "Player")

    pub.start()
    while pub.table.game.round.number == 1:
        pub.move()
    pub.end()
    assert ["Accuracy" in row for row in shown()] == [False, False]
    pub.play_game()
    pub.play_game()
    cell = next(row["Accuracy"] for row in shown() if row["Player"] == "Ann")
    careless = pub.standings()["Ann"].accuracy
    assert cell == f"{careless.share:.0%}"

    pub.wait(hours=24)
    pub.start()
    while pub.table.playing:
        game = pub.table.game
        if game.turn.ways(game.rules):
            way = best_move(game.turn.open(game.rules), game.turn.roll).tiles
            pub.do(play.shut(game, way, pub.dice))
        else:
            pub.move()
    cell = next(row["Accuracy"] for row in shown() if row["Player"] == "Ann")
    all_time, tonight = (pub.standings(tonight=tonight)["Ann"].accuracy for tonight in (False, True))
    assert (all_time.trend, all_time.before) == ("up", careless.share)
    assert careless.share < all_time.share < tonight.share
    assert cell.split() == [f"{all_time.share:.0%}", "▲"]


def test_a_server_reviews_in_the_background_and_can_be_stopped_part_way(start_server):
    server = start_server()
    [ann] = open_table(server, "Ann")

    def play_games(count):
        for _ in range(count):
            ann.do("start")
            play_on([ann])

    def unreviewed():
        return "data-unreviewed" in fetch(server, f"/t/{ann.code}/book/standings?figures=all").text

    play_games(2)
    assert unreviewed()
    wait_until(lambda: not unreviewed())
    play_games(20)
    assert unreviewed()
    server.stop()
    assert not re.search("Traceback|ERROR|destroyed", server.log)
