"""Every way in which the first release let the host's role pass. Ann opens; Bob and Cat join."""

from tests.support.client import catch_up


def goes_away(host, heir):
    host.close()
    heir.wait_for(lambda state: any(seat["host"] and seat["id"] == heir.player for seat in state["players"]))


def opener_away(ann, bob, cat):
    goes_away(ann, bob)


def opener_back_after_being_away(ann, bob, cat):
    goes_away(ann, bob)
    ann.connect(ann.server)
    ann.do("take_host")


def passed_by_the_opener(ann, bob, cat):
    ann.do("pass_host", player=bob.player)


def passed_by_the_opener_to_one_who_went_away(ann, bob, cat):
    ann.do("pass_host", player=bob.player)
    catch_up([ann, bob])
    goes_away(bob, ann)


def passed_by_an_acting_host(ann, bob, cat):
    goes_away(ann, bob)
    bob.do("pass_host", player=cat.player)


def opener_left(ann, bob, cat):
    ann.do("leave")


def opener_left_and_the_heir_passed_it_on(ann, bob, cat):
    ann.do("leave")
    bob.do("pass_host", player=cat.player)


def opener_removed(ann, bob, cat):
    goes_away(ann, bob)
    bob.do("remove", player=ann.player)


def opener_merged(ann, bob, cat):
    ann.do("merge", player=ann.player, into=cat.player)


def opener_merged_by_an_acting_host(ann, bob, cat):
    goes_away(ann, bob)
    bob.do("merge", player=ann.player, into=cat.player)


def opener_erased(ann, bob, cat):
    ann.socket.send('{"type": "forget", "id": "gone"}')  # Her socket closes, perhaps before any answer.
    bob.reach(bob.version + 1)


WAYS = [
    opener_away,
    opener_back_after_being_away,
    passed_by_the_opener,
    passed_by_the_opener_to_one_who_went_away,
    passed_by_an_acting_host,
    opener_left,
    opener_left_and_the_heir_passed_it_on,
    opener_removed,
    opener_merged,
    opener_merged_by_an_acting_host,
    opener_erased,
]
