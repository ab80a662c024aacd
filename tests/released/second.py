"""Has the second release write a club's data, and keeps it with what that release said of it.

git worktree add ../release d58f020
.venv/bin/python -m tests.released.second ../release tests/released/2-club
"""

from tests.released import club, hosts, record
from tests.support.client import call, catch_up, join, open_table

RESULTS = b"date,name,score\n2026-03-13,Ann,3\n2026-03-13,Old Tom,5\n2026-03-20,Ann,9\n2026-03-20,Old Tom,5\n"


def play_together(people, until=lambda state: state["game"]["over"]):
    while not until(state := catch_up(people)):
        turn = next(iter(state["turns"].values()))
        mover = next(person for person in people if person.player == turn["player"])
        move = {"type": "shut", "tiles": turn["ways"][0]} if turn["roll"] else {"type": "roll", "dice": 2}
        mover.do(move.pop("type"), step=turn["step"], **move)


def league(server):
    """A season with teams and an import, a cup that a finalist sat out of, and a game in play."""
    people = open_table(server, "Ann", "Bob", "Cat", "Dan", stakes=club.STAKES)
    ann, bob, cat, dan = people
    ann.do("name_table", name="The Crown")
    ann.do("start_season", name="Winter")
    for person, team in zip(people, ["Snug", "Snug", "Bar"], strict=False):
        ann.do("set_team", player=person.player, team=team)
    imported = call(
        server, f"/tables/{ann.code}/results", RESULTS, token=ann.token, headers={"Content-Type": "text/csv"}
    )
    assert imported.status == 200, imported.text

    club.start(people, format={"kind": "cup", "play": "together"}, rules={"scoring": "digital"})
    play_together(people, until=lambda state: state["game"]["out"])
    finalist = next(person for person in people if person.player == ann.state["round"]["seats"][-1])
    finalist.do("sit_out")
    play_together(people)
    finalist.do("sit_in")

    ann.do("start_season", name="Spring")
    ann.do("recovery_key")
    bob.do("show_link", link="https://pay.example/bob")
    debt = call(server, f"/tables/{ann.code}/settlement").json["payments"][0]
    payer = next(person for person in people if person.player == debt["payer"])
    payer.do("say_paid", payee=debt["payee"], amount=debt["amount"])
    club.start(people, format={"kind": "totals", "rounds": 2, "tie_break": True}, clock_s=600)
    play_together(people, until=lambda state: state["round"]["number"] == 2 and state["round"]["scores"])
    return [ann, bob, cat, dan]


def wooden(server):
    """An acting host has taken a staked round's scores, with a skip and an undo, and the next has begun."""
    ann, bob, cat = people = open_table(
        server, "Ann", "Bob", "Cat", stakes=club.STAKES, real_dice=True, format={"rounds": None}
    )
    ann.do("start")
    for left_open in ([9], [4], [7]):
        ann.do("score", step=ann.turn["step"], open=left_open)
    ann.do("confirm_round", step=ann.state["round"]["step"])
    ann.do("reopen_round")
    ann.do("confirm_round", step=ann.state["round"]["step"])
    catch_up(people)
    hosts.goes_away(ann, bob)
    bob.do("score", step=bob.turn["step"], open=[2])
    bob.do("skip", step=bob.turn["step"])
    bob.do("undo_score", step=bob.state["round"]["step"])
    return [ann, bob, cat]


def acting(server):
    """The owner's phone is asleep in the middle of a staked knockout."""
    settings = {"format": {"kind": "knockout", "play": "together"}, "stakes": {"game": 500}}
    ann, bob = people = open_table(server, "Ann", "Bob", **settings)
    people.append(join(server, ann.code, "Cat"))
    ann.do("start")
    play_together(people, until=lambda state: state["round"]["scores"])
    hosts.goes_away(ann, bob)
    return people


if __name__ == "__main__":
    record.main(__doc__, lambda server: {play.__name__: play(server) for play in (league, wooden, acting)})
