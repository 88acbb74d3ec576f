from django.db import models
from django.urls import reverse

from clubs.models import NAME_LENGTH, Club, Record
from scoring.models import CardGame, Sheet

MOST_SERIES = 10_000


class Season(Record):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=NAME_LENGTH)
    game = models.CharField(max_length=16, choices=CardGame)
    formula = models.JSONField()

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pk])


class SeasonSheet(models.Model):
    """A sheet stands alone; it is the season that knows which sheets count."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="entries")
    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="season_entry")

    def __str__(self) -> str:
        return f"{self.sheet} in {self.season}"
