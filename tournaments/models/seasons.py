from uuid import UUID

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, FeedTracked, Player
from core.models import Named, UUIDModel
from scoring.models import NOTE_LENGTH, CardGame, Sheet


class Season(Named, FeedTracked):
    class Category(models.TextChoices):
        WOMEN = "women", _("Women")
        JUNIORS = "juniors", _("Juniors")
        SENIORS = "seniors", _("Seniors")

    class Rhythm(models.TextChoices):
        WEEKLY = "weekly", _("every week")
        TWO_WEEKS = "two_weeks", _("every other week")
        THREE_WEEKS = "three_weeks", _("every three weeks")
        FOUR_WEEKS = "four_weeks", _("every four weeks")
        FIRST = "first", _("on the 1st such weekday of the month")
        SECOND = "second", _("on the 2nd such weekday of the month")
        THIRD = "third", _("on the 3rd such weekday of the month")
        FOURTH = "fourth", _("on the 4th such weekday of the month")
        LAST = "last", _("on the last such weekday of the month")
        FIRST_THIRD = "first_third", _("on the 1st and 3rd such weekday")
        SECOND_FOURTH = "second_fourth", _("on the 2nd and 4th such weekday")

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    game = models.CharField(max_length=16, choices=CardGame)
    formula = models.JSONField()
    # A side table, such as a cup, counts another season's lists by a formula of its own.
    source = models.ForeignKey("self", models.CASCADE, null=True, related_name="side_tables")
    # A side table with a category is its season's own table among those players alone.
    category = models.CharField(max_length=16, choices=Category, blank=True)
    # Without these, the federation's limits hold.
    juniors_under = models.PositiveSmallIntegerField(null=True)
    seniors_from = models.PositiveSmallIntegerField(null=True)
    # A federation's ranking has no lists of its own. It counts the championships of so many years.
    ranked_years = models.PositiveSmallIntegerField(null=True)
    prizes = models.JSONField(default=list)  # in cents, by place
    qualifiers = models.PositiveIntegerField(null=True)
    public = models.BooleanField(default=False)
    publishes_events = models.BooleanField(default=False)  # an event that joins it becomes public
    finished = models.BooleanField(default=False)
    # What a sheet must fit to join unasked. What is None follows from the season's name and its sheets.
    starts_on = models.DateField(null=True)
    ends_on = models.DateField(null=True)
    length = models.PositiveSmallIntegerField(null=True)  # rounds of Skat, or deals of 31; 0 takes any
    rules = models.JSONField(null=True)
    any_rules = models.BooleanField(default=False)
    # The regular dates. The first one sets the day of the week.
    rhythm = models.CharField(max_length=16, choices=Rhythm, blank=True)
    first_date = models.DateField(null=True)
    starts_at = models.TimeField(null=True)
    venue = models.CharField(max_length=NOTE_LENGTH, blank=True)
    days_off = models.JSONField(default=list)  # as YYYY-MM-DD

    class Meta:
        ordering = ["finished", "-created"]

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pk])

    @property
    def title(self) -> str:
        """What the table is called beside the others of its season."""
        return self.get_category_display() or self.name

    @property
    def lists_of(self) -> UUID:
        return self.source_id or self.pk


class SeasonSheet(models.Model):
    """Links a sheet to its season, since `scoring` knows nothing of seasons."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="entries")
    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="season_entry")

    def __str__(self) -> str:
        return f"{self.sheet} in {self.season}"


class SeriesNumber(models.Model):
    """Which series of its day a sheet outside an event is. Without one, each player counts their own."""

    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="series_number")
    # None is the one after the last that anybody at the table has played.
    number = models.PositiveSmallIntegerField(null=True)

    def __str__(self) -> str:
        return f"{self.sheet}: {self.number}"


class CarryOver(UUIDModel):
    """Series of which only the sum is known. They count in this one table, and in no statistics."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="carry_overs")
    player = models.ForeignKey(Player, models.PROTECT, related_name="carry_overs")
    series = models.PositiveSmallIntegerField()
    total = models.IntegerField()
    won = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["player", "created"]

    def __str__(self) -> str:
        return str(self.player)

    @property
    def club_id(self) -> UUID:
        return self.season.club_id


class Nomination(UUIDModel):
    """A series that a player has named, before playing it, to count toward a cup."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="nominations")
    player = models.ForeignKey(Player, models.CASCADE)
    day = models.DateField()
    series = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["-day", "series", "created"]
        constraints = [
            models.UniqueConstraint(fields=["season", "player", "day", "series"], name="nominated_once")
        ]

    def __str__(self) -> str:
        return str(self.player)

    @property
    def club_id(self) -> UUID:
        return self.season.club_id


class FinalRow(models.Model):
    """A row of a finished season's table, as it stood."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="final_rows")
    player = models.ForeignKey(Player, models.PROTECT)
    figures = models.JSONField(encoder=DjangoJSONEncoder)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="one_final_row")]

    def __str__(self) -> str:
        return str(self.player)
