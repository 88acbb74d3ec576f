"""What a league stores beside its matches' lists: squads, reports and the officer's decisions."""

from uuid import UUID

from django.db import models
from django.utils.translation import gettext_lazy as _

from clubs.models import Player, User
from core.models import UUIDModel
from tournaments.models.events import Event, EventPart
from tournaments.models.leagues import League, LeagueTeam

REASON_LENGTH = 1000


class SquadPlace(UUIDModel):
    """A player who may be lined up for a team. Merging two players can leave one with two places."""

    league_team = models.ForeignKey(LeagueTeam, models.CASCADE, related_name="squad_places")
    player = models.ForeignKey(Player, models.CASCADE, related_name="squad_places")

    class Meta:
        ordering = ["created"]


class ReportLine(EventPart):
    """A line of a match's report. Lines are only added, and the report's state follows from them."""

    class Kind(models.TextChoices):
        SUBMITTED = "submitted", _("Report submitted")
        SIGNED = "signed", _("Signed")
        PROTESTED = "protested", _("Protest")
        REOPENED = "reopened", _("Reopened for correction")
        APPROVED = "approved", _("Approved")
        UNAPPROVED = "unapproved", _("Approval taken back")

    event = models.ForeignKey(Event, models.CASCADE, related_name="report_lines")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=16, choices=Kind)
    league_team = models.ForeignKey(LeagueTeam, models.CASCADE, null=True, related_name="+")
    text = models.CharField(max_length=REASON_LENGTH, blank=True)
    # A hash of the figures at the time. A signature counts only while they are the same.
    figures = models.CharField(max_length=16)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="report_line_numbered_once")]

    def __str__(self) -> str:
        return str(self.get_kind_display())


class Decision(UUIDModel):
    """What a league's officer has ruled, and why. One that is withdrawn stays on record."""

    class Kind(models.TextChoices):
        AWARD = "award", _("Points awarded")  # to the `league_team`
        DEDUCT = "deduct", _("Points deducted")  # from the `league_team`
        ANNUL = "annul", _("Match annulled")  # the `event` counts for nobody
        ALLOW = "allow", _("Player allowed")  # the `player`, for the `league_team` in the `event`

    league = models.ForeignKey(League, models.CASCADE, related_name="decisions")
    kind = models.CharField(max_length=16, choices=Kind)
    league_team = models.ForeignKey(LeagueTeam, models.CASCADE, null=True, related_name="decisions")
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="decisions")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="decisions")
    match_points = models.PositiveSmallIntegerField(default=0)
    points = models.PositiveIntegerField(default=0)
    reason = models.CharField(max_length=REASON_LENGTH)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    withdrawn_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return str(self.get_kind_display())

    @property
    def club_id(self) -> UUID:
        return self.league.club_id
