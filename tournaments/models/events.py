from collections import Counter
from typing import Any
from uuid import UUID

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, FeedTracked, Player, User
from core.models import NAME_LENGTH, Named, SortedByName, UUIDModel
from engine.skat.rules import SERIES_ROUNDS
from scoring.models import NOTE_LENGTH, CardGame
from tournaments.calculations.ages import FORMER_AGES, is_in_age_class, usual_age
from tournaments.calculations.money import signed
from tournaments.models.leagues import Division, LeagueTeam
from tournaments.models.seasons import Season

# What "same as last time" copies.
_SETTINGS = (
    *("game", "rules", "starts_at", "venue", "series_planned", "deals_per_seat", "deals", "minutes"),
    *("table_size", "clubs_apart", "blind_entry", "advancing", "by_match_points", "weight", "qualifiers"),
    *("fees", "prizes"),
)


class Event(Named, FeedTracked):
    """An evening, a tournament, or one match of a league."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="events")
    played_on = models.DateField(default=timezone.localdate)
    season = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="events")
    division = models.ForeignKey(Division, models.CASCADE, null=True, related_name="matches")
    match_day = models.PositiveSmallIntegerField(null=True)
    public = models.BooleanField(default=False)
    sign_up_code = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001 - NULLs never collide
    finished = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=1)

    game = models.CharField(max_length=16, choices=CardGame)
    rules = models.JSONField()
    starts_at = models.TimeField(null=True)
    venue = models.CharField(max_length=NOTE_LENGTH, blank=True)
    series_planned = models.PositiveSmallIntegerField(null=True)
    deals_per_seat = models.PositiveSmallIntegerField(default=SERIES_ROUNDS)  # Skat
    deals = models.PositiveSmallIntegerField(null=True)  # in a series of 31 for points
    minutes = models.PositiveSmallIntegerField(null=True)  # for a series
    table_size = models.PositiveSmallIntegerField(default=4)
    clubs_apart = models.BooleanField(default=False)
    blind_entry = models.BooleanField(default=False)
    advancing = models.PositiveSmallIntegerField(null=True)  # from each table; makes it a knock-out
    by_match_points = models.BooleanField(default=False)  # how teams are ranked
    weight = models.PositiveSmallIntegerField(default=1)  # multiplies a season's ranking points
    qualifiers = models.PositiveIntegerField(null=True)
    fees = models.JSONField(default=dict)
    prizes = models.JSONField(default=dict)

    class Meta:
        ordering = ["-played_on", "-created"]

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.pk])

    def settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _SETTINGS}


class EventPart(UUIDModel):
    event: "models.ForeignKey[Event, Event]"

    class Meta:
        abstract = True

    @property
    def club_id(self) -> UUID:
        return self.event.club_id


class Team(SortedByName, EventPart):
    class Kind(models.TextChoices):
        TEAM = "team", _("Team")
        TANDEM = "tandem", _("Tandem")

    event = models.ForeignKey(Event, models.CASCADE, related_name="teams")
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.TEAM)
    league_team = models.ForeignKey(LeagueTeam, models.CASCADE, null=True, related_name="appearances")
    is_host = models.BooleanField(default=False)  # of a league's match

    @property
    def members(self) -> "models.QuerySet[Entry]":
        return Entry.objects.filter(**{self.kind: self})


class Entry(EventPart):
    """A player who has checked in."""

    class Status(models.TextChoices):
        PLAYING = "playing", _("playing")
        LEFT = "left", _("has left")
        EXCLUDED = "excluded", _("excluded")

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=16, choices=Status, default=Status.PLAYING)
    substitute = models.BooleanField(default=False)  # owes no entry fee
    # The substitute who plays the later series in this player's place.
    replaced_by = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    team = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="+")
    tandem = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="+")
    prize_awarded = models.PositiveIntegerField(null=True)  # in cents, when the event was finished

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["event", "player"], name="checked_in_once"),
            models.UniqueConstraint(fields=["event", "number"], name="start_number_given_once"),
        ]

    def __str__(self) -> str:
        return str(self.player)

    def get_absolute_url(self) -> str:
        return reverse("entry", args=[self.pk])

    @property
    def paid(self) -> Counter[str]:
        """The cents paid, by kind. For a list of entries, prefetch `payments`."""
        paid: Counter[str] = Counter()
        for line in self.payments.all():
            paid[line.kind] += signed(line.kind, line.amount)
        return paid


class SignUp(SortedByName, EventPart):
    """A name left beforehand by anyone with the link. It becomes a player only at the desk."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="sign_ups")
    home_club = models.CharField(max_length=NAME_LENGTH, blank=True)


class Ranking(EventPart):
    """A side ranking from the same lists."""

    class Kind(models.TextChoices):
        WOMEN = "women", _("Women")
        JUNIORS = "juniors", _("Juniors")
        SENIORS = "seniors", _("Seniors")
        OWN = "own", _("Another group")
        TEAM = "team", _("Teams")
        TANDEM = "tandem", _("Tandems")

    event = models.ForeignKey(Event, models.CASCADE, related_name="rankings")
    kind = models.CharField(max_length=16, choices=Kind)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    entries = models.ManyToManyField(Entry, related_name="rankings")
    prizes = models.JSONField(default=list)  # in cents, out of the pot
    age = models.PositiveSmallIntegerField(null=True)  # the limit of juniors and seniors

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.name or str(self.get_kind_display())

    @property
    def of_teams(self) -> bool:
        return self.kind in Team.Kind.values

    @property
    def age_limit(self) -> int | None:
        """Juniors are younger than this as the year begins, and seniors at least as old."""
        return self.age or FORMER_AGES.get(self.kind)

    @property
    def chosen_age(self) -> int | None:
        """The limit, if somebody has set another than the federation's."""
        return None if self.age == usual_age(self.kind, self.event.played_on.year) else self.age

    def fits(self, player: Player) -> bool:
        if self.kind == self.Kind.WOMEN:
            return player.woman
        return is_in_age_class(self.kind, self.age_limit, self.event.played_on.year, player.birth_year)


class NextStage(EventPart):
    """Remembers who qualified for another event, so that a correction here can say whom it concerns."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="next_stages")
    stage = models.ForeignKey(Event, models.CASCADE, related_name="+")
    ranking = models.ForeignKey(Ranking, models.CASCADE, null=True, related_name="+")
    best = models.PositiveIntegerField()
    qualified = models.JSONField()  # start numbers

    class Meta:
        ordering = ["created"]


class Penalty(EventPart):
    """Points that the director takes off. The list stays as it is, and a withdrawn one on record."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="penalties")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="penalties")
    series = models.ForeignKey("Series", models.CASCADE, related_name="penalties")
    points = models.PositiveIntegerField(default=0)
    voids = models.BooleanField(default=False)  # the series counts zero
    reason = models.CharField(max_length=NOTE_LENGTH)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    withdrawn_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["created"]


class Lot(EventPart):
    """A lot that settles a tie which games won and lost do not."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="lots")
    order = models.JSONField()  # start numbers, or the ids of teams
    after_series = models.PositiveSmallIntegerField()
    drawn_here = models.BooleanField()  # by the computer, and not with cards at the desk
    author = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["created"]
