from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Token, User
from core.models import UUIDModel
from tournaments.models.events import Event
from tournaments.models.federation import MemberClub
from tournaments.models.leagues import LeagueTeam


class Link(UUIDModel):
    """Lets somebody without an account do one job for a club. Its code opens pages, and is an API token."""

    class Job(models.TextChoices):
        CAPTAIN = "captain", _("Captain")  # of the `league_team`
        HOST = "host", _("Host")  # of the `event`
        CLUB = "club", _("Member club")  # for the `member_club`, and with an `event` only for that

    club = models.ForeignKey(Club, models.CASCADE, related_name="links")
    job = models.CharField(max_length=16, choices=Job)
    league_team = models.ForeignKey(LeagueTeam, models.CASCADE, null=True, related_name="links")
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="links")
    member_club = models.ForeignKey(MemberClub, models.CASCADE, null=True, related_name="links")
    last_day = models.DateField(null=True)
    code = models.CharField(max_length=64, unique=True)
    token = models.OneToOneField(Token, models.CASCADE, related_name="+")
    # A name-only user without any role, under which the histories list what the link's holder does.
    author = models.OneToOneField(User, models.PROTECT, related_name="+")
    # The link ends when its maker loses access.
    made_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["created"]

    def get_absolute_url(self) -> str:
        return reverse("open_link", args=[self.code])

    @property
    def has_ended(self) -> bool:
        """A link ends with its league or event, or after its last day. Reopening brings it back."""
        if self.last_day and self.last_day < timezone.localdate():
            return True
        part = self.league_team or self.event
        if part and part.division:
            return part.division.league.finished
        return bool(self.event and self.event.finished)
