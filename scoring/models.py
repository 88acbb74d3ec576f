from datetime import timedelta
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, FeedTracked, MayHaveClub, Player, User
from core.models import KEY_LENGTH

MOST_DEALS = 1000
MOST_LOOSE_DEALS = 200  # that wait to be lined up, and again that are set aside
NOTE_LENGTH = 200
OPEN_END = 0  # as a new sheet's length, where None would ask for the usual one
GUEST_LIST_LIFE = timedelta(days=180)  # after its last change
MOST_GUEST_CHANGES = 5000

# Each has a hundredth, in which the stake is given.
CURRENCY_SIGNS = {
    "EUR": "€",
    "CHF": "CHF",
    "GBP": "£",
    "USD": "US$",
    "CAD": "CA$",
    "AUD": "AU$",
    "NZD": "NZ$",
}
CURRENCY_SIGNS |= {code: code for code in ("DKK", "NOK", "SEK", "PLN", "CZK", "BRL", "NAD", "ZAR")}
CURRENCIES = [(code, code if sign == code else f"{code} ({sign})") for code, sign in CURRENCY_SIGNS.items()]


class CardGame(models.TextChoices):
    SKAT = "skat", "Skat"
    THIRTY_ONE = "thirty_one", _("Thirty-one")


class Sheet(MayHaveClub, FeedTracked):
    # None: a practice game, a list without an account, or a sheet that an import has yet to hand over.
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="sheets")
    game = models.CharField(max_length=16, choices=CardGame)
    rules = models.JSONField()  # all of them, so that a changed preset never rewrites the past
    # In deals. None for an open end, or if the game itself decides.
    length = models.PositiveIntegerField(null=True)
    played_on = models.DateField(default=timezone.localdate)
    version = models.PositiveIntegerField(default=1)
    totals = models.JSONField(null=True)  # of a list kept on paper; they count instead of the deals
    closed = models.BooleanField(default=False)
    signed_by = models.CharField(max_length=NOTE_LENGTH, blank=True)
    finished = models.BooleanField(default=False)
    watch_code = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001 - NULLs never collide
    table_code = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001 - as above
    # A code ends with its maker's access to the club.
    watch_code_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    table_code_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # Deals that are not on the list: see `scoring.state.UnlistedDeal`.
    waiting = models.JSONField(default=list)  # they differ from it, and a person has yet to line them up
    set_aside = models.JSONField(default=list)
    pending = models.BooleanField(default=False)  # it has entries that the desk has yet to confirm
    twice = models.BooleanField(default=False)  # totals count once a second entry agrees with the first
    currency = models.CharField(max_length=3, choices=CURRENCIES, default="EUR")
    kitty = models.BooleanField(default=False)  # the money goes there, and not to the other players
    # Only a guest list has this. Such a list has no club, and whoever has its table code is in charge of it.
    expires_on = models.DateField(null=True, db_index=True)

    class Meta:
        ordering = ["-played_on", "-created"]
        indexes = [models.Index(fields=["club", "-played_on", "-created"])]

    def __str__(self) -> str:
        return f"{self.get_game_display()} {self.played_on}"

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.pk])

    @property
    def is_guest_list(self) -> bool:
        return self.expires_on is not None

    @property
    def has_expired(self) -> bool:
        return self.expires_on is not None and self.expires_on <= timezone.localdate()

    @property
    def currency_sign(self) -> str:
        return CURRENCY_SIGNS[self.currency]

    @property
    def signed(self) -> bool:
        return bool(self.signed_by)

    @property
    def submitted(self) -> bool:
        return self.finished and self.pending

    @property
    def counts(self) -> bool:
        return self.finished and not self.pending

    @property
    def awaits_second_entry(self) -> bool:
        return self.submitted and self.twice and self.totals is not None


