"""What follows by itself: turns and rounds succeed one another until someone has to act."""

from games.engine import events as ev
from games.engine import formats, stakes
from games.engine.events import Seats
from games.engine.game import Game


class Flow:
    """The events of one action. Each is applied as it is added, so that the next can depend on it."""

    def __init__(self, game: Game, seed: str) -> None:
        self.game = game
        self.events: list[ev.GameEvent] = []
        self._seed = seed

    def add(self, *events: ev.GameEvent) -> None:
        for event in events:
            self.game = self.game.apply(event)
        self.events += events

    def begin_round(self) -> None:
        if not self.game.round.begun:
            self.add(ev.RoundBegan(), *stakes.antes(self.game))

    def end_turn(self, reason: ev.Reason) -> None:
        turn, rules = self.game.turn, self.game.rules
        assert turn is not None
        left = turn.open(rules)
        self.add(ev.TurnEnded(turn.player, left, rules.score(left), reason, turn.stand_in))

    def carry_on(self) -> list[ev.GameEvent]:
        while not self.game.over and self.game.turn is None:
            if self.game.round.over:
                self.deal()
            elif seat := formats.next_seat(self.game):
                self._reward_shut_box()
                self.add(ev.TurnStarted(seat, formats.standing_box(self.game)))
            elif self.game.settings.real_dice:
                break  # A slip can be undone until the scorekeeper confirms the round.
            else:
                self.end_round()
        return self.events

    def deal(self) -> None:
        """Seat the next round, or the one that has not begun, unless the game is over."""
        game = self.game
        seats = formats.lineup(game)
        if (winners := formats.verdict(game)) is not None:
            self._end_game(winners, early=False)
        elif len(seats) < (2 if game.is_tug else 1):
            self.stop()
        elif game.round.over or seats != game.round.seats:
            self.add(ev.RoundDealt(game.round.number + game.round.over, seats))

    def end_round(self) -> None:
        winners = formats.round_winners(self.game)
        self.add(*stakes.settle_round(self.game, winners))
        self.add(ev.RoundEnded(winners, formats.knocked_out(self.game)))

    def stop(self) -> None:
        """End the game where it stands. That is the normal end of an open-ended one."""
        open_ended = self.game.settings.format.open_ended
        winners = formats.most_wins(self.game) if open_ended else ()
        self._end_game(winners, early=not winners)

    def _reward_shut_box(self) -> None:
        game = self.game
        must_wait = game.settings.format.equal_turns or game.settings.real_dice
        if game.round.box_shut and not game.round.winners and not must_wait:
            winners = formats.round_winners(game)
            self.add(ev.RoundWon(winners), *stakes.settle_round(game, winners))

    def _end_game(self, winners: Seats, *, early: bool) -> None:
        self.add(*stakes.settle_game(self.game, winners), ev.GameEnded(winners, self._seed, early))
