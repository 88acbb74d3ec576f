from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Player, User
from core.models import NAME_LENGTH, UUIDModel
from scoring.models import NOTE_LENGTH


def protect_if_dues(collector: Any, field: Any, lines: Any, using: str) -> None:
    """A player stays while a payment of dues stands. Other lines only lose the name."""
    has_paid = sum(line.amount for line in lines if line.kind == CashEntry.Kind.DUES)
    (models.PROTECT if has_paid else models.SET_NULL)(collector, field, lines, using)


class CashEntry(UUIDModel):
    """A line of a club's cash book. It is never edited or deleted: a slip is reversed by another line."""

    class Kind(models.TextChoices):
        ENTRY = "entry", _("Entry fee")
        GAMES = "games", _("Series and lost games")
        PRIZE = "prize", _("Prize")
        EXTRA = "extra", _("From the club or a sponsor")
        DUES = "dues", _("Dues")
        DONATION = "donation", _("Donations")
        FEDERATION = "federation", _("Federation and league")
        SUPPLIES = "supplies", _("Cards and supplies")
        RENT = "rent", _("Rent")
        FESTIVITIES = "festivities", _("Food, drink and festivities")
        TRAVEL = "travel", _("Travel")
        BANKING = "banking", _("Bank charges and interest")
        DIFFERENCE = "difference", _("Difference on counting")
        OTHER = "other", _("Other")
        # These two are neither income nor expense.
        OPENING = "opening", _("Opening balance")
        TRANSFER = "transfer", _("Transfer")

    class Account(models.TextChoices):
        CASH = "cash", _("Cash")
        BANK = "bank", _("Bank")

    club = models.ForeignKey(Club, models.CASCADE, related_name="cash_entries")
    number = models.PositiveIntegerField()
    booking = models.PositiveIntegerField()  # the number of the first of the lines that were booked together
    day = models.DateField(default=timezone.localdate)  # decides in which year it counts
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    amount = models.BigIntegerField()  # in cents, and negative for what is paid out
    account = models.CharField(max_length=8, choices=Account, default=Account.CASH)
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.OTHER)
    purpose = models.CharField(max_length=NOTE_LENGTH, blank=True)  # where the kind does not say it
    event = models.ForeignKey("Event", models.SET_NULL, null=True, related_name="payments")
    entry = models.ForeignKey("Entry", models.SET_NULL, null=True, related_name="payments")
    season = models.ForeignKey("Season", models.SET_NULL, null=True, related_name="payments")  # of a prize
    # The line goes on naming the player after a check-in has been taken back.
    player = models.ForeignKey(Player, protect_if_dues, null=True, related_name="payments")
    reverses = models.OneToOneField("self", models.RESTRICT, null=True, related_name="reversal")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="cash_number_given_once")]

    def __str__(self) -> str:
        return self.purpose or str(self.get_kind_display())


EVENT_KINDS = CashEntry.Kind.choices[:4]


class ClosedYear(UUIDModel):
    """Closes the cash book up to the end of this year, and so all earlier years too."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="closed_years")
    year = models.PositiveSmallIntegerField()
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["year"]
        constraints = [models.UniqueConstraint(fields=["club", "year"], name="year_closed_once")]


class DuesRate(UUIDModel):
    """The yearly dues of one kind of member, from this year until a later rate replaces it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="dues_rates")
    year = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=16, choices=Player.Kind)
    amount = models.PositiveIntegerField()  # in cents

    class Meta:
        ordering = ["year"]
        constraints = [models.UniqueConstraint(fields=["club", "year", "kind"], name="one_rate_a_year")]


class FixedDues(UUIDModel):
    """One member's dues for one year, which no longer follow from the rates and the member's record.

    Merging two players can leave two for a year. The higher one then counts.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="fixed_dues")
    year = models.PositiveSmallIntegerField()
    amount = models.PositiveIntegerField()  # in cents
    closing = models.ForeignKey(ClosedYear, models.CASCADE, null=True, related_name="+")  # if that fixed them


class BankAccount(UUIDModel):
    """Where members pay, as a GiroCode tells their banking app."""

    club = models.OneToOneField(Club, models.CASCADE, related_name="bank_account")
    holder = models.CharField(max_length=NAME_LENGTH)
    iban = models.CharField(max_length=34)
