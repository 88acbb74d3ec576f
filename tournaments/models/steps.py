from django.db import models
from django.utils.translation import gettext_lazy as _

from clubs.models import Player, User
from tournaments.models.events import Event, EventPart


class Step(EventPart):
    """A line of the desk's history. It is never edited: a slip is undone by another step."""

    class Kind(models.TextChoices):
        SEAT = "seat", _("Seated")
        WITHDRAW = "withdraw", _("Seating taken back")
        REARRANGE = "rearrange", _("Seating changed by hand")
        SWAP = "swap", _("Seats swapped")
        JOIN = "join", _("Latecomer seated")
        LEAVE = "leave", _("Left the table")
        SUBSTITUTE = "substitute", _("Substitute")
        STATUS = "status", _("Status changed")
        DROP = "drop", _("List removed")
        CORRECT = "correct", _("Table corrected")
        ACCEPT = "accept", _("Seating left as it is")
        STAGE = "stage", _("Next stage left as it is")
        UNDO = "undo", _("Undone")

    event = models.ForeignKey(Event, models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=16, choices=Kind)
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="steps")
    other = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="steps_as_other")
    facts = models.JSONField(default=dict)  # for its wording: series, table, deal, status
    # These hold what the step changed, in the format of `tournaments.events.selectors.snapshot`.
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)
    undoes = models.OneToOneField("self", models.RESTRICT, null=True, related_name="undone_by")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="step_number_given_once")]
