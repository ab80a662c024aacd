"""What the solver made of each seat's choices."""

from django.db import models

from games.models.games import Seat


class Appraisal(models.Model):
    """The quality of a seat's choices, stored when its game is first reviewed. It holds no name."""

    id = models.CharField(primary_key=True, max_length=48)
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="appraisal")
    decisions = models.PositiveIntegerField(help_text="Unaided choices between moves of different worth.")
    at_stake = models.FloatField(help_text="What the worst move would have given up, over all of them.")
    given_up = models.FloatField()
    lesson = models.JSONField(null=True, help_text="Only people have one.")

    def __str__(self) -> str:
        return self.id
