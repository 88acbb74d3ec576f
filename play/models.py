from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Player, User
from core.background import BackgroundJob
from core.models import Named, UUIDModel
from core.secrets import new_secret
from scoring.models import CardGame, Sheet
from tournaments.models import Season

NICKNAME_LENGTH = 24
HOST = 1  # the seat of whoever opens a table, and so everyone's in a Daily
ABANDONED = timedelta(days=7)  # after which an unfinished or a removed game is deleted


class Level(models.TextChoices):
    BEGINNER = "beginner", _("Beginner")
    CLUB = "club", _("Club player")
    EXPERT = "expert", _("Expert")


class Pace(models.IntegerChoices):
    """The milliseconds that a bot waits for show."""

    CALM = 1300, _("Calm")
    BRISK = 700, _("Brisk")
    INSTANT = 0, _("Instant")


class Outcome(NamedTuple):
    """What a deal of a Daily brought the player. It names no card."""

    kind: str  # Skat: the game declared, "defended" or "passed". 31: "safe" or "lost".
    score: int  # Skat: the declarer's. 31: the lives lost, negative.

    @property
    def verdict(self) -> int:
        """1 if it went well, -1 if badly, 0 if neither."""
        if self.kind == "safe":
            return 1
        sign = (self.score > 0) - (self.score < 0)
        return -sign if self.kind == "defended" else sign


class Profile(UUIDModel):
    """Somebody who plays online. A guest is known by the browser's session."""

    user = models.OneToOneField(User, models.CASCADE, null=True, related_name="play_profile")
    nickname = models.CharField(max_length=NICKNAME_LENGTH, blank=True)
    nickname_key = models.TextField(null=True, unique=True)  # noqa: DJ001 - NULLs never collide
    four_colours = models.BooleanField(default=False)
    pace = models.PositiveSmallIntegerField(choices=Pace, default=Pace.BRISK)
    own_tables = models.JSONField(default=dict)  # by game, what was last chosen for a table of one's own
    active = models.DateTimeField(null=True)  # last, away from any table

    def __str__(self) -> str:
        return self.nickname or (self.user.username if self.user else "")


class OnlineTable(UUIDModel, BackgroundJob):
    """An online game on a sheet. Its deal is the cards and the moves; all else is replayed from them."""

    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="online")
    for_club = models.BooleanField(default=False)  # otherwise it owns its sheet, which has no club
    day = models.DateField(null=True)  # of a Daily
    daily_of = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="+")  # if it is a club's own
    level = models.CharField(max_length=16, choices=Level)
    pace = models.PositiveSmallIntegerField(choices=Pace)
    seed = models.CharField(max_length=64)  # secret: every deal follows from it
    code = models.CharField(max_length=64, unique=True, default=new_secret)  # of the link for friends
    review_url = models.CharField(max_length=100, blank=True)  # of a second try: the page to go back to
    rematch = models.OneToOneField("self", models.SET_NULL, null=True)
    watch_code = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001 - NULLs never collide
    open_to = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="+")  # its members may join
    clock = models.BooleanField(default=False)

    version = models.PositiveIntegerField(default=1)
    cards_version = models.PositiveIntegerField(default=1)  # the version in which a card last moved
    deal_version = models.PositiveIntegerField(default=1)  # the version in which they were dealt
    sheet_version = models.PositiveIntegerField(default=1)
    shuffles = models.PositiveIntegerField(default=0)  # they outnumber the deals after a scorekeeper's undo
    number = models.PositiveIntegerField(default=0)
    setup = models.JSONField(null=True)  # who takes part; None while no deal is on the table
    cards = models.TextField(blank=True)
    moves = models.TextField(blank=True)
    bock_from = models.PositiveIntegerField(null=True)  # the first deal of the last Bock round called
    ready = models.JSONField(default=list)  # the seats that have asked for the next deal
    away = models.JSONField(default=list)  # the seats that a bot stands in for
    warned = models.JSONField(default=list)  # the seats that a bot is about to stand in for
    stand_in_at = models.DateTimeField(null=True)  # when their warning runs out
    stand_in_moves = models.JSONField(default=list)  # seat, deal and move, until that seat moves again
    stood_in = models.JSONField(default=list)  # the seats that a bot has moved for in this deal
    aided = models.JSONField(default=list)  # as a played deal's, so far
    on_clock = models.PositiveSmallIntegerField(null=True)  # the seat whose time runs since `changed`
    time_used = models.JSONField(default=dict)  # by seat, the milliseconds of this deal until `changed`
    out_of_time = models.JSONField(default=list)  # the seats that a bot finishes this deal for
    declined = models.JSONField(default=list)  # of a rematch: the seats that have said no
    finished = models.BooleanField(default=False)
    heartbeat_at = models.DateTimeField(null=True, db_index=True)  # when a task is to take the next step
    changed = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("play_table", args=[self.pk])


