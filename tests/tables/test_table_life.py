"""Anything that can happen at a table, in any order, against the real database."""

from collections import Counter
from dataclasses import asdict, replace
from random import Random

import pytest
from django.db.models import Sum
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from games import dice, models
from games.engine.errors import Illegal, NameTaken, NotHost, Unauthorized
from games.engine.formats import REFEREES
from games.engine.rules import Rules
from games.engine.settings import Format, Settings, Stakes
from games.engine.table.night import HOUR_MS
from games.storage import store
from games.storage.audit import audit
from games.storage.changes import now_ms
from games.tables import automatic
from tests.support import strategies

KINDS = list(REFEREES)

seeds = st.integers(0, 2**32)


class TableLife(RuleBasedStateMachine):
    def __init__(self, desk, monkeypatch, kind):
        super().__init__()
        self.desk, self.monkeypatch, self.kind, self.at = desk, monkeypatch, kind, None
        self.agreed = {}  # The stakes to which each person last said yes, by their own command.

    def attempt(self, actor, kind, /, **fields):
        version, before, actor = self.at.version, self.at.table, actor or "p1"
        try:
            self.at.do(actor, kind, **fields)
        except (Illegal, NameTaken, NotHost, Unauthorized):
            assert self.at.version == version
            return
        sender = before.holder(actor, before.players[actor].generation)
        if kind == "configure" or (kind == "sit_in" and fields.get("player", sender) == sender):
            self.agreed[sender] = self.at.table.settings.stakes
        self.nobody_else_lost_their_place(before, sender)

    def nobody_else_lost_their_place(self, before, sender):
        game, after = before.playing, self.at.table
        if game and game.settings.staked and not game.settings.real_dice:
            forfeited = set(after.game.round.gone) - set(game.round.gone)
            assert forfeited <= {sender}
            if game.referee.adds_up:
                still_in = {seat for seat in game.roster if seat in game.totals and seat not in game.out}
                assert still_in - set(after.game.roster) <= {sender}

    def as_host(self, kind, **fields):
        self.attempt(self.at.table.owner, kind, **fields)

    def someone(self, seed):
        return Random(seed).choice(list(self.at.table.players))

    @initialize(chosen=strategies.settings, seats=st.integers(2, 4), seed=seeds)
    def open_table(self, chosen, seats, seed):
        random = Random(seed)
        self.monkeypatch.setattr(dice, "new_seed", lambda: random.randbytes(32).hex())
        names = ["Ann", "Bob", "Cat", "Dan"][: 2 if self.kind == "tug" else seats]
        self.at = self.desk.open_table(*names, settings=Settings(hints=False, chances=False))
        self.agreed = dict.fromkeys(self.at.table.players, Stakes())
        # Every table begins with a short staked game of its kind, so that there is something to lose.
        play = "turns" if self.kind == "tug" else chosen.format.play
        first = Settings(
            Rules(start=(2, 3, 4)),
            Format(self.kind, 2, 6, play=play, tie_break=seed % 2 == 0),
            replace(chosen.stakes, round=5, game=7),
        )
        self.configure(first, agreeing=4)
        self.play(seed, 80)
        self.configure(chosen, agreeing=4)
        self.play(seed, 2)

    @rule(chosen=strategies.settings, agreeing=st.integers(0, 4))
    def configure(self, chosen, agreeing):
        self.as_host("configure", settings=asdict(chosen) | {"hints": False, "chances": False, "clock_s": 60})
        asked = [p.id for p in self.at.table.players.values() if p.benched and p.benched.why == "stakes"]
        for player in asked[:agreeing]:
            self.attempt(player, "sit_in")

    @rule(entry=st.sampled_from([3, 11]), agreeing=st.integers(1, 4))
    def plan_night(self, entry, agreeing):
        now = self.at.table.settings
        self.configure(replace(now, stakes=replace(now.stakes, night=entry)), agreeing)
        self.as_host("plan_night", ends_at=now_ms() + HOUR_MS, break_s=900)
        self.play(entry, 25)

    @rule()
    def close_night(self):
        self.as_host("close_night")

    @rule(seed=seeds, moves=st.integers(1, 25))
    def play(self, seed, moves):
        random = Random(seed)
        self.as_host("start")
        for _ in range(moves):
            if (game := self.at.table.playing) is None:
                break
            (self.keep_score if game.settings.real_dice else self.move)(game, random)

    def move(self, game, random):
        turn = random.choice(list(game.turns.values()))
        seat, step, live = turn.player, turn.step, self.at.room.live
        if turn.stand_in:
            self.at.move(seat)
        elif seat in self.at.table.absence.covered:
            self.desk.run(automatic.cover(live, seat))
        elif random.random() < 0.05 and live.stored.deadline(seat):
            self.at.call_time(seat)
        elif turn.roll:
            self.attempt(seat, "shut", step=step, tiles=random.choice(turn.ways(game.rules)))
        elif random.random() < 0.1:
            self.attempt(seat, "undo", step=step)
        else:
            self.attempt(seat, "roll", step=step, dice=random.choice(game.rules.dice(turn.tiles)))

    def keep_score(self, game, random):
        step, luck = self.at.table.step, random.random()
        if luck < 0.1:
            self.as_host("undo_score", step=step)
        elif luck < 0.2:
            self.as_host(
                "mend_score", step=step, player=random.choice(game.round.seats), open=game.rules.box[:1]
            )
        elif not game.turns:
            self.as_host("confirm_round", step=step)
            if luck < 0.5:
                self.as_host("reopen_round")
        else:
            turn = random.choice(list(game.turns.values()))
            flipped = {tile for tile in turn.tiles if random.random() < 0.7}
            left_open = sorted(flipped ^ set(turn.open(game.rules)))
            self.as_host("skip" if luck > 0.95 else "score", step=turn.step, open=left_open)

    @rule()
    def join(self):
        self.agreed[self.at.join(f"Guest {len(self.at.table.players)}")] = self.at.table.settings.stakes

    @rule(seed=seeds, kind=st.sampled_from(["leave", "sit_out", "sit_in", "sit_in"]))
    def come_or_go(self, seed, kind):
        self.attempt(self.someone(seed), kind)

    @rule(seed=seeds, kind=st.sampled_from(["remove", "forget", "pass_host", "restore", "sit_out", "sit_in"]))
    def deal_with(self, seed, kind):
        self.attempt(Random(seed).choice(self.at.table.hosts or ["p1"]), kind, player=self.someone(seed + 1))

    @rule(seed=seeds)
    def name_a_cohost(self, seed):
        self.as_host("set_cohost", player=self.someone(seed), on=True)

    @rule(seed=seeds)
    def merge_or_reorder(self, seed):
        one, other = self.someone(seed), self.someone(seed + 1)
        if seed % 2:
            self.as_host("merge", player=one, into=other)
        else:
            self.as_host("reorder", order=[one, other])

    @rule()
    def end_game(self):
        self.as_host("end_game")

    @rule(amount=st.integers(1, 7))
    def pay(self, amount):
        players = sorted(self.at.table.players.values(), key=lambda player: player.balance)
        self.as_host("pay", payer=players[0].id, payee=players[-1].id, amount=amount)

    @rule(seed=seeds, amount=st.integers(1, 30))
    def correct(self, seed, amount):
        self.as_host(
            "correct", debit=self.someone(seed), credit=self.someone(seed + 1), amount=amount, note="slip"
        )

    @invariant()
    def balances_and_pools_are_zero(self):
        table = self.at.table
        assert sum(player.balance for player in table.players.values()) + table.pool == 0
        booked = models.LedgerEntry.objects.filter(table=self.at.id).aggregate(n=Sum("amount", default=0))[
            "n"
        ]
        pools = models.Pool.objects.filter(game__table=self.at.id, paid_at=None)
        assert -booked == pools.aggregate(n=Sum("amount", default=0))["n"] == table.pool

    @invariant()
    def nobody_is_seated_for_more_than_they_agreed_to(self):
        """Every stake is taken from those in the roster, at the settings in force."""
        table, asked = self.at.table, self.at.table.settings.stakes
        for seat in () if table.settings.real_dice else table.roster:
            agreed = self.agreed[seat]
            assert all(getattr(asked, pool) <= getattr(agreed, pool) for pool in ("round", "game", "night"))
            assert asked.kitty == agreed.kitty or not table.settings.staked
        if game := table.playing:
            assert game.settings == table.settings
            assert game.round.begun or set(game.round.seats) <= set(table.roster)

    @invariant()
    def the_rows_equal_a_replay(self):
        assert audit(self.at.id) == []
        stored = self.at.room.live.stored
        assert store.load(self.at.id) == stored == store.from_snapshot(self.at.id, store.snapshot(stored))


@pytest.mark.slow
def test_the_book_balances_and_the_rows_follow_the_log_whatever_happens(desk, monkeypatch):
    quick = settings(max_examples=8, stateful_step_count=20)
    for kind in KINDS:
        run_state_machine_as_test(lambda kind=kind: TableLife(desk, monkeypatch, kind), settings=quick)

    # Proof that the run reached the corners, and did not pass by being refused throughout.
    finished = models.Game.objects.filter(ended_at__isnull=False, ended_early=False)
    assert set(finished.values_list("kind", flat=True)) == set(KINDS)
    kinds = Counter(models.LedgerEntry.objects.values_list("kind", flat=True))
    assert kinds.keys() >= {"ante", "double", "win", "refund", "payment", "correction"}
    assert set(models.Turn.objects.values_list("reason", flat=True)) >= {
        "shut_box",
        "no_way",
        "left",
        "scored",
    }
    assert models.Seat.objects.filter(result="draw").exists()
    assert finished.filter(settings__format__play="together").exists()
    for event in (
        "tie_break_called",
        "stood_in",
        "score_mended",
        "round_reopened",
        "covered",
        "entries_paid",
    ):
        assert models.Commit.objects.filter(events__contains=event).exists(), event
