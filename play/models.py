from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.keys import new_secret
from clubs.models import Record, User
from scoring.models import CardGame, Sheet

NICKNAME_LENGTH = 24
HOST = 1  # the seat of whoever opens a table, and so everyone's in a Daily


class Level(models.TextChoices):
    BEGINNER = "beginner", _("Beginner")
    CLUB = "club", _("Club player")
    EXPERT = "expert", _("Expert")


class Pace(models.IntegerChoices):
    """The milliseconds that a bot waits for show."""

    CALM = 1300, _("Calm")
    BRISK = 700, _("Brisk")
    INSTANT = 0, _("Instant")


class Profile(Record):
    """Somebody who plays online. A guest is known by the browser's session."""

    user = models.OneToOneField(User, models.CASCADE, null=True, related_name="play_profile")
    nickname = models.CharField(max_length=NICKNAME_LENGTH, blank=True)
    nickname_key = models.TextField(null=True, unique=True)  # noqa: DJ001 - NULLs never collide
    four_colours = models.BooleanField(default=False)
    pace = models.PositiveSmallIntegerField(choices=Pace, default=Pace.BRISK)
    active = models.DateTimeField(null=True)  # last, away from any table

    def __str__(self) -> str:
        return self.nickname or (self.user.username if self.user else "")


class Table(Record):
    """An online game on a sheet. Its deal is the cards and the moves; all else is replayed from them."""

    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="online")
    for_club = models.BooleanField(default=False)  # otherwise it owns its sheet, and a club without members
    day = models.DateField(null=True)  # of a Daily
    level = models.CharField(max_length=16, choices=Level)
    pace = models.PositiveSmallIntegerField(choices=Pace)
    seed = models.CharField(max_length=64)  # secret: every deal follows from it
    code = models.CharField(max_length=64, unique=True, default=new_secret)  # of the link for friends
    origin = models.CharField(max_length=100, blank=True)  # of a second try: the page to go back to
    rematch = models.OneToOneField("self", models.SET_NULL, null=True)

    version = models.PositiveIntegerField(default=1)
    since = models.PositiveIntegerField(default=1)  # the version in which the cards last changed
    sheet_version = models.PositiveIntegerField(default=1)
    dealt = models.PositiveIntegerField(
        default=0
    )  # shuffles, which outnumber deals after a scorekeeper's undo
    number = models.PositiveIntegerField(default=0)
    setup = models.JSONField(null=True)  # who takes part; None while no deal is on the table
    cards = models.TextField(blank=True)
    moves = models.TextField(blank=True)
    ready = models.JSONField(default=list)  # the seats that have asked for the next deal
    away = models.JSONField(default=list)  # the seats that a bot stands in for
    finished = models.BooleanField(default=False)
    due = models.DateTimeField(null=True, db_index=True)  # when a task is to take the next step
    changed = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.sheet)

    def get_absolute_url(self) -> str:
        return reverse("play_table", args=[self.pk])


class Chair(models.Model):
    """Who sits in a seat of the table's sheet: a bot, somebody, or nobody yet."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="chairs")
    seat = models.PositiveSmallIntegerField()
    bot = models.BooleanField(default=False)
    profile = models.ForeignKey(Profile, models.SET_NULL, null=True, related_name="chairs")
    # Not digests: whoever reads the database has the table's cards anyway.
    token = models.CharField(max_length=64, unique=True, default=new_secret)
    code = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001 - the link to a club's seat
    seen = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["seat"]
        constraints = [
            models.UniqueConstraint(fields=["table", "seat"], name="one_chair_per_seat"),
            models.UniqueConstraint(fields=["table", "profile"], name="one_chair_per_profile"),
        ]

    def __str__(self) -> str:
        return str(self.seat)

    @property
    def vacant(self) -> bool:
        return not self.bot and self.profile_id is None


class PlayedDeal(models.Model):
    """A finished deal, move by move. Its score is on the sheet."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="played")
    number = models.PositiveIntegerField()
    setup = models.JSONField()
    cards = models.TextField()
    moves = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.number)


class DailySeed(models.Model):
    """Drawn when the day's first player asks for it, so nobody can know it before."""

    day = models.DateField()
    game = models.CharField(max_length=16, choices=CardGame)
    seed = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "game"], name="one_seed_per_day")]

    def __str__(self) -> str:
        return str(self.day)


class Attempt(Record):
    """Somebody's first go at a Daily. It outlives its table."""

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="attempts")
    day = models.DateField()
    game = models.CharField(max_length=16, choices=CardGame)
    table = models.OneToOneField(Table, models.SET_NULL, null=True, related_name="attempt")
    score = models.IntegerField(default=0)
    deals = models.JSONField(default=list)  # see play.daily.Outcome
    finished = models.BooleanField(default=False)

    class Meta:
        ordering = ["-day"]
        indexes = [models.Index(fields=["game", "day"])]
        constraints = [models.UniqueConstraint(fields=["profile", "game", "day"], name="one_attempt_counts")]

    def __str__(self) -> str:
        return str(self.day)
