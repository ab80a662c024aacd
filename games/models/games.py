"""Games and their score sheets."""

from django.db import models
from pydantic import TypeAdapter

from games.engine.formats import REFEREES
from games.engine.formats.referee import Referee
from games.engine.rules import Rules
from games.models.tables import Player, Table

_RULES = TypeAdapter(Rules)


class Game(models.Model):
    id = models.CharField(primary_key=True, max_length=32)
    table = models.ForeignKey(Table, models.CASCADE, related_name="games", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=8)
    real_dice = models.BooleanField()
    settings = models.JSONField()
    rules_key = models.TextField(default="", help_text="Equal for equal house rules, in any release.")
    limit = models.PositiveBigIntegerField(null=True)
    commitment = models.CharField(max_length=64)
    seed = models.CharField(max_length=64, default="", help_text="Empty until the game ends.")
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    ended_early = models.BooleanField(default=False)
    first_version = models.PositiveBigIntegerField()
    last_version = models.PositiveBigIntegerField(null=True)
    reviewed = models.BooleanField(
        db_default=False, help_text="Whether its seats have their luck and choices."
    )

    class Meta:
        constraints = (models.UniqueConstraint(fields=("table", "number"), name="one_game_for_a_number"),)

    def __str__(self) -> str:
        return f"Game {self.number}"

    @property
    def rules(self) -> Rules:
        return _RULES.validate_python(self.settings["rules"])

    @property
    def referee(self) -> Referee:
        return REFEREES[self.kind]


class Seat(models.Model):
    """A player's part in a game that has ended."""

    class Result(models.TextChoices):
        WIN = "win"
        DRAW = "draw"
        LOSS = "loss"
        NONE = "none", "No result"

    id = models.CharField(primary_key=True, max_length=48)
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    order = models.PositiveIntegerField(help_text="From 0, in the order of first playing.")
    place = models.PositiveIntegerField(help_text="1 plus the number of seats that did better.")
    total = models.PositiveBigIntegerField()
    rounds_won = models.FloatField(help_text="A draw of k seats counts 1/k.")
    result = models.CharField(max_length=4, choices=Result)
    luck = models.FloatField(null=True)
    choices = models.FloatField(null=True)

    def __str__(self) -> str:
        return self.id


class Round(models.Model):
    """A round, stored from its first roll. It stays unfinished if the game is ended during it."""

    id = models.CharField(primary_key=True, max_length=48)
    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    seats = models.JSONField(help_text="Players' refs, in order of play.")
    winners = models.JSONField(help_text="Players' refs. More than one is a draw.")
    tie_break = models.BooleanField(default=False)
    finished = models.BooleanField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("game", "number"), name="one_round_for_a_number"),)

    def __str__(self) -> str:
        return f"Round {self.number}"


class Turn(models.Model):
    """A turn, stored only when its round ends, since until then a scorekeeper may undo it."""

    id = models.CharField(primary_key=True, max_length=64)
    round = models.ForeignKey(Round, models.CASCADE, related_name="turns")
    player = models.ForeignKey(Player, models.CASCADE, related_name="turns")
    number = models.PositiveIntegerField(help_text="From 1, within the round.")
    open = models.JSONField()
    score = models.PositiveBigIntegerField()
    reason = models.CharField(max_length=8)
    stand_in = models.BooleanField()
    knocked_out = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Turn {self.number}"


class TakenDown(models.Model):
    """The latest score that a co-host tapped in for a seat, with stakes on it."""

    id = models.CharField(primary_key=True, max_length=64)
    round = models.ForeignKey(Round, models.CASCADE, related_name="taken_down")
    ref = models.CharField(max_length=8, help_text="Whose score it was.")
    by = models.CharField(max_length=8)
    score = models.PositiveBigIntegerField()

    class Meta:
        verbose_name_plural = "scores taken down"

    def __str__(self) -> str:
        return self.id


class Intervention(models.Model):
    """Someone sat another out or removed them, called the stand-in, or ended the game."""

    id = models.CharField(primary_key=True, max_length=64)
    game = models.ForeignKey(Game, models.CASCADE, related_name="interventions")
    round = models.PositiveIntegerField()
    by = models.CharField(max_length=8)
    act = models.CharField(max_length=8)
    ref = models.CharField(max_length=8, help_text="Whose seat it was. Empty for the end of the game.")

    def __str__(self) -> str:
        return self.id


class Reopening(models.Model):
    """The owner took back a confirmed round. What it had paid out stays in the ledger, but is void."""

    id = models.CharField(primary_key=True, max_length=48)
    game = models.ForeignKey(Game, models.CASCADE, related_name="reopenings")
    round = models.ForeignKey(Round, models.CASCADE, related_name="reopenings")
    by = models.CharField(max_length=8)
    entries = models.PositiveBigIntegerField(help_text="How many the ledger then held.")

    def __str__(self) -> str:
        return self.id
