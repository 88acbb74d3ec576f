from typing import Any
from uuid import UUID

from django.db import models
from django.urls import reverse

from clubs.models import Club, FeedTracked
from core.models import Named, SortedByName, UUIDModel
from scoring.models import NOTE_LENGTH, CardGame
from tournaments.models.federation import MemberClub


class League(Named, FeedTracked):
    """One season of a team league. Each of its matches is an event."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="leagues")
    game = models.CharField(max_length=16, choices=CardGame)
    series_per_day = models.PositiveSmallIntegerField(default=2)
    legs = models.PositiveSmallIntegerField(default=1)  # how often the fixtures are played through
    promoted = models.PositiveSmallIntegerField(default=1)
    relegated = models.PositiveSmallIntegerField(default=1)
    # Each match has a host, who submits a report, and is provisional until an owner approves that.
    hosted = models.BooleanField(default=False)
    public = models.BooleanField(default=False)
    finished = models.BooleanField(default=False)

    class Meta:
        ordering = ["finished", "-created"]

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.pk])

    def settings(self) -> dict[str, Any]:
        """Returns the settings that the next season takes over."""
        names = ("game", "series_per_day", "legs", "promoted", "relegated", "hosted")
        return {name: getattr(self, name) for name in names}


class Division(Named, UUIDModel):
    league = models.ForeignKey(League, models.CASCADE, related_name="divisions")
    level = models.PositiveSmallIntegerField()  # 1 is the top
    final_table = models.JSONField(null=True)  # once the league is finished

    class Meta:
        ordering = ["level"]


class LeagueTeam(SortedByName, UUIDModel):
    division = models.ForeignKey(Division, models.CASCADE, related_name="teams")
    withdrawn = models.BooleanField(default=False)
    member_club = models.ForeignKey(MemberClub, models.SET_NULL, null=True, related_name="teams")
    # Where and when its home matches begin.
    venue = models.CharField(max_length=NOTE_LENGTH, blank=True)
    starts_at = models.TimeField(null=True)

    class Meta:
        ordering = ["sort_name"]

    def get_absolute_url(self) -> str:
        return reverse("league_team", args=[self.pk])

    @property
    def club_id(self) -> UUID:
        return self.division.league.club_id
