"""A made-up club with a season under way. Its people do not exist, and its deals are dice rolls."""

from collections.abc import Callable, Sequence
from datetime import date, time, timedelta
from io import BytesIO
from random import Random
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from PIL import Image, ImageDraw, ImageFont

from clubs.models import Club, Player, Role, User
from clubs.services import add_player, change_player
from core.typesetting import PLAIN, font_file
from engine.skat import rules as skat
from engine.skat.games import Game
from engine.thirty_one import rules as thirty_one
from publishing.services import change_profile
from scoring.models import CardGame, Facts, Sheet
from scoring.selectors import load
from scoring.services.deals import enter_deal
from tournaments.calculations.formula import Formula
from tournaments.cash.dues import set_rates
from tournaments.cash.services import add_entry, close_year, receive, set_bank_account
from tournaments.events.services.events import create_event, finish_event
from tournaments.events.services.series import seat_series
from tournaments.games import EVENT_PRESETS
from tournaments.models import CashEntry, Event, Season
from tournaments.seasons.services.seasons import change_season, open_sheet_in, start_season
from tournaments.seasons.services.year import set_categories, set_dates

DEMO_CLUB = UUID("5ca7de30-0000-4000-8000-000000000031")
_NAMES = ("Alma", "Bruno", "Clara", "Dieter", "Erika", "Fritz", "Gerda")
_VISITORS = ("Ilse", "Jupp", "Käthe", "Lutz", "Marga", "Norbert", "Olga", "Paul")
_WEEKS = 5
_IBAN = "DE36 0000 0000 0000 0000 00"  # valid in form, at no bank
Kind, Account = CashEntry.Kind, CashEntry.Account


@transaction.atomic
def load_demo(owner: User | None) -> Club:
    """Loads the club once; a second call only adds the owner."""
    club, is_new = Club.objects.get_or_create(pk=DEMO_CLUB, defaults={"name": _("Demo club (made up)")})
    if owner:
        club.memberships.update_or_create(user=owner, defaults={"role": Role.OWNER})
    if is_new:
        _play_season(club, [add_player(club, name=name) for name in _NAMES], Random(31))
        _hold_tournament(club, Random(31))
        _keep_cash_box(club)
        _describe(club)
    return club


def _play_season(club: Club, players: list[Player], dice: Random) -> None:
    pub = start_season(club, name=_("Ride the Bus cup"), game=CardGame.THIRTY_ONE, formula=Formula())
    formula = Formula("average", best=4, minimum=3)
    season = start_season(club, name=_("Club championship"), game=CardGame.SKAT, formula=formula)
    guest = add_player(club, name="Hannes", guest=True)
    for week in range(_WEEKS, -1, -1):
        day = timezone.localdate() - timedelta(weeks=week)
        present = dice.sample([*players, guest] if week == 2 else players, k=8 if week == 2 else 7)
        if week == 1:
            _hold_evening(season, day, present, dice)
        for table in (present[:4], present[4:]) if week != 1 else ():
            rules, length = skat.PRESETS["tournament"], skat.series_deals(len(table))
            sheet = open_sheet_in(season, club, players=table, played_on=day, rules=rules, length=length)
            _play(sheet, _skat_deal, dice, stop_after=None if week else 14)
        sheet = open_sheet_in(pub, club, players=present[:5], rules=thirty_one.PRESETS["bus"], played_on=day)
        _play(sheet, _thirty_one_deal, dice, stop_after=None if week else 6)
    for week in (1, 2):
        _plan_evening(season, timezone.localdate() + timedelta(weeks=week))
    _round_off(season, players)
    # Evenings that somebody adds to the demo stay private.
    change_season(season, public=True)
    season.events.update(public=True)


def _round_off(season: Season, players: list[Player]) -> None:
    """Gives the season side tables, prizes and regular dates."""
    today = timezone.localdate()
    for player, age in zip(players, (78, 19, 45, 71, 68, 52, 17), strict=True):
        change_player(player, woman=player.name.endswith("a"), birth_year=today.year - age)
    set_categories(season, Season.Category.values)
    change_season(season, prizes=[5000, 3000, 2000])
    set_dates(season, rhythm=Season.Rhythm.WEEKLY, first_date=today + timedelta(weeks=1), starts_at=time(19))


def _plan_evening(season: Season, day: date, players: Sequence[Player] = ()) -> Event:
    preset = EVENT_PRESETS["evening"]
    details: dict[str, Any] = preset.settings | {"played_on": day, "starts_at": time(19), "series_planned": 1}
    return create_event(
        season.club, author=None, name=str(preset.name), season=season, players=players, **details
    )


