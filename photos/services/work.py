"""The task that reads a photo. It may be lost, or run twice."""

import re
from collections.abc import Iterable
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from core import background
from core.live import notify
from core.models import raise_version
from photos import process
from photos.games import PRINTED_RULES
from photos.models import Photo, Stage
from scoring.models import Sheet

LATE = timedelta(seconds=20)
# A printed list has the link with its table's code or, where no phone could open that, its sheet's id.
_PRINTED = re.compile(r".*/table/(?P<code>[\w-]{1,64})|stammtisch:(?P<id>[0-9a-f]{32})", re.ASCII)


def topic(club: UUID) -> str:
    return f"photos:{club}"


def announce(club: UUID) -> None:
    notify(topic(club))


def send_next(pile: UUID) -> None:
    """A pile has one task at a time, so that a table's photo waits for one page and not for a hundred."""
    unread = Photo.objects.filter(pile=pile, stage=Stage.READING)
    first = unread.order_by("page").values_list("pk", flat=True).first()
    if first and unread.filter(pk=first, heartbeat_at=None).update(heartbeat_at=timezone.now()):
        background.send("photos.read", str(first))


def requeue_if_stalled(photos: Iterable[Photo]) -> None:
    """Sends the task of these photos' piles again if it was lost, or if its worker has died."""
    for pile in {photo.pile for photo in photos if photo.stage == Stage.READING}:
        unread = Photo.objects.filter(pile=pile, stage=Stage.READING).only("heartbeat_at")
        first = unread.order_by("page").first()
        if first and first.heartbeat_at:
            send = partial(background.send, "photos.read", str(first.pk))
            background.requeue_if_stalled(first, after=LATE, requeue=send)
        elif first:  # the page before it was thrown away, or its worker died in between
            send_next(pile)


def read(pk: str) -> None:
    unread = Photo.objects.filter(pk=pk, stage=Stage.READING)
    if not unread.update(heartbeat_at=timezone.now()) or (photo := unread.first()) is None:
        return
    changes: dict[str, Any]
    try:
        page = process.read(bytes(photo.source), seats=photo.sheet.seats.count() if photo.sheet else 0)
        printed_for = _sheet_named(page.codes, photo.club_id)
        changes = {"stage": Stage.REVIEW, "reading": page.reading, "picture": page.picture}
        changes |= {"printed_for": printed_for, "sheet": photo.sheet_id or printed_for}
    except process.Unreadable as error:
        changes = {"stage": Stage.FAILED, "error": error.code}
    raise_version(unread, source=b"", heartbeat_at=None, **changes)
    announce(photo.club_id)
    send_next(photo.pile)


def _sheet_named(texts: list[str], club: UUID) -> UUID | None:
    """With the corner of a second list in the picture, nothing says which code is whose."""
    own, found = Sheet.objects.filter(club=club, game__in=list(PRINTED_RULES)), set[UUID]()
    for named in filter(None, map(_PRINTED.fullmatch, texts)):
        lookup = Q(table_code=named["code"]) if named["code"] else Q(pk=named["id"])
        found.update(own.filter(lookup).values_list("pk", flat=True))
    return found.pop() if len(found) == 1 else None
