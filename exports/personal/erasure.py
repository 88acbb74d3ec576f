"""Erasing a player, closing an account, and deleting a club."""

from contextlib import suppress
from datetime import UTC, date
from uuid import UUID

from django.db import transaction
from django.db.models import ProtectedError, Q
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.accounts import confirm_password, people
from clubs.models import Club, Player, Role, User
from clubs.services import change_player, change_role, lock_player
from clubs.sign_in import forget_failures
from clubs.signals import about_to_delete_club, about_to_erase_player, name_erased
from core.errors import Conflict, Refused
from core.models import raise_version
from core.names import spelling, tidy
from exports import removal
from exports.belongings import NOBODY, authors_in, authorships, links_to, rows_of, ways_to_club
from exports.personal.mentions import Mention, Name, mentions, name_of, rewrite
from photos.services.keeping import forget_player
from play.models import Chair, Profile
from play.services.tables import rename_seat
from scoring.models import Change, Sheet
from scoring.selectors import sheets_with
from scoring.services.sheets import delete_clubless_sheets
from tournaments.cash.dues import fix_dues
from tournaments.models import BankAccount, CashEntry, Event, SignUp

erased = Signal()  # with a `kind` and a `subject`, which `erase_again` takes and which hold no name


def sign_ups_of(player: Player) -> list[SignUp]:
    own = spelling(player.name)
    return [each for each in SignUp.objects.filter(event__club=player.club_id) if spelling(each.name) == own]


def texts_about(player: Player) -> list[Mention]:
    return list(mentions(player.owning_club.pk, name_of(player), NOBODY))


@transaction.atomic
def erase_player(player: Player, *, name: str) -> None:
    """The results stay, under no name. So do the places in side rankings, on which others' prizes depend."""
    lock_player(player)
    _check_typed(name, player.name, str(player))
    about_to_erase_player.send(Player, club=player.club_id)
    erased.send(Player, kind="player", subject=player.pk.hex)
    _erase_player(player)


@transaction.atomic
def close_account(user: User, *, name: str, password: str = "") -> None:
    """What the user entered stays in the clubs' histories, under no name."""
    _check_typed(name, user.username)
    if user.has_usable_password():
        confirm_password(user, password)
    clubs = set()
    for membership in user.memberships.select_related("club").order_by("club_id"):
        clubs.add(membership.club_id)
        try:
            change_role(membership, role=None)
        except Conflict:
            message = _("You are the only owner of “%(club)s”. Appoint another one, or delete the club.")
            raise Conflict("last_owner", "account", message % {"club": membership.club}) from None
    erased.send(User, kind="account", subject=_subject(user))
    _erase_account(user, clubs)


def delete_club(club: Club, *, name: str) -> None:
    _check_typed(name, club.name)
    with transaction.atomic():
        removal.hide(club)
        about_to_delete_club.send(Club, club=club.pk)
    removal.remove(club.pk)
    erased.send(Club, kind="club", subject=club.pk.hex)


def erase_again(kind: str, subject: str) -> bool:
    """After a restore; False if it was not back. A club stays, because a backup is the way to undo that."""
    if kind == "player" and (player := Player.objects.filter(pk=subject).first()):
        _erase_player(player)
        return True
    user = User.objects.filter(pk=subject.partition("@")[0]).first() if kind == "account" else None
    if not user or _subject(user) != subject:
        return False
    for club in clubs_owned_alone(user):
        _hand_over(club, user)
    _erase_account(user, set(user.memberships.values_list("club", flat=True)))
    return True


def clubs_owned_alone(user: User) -> list[Club]:
    owned = Club.objects.filter(memberships__user=user, memberships__role=Role.OWNER)
    return [club for club in owned if club.memberships.filter(role=Role.OWNER).count() == 1]


def _check_typed(typed: str, *names: str) -> None:
    if tidy(typed).casefold() not in (tidy(name).casefold() for name in names):
        raise Refused("name_differs", "name", _("To confirm, type “%(name)s”.") % {"name": names[0]})


