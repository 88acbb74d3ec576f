from datetime import datetime, timedelta
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.models import Sheet
from tournaments.models.events import Event, EventPart


class Series(EventPart):
    class Seating(models.TextChoices):
        DRAW = "draw", _("Drawn by lot")
        STANDINGS = "standings", _("Seated by standing")
        SEASON = "season", _("Seated by the season's table")
        HAND = "hand", _("Seated by hand")

    event = models.ForeignKey(Event, models.CASCADE, related_name="series")
    number = models.PositiveSmallIntegerField()
    seating = models.CharField(max_length=16, choices=Seating)
    seed = models.BigIntegerField(null=True)
    changed = models.BooleanField(default=False)  # the tables are no longer as they were drawn
    started = models.DateTimeField(null=True)
    # For each substitute who has a seat here in another's place, whose result it is. Both by start number.
    stand_ins = models.JSONField(default=dict)
    # In a knock-out, the start numbers that were knowingly seated or left out against the results.
    exceptions = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="series_seated_once")]

    def __str__(self) -> str:
        return gettext("Series %(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("series", args=[self.event_id, self.number])

    @property
    def ends(self) -> datetime | None:
        if self.started and self.event.minutes:
            return self.started + timedelta(minutes=self.event.minutes)
        return None

    @property
    def seconds_run(self) -> int:
        """The pages' clock counts on from this, since a device's own clock may be wrong."""
        return int((timezone.now() - self.started).total_seconds()) if self.started else 0


class DrawRecord(models.Model):
    """What `stammtisch draw` needs to reproduce a seating. It is large, so it is kept out of the series."""

    series = models.OneToOneField(Series, models.CASCADE, related_name="record")
    format = models.CharField(max_length=32)
    given = models.JSONField()
    tables = models.JSONField()

    def __str__(self) -> str:
        return str(self.series)

    def as_file(self) -> dict[str, Any]:
        """The file holds only start numbers, so anyone may have it."""
        return {"format": self.format, "draw": self.given, "tables": self.tables}


class Table(models.Model):
    """One list of a table in a series. If a player joins or leaves, a further list follows as `sequel`."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="tables")
    number = models.PositiveIntegerField()
    part = models.PositiveSmallIntegerField(default=1)
    sheet = models.OneToOneField(Sheet, models.PROTECT, related_name="table")
    sequel = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["number", "part"]
        constraints = [models.UniqueConstraint(fields=["series", "number", "part"], name="table_laid_once")]

    def __str__(self) -> str:
        where = {"series": self.series.number, "table": self.label}
        return gettext("Series %(series)s, table %(table)s") % where

    @property
    def label(self) -> str:
        """The label is "3", or "3a" and "3b" if the table has several lists."""
        is_split = self.part > 1 or self.sequel_id
        return f"{self.number}{chr(ord('a') + self.part - 1) if is_split else ''}"
