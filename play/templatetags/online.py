from typing import Any

from django import template
from django.forms.utils import flatatt
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import ngettext

from clubs.models import Club
from play import daily
from play.duplicate.rounds import finish_due
from play.models import Level, OnlineTable, Profile
from play.selectors import open_tables
from play.visitors import SHARED_TABLE
from scoring.games import CARD_GAMES, describe_rules

register = template.Library()


@register.simple_tag(takes_context=True)
def shared_table(context: template.Context) -> str:
    """The page of the table at which this browser last sat with other people. It costs no query."""
    request = context.get("request")
    if request is None or getattr(request, "is_anonymous", False):
        return ""
    pk = getattr(request, "session", {}).get(SHARED_TABLE)
    return reverse("play_table", args=[pk]) if pk else ""


@register.simple_tag
def move_button(label: str, move: str, **attributes: str) -> str:
    html = '<button form="move" name="move" value="{}"{}>{}</button>'
    return format_html(html, move, flatatt(attributes), label)


@register.filter
def is_unranked(table: OnlineTable) -> bool:
    return bool(daily.why_unranked(table))


@register.inclusion_tag("play/club_card.html")
def online_in_club(club: Club, *, always: bool = False) -> dict[str, Any]:
    """The club's open tables and rounds. Unless `always`, it shows nothing if there are none."""
    finish_due(club)
    rounds = club.duplicate_rounds.filter(finished=False)
    return {"club": club, "open_tables": open_tables(club), "rounds": rounds, "always": always}


@register.simple_tag
def last_time(profile: Profile | None, game: str) -> str:
    """What the lobby says of the table that somebody last chose, if any."""
    if not (last := profile and profile.own_tables.get(game)):
        return ""
    deals, seats, friends = last["deals"], last["seats"], len(last["friends"])
    parts = [
        describe_rules(CARD_GAMES[game].rules(**last["rules"])),
        deals and ngettext("%(count)s deal", "%(count)s deals", deals) % {"count": deals},
        ngettext("%(count)s seat", "%(count)s seats", seats) % {"count": seats},
        friends and ngettext("%(count)s friend", "%(count)s friends", friends) % {"count": friends},
        friends < seats - 1 and Level(last["level"]).label,
    ]
    return " · ".join(str(part) for part in parts if part)