class Seat(models.Model):
    """A player at a sheet. The result is recounted from the deals with every change, for seasons to sum."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    # Who plays the seat from that deal on. Its points stay with the seat.
    substitute = models.ForeignKey(Player, models.PROTECT, null=True, related_name="substitutions")
    substitute_from = models.PositiveIntegerField(null=True)
    rank = models.PositiveSmallIntegerField(default=1)
    total = models.IntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["sheet", "number"], name="one_player_per_seat"),
            models.UniqueConstraint(fields=["sheet", "player"], name="one_seat_per_player"),
        ]

    def __str__(self) -> str:
        return f"{self.player} / {self.substitute}" if self.substitute_id else str(self.player)


class Action(models.TextChoices):
    ENTERED = "entered", _("Entered")
    CORRECTED = "corrected", _("Corrected")
    UNDONE = "undone", _("Taken back")
    TOTALS = "totals", _("Totals entered")
    TOTALS_REMOVED = "totals_removed", _("Totals removed")
    MOVED = "moved", _("Season changed")
    CLOSED = "closed", _("Closed early")
    CONFIRMED = "confirmed", _("Confirmed")
    SUBSTITUTED = "substituted", _("Substitute")
    SUBSTITUTE_REMOVED = "sub_removed", _("Substitute taken back")
    SHORTENED = "shortened", _("The table has changed, so this list ends early")
    RESEATED = "reseated", _("Seats changed")
    SIGNED = "signed", _("Signed")
    REOPENED = "reopened", _("Reopened")
    REDATED = "redated", _("Date corrected")
    RESIZED = "resized", _("Length corrected")
    REORDERED = "reordered", _("Seat order corrected")
    HANDED_IN = "handed_in", _("Handed in, to be lined up")
    WITHDRAWN = "withdrawn", _("Taken back before it was lined up")
    PLACED = "placed", _("Put in this place")
    LINED_UP = "lined_up", _("Deals lined up")
    LINE_UP_UNDONE = "line_up_undone", _("Lining up taken back")
    RESTORED = "restored", _("Thrown away, and brought back by the deals on a phone")
    CARRIED = "carried", _("Taken over")
    EXTENDED = "extended", _("One more round")
    MONEY = "money", _("Money changed")
    RENAMED = "renamed", _("Names corrected")
    ADOPTED = "adopted", _("Names matched with the club's players")
    GIVEN_BACK = "given_back", _("Given back by the club")
    PHOTO = "photo", _("Read from a photo")
    PHOTO_UNDONE = "photo_undone", _("Photo taken back")


class Change(models.Model):
    """A line of a sheet's history. It is never edited."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="changes")
    action = models.CharField(max_length=16, choices=Action)
    number = models.PositiveIntegerField(null=True)
    revision = models.PositiveIntegerField(null=True)
    facts = models.JSONField(default=dict)
    score = models.IntegerField(null=True)  # as the engine gave it at the time
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    author = models.ForeignKey(User, models.PROTECT, null=True)
    by_table = models.BooleanField(default=False)  # made with the table's code
    at = models.DateTimeField(auto_now_add=True)
    key = models.CharField(max_length=KEY_LENGTH, null=True)  # noqa: DJ001 - NULLs never collide
    digest = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["sheet", "key"], name="key_changes_once"),
            models.UniqueConstraint(fields=["sheet", "number", "revision"], name="revision_made_once"),
        ]

    def __str__(self) -> str:
        return self.get_action_display()


class IdleKey(models.Model):
    """The idempotency key of a request that changed nothing, so that its repeat changes nothing either."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="idle_keys")
    key = models.CharField(max_length=KEY_LENGTH)
    digest = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sheet", "key"], name="key_idles_once")]

    def __str__(self) -> str:
        return self.key


class Deal(models.Model):
    """A deal as it stands now: the latest of its changes."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="deals")
    number = models.PositiveIntegerField()
    revision = models.PositiveIntegerField()
    facts = models.JSONField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["sheet", "number"], name="deal_entered_once")]

    def __str__(self) -> str:
        return str(self.number)


class DiscardedSheet(models.Model):
    """Keeps enough of a deleted sheet to restore it, in case a phone still has deals for it."""

    id = models.UUIDField(primary_key=True)
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    game = models.CharField(max_length=16, choices=CardGame)
    rules = models.JSONField()
    length = models.PositiveIntegerField(null=True)
    played_on = models.DateField()
    version = models.PositiveIntegerField()
    table_code = models.CharField(max_length=64, null=True)  # noqa: DJ001 - as on a sheet
    table_code_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    seats = models.JSONField()  # in their order, each seat's id and its player's
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.get_game_display()} {self.played_on}"


Facts = dict[str, Any]
