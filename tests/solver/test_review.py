import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import play
from games.engine.errors import Invalid
from games.engine.rules import Rules
from games.engine.settings import Format, Settings, Stakes
from games.solver.results import Move
from games.solver.review import history
from games.solver.review import reviewer as reviewing
from games.solver.review.reviewer import review
from tests.solver.tables import Table

FORMATS = [
    Format(rounds=3),
    Format(rounds=2, equal_turns=True),
    Format("totals", 3),
    Format("knockout", limit=12),
    Format("race", limit=20),
    Format("tug"),
    Format("cup", 2),
    Format(rounds=2, tie_break=True),
    Format(rounds=2, play="together"),
    Format("totals", 2, play="together", tie_break=True),
    Format("race", limit=20, play="together"),
    Format("knockout", limit=12, play="together", tie_break=True),
    Format("cup", 1, play="together"),
]
SMALL = Rules(start=(1, 2, 3, 4, 5, 6))


def reviewed(table):
    found = review(table.settings, table.events)
    return found, {account.player: account for account in found.accounts}


def wander(table, chance):
    """One random thing that can happen at a table."""
    game, draw, seat = table.game, chance.random(), table.anyone()
    if draw < 0.02:
        return table.leave(chance.choice(game.roster))
    if draw < 0.04:
        return table.add(play.reseat(game, (*game.roster, f"p{len(table.events) + 9}"), table.dice))
    if draw < 0.045:
        return table.add(play.end(game, table.dice))
    if draw < 0.1:
        return table.add(play.hint(game, seat))
    if draw < 0.12 and not game.turns[seat].stand_in:
        return table.add(play.stand_in(game, seat))
    if draw < 0.25 and game.turns[seat].last_choice:
        return table.add(play.undo(game, seat))
    return table.move(chance.choice(["beginner", "easy", "hard", "expert"]), seat)


@pytest.mark.slow
@settings(max_examples=200)
@given(
    format_=st.sampled_from(FORMATS),
    scoring=st.sampled_from(["sum", "digital", "count"]),
    stakes=st.sampled_from([Stakes(), Stakes(round=5, tie="carry"), Stakes(round=1_000_000, game=3)]),
    goal=st.sampled_from(["shut", "mean"]),
    seats=st.integers(1, 4),
    seed=st.integers(0, 10**6),
)
def test_whatever_happens_luck_and_choices_add_up_to_the_result(format_, scoring, stakes, goal, seats, seed):
    rules, chance = Rules(start=(1, 2, 3, 4, 6), scoring=scoring), random.Random(seed)
    table = Table(
        Settings(rules, format_, stakes, hints=True, solo_goal=goal),
        2 if format_.kind == "tug" else seats,
        seed,
    )
    while not table.game.over:
        wander(table, chance)
    found, accounts = reviewed(table)
    for account in accounts.values():
        assert account.start + account.luck + account.choices == account.result
        assert account.luck + account.choices == account.result - account.start
        assert account.choices >= 0 if found.measure == "score" else account.choices <= 0
    for step in found.steps:
        assert (table.events[step.index].type, table.events[step.index].player) == (step.kind, step.player)
        assert all(0 <= share <= 1 for share in step.chances.values())
        assert found.measure in ("boxes", "score") or sum(step.chances.values()) == pytest.approx(1)
    results = {player: account.result for player, account in accounts.items() if account.result}
    if found.measure == "rounds":
        assert results == pytest.approx(dict(table.game.wins))
    if found.measure == "game" and table.game.winners:
        assert results == pytest.approx(dict.fromkeys(table.game.winners, 1 / len(table.game.winners)))
    if found.measure in ("rounds", "game"):
        assert sum(account.luck + account.choices for account in accounts.values()) == pytest.approx(
            0, abs=1e-9
        )


@pytest.mark.parametrize("stakes", [Stakes(), Stakes(round=1_000_000, tie="carry")])
@pytest.mark.parametrize("format_", FORMATS)
def test_expert_loses_nothing_by_its_choices_and_a_beginner_does(format_, stakes):
    lost = 0
    for seed in range(3):
        table = Table(Settings(SMALL, format_, stakes), 2 if format_.kind == "tug" else 2 + seed, seed)
        _, accounts = reviewed(table.play_out("beginner", "expert"))
        lost += accounts.pop("p0").choices
        assert {(account.choices, account.mistakes) for account in accounts.values()} == {(0, 0)}
    assert lost < 0


