import uuid
from typing import Any

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

NAME_LENGTH = 80
KEY_LENGTH = 64
BIRTH_YEARS: dict[str, Any] = {"min_value": 1900, "max_value": 2200}


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones capitalise the first letter of whatever is typed.
        return self.get(username__iexact=username)


class User(AbstractUser):
    username = models.CharField(_("Your name"), max_length=NAME_LENGTH, unique=True)

    objects = Users()  # type: ignore[misc]

    def __str__(self) -> str:
        return self.first_name or self.username  # only an author who has no account here has a first name


class Record(models.Model):
    """Something with an id that reveals nothing."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True


class Club(Record):
    name = models.CharField(max_length=NAME_LENGTH)

    class Meta:
        ordering = ["name", "created"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.pk])

    @property
    def club_id(self) -> uuid.UUID:
        """Lets a club pass the same access check as the things in it."""
        return self.pk


class Role(models.TextChoices):
    """Each may do all that the ones before it may."""

    MEMBER = "member", _("Member")
    SCOREKEEPER = "scorekeeper", _("Scorekeeper")
    OWNER = "owner", _("Owner")

    def includes(self, other: "Role") -> bool:
        return list(Role).index(self) >= list(Role).index(other)


class Membership(Record):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role)

    class Meta:
        ordering = ["created"]
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_role_per_club")]

    def __str__(self) -> str:
        return f"{self.user} ({self.get_role_display()})"


class Player(Record):
    """Somebody who plays. Most players never sign in, so this is not a user."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="players")
    name = models.CharField(max_length=NAME_LENGTH)
    namesake = models.PositiveIntegerField(default=1)
    guest = models.BooleanField(default=False)
    active = models.BooleanField(default=True)
    public_name = models.CharField(max_length=NAME_LENGTH, blank=True)  # for pages that anyone may open
    home_club = models.CharField(max_length=NAME_LENGTH, blank=True)  # for keeping club mates apart
    # For side rankings.
    woman = models.BooleanField(default=False)
    birth_year = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["guest", "name", "namesake"]
        constraints = [models.UniqueConstraint(fields=["club", "name", "namesake"], name="namesakes_differ")]

    def __str__(self) -> str:
        return shown_name(self.name, self.namesake)

    @property
    def exact_name(self) -> str:
        """As it must be typed to mean this player and no namesake."""
        has_namesakes = self.club.players.filter(name=self.name).count() > 1
        return f"{self.name} ({self.namesake})" if has_namesakes else self.name

    @property
    def name_in_public(self) -> str:
        return self.public_name or str(self)


def shown_name(name: str, namesake: int) -> str:
    return name if namesake == 1 else f"{name} ({namesake})"


class Invitation(Record):
    """A link that works once. Without a club, it creates the installation's first account."""

    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="invitations")
    role = models.CharField(max_length=16, choices=Role)
    inviter = models.ForeignKey(User, models.CASCADE, null=True)
    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.get_role_display()


class Token(Record):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    digest = models.CharField(max_length=64, unique=True)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.name


class Receipt(models.Model):
    """Remembers what a client's key created, so that sending it again creates nothing."""

    user = models.ForeignKey(User, models.CASCADE)
    scope = models.CharField(max_length=64)
    key = models.CharField(max_length=KEY_LENGTH)
    digest = models.CharField(max_length=64)
    record = models.UUIDField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "scope", "key"], name="key_creates_once")]

    def __str__(self) -> str:
        return self.key
