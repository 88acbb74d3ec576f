from django.db import models
from django.urls import reverse

from clubs.models import Club
from core.models import SortedByName, UUIDModel

CLUB_NUMBER_LENGTH = 20


class MemberClub(SortedByName, UUIDModel):
    """A club that belongs to a federation. A federation is a `Club` that has some.

    Its players are those of the federation's players whose `home_club` is its name.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="member_clubs")  # the federation
    number = models.CharField(max_length=CLUB_NUMBER_LENGTH, blank=True)
    members = models.PositiveIntegerField(null=True)  # as the club has reported them
    # The same club on this installation, whose owners act for it without a link.
    local_club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="affiliations")

    def get_absolute_url(self) -> str:
        return reverse("member_club", args=[self.pk])
