from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _

from clubs.models import Player
from core.models import NAME_LENGTH
from tournaments.models.events import Event, EventPart
from tournaments.models.federation import MemberClub
from tournaments.models.seasons import Season

ORIGIN_LENGTH = 64


class Championship(EventPart):
    """Makes an event a federation's championship, whose players are named beforehand."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="championship")
    category = models.CharField(max_length=16, choices=Season.Category, blank=True)  # only these may play


class Allotment(EventPart):
    """The places of one member club, those of a lower level's qualifiers, or the personal places."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="allotments")
    member_club = models.ForeignKey(MemberClub, models.CASCADE, null=True, related_name="allotments")
    # Qualifiers have the id and the name of the table that they come from.
    origin = models.CharField(max_length=ORIGIN_LENGTH, blank=True)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    places = models.PositiveIntegerField(null=True)  # personal places are not counted

    class Meta:
        ordering = ["created"]
        constraints = [models.UniqueConstraint(fields=["event", "member_club"], name="one_allotment_a_club")]

    def __str__(self) -> str:
        return str(self.member_club or self.name or _("Personal places"))

    def get_absolute_url(self) -> str:
        return reverse("allotment", args=[self.pk])


class Nominee(EventPart):
    """A player who is named for an allotment. The first have its places, and the others are reserves."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="nominees")
    allotment = models.ForeignKey(Allotment, models.CASCADE, related_name="nominees")
    player = models.ForeignKey(Player, models.CASCADE, related_name="nominees")
    position = models.PositiveIntegerField()
    withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["position", "created"]
        constraints = [models.UniqueConstraint(fields=["allotment", "player"], name="named_once")]
