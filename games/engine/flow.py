"""Automatic progress: start turns, end rounds and deal, until someone has to act."""

from games.engine import events as ev
from games.engine import stakes
from games.engine.events import PlayerId, Seats
from games.engine.formats.referee import MOST_REPLAYS
from games.engine.game import Game


class Flow:
    """The events of one action. Each is applied as it is added, so that the next can depend on it."""

    def __init__(self, game: Game, seed: str) -> None:
        self.game = game
        self.events: list[ev.GameEvent] = []
        self._seed = game.revealed or seed

    def add(self, *events: ev.GameEvent) -> None:
        for event in events:
            self.game = self.game.apply(event)
        self.events += events

    def begin_round(self) -> None:
        if not self.game.round.begun:
            self.add(ev.RoundBegan(), *stakes.antes(self.game))

    def end_turn(self, seat: PlayerId, reason: ev.Reason) -> None:
        """Score the seat's box as it stands, which is whole if they have not begun."""
        turn, rules = self.game.turns.get(seat), self.game.rules
        left = turn.open(rules) if turn else rules.box
        self.add(ev.TurnEnded(seat, left, rules.score(left), reason, bool(turn and turn.stand_in)))

    def carry_on(self) -> list[ev.GameEvent]:
        while not (game := self.game).over:
            if game.round.over:
                self.deal()
            elif due := _due_at_a_box(game):
                self._reward_shut_box()
                box = game.referee.standing_box(game)
                self.add(*(ev.TurnStarted(seat, box) for seat in due))
            elif game.turns or game.settings.real_dice:
                break  # At a real box, a slip can be undone until the scorekeeper confirms the round.
            else:
                self.end_round()
        return self.events

    def deal(self, *, no_more: bool = False) -> None:
        """Seat the next round, or the one that has not begun, unless the game is over."""
        game, referee = self.game, self.game.referee
        seats = referee.lineup(game)
        if game.previous and (winners := referee.verdict(game, game.previous)) is not None:
            self._decide(winners, early=False)
        elif no_more or len(seats) < referee.fewest_seats:
            self.stop()
        elif game.round.over or seats != game.round.seats:
            self.add(ev.RoundDealt(game.round.number + game.round.over, seats))

    def end_round(self) -> None:
        referee = self.game.referee
        winners = referee.round_winners(self.game)
        self.add(*stakes.settle_round(self.game, winners))
        self.add(ev.RoundEnded(winners, referee.knocked_out(self.game)))

    def stop(self) -> None:
        """End the game where it stands. That is the normal end of an open-ended one."""
        winners = self.game.referee.winners_if_stopped(self.game)
        self._decide(winners, early=not winners)

    def _reward_shut_box(self) -> None:
        game = self.game
        must_wait = game.settings.format.all_play or game.settings.real_dice
        if game.round.box_shut and not game.round.winners and not must_wait:
            winners = game.referee.round_winners(game)
            self.add(ev.RoundWon(winners), *stakes.settle_round(game, winners))

    def _decide(self, winners: Seats, *, early: bool) -> None:
        game = self.game
        self.add(*stakes.empty_round_pool(game))
        may_break = game.settings.format.tie_break and not game.tied and game.level_for < MOST_REPLAYS
        if len(winners) > 1 and may_break:
            self.add(ev.TieBreakCalled(winners))
        else:
            self.add(*stakes.empty_game_pool(game, winners), ev.GameEnded(winners, self._seed, early))


def _due_at_a_box(game: Game) -> Seats:
    """The seats whose turns are due but have not started."""
    waiting = game.referee.to_play(game)
    playing = waiting if game.settings.format.together else waiting[:1]
    return tuple(seat for seat in playing if seat not in game.turns)