@pytest.mark.parametrize("format_", [Format(), Format("totals", 2), Format("tug"), Format("race", limit=30)])
def test_choices_are_what_a_players_own_tiles_did_to_their_chance(format_):
    table = Table(Settings(Rules(one_die="never"), format_), 2, seed=5).play_out("beginner")
    found, accounts = reviewed(table)
    changes = dict.fromkeys(accounts, 0)
    for before, step in zip(found.steps, found.steps[1:], strict=False):
        change = step.chances[step.player] - before.chances[step.player]
        changes[step.player] += change if step.kind == "shut" else 0
        assert step.kind != "turn_ended" or change == pytest.approx(0, abs=1e-9)
    assert found.exact
    assert changes == pytest.approx({player: account.choices for player, account in accounts.items()})


def test_a_mistake_is_shown_beside_the_best_move_with_its_cost():
    table = Table(Settings(Rules(start=(1, 2, 3))), 1, script=[(1, 2), (6, 6)]).roll().shut(3).roll()
    found, accounts = reviewed(table)
    # The tiles were right, but both rolls should have been of one die.
    assert [step.mistake and step.mistake.best for step in found.steps] == [
        Move(dice=1),
        None,
        Move(dice=1),
        None,
    ]
    assert found.steps[2].mistake.cost == pytest.approx(2 / 9 - (2 / 36 + 1 / 216))
    assert (found.measure, accounts["p0"].mistakes, accounts["p0"].decisions) == ("boxes", 2, 3)


def poor_opening():
    return Table(Settings(), 2, script=[(4, 5)]).roll()


def test_a_choice_that_was_undone_costs_nothing():
    table = poor_opening().shut(2, 3, 4)
    found, accounts = reviewed(table.add(play.undo(table.game)).play_out("expert"))
    assert (found.steps[1].undone, found.steps[1].mistake.best) == (True, Move(tiles=(9,)))
    assert found.steps[2].chances == found.steps[0].chances
    assert accounts["p0"].choices == 0


def test_a_stand_ins_choices_are_luck_and_hints_are_marked():
    table = poor_opening()
    table.add(play.hint(table.game)).add(play.stand_in(table.game)).shut(2, 3, 4)
    found, accounts = reviewed(table.play_out("expert"))
    assert [(step.hinted, step.stand_in) for step in found.steps[:3]] == [(0, 0), (1, 1), (0, 1)]
    assert found.steps[1].mistake.cost > 0.1
    assert (accounts["p0"].choices, accounts["p0"].hints) == (0, 1)


def test_a_round_that_was_never_finished_is_shown_but_not_counted():
    table = poor_opening().shut(2, 3, 4)
    found, accounts = reviewed(table.add(play.end(table.game, table.dice)))
    assert (len(found.steps), accounts) == (2, {})


def test_playing_alone_for_a_low_score_is_measured_in_points():
    table = Table(Settings(format=Format(rounds=4), solo_goal="mean"), 1).play_out("beginner")
    found, accounts = reviewed(table)
    assert (found.measure, accounts["p0"].result) == ("score", table.game.totals["p0"])
    assert accounts["p0"].start == pytest.approx(4 * 11.0092085932)
    assert accounts["p0"].choices > 0


def test_a_knockouts_chances_are_estimates_that_favour_the_lower_total():
    script = [(1, 1), (1, 1)]
    table = Table(Settings(format=Format("knockout", limit=45)), 3, script=script).roll().shut(2).roll()
    found, accounts = reviewed(table.play_out("expert"))
    assert not found.exact
    assert [account.start for account in accounts.values()] == pytest.approx([1 / 3] * 3, abs=0.05)
    assert found.steps[3].chances["p0"] < 0.05


def test_a_huge_game_is_reviewed_from_a_late_round_and_lists_its_last_steps(monkeypatch):
    monkeypatch.setattr(history, "MOST_EVENTS", 200)
    monkeypatch.setattr(reviewing, "MOST_STEPS", 20)
    found, accounts = reviewed(Table(Settings(format=Format(rounds=30)), 2).play_out("hard"))
    assert (found.first_round > 20, len(found.steps), found.steps_left_out > 0) == (True, 20, True)
    assert found.steps[-1].round == 30
    assert sum(account.result for account in accounts.values()) == pytest.approx(31 - found.first_round)


def test_events_without_their_start_are_refused():
    with pytest.raises(Invalid, match="from its start"):
        review(Settings(), poor_opening().events[1:])
