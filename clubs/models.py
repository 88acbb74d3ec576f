import uuid
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models, transaction
from django.http import Http404
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clubs.namesakes import namesakes_of
from core import prepared
from core.bulk import batches
from core.live import notify
from core.models import NAME_LENGTH, UUIDModel
from core.names import SortKey

_IDS_A_STATEMENT = 10_000  # SQLite may take no more than 32,766 values
NAME_ONLY = "stand-in "  # how the stored username of a name-only user begins
PASS_NUMBER_LENGTH = 20
BIRTH_YEARS: dict[str, Any] = {"min_value": 1900, "max_value": 2200}


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        if user := self.called(username or ""):
            return user
        raise User.DoesNotExist

    def called(self, name: str) -> "User | None":
        """In any letter case, since phones capitalise. SQLite would compare only ASCII's."""
        if user := self.filter(username=name).first():
            return user
        wanted, names = in_any_case(name), self.order_by("pk").values_list("pk", "username")
        return next((self.get(pk=pk) for pk, each in names if in_any_case(each) == wanted), None)

    def name_only(self) -> "models.QuerySet[User]":
        return self.filter(is_active=False, username__startswith=NAME_ONLY)


def in_any_case(username: str) -> str:
    return AbstractUser.normalize_username(username.strip()).casefold()


class User(AbstractUser):
    username = models.CharField(_("Your name"), max_length=NAME_LENGTH, unique=True)

    objects = Users()  # type: ignore[misc]

    # Set for the length of a request that came with a token.
    token: "Token | None" = None
    grant: "Grant | None" = None

    def __str__(self) -> str:
        return self.first_name or self.username  # only a name-only user has a first name

    @classmethod
    def name_only(cls, name: str) -> "User":
        """Returns an unsaved author for somebody who has no account here. Nobody can sign in as it."""
        username = f"{NAME_ONLY}{uuid.uuid4().hex}"  # the name itself stays free
        return cls(username=username, first_name=name, is_active=False, password=make_password(None))


Row = TypeVar("Row", bound="FeedTracked")


class FeedQuerySet(models.QuerySet[Row]):
    """Writing in bulk reaches the club's feed as saving does."""

    def bulk_create(self, objs: Iterable[Row], *args: Any, **options: Any) -> list[Row]:
        with transaction.atomic(savepoint=False):
            created = super().bulk_create(objs, *args, **options)
            record_change(created)
        return created

    def update(self, **values: Any) -> int:
        with transaction.atomic(savepoint=False):
            found = list(self.order_by().values_list("pk", self.model.CLUB))
            count, kind = 0, self.model.feed_kind()
            # Only those: a row that came to match in between would change without a feed entry.
            for ids in batches((pk for pk, _club in found), _IDS_A_STATEMENT):
                count += super(FeedQuerySet, self.filter(pk__in=ids)).update(**values)
            if moved_to := values.get("club_id") or values.get("club"):
                found += [(pk, getattr(moved_to, "pk", moved_to)) for pk, _club in found]
            _record([(club, kind, pk) for pk, club in found])
        return count


class FeedTracked(UUIDModel):
    """Something whose changes its club's feed lists. See `clubs.feed`."""

    CLUB = "club_id"

    objects = FeedQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        with transaction.atomic(savepoint=False):
            super().save(**options)
            record_change([self])

    @classmethod
    def feed_kind(cls) -> str:
        return cls.__name__.lower()


class Club(FeedTracked):
    CLUB = "pk"

    name = models.CharField(max_length=NAME_LENGTH)
    hidden_since = models.DateTimeField(null=True)  # while it is brought in from a file, or deleted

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
    TREASURER = "treasurer", _("Treasurer")
    OWNER = "owner", _("Owner")

    def includes(self, other: "Role") -> bool:
        return list(Role).index(self) >= list(Role).index(other)


class Grant(NamedTuple):
    """How far a limited token gets in one request."""

    club: uuid.UUID | None  # None: each of the user's
    role: Role  # at most


class Membership(UUIDModel):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role)
    # An owner ties the account to its player, whose results and balance it then sees as its own.
    player = models.ForeignKey("Player", models.SET_NULL, null=True, related_name="memberships")

    class Meta:
        ordering = ["created"]
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_role_per_club")]

    def __str__(self) -> str:
        return f"{self.user} ({self.get_role_display()})"


