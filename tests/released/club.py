"""A club's history, played with nothing but the first release's interface."""

from tests.support.client import Client, call, catch_up, join, play

ANNS_PHONE = {"Cookie": "shutbox_phone=" + "a" * 43}
ERASED_NAME = "Erasmus"
STAKES = {"round": 50, "game": 100, "tie": "carry", "unit": "£", "decimals": 2}


def open_on_anns_phone(server, **settings):
    body = {"name": "Ann", "settings": {"pace_ms": 0, **settings}}
    return Client(server, **call(server, "/tables", body, headers=ANNS_PHONE | {"Origin": server.url}).json)


def start(people, *, sit_out=(), **settings):
    people[0].do("configure", settings=settings)
    people[0].do("start", sit_out=list(sit_out))
    catch_up(people)


def at_the_box(people):
    turn = catch_up(people)["turn"]
    return next(person for person in people if person.player == turn["player"])


def club(server):
    """Those still at the table after every format and every kind of entry, with a game in progress."""
    ann = open_on_anns_phone(server, stakes=STAKES, hints=True)
    names = ["Bob", "Zoë 🎲", ERASED_NAME, "Bob's other phone"]
    bob, zoe, erased, spare = (join(server, ann.code, name) for name in names)
    everyone, regulars = [ann, bob, zoe, erased, spare], [ann, bob, zoe]

    _game_with_second_thoughts(everyone)
    ann.do("merge", player=spare.player, into=bob.player)
    ann.do("forget", player=erased.player)
    erased.close()
    spare.close()
    zoe.do("rename", name="=Zoë 🎲")
    ann.do("reorder", order=[zoe.player, ann.player])
    _every_format(regulars)
    _real_dice(regulars)
    _ended_early(regulars)
    _book_keeping(regulars)
    _game_in_progress(regulars)
    ann.connect(server)  # For a state frame with every part filled in.
    return regulars


def solo(server):
    """Ann alone under two sets of house rules, and against a computer."""
    ann = open_on_anns_phone(server)
    for rules in [{"pay": "jackpot"}, {"pay": "any"}, {}, {}]:
        start([ann], rules=rules)
        play([ann])
    ann.do("add_computer", level="hard")
    for _ in range(2):
        start([ann])
        play([ann])
    return [ann]


def _game_with_second_thoughts(people):
    people[1].do("salt", value="b0b5" * 4)
    start(people, format={"kind": "rounds", "rounds": 2, "equal_turns": True})
    first = at_the_box(people)
    first.move()
    first.do("hint", step=first.turn["step"])
    first.move()
    first.do("undo", step=first.turn["step"])
    people[0].do("stand_in", step=catch_up(people)["turn"]["step"])
    people[0].wait_for(lambda state: state["turn"]["player"] != first.player)
    play(people)


def _every_format(people):
    ann, _, zoe = people
    computer = ann.do("add_computer", level="easy")["player"]
    start(people, format={"kind": "totals", "rounds": 2}, rules={"tiles": 12, "scoring": "digital"})
    play(people)
    ann.do("remove", player=computer)
    for kind in ("knockout", "race"):
        start(people, format={"kind": kind, "limit": 25}, rules={"tiles": 9, "scoring": "sum"})
        play(people)
    start(people, format={"kind": "tug", "rounds": 1, "limit": None}, sit_out=[zoe.player])
    play(people)
    zoe.do("sit_in")


def _real_dice(people):
    ann = people[0]
    ann.do("configure", settings={"real_dice": True, "format": {"kind": "rounds", "rounds": 1}})
    guest = ann.do("add_player", name="Old Tom")["player"]
    start(people)
    ann.do("score", step=ann.turn["step"], open=[9])
    ann.do("undo_score", step=ann.turn["step"])
    for left_open in ([1, 9], [], [2, 3], [4, 7, 8]):
        ann.do("score", step=ann.turn["step"], open=left_open)
    ann.do("confirm_round", step=ann.state["round"]["confirm_step"])
    ann.do("sit_out", player=guest)


def _ended_early(people):
    start(people, real_dice=False)
    at_the_box(people).move()
    for on in (True, False):
        people[0].do("pause", on=on)
    people[0].do("end_game")


def _book_keeping(people):
    ann, bob, zoe = people
    ann.do("correct", debit=bob.player, credit=zoe.player, amount=35, note='Crisps, "salted"')
    debt = max(call(ann.server, f"/tables/{ann.code}/settlement").json["payments"], key=lambda p: p["amount"])
    ann.do("pay", **debt | {"amount": 20})
    for on in (True, False):
        ann.do("lock", on=on)


def _game_in_progress(people):
    """The second seat of the second round has a roll on the lid, with a clock running and money down."""
    start(people, format={"kind": "totals", "rounds": 2}, clock_s=600)
    play(people, until=lambda state: state["round"]["number"] == 2 and state["round"]["scores"])
    at_the_box(people).move()
    catch_up(people)
