"""Clears away what nobody will come back to."""

from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from clubs.background import send_at_most
from play.models import Chair, DailySeed, Profile, Table
from scoring.models import Sheet

ABANDONED = timedelta(days=7)
GUEST_GAMES = timedelta(days=90)
EVERY = timedelta(hours=1)
BATCH = 20  # bots' turns get their go in between


def now_and_then() -> None:
    send_at_most(EVERY, "play.tidy")


def tidy() -> bool:
    """Whether there is more to do. A club's table is its organiser's to take offline."""
    now = timezone.now()
    with_account = Chair.objects.filter(profile__user__isnull=False).values("table")
    abandoned = Q(finished=False, changed__lt=now - ABANDONED)
    expired = Q(changed__lt=now - GUEST_GAMES) & ~Q(pk__in=with_account)
    tables = Table.objects.filter(abandoned | expired, for_club=False).select_related("sheet__club")[:BATCH]
    for table in tables:
        with transaction.atomic():
            Sheet.objects.filter(pk=table.sheet_id).delete()  # first, because its seats protect the players
            table.sheet.club.delete()
    if len(tables) == BATCH:
        return True
    unused = Profile.objects.filter(user=None, chairs=None, created__lt=now - ABANDONED)
    unused.exclude(attempts__finished=True).exclude(active__gt=now - GUEST_GAMES).delete()
    DailySeed.objects.filter(day__lt=timezone.localdate() - ABANDONED).delete()
    SessionStore.clear_expired()
    return False
