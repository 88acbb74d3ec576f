"""Deletes a club in short steps, so that other clubs' saves never wait for a large one."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import UUID

from django.db import IntegrityError, models, transaction
from django.utils import timezone

from clubs.models import Club, FeedEntry, Invitation, Membership, Token, User
from clubs.services import lock_club
from core.bulk import in_short_transactions
from exports.belongings import authors_in, authorships, links_to, rows_of, ways_to_club
from tournaments.events.services.lock import lock_events

_STALLED = timedelta(hours=1)  # far longer than the largest club takes


@transaction.atomic
def hide(club: Club) -> None:
    """From here on the club is gone for everybody, also if `remove` is interrupted."""
    lock_events(club.pk)
    lock_club(club)
    for model in ways_to_club():
        for field in model._meta.concrete_fields:
            if field.name == "public":
                rows_of(model, club.pk).filter(public=True).update(public=False)
            elif field.name.endswith("code") and field.null:
                rows_of(model, club.pk).exclude(**{field.name: None}).update(**{field.name: None})
    for model in (Membership, Invitation, Token):
        model.objects.filter(club=club).delete()
    Club.objects.filter(pk=club.pk).update(hidden_since=timezone.now())


def remove(club: UUID) -> None:
    """Deletes a hidden club, with the name-only users among its authors."""
    name_only = User.objects.name_only().filter(pk__in=authors_in(club, authorships()))
    authors = list(name_only.values_list("pk", flat=True))
    try:
        _delete_parts(club)
    except IntegrityError:  # a request that was let in before the club was hidden has added something
        _delete_parts(club)
    User.objects.filter(pk__in=authors).delete()


def _delete_parts(club: UUID) -> None:
    # Deleting the other parts adds feed entries.
    for model, way in sorted(_parts(Club, "pk"), key=lambda part: part[0] in (FeedEntry, Club)):
        rows = model._base_manager.filter(**{way: club}).order_by().values_list("pk", flat=True)
        # A reversal or an undo protects the line that it takes back, which may be in an earlier portion.
        for link in links_to(model):
            if link.model is model and link.remote_field.on_delete is models.RESTRICT:
                in_short_transactions(list(rows.exclude(**{link.name: None})), partial(_unlink, link))
        in_short_transactions(list(rows), partial(_delete, model))


def remove_stalled() -> None:
    """A crash may have left a club half deleted, or half brought in."""
    long_ago = timezone.now() - _STALLED
    for club in Club.objects.filter(hidden_since__lt=long_ago).values_list("pk", flat=True):
        remove(club)
    idle = User.objects.name_only().filter(date_joined__lt=long_ago)
    for link in authorships():
        idle = idle.exclude(
            models.Exists(link.model._base_manager.filter(**{link.name: models.OuterRef("pk")}))
        )
    idle.delete()


def _parts(model: Any, way: str) -> Iterator[tuple[Any, str]]:
    """Each model with its lookup of the club, after all that refer to it."""
    for link in links_to(model):
        if link.model is not model and link.remote_field.on_delete is not models.SET_NULL:
            yield from _parts(link.model, f"{link.name}__{way}")
    yield model, way


def _unlink(link: Any, ids: list[Any]) -> None:
    link.model._base_manager.filter(pk__in=ids).update(**{link.name: None})


def _delete(model: Any, ids: list[Any]) -> None:
    model._base_manager.filter(pk__in=ids).delete()
