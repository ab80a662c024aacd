"""After a restore, no seed that was published in the meantime foretells a roll."""

import json

import pytest

from games.dice import SeededDice
from games.engine.errors import Invalid
from games.protocol.verification import read_record, verify
from tests.operations.evening import Evening
from tests.support.server import Server, run_shutbox


@pytest.fixture(scope="module")
def site(tmp_path_factory, store_env):
    """Backed up with one table in a game and one between games, then played on, restored and played again."""
    with Server(tmp_path_factory.mktemp("site"), store_env()).migrated() as server:
        tables = {when: Evening(server.url, format={"rounds": 6}) for when in ("in play", "between")}
        tables["in play"].start()
        for _move in range(3):  # Two rolls, whatever the dice.
            tables["in play"].move()
        assert server.run("backup", server.folder / "backup").returncode == 0
        tables["between"].start()
        server.lost = {when: table.finish_game().get("/games/1").json() for when, table in tables.items()}
        server.stop()
        assert server.run("restore", server.folder / "backup", "--force").returncode == 0
        server.start()
        server.shown = {when: table.get().json()["state"]["commitment"] for when, table in tables.items()}
        tables["between"].start()
        server.kept = {when: table.finish_game().get("/games/1").json() for when, table in tables.items()}
        assert "2 tables: no faults" in server.run("audit").stdout
    return server


def foretold(seed, record):
    """Whether the seed gives each of the record's rolls since its last restore."""
    dice, events = SeededDice.salted(seed, record["salts"]), record["events"]
    since = max((index for index, event in enumerate(events) if event["type"] == "reseeded"), default=0)
    rolls = [event for event in events[since:] if event["type"] == "rolled"]
    return [list(dice.roll(roll["n"], len(roll["dice"]))) == roll["dice"] for roll in rolls]


def first(record, kind, last=False):
    return [event for event in record["events"] if event["type"] == kind][-last]


@pytest.mark.parametrize("when", ["in play", "between"])
def test_a_published_seed_foretells_no_more_of_the_later_rolls_than_a_guess(site, when):
    lost, kept = site.lost[when], site.kept[when]
    assert all(foretold(lost["seed"], lost))
    assert all(foretold(kept["seed"], kept))
    assert site.shown[when] != lost["commitment"]
    # A guess is right one time in 36, and half of even twelve rolls less than once in a million games.
    hits = foretold(lost["seed"], kept)
    assert sum(hits) < len(hits) / 2


def test_the_restored_games_record_holds_both_seeds_and_verifies(site, tmp_path):
    lost, kept = site.lost["in play"], site.kept["in play"]
    assert (kept["commitment"], first(kept, "reseeded")["former"]) == (lost["commitment"], lost["seed"])
    (tmp_path / "game.json").write_text(json.dumps(kept))
    result = run_shutbox("verify", tmp_path / "game.json")
    assert result.returncode == 0
    assert "follow from the seed then in force" in result.stdout
    assert "The game was restored after 2 rolls" in result.stdout
    assert f"Commitment after the restore: {site.shown['in play']}" in result.stdout


def other_dice(roll):
    roll["dice"] = [face % 6 + 1 for face in roll["dice"]]


CHANGES = {
    "roll 1, .* the seed gives": lambda record: other_dice(first(record, "rolled")),
    r"roll \d\d+, .* the seed gives": lambda record: other_dice(first(record, "rolled", last=True)),
    "The seed is not the one": lambda record: first(record, "reseeded").update(former="ab" * 32),
    "seed is not the one that the": lambda record: first(record, "reseeded").update(former="not hex"),
    "The seed after the restore": lambda record: first(record, "reseeded").update(commitment="ab" * 32),
    "commitment promised": lambda record: record["events"].remove(first(record, "reseeded")),
}


@pytest.mark.parametrize("says", CHANGES)
def test_a_change_on_either_side_of_the_restore_is_found(site, says):
    record = json.loads(json.dumps(site.kept["in play"]))
    CHANGES[says](record)
    with pytest.raises(Invalid, match=says):
        verify(read_record(json.dumps(record).encode()))


def test_rolls_whose_seed_is_missing_are_not_claimed_to_hold(site, tmp_path):
    record = json.loads(json.dumps(site.kept["in play"]))
    first(record, "reseeded")["former"] = None
    (tmp_path / "game.json").write_text(json.dumps(record))
    said = run_shutbox("verify", tmp_path / "game.json").stdout
    assert said.startswith(
        "Game 1 holds in part: its moves are legal, but 2 of its rolls could not be checked."
    )


def test_verify_prints_what_a_record_cannot_prove_so_that_swapped_names_show(site, tmp_path):
    record = json.loads(json.dumps(site.kept["between"]))
    record["players"] = {"p1": {"name": "O'Brien", "level": None}, "p2": {"name": "Zoë\nx", "level": None}}
    (tmp_path / "game.json").write_text(json.dumps(record))
    names = {"p1": "O'Brien (p1)", "p2": r"'Zoë\nx (p2)'"}
    said = run_shutbox("verify", tmp_path / "game.json", env={"PYTHONIOENCODING": "utf-8"}).stdout
    assert said.splitlines()[2:] == [
        f"  Players, in order of play: {', '.join(names[seat] for seat in record['events'][0]['seats'])}",
        f"  Winners: {', '.join(names[seat] for seat in record['events'][-1]['winners'])}",
        f"  Commitment: {site.shown['between']}",
    ]