def _hold_evening(season: Season, day: date, players: list[Player], dice: Random) -> None:
    event = _plan_evening(season, day, players)
    for table in seat_series(event, seating="draw", seed=31).tables.all():
        _play(table.sheet, _skat_deal, dice, stop_after=None)
    finish_event(event)


def _describe(club: Club) -> None:
    logo = Image.new("RGBA", (256, 256))
    ImageDraw.Draw(logo).text((128, 120), "♥", "#b3261e", ImageFont.truetype(font_file(PLAIN), 290), "mm")
    logo.save(file := BytesIO(), "PNG")
    change_profile(
        club,
        logo=file,
        about=_("We play Skat and 31. Guests are welcome!"),
        schedule=_("Every week at 7 pm"),
        venue=_("The Four Jacks inn (made up)"),
        contact="Alma, alma@example.org",
        legal_notice=_("This club is made up. Its name, address and board would stand here."),
        privacy_notice=_(
            "The players of this club are made up. Which data a club shows, and why, would stand here."
        ),
    )


def _hold_tournament(club: Club, dice: Random) -> None:
    """In its second series, with lists that are in, one that is being kept, and one that is missing."""
    visitors = [add_player(club, name=name, guest=True) for name in _VISITORS]
    players = [*club.players.filter(guest=False), *visitors]
    event = create_event(
        club, author=None, name=_("Open tournament"), players=players, **EVENT_PRESETS["open"].settings
    )
    for seating, stops in (("draw", (None,) * 4), ("standings", (None, None, 20, 0))):
        series = seat_series(event, seating=seating, seed=31)
        for table, stop_after in zip(series.tables.all(), stops, strict=True):
            _play(table.sheet, _skat_deal, dice, stop_after)


def _play(
    sheet: Sheet, roll: Callable[[tuple[int, ...], Random], Facts], dice: Random, stop_after: int | None
) -> None:
    state = load(sheet)
    while (number := state.next_number) and state.counted != stop_after:
        facts = roll(state.tally.playing, dice)
        state = enter_deal(sheet, author=None, number=number, key=str(number), facts=facts).state


def _skat_deal(playing: tuple[int, ...], dice: Random) -> Facts:
    if dice.random() < 0.04:
        return {"game": "passed"}
    game = dice.choices(list(Game), weights=(12, 14, 16, 20, 30, 7))[0]
    facts = {"declarer": dice.choice(playing), "game": game.value, "won": dice.random() < 0.8}
    if game is Game.NULL:
        return facts
    matadors = dice.choice((1, 1, 1, 2, 2, 3, 4, -1, -1, -2, -3))
    return facts | {"matadors": matadors, "hand": dice.random() < 0.08, "schneider": dice.random() < 0.15}


def _thirty_one_deal(playing: tuple[int, ...], dice: Random) -> Facts:
    return {"knocker": dice.choice(playing), "lowest": [dice.choice(playing)]}


def _keep_cash_box(club: Club) -> None:
    """With last year closed."""
    last, members = timezone.localdate().year - 1, list(club.players.filter(guest=False))
    kinds = [Player.Kind.HONORARY, Player.Kind.JUNIOR]
    for at, member in enumerate(members):
        status = kinds[at] if at < len(kinds) else Player.Kind.REGULAR
        change_player(member, kind=status, pass_number=f"{at + 1:04}", joined=date(last - at, 9, 1))
    set_rates(club, last, {Player.Kind.REGULAR: 3600, Player.Kind.JUNIOR: 1000})
    set_bank_account(club, holder=club.name, iban=_IBAN)
    for month, kind, account, amount, purpose in (
        (1, Kind.OPENING, Account.CASH, 8450, ""),
        (1, Kind.OPENING, Account.BANK, 61230, ""),
        (2, Kind.FEDERATION, Account.BANK, -10500, _("Yearly fee to the federation")),
        (4, Kind.SUPPLIES, Account.CASH, -2490, _("Playing cards")),
        (6, Kind.DONATION, Account.CASH, 15000, ""),
        (7, Kind.TRANSFER, Account.CASH, 10000, ""),
    ):
        day = date(last, month, 1)
        add_entry(club, author=None, kind=kind, account=account, amount=amount, purpose=purpose, day=day)
    regulars = members[len(kinds) :]
    for member in regulars[:-1]:
        receive(member, author=None, amount=3600, account=Account.BANK, day=date(last, 8, 1))
    close_year(club, last, author=None)
    for member in regulars[:-2]:
        receive(member, author=None, amount=3600)