def _subject(user: User) -> str:
    """After a restore, the number alone may be given to somebody else."""
    return f"{user.pk}@{user.date_joined.astimezone(UTC):%Y%m%d%H%M%S%f}"


def _hand_over(club: Club, owner: User) -> None:
    """The backup does not know who took over. With nobody left, the next first account gets the club."""
    others = people().exclude(pk=owner.pk)
    members = others.filter(memberships__club=club)
    keepers = others.filter(memberships__club=club, memberships__role__in=[Role.SCOREKEEPER, Role.TREASURER])
    if heir := others.filter(is_superuser=True).first() or keepers.first() or members.first():
        club.memberships.update_or_create(user=heir, defaults={"role": Role.OWNER})


def _erase_player(player: Player) -> None:
    club, own_name = player.owning_club.pk, name_of(player)
    name_erased.send(Player, club=club, without_name=lambda text: own_name.replaced(text, NOBODY, "names"))
    SignUp.objects.filter(pk__in=[each.pk for each in sign_ups_of(player)]).delete()
    raise_version(Event.objects.filter(entries__player=player))  # events are locked before sheets
    raise_version(sheets_with(player))
    forget_player(player)
    player.memberships.update(player=None)
    fix_dues(player.owning_club, [player], timezone.localdate().year)  # they rest on what is erased now
    for account in BankAccount.objects.filter(club=club):
        if own_name.is_all_of(account.holder):
            account.delete()
    # The day of leaving ends the dues, and the year's report still counts the member as gone.
    left = None if player.guest else min(player.left or date.max, timezone.localdate())
    membership = {"pass_number": "", "kind": Player.Kind.REGULAR, "joined": None, "left": left}
    change_player(player, name=NOBODY, public_name="", home_club="", active=False, **membership)
    Player.objects.filter(pk=player.pk).update(woman=False, birth_year=None)  # no ranking follows this
    rewrite(list(mentions(club, own_name, str(player))))
    for author in authors_in(club, authorships()):
        if own_name.is_all_of(str(author)):
            _unname_author(author, club)
        else:  # a link's holder may be the captain of a team that bears the name
            title = own_name.replaced(str(author), NOBODY, "title")
            User.objects.name_only().filter(pk=author.pk).update(first_name=title)
    with suppress(ProtectedError):
        player.delete()  # one who never played


def _erase_account(user: User, clubs: set[UUID]) -> None:
    for link in authorships():
        written = link.model._default_manager.filter(**{link.name: user}).order_by()
        clubs.update(written.values_list(ways_to_club()[link.model], flat=True).distinct())
    for club in clubs:
        others = Player.objects.filter(club=club)
        name = Name(user.username, map(str, others))
        rewrite(list(mentions(club, name, NOBODY, only=(Sheet, Change, CashEntry))))
        _unname_author(user, club)
    _leave_practice_tables(user)
    for link in links_to(Profile):
        if link.model is not Chair:  # the rest is the user's alone, even where it could outlive a guest
            link.model._default_manager.filter(**{f"{link.name}__user": user}).delete()
    forget_failures(user)
    user.delete()


def _unname_author(user: User, club: UUID) -> None:
    """Each club gets a name-only user of its own, which goes when the club does."""
    if User.objects.name_only().filter(pk=user.pk).update(first_name=NOBODY):
        return
    written = [(link.name, rows_of(link.model, club).filter(**{link.name: user})) for link in authorships()]
    if any(rows.exists() for _field, rows in written):
        (nobody := User.name_only(NOBODY)).save()
        for field, rows in written:
            rows.update(**{field: nobody})


def _leave_practice_tables(user: User) -> None:
    """A table stays for the friends who sat there."""
    named = Chair.objects.filter(Q(profile__user=user) | Q(kept_for__user=user), table__for_club=False)
    for chair in named.select_related("table__sheet"):
        sheet = chair.table.sheet
        if chair.table.chairs.exclude(pk=chair.pk).filter(profile__isnull=False).exists():
            raise_version(Sheet.objects.filter(pk=sheet.pk))
            rename_seat(sheet, chair.seat, NOBODY)
        else:
            delete_clubless_sheets(Sheet.objects.filter(pk=sheet.pk))
