"""Web Push from real servers to the stand-in service: who is told, and how often."""

import secrets
import sys
import time

import pytest

from tests.faults.verdict import query
from tests.online.push_service import PushService
from tests.support.client import Client, call, fetch
from tests.support.processes import wait_until
from tests.support.server import Server, shared_env

pytestmark = pytest.mark.slow
DAY_S = 24 * 3600
# The real server, printing each name that Python looks up and each address that it calls.
WATCHED = """
import sys
from shutbox.cli import main

CALLS = ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname")
sys.addaudithook(lambda event, details: event in CALLS and print("CALLS", event, details, flush=True))
sys.exit(main())
"""
# The real server, but one that would wait for a push service for ever. Whatever it held up would hang.
PATIENT = """
import sys
from requests import Session
from shutbox.cli import main

send = Session.send
Session.send = lambda session, request, **options: send(session, request, **options | {"timeout": None})
sys.exit(main())
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, push_service, store_env):
    folder, program = tmp_path_factory.mktemp("push"), (sys.executable, "-c", PATIENT)
    with Server(folder, store_env() | push_service.env, program=program) as server:
        yield server


class Person:
    """A browser's cookie, and a socket that stays open, as that of a tab in the background does."""

    def __init__(self, server, name, code=None, language="en", **settings):
        self.server = server
        self.headers = {"Origin": server.url, "Accept-Language": language}
        self.headers["Cookie"] = f"shutbox_phone={secrets.token_urlsafe(32)}"
        path, more = (f"/tables/{code}/players", {}) if code else ("/tables", {"settings": settings})
        self.seat = Client(server, **call(server, path, {"name": name, **more}, headers=self.headers).json)
        self.code = self.seat.code

    def post(self, route, body=None):
        return call(self.server, f"/tables/{self.code}/{route}", body or {}, headers=self.headers)

    def subscribe(self, service):
        self.mailbox = service.mailbox(self.post("push/seen").json["key"])
        assert self.post("push", self.mailbox.subscription).status == 200
        return self.mailbox


def outbox(server, code):
    """By topic, whether each notice is still to go."""
    rows = query(
        server,
        "SELECT topic, due_at FROM push_delivery d JOIN push_subscription s ON s.id = d.subscription_id"
        f" JOIN games_table t ON t.id = s.table_id WHERE t.code = '{code}'",
    )
    return {topic: due_at is not None for topic, due_at in rows}


def subscribers(server):
    return [endpoint for (endpoint,) in query(server, "SELECT endpoint FROM push_subscription")]


def slow_game(server, *names, **settings):
    """All play at once, so that every seat has a turn from the start."""
    first = Person(server, names[0], clock_s=DAY_S, format={"play": "together"}, **settings)
    return [first, *(Person(server, name, first.code) for name in names[1:])]


def test_a_turn_is_told_to_whoever_is_not_looking_and_a_slow_service_holds_up_no_move(site, push_service):
    ann, ben, cat, dan, eve = slow_game(site, "Ann", "Ben", "Cat", "Dan", "Eve", stakes={"round": 777})
    for person in (ann, ben, cat, dan, eve):
        person.subscribe(push_service)
    ben.mailbox.open.clear()
    cat.mailbox.status, dan.mailbox.status, eve.mailbox.status = 410, 503, 307
    ann.seat.do("start")
    turn = ann.seat.state["turns"]["p1"]
    assert ann.post("push/seen").json["next_at"] == turn["deadline"] - 3 * 3600 * 1000

    told = ben.mailbox.wait_for(1)
    assert told["body"] == "It is your turn. Play by %(time)s."
    assert (told["time"], told["url"]) == (turn["deadline"], f"{site.url}/t/{ann.code}")
    assert "777" not in told["title"].replace(ann.code, "")
    ann.seat.do("roll", step=turn["step"], dice=2)  # While the service still holds Ben's message.
    ben.mailbox.open.set()

    wait_until(lambda: cat.mailbox.subscription["endpoint"] not in subscribers(site), "a dead one to go")
    dan.mailbox.wait_for(1), eve.mailbox.wait_for(1)
    wait_until(lambda: outbox(site, ann.code)["turn/1/1/p4"], "a refused message to be tried again")
    turns = {topic: waits for topic, waits in outbox(site, ann.code).items() if topic.startswith("turn/")}
    assert turns == {"turn/1/1/p1": False, "turn/1/1/p2": False, "turn/1/1/p4": True, "turn/1/1/p5": False}
    assert (ann.mailbox.messages, len(ben.mailbox.messages)) == ([], 1)
    assert "/elsewhere" not in push_service.calls
    assert "/push/" not in site.log


