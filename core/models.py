import uuid

from django.conf import settings
from django.db import models

from core.names import SortKey

NAME_LENGTH = 80
KEY_LENGTH = 64


class UUIDModel(models.Model):
    """A row whose id is random, so that its address cannot be guessed."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def set_fields(self, **values: object) -> None:
        for name, value in values.items():
            setattr(self, name, value)

    def save_fields(self, **values: object) -> None:
        """Sets these fields, and saves no others."""
        self.set_fields(**values)
        self.save(update_fields=values)


class Named(models.Model):
    name = models.CharField(max_length=NAME_LENGTH)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class SortedByName(Named):
    sort_name = SortKey()

    class Meta:
        abstract = True
        ordering = ["sort_name", "created"]


class IdempotencyKey(models.Model):
    """Remembers what a client's key created, so that sending it again creates nothing."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    scope = models.CharField(max_length=64)
    key = models.CharField(max_length=KEY_LENGTH)
    digest = models.CharField(max_length=64)
    record = models.UUIDField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "scope", "key"], name="key_creates_once")]

    def __str__(self) -> str:
        return self.key


def raise_version(rows: models.QuerySet, **changes: object) -> int:
    """Updates the rows, and so locks them. Live pages and caches go by a row's `version`."""
    return rows.update(version=models.F("version") + 1, **changes)
