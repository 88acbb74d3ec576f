"""How photos leave: thrown away, with an erased name, or when their time is up."""

from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.access import check_role
from clubs.models import Player, Role
from core.bulk import batches
from core.errors import Refused
from photos import limits
from photos.models import Photo, Stage
from photos.services import work
from photos.services.corrections import locked
from scoring.models import Sheet
from scoring.selectors import sheets_with

_AT_ONCE = 20  # their pages are overwritten, and saves wait for that


@transaction.atomic
def discard(photo: Photo, *, role: Role | None) -> None:
    """The sheet keeps its deals. Only an owner may delete the evidence for them."""
    photo = locked(photo)
    if photo.stage == Stage.CONFIRMED:
        check_role(role or Role.MEMBER, Role.OWNER)
    photo.delete()
    work.send_next(photo.pile)
    work.announce(photo.club_id)


def forget_player(player: Player) -> None:
    """A handwritten name cannot be searched for, and any photo that is not confirmed yet may show it."""
    may_show = Q(sheet__in=sheets_with(player)) | Q(printed_for__in=sheets_with(player))
    Photo.objects.filter(may_show | ~Q(stage=Stage.CONFIRMED), club=player.club_id).only("pk").delete()


def forget_sheet(sheet: Sheet, **_signal: Any) -> None:
    """A list that leaves its club is open to whoever has its link."""
    sheet.photos.only("pk").delete()


def delete_expired() -> None:
    expired = Photo.objects.filter(created__lte=timezone.now() - limits.KEPT_FOR)
    for ids in batches(list(expired.values_list("pk", flat=True)), _AT_ONCE):
        Photo.objects.filter(pk__in=ids).only("pk").delete()


def check_picture(picture: bytes) -> None:
    """Takes from a club's file only a plain WebP, which has no room for anything but its pixels."""
    size = len(picture)
    is_plain = picture[:4] + picture[8:16] + picture[23:26] == b"RIFFWEBPVP8 \x9d\x01\x2a"
    chunk, width, height = (int.from_bytes(picture[a:b], "little") for a, b in ((16, 20), (26, 28), (28, 30)))
    fits = size <= limits.MOST_KEPT_BYTES and width <= limits.KEPT_SIZE[0] and height <= limits.KEPT_SIZE[1]
    if not (is_plain and fits and size == 20 + chunk + chunk % 2):
        raise Refused("invalid", "picture", _("This value cannot be read."))