def test_the_owner_hears_of_a_request_and_everyone_of_a_night_about_to_start(site, push_service):
    ann = Person(site, "Ann")
    ben = Person(site, "Ben", ann.code)
    ann.subscribe(push_service), ben.subscribe(push_service)
    for _again in range(2):
        assert call(site, f"/tables/{ann.code}/asks", {"name": "Ben"}).status == 201
    assert ann.mailbox.wait_for(1)["body"] == "A phone asks for the seat of Ben."

    start = int(time.time() + 9 * 60) * 1000
    ann.seat.do("plan_night", starts_at=start, ends_at=start + 3_600_000, break_s=60)
    for told in (ann.mailbox.wait_for(2), ben.mailbox.wait_for(1)):
        assert (told["body"], told["time"]) == ("The games are about to start: %(time)s.", start)
    assert 0 < int(ben.mailbox.headers[0]["TTL"]) <= 9 * 60


def test_only_an_allowed_service_is_subscribed_to_and_only_by_a_player(site, push_service):
    ann = Person(site, "Ann")
    good = push_service.mailbox("").subscription
    with PushService() as other:
        for endpoint in (f"{other.url}/push/0", f"{push_service.url}@{other.url[7:]}/push/0"):
            refusal = ann.post("push", good | {"endpoint": endpoint})
            assert (refusal.status, "push service" in refusal.json["message"]) == (400, True)
    assert "keys" in ann.post("push", good | {"keys": good["keys"] | {"p256dh": "B" * 87}}).json["message"]
    assert call(site, f"/tables/{ann.code}/push", good, headers={"Origin": site.url}).status == 401
    assert good["endpoint"] not in subscribers(site)


def test_a_subscription_goes_when_turned_off_with_an_erased_name_and_with_its_table(site, push_service):
    people = slow_game(site, "Ann", "Ben", "Cat")
    ann, ben, cat = (person.subscribe(push_service).subscription["endpoint"] for person in people)
    ours = {ann, ben, cat}
    assert people[2].post("push/off").status == 204
    assert ours & set(subscribers(site)) == {ann, ben}
    assert site.run("table", "erase", people[0].code, "Ben").returncode == 0
    assert ours & set(subscribers(site)) == {ann}
    assert site.run("table", "delete", people[0].code, "--now").returncode == 0
    assert ours & set(subscribers(site)) == set()


def test_two_servers_tell_each_phone_once(start_server, shared_postgres, shared_redis, push_service):
    env = shared_env(shared_postgres.create_database(), shared_redis) | push_service.env
    first, second = [each.wait_until_ready() for each in [start_server(env, wait=False) for _ in range(2)]]
    ann = Person(first, "Ann", clock_s=DAY_S, format={"play": "together"})
    guests = [Person((first, second)[number % 2], f"Guest {number}", ann.code) for number in range(8)]
    mailboxes = [guest.subscribe(push_service) for guest in guests]
    ann.seat.do("start")
    for mailbox in mailboxes:
        mailbox.wait_for(1)
    assert (first.stop(), second.stop()) == (0, 0)  # So that whatever either had begun to send has arrived.
    assert [len(mailbox.messages) for mailbox in mailboxes] == [1] * 8


def test_the_server_calls_nobody_until_a_phone_has_subscribed(start_server, push_service, tmp_path):
    server = start_server(push_service.env, program=(sys.executable, "-c", WATCHED), data_dir=tmp_path)
    since_ready = len(server.log)
    assert "socket.connect" not in server.log
    ann, ben = slow_game(server, "Ann", "Ben")
    ann.seat.do("start")
    assert call(server, f"/tables/{ann.code}/asks", {"name": "Ben"}).status == 201
    assert (ben.post("push/seen").status, fetch(server, f"/t/{ann.code}").status) == (200, 200)

    # At another table, whose notice is due later than any of the first one's would be.
    cat, dan = slow_game(server, "Cat", "Dan")
    assert "CALLS" not in server.log[since_ready:]
    dan.subscribe(push_service)
    cat.seat.do("start")
    dan.mailbox.wait_for(1)
    calls = [line for line in server.log[since_ready:].splitlines() if line.startswith("CALLS")]
    assert [line.split()[1] for line in calls] == ["socket.getaddrinfo", "socket.connect"]
    assert all(f"'127.0.0.1', {push_service.server_port}" in line for line in calls)