class MayHaveClub:
    """A mixin for the models whose `club` may be None."""

    club: Any

    @property
    def owning_club(self) -> Club:
        """Returns the club, for code that serves only a club's own things."""
        if not isinstance(self.club, Club):
            raise Http404
        return self.club


class Player(MayHaveClub, FeedTracked):
    """Somebody who plays. Most players never sign in, so this is not a user."""

    class Kind(models.TextChoices):
        REGULAR = "regular", _("Regular member")
        JUNIOR = "junior", _("Junior member")
        HONORARY = "honorary", _("Honorary member")
        PASSIVE = "passive", _("Passive member")
        SUPPORTING = "supporting", _("Supporting member")
        SECOND_CLUB = "second_club", _("Second-club member")

    # None: the player exists only on one sheet, which has no club either.
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="players")
    name = models.CharField(max_length=NAME_LENGTH)
    sort_name = SortKey()
    namesake = models.PositiveIntegerField(default=1)
    guest = models.BooleanField(default=False)
    active = models.BooleanField(default=True)
    public_name = models.CharField(max_length=NAME_LENGTH, blank=True)  # for pages that anyone may open
    home_club = models.CharField(max_length=NAME_LENGTH, blank=True)  # for keeping club mates apart
    # For side rankings.
    woman = models.BooleanField(default=False)
    birth_year = models.PositiveSmallIntegerField(null=True)
    # These describe the membership, and mean nothing for a guest.
    pass_number = models.CharField(max_length=PASS_NUMBER_LENGTH, blank=True)
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.REGULAR)
    joined = models.DateField(null=True)
    left = models.DateField(null=True)

    class Meta:
        ordering = ["guest", "sort_name", "namesake", "created"]
        constraints = [models.UniqueConstraint(fields=["club", "name", "namesake"], name="namesakes_differ")]

    def __str__(self) -> str:
        return shown_name(self.name, self.namesake)

    @property
    def exact_name(self) -> str:
        """As it must be typed to mean this player and no namesake."""
        has_namesakes = len(namesakes_of(self.owning_club, self.name)) > 1
        return f"{self.name} ({self.namesake})" if has_namesakes else self.name

    @property
    def name_in_public(self) -> str:
        return self.public_name or str(self)


def shown_name(name: str, namesake: int) -> str:
    return name if namesake == 1 else f"{name} ({namesake})"


class Invitation(UUIDModel):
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


class Token(UUIDModel):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+")
    sheet = models.UUIDField(null=True)  # of that club
    read_only = models.BooleanField(default=False)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_limited(self) -> bool:
        return bool(self.club_id or self.sheet or self.read_only)


class FeedEntry(models.Model):
    """Says that one of a club's things has changed. It waits without a position until the feed is read."""

    # No constraint: on PostgreSQL, checking it would have every save in a hall share a lock on the club.
    club = models.ForeignKey(Club, models.CASCADE, related_name="+", db_constraint=False, db_index=False)
    kind = models.CharField(max_length=16)
    record = models.UUIDField()
    position = models.PositiveBigIntegerField(null=True)
    deleted = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "position"], name="position_given_once")]
        indexes = [models.Index(fields=["club", "record"], name="feed_by_record")]

    def __str__(self) -> str:
        return f"{self.kind} {self.record}"


def record_change(things: Iterable[FeedTracked]) -> None:
    """Lists them in their club's feed. For a change to their parts alone; call it in that transaction."""
    _record([(getattr(each, each.CLUB), each.feed_kind(), each.pk) for each in things])


def anything_in(club: object) -> str:
    """The topic for pages that are counted from many of a club's things. A thing's own topic is its id."""
    return f"in:{club}"


def _record(changes: list[tuple[Any, str, Any]]) -> None:
    """Each change is a club's id or None, a kind, and the thing's id. It also wakes the live pages."""
    entries = [FeedEntry(club_id=club, kind=kind, record=pk) for club, kind, pk in changes if club]
    if len(entries) == 1:  # as with every saved deal
        prepared.insert(entries[0])
    else:
        FeedEntry.objects.bulk_create(entries)
    notify(
        *(pk for _club, _kind, pk in changes), *{anything_in(club) for club, _kind, _pk in changes if club}
    )
