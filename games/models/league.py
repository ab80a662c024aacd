"""A table as a club: its name, how it settles up, its seasons, and the results that it has imported."""

from django.db import models

from games.models.tables import Table


class Club(models.Model):
    """A table's name and settle-up details. There is at most one, made when any of them is first set."""

    id = models.CharField(primary_key=True, max_length=16)
    table = models.ForeignKey(Table, models.CASCADE, related_name="clubs")
    name = models.CharField(max_length=64)
    banker = models.CharField(max_length=8, help_text="The ref of whoever everyone settles with, if anyone.")
    said = models.JSONField(help_text="Payments that wait to be confirmed: payer, payee and amount.")
    links = models.JSONField(help_text="Payment links, by players' refs.")

    def __str__(self) -> str:
        return self.name or self.id


class Season(models.Model):
    """A league season. A table's first has no row until one of its fields is set."""

    id = models.CharField(primary_key=True, max_length=32)
    table = models.ForeignKey(Table, models.CASCADE, related_name="seasons")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=64)
    best_nights = models.PositiveIntegerField(null=True)
    first_game = models.PositiveIntegerField(null=True, help_text="Empty if it has only imported results.")
    teams = models.JSONField(help_text="Teams' names, by players' refs.")

    def __str__(self) -> str:
        return f"Season {self.number}"


class Import(models.Model):
    """The results that one file added or corrected, in one row so that a long sheet is stored quickly."""

    id = models.CharField(primary_key=True, max_length=32)
    table = models.ForeignKey(Table, models.CASCADE, related_name="imports")
    number = models.PositiveIntegerField()
    at = models.DateTimeField()
    season = models.PositiveIntegerField()
    best = models.CharField(max_length=4, help_text="Which score wins: low or high.")
    results = models.PositiveIntegerField()
    taken_back = models.BooleanField()
    games = models.JSONField(help_text="Each game's date, its name, and scores by players' refs.")

    def __str__(self) -> str:
        return f"Import {self.number}"
