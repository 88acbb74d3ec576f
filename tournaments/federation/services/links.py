"""Issuing and revoking links."""

from datetime import date, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.signals import post_delete
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.accounts import issue_token
from clubs.models import Club, Membership, Role, Token, User
from clubs.services import lock_club
from core.errors import Refused
from core.models import NAME_LENGTH
from scoring.models import Sheet
from scoring.services.sheets import renew_table_codes
from tournaments.models import Event, LeagueTeam, Link, MemberClub

CLUB_LINK_LIFE = timedelta(days=365)


def captains_link(team: LeagueTeam, *, author: User) -> tuple[Link, bool]:
    name = _("Captain of %(team)s") % {"team": team}
    return _issue(team.division.league.club, Link.Job.CAPTAIN, name, author, league_team=team)


def hosts_link(match: Event, *, author: User) -> tuple[Link, bool]:
    return _issue(match.club, Link.Job.HOST, _("Host"), author, event=match)


def clubs_link(
    member_club: MemberClub, *, author: User, event: Event | None = None, last_day: date | None = None
) -> tuple[Link, bool]:
    """With an `event`, the link serves only that and ends with it. Otherwise it lasts a year by default."""
    if last_day and last_day < timezone.localdate():
        raise Refused("invalid", "last_day", _("That day is over."))
    link, is_new = _issue(
        member_club.club, Link.Job.CLUB, member_club.name, author, member_club=member_club, event=event
    )
    if last_day or (event is None and (is_new or link.has_ended)):
        link.last_day = last_day or timezone.localdate() + CLUB_LINK_LIFE
        Link.objects.filter(pk=link.pk).update(last_day=link.last_day)
    return link, is_new


@transaction.atomic
def revoke_link(link: Link) -> None:
    """A captain or a club can open the host's links of their home matches, so those go too."""
    if link.event_id is None:
        revoke_host_links(LeagueTeam.objects.filter(Q(links=link) | Q(member_club__links=link)))
    revoke_links(Link.objects.filter(pk=link.pk))


def revoke_host_links(teams: QuerySet[LeagueTeam]) -> None:
    """Ends the host's links of these teams' home matches, when somebody who could open them no longer may."""
    home = {"event__teams__is_host": True, "event__teams__league_team__in": teams}
    revoke_links(Link.objects.filter(job=Link.Job.HOST, **home))


def revoke_links(links: QuerySet[Link]) -> None:
    """A host has seen the codes of the match's tables, so those are renewed."""
    hosted = links.filter(job=Link.Job.HOST).values("event")
    renew_table_codes(Sheet.objects.filter(table__series__event__in=hosted))
    Token.objects.filter(pk__in=list(links.values_list("token", flat=True))).delete()


def revoke_owners_links(instance: Membership, signal: object, **_details: Any) -> None:
    """Ends the links that somebody made as an owner of the federation, or of the invited club that hosts."""
    if signal is not post_delete and instance.role == Role.OWNER:
        return
    made = Link.objects.filter(made_by=instance.user_id)
    owned = Membership.objects.filter(user=instance.user_id, role=Role.OWNER).values("club")
    as_host = made.filter(
        job=Link.Job.HOST,
        event__teams__is_host=True,
        event__teams__league_team__member_club__local_club=instance.club_id,
    )
    for link in [*made.filter(club=instance.club_id), *as_host.exclude(club__in=owned)]:
        revoke_link(link)


@transaction.atomic
def _issue(club: Club, job: Link.Job, name: str, maker: User, **subject: object) -> tuple[Link, bool]:
    """Returns the link and whether it is new. There is one for each job, so asking twice does no harm."""
    lock_club(club)
    if link := club.links.filter(job=job, **subject).first():
        return link, False
    (author := User.name_only(name[:NAME_LENGTH])).save()
    code = issue_token(author, club=club)
    return club.links.create(
        job=job, code=code, token=author.tokens.get(), author=author, made_by=maker, **subject
    ), True
