"""What a newcomer brings to the door: the stakes that they saw, and a team."""

from tests.support.client import call, join, open_table


def entry(guest):
    return next(player for player in guest.state["players"] if player["id"] == guest.player)


def test_someone_who_saw_lower_stakes_arrives_sitting_out_and_is_asked(server):
    [ann] = open_table(server, "Ann")
    seen = ann.state["door"]["terms"]
    ann.do("configure", settings={"stakes": {"round": 1000}})
    slow = entry(join(server, ann.code, "Bob", terms=seen))
    assert (slow["status"], slow["benched"]["why"]) == ("sitting_out", "stakes")
    assert entry(join(server, ann.code, "Cy", terms=ann.state["door"]["terms"]))["status"] == "seated"


def test_a_team_is_picked_with_the_join_only_from_those_on_offer(server):
    [ann] = open_table(server, "Ann")
    path = f"/tables/{ann.code}/players"
    assert call(server, path, {"name": "Bob", "team": "Crown"}).code == "illegal"
    ann.do("offer_teams", names=["Crown", "Swan"], open=True)
    assert call(server, path, {"name": "Bob", "team": "Anchor"}).code == "illegal"
    assert entry(join(server, ann.code, "Bob", team="Swan"))["team"] == "Swan"
