from django.conf import settings
from django.db import models


class SigningKey(models.Model):
    """Signs sessions and links. In the database, it is the same on every machine and after a restore."""

    secret = models.CharField(max_length=128)

    def __str__(self) -> str:
        return str(self.pk)

    @classmethod
    def use(cls) -> None:
        """The first process to get here stores the key that it made up."""
        stored, _new = cls.objects.get_or_create(pk=1, defaults={"secret": settings.SECRET_KEY})
        settings.SECRET_KEY = stored.secret
