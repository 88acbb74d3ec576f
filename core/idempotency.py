"""Idempotency keys, which make a request that creates something safe to send twice."""

from collections.abc import Callable
from typing import TypeVar

from django.contrib.auth import get_user_model
from django.contrib.auth.models import AbstractUser
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from core.errors import Conflict
from core.models import IdempotencyKey, UUIDModel
from core.secrets import digest

Created = TypeVar("Created", bound=UUIDModel)


def key_reused() -> Conflict:
    return Conflict("key_reused", "key", _("This key was already used for a different entry."))


@transaction.atomic
def create_once(
    model: type[Created], user: AbstractUser, key: str | None, body: object, create: Callable[[], Created]
) -> tuple[Created, bool]:
    """The record, and whether this call created it."""
    if not key:
        return create(), True
    # A double tap waits here for its twin, and then finds its key.
    get_user_model().objects.select_for_update(no_key=True).get(pk=user.pk)
    if record := created_before(model, user, key, body):
        return record, False
    record = create()
    IdempotencyKey.objects.create(
        user_id=user.pk, scope=model._meta.label, key=key, digest=digest(body), record=record.pk
    )
    return record, True


def created_before(model: type[Created], user: AbstractUser, key: str | None, body: object) -> Created | None:
    stored = IdempotencyKey.objects.filter(user_id=user.pk, scope=model._meta.label, key=key).first()
    if not stored:
        return None
    if stored.digest != digest(body):
        raise key_reused()
    return get_object_or_404(model, pk=stored.record)