class Chair(models.Model):
    """Who sits in a seat of the table's sheet: a bot, somebody, or nobody yet."""

    table = models.ForeignKey(OnlineTable, models.CASCADE, related_name="chairs")
    seat = models.PositiveSmallIntegerField()
    bot = models.BooleanField(default=False)
    profile = models.ForeignKey(Profile, models.SET_NULL, null=True, related_name="chairs")
    # Whose name a vacant seat bears: it was freed for another browser, or waits for a yes to a rematch.
    kept_for = models.ForeignKey(Profile, models.SET_NULL, null=True, related_name="+")
    # Not digests: whoever reads the database has the table's cards anyway.
    token = models.CharField(max_length=64, unique=True, default=new_secret)
    code = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001 - the link to a club's seat
    seen = models.DateTimeField(default=timezone.now)
    removed = models.DateTimeField(null=True)  # from the profile's list of games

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

    table = models.ForeignKey(OnlineTable, models.CASCADE, related_name="played")
    number = models.PositiveIntegerField()
    setup = models.JSONField()
    cards = models.TextField()
    moves = models.TextField(blank=True)
    # The position and the step, from 1, of each move that a bot made for a person or that followed a hint.
    aided = models.JSONField(default=list)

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


class Attempt(UUIDModel):
    """Somebody's first go at a Daily. It outlives its table."""

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="attempts")
    day = models.DateField()
    game = models.CharField(max_length=16, choices=CardGame)
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+")  # None: the open Daily
    on_club_boards = models.BooleanField(default=False)  # from the days when clubs had no deals of their own
    table = models.OneToOneField(OnlineTable, models.SET_NULL, null=True, related_name="attempt")
    score = models.IntegerField(default=0)
    deals = models.JSONField(default=list)  # an Outcome for each
    finished = models.BooleanField(default=False)

    class Meta:
        ordering = ["-day"]
        indexes = [models.Index(fields=["game", "day"])]
        constraints = [
            models.UniqueConstraint(
                fields=["profile", "game", "day"], condition=models.Q(club=None), name="one_attempt_counts"
            ),
            models.UniqueConstraint(fields=["profile", "game", "day", "club"], name="one_attempt_per_club"),
        ]


class DuplicateRound(UUIDModel, Named):
    """The same deals of Skat for a club's members, each against bots or all `together`."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="duplicate_rounds")
    together = models.BooleanField(default=False)
    deals = models.PositiveSmallIntegerField()
    level = models.CharField(max_length=16, choices=Level)
    clock = models.BooleanField(default=False)
    season = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="+")
    seed = models.CharField(max_length=64)  # secret: every deal follows from it
    last_day = models.DateField()
    closes_at = models.DateTimeField(null=True)  # if it is ended before that
    finished = models.BooleanField(default=False)  # only then are its cards and results shown

    class Meta:
        ordering = ["finished", "-created"]

    def get_absolute_url(self) -> str:
        return reverse("duplicate_round", args=[self.pk])


class DuplicateTable(UUIDModel):
    """A table of a round. It is played on a sheet without a club, which no role opens, and outlives that."""

    round = models.ForeignKey(DuplicateRound, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    online = models.OneToOneField(OnlineTable, models.SET_NULL, null=True, related_name="duplicate")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="duplicate_table_once")]


class DuplicateEntry(UUIDModel):
    """Somebody's one go at a round. A seat without an entry is a bot's."""

    round = models.ForeignKey(DuplicateRound, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="duplicate_entries")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    table = models.ForeignKey(DuplicateTable, models.SET_NULL, null=True, related_name="entries")
    seat = models.PositiveSmallIntegerField(default=HOST)
    sheet = models.OneToOneField(Sheet, models.SET_NULL, null=True, related_name="+")  # its season's result

    class Meta:
        ordering = ["created"]
        constraints = [
            models.UniqueConstraint(fields=["round", "player"], name="one_go_per_player"),
            models.UniqueConstraint(fields=["round", "user"], name="one_go_per_account"),
        ]

    def __str__(self) -> str:
        return str(self.player)

    @property
    def club_id(self) -> UUID:
        return self.round.club_id


class DuplicateDeal(models.Model):
    """A deal that a table finished while its round was open."""

    table = models.ForeignKey(DuplicateTable, models.CASCADE, related_name="deals")
    number = models.PositiveSmallIntegerField()
    setup = models.JSONField()
    cards = models.TextField()
    moves = models.TextField(blank=True)
    facts = models.JSONField()  # as on a sheet, so that the standings replay no card
    stood_in = models.JSONField(default=list)  # the seats that a bot moved for

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="duplicate_deal_once")]

    def __str__(self) -> str:
        return str(self.number)
