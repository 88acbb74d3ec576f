"""What a club's file holds, and what it leaves out on purpose. A test holds both against the models."""

import json
from functools import cached_property
from typing import Any

from django.db import models

from clubs.models import Club, Player, User
from photos.models import Photo
from play import models as play
from publishing.models import ClubProfile
from scoring.models import Action, Change, Deal, Seat, Sheet
from tournaments import models as tournaments

FORMAT = "stammtisch-club"
VERSION = 2

Row = Any  # a named tuple: `line`, `id` (or the line again), and its kind's fields. JSON is held as text.
Rows = dict[str, list[Row]]


class Kind:
    """A line may leave out the `optional` fields, which then have the model's defaults.

    With `only`, the file holds just the rows for which that lookup is true.
    """

    def __init__(self, name: str, model: Any, fields: str, *, optional: str = "", only: str = "") -> None:
        self.name, self.model = name, model
        self.only = {only: True} if only else {}
        self.names = [*fields.split(), *optional.split()]
        self.defaults = {each: model._meta.get_field(each).get_default() for each in optional.split()}

    @cached_property
    def fields(self) -> list[Any]:
        return [self.model._meta.get_field(name) for name in self.names]

    @cached_property
    def has_id(self) -> bool:
        """Only what other rows can refer to has one."""
        return any(field.related_model is self.model for kind in KINDS.values() for field in kind.fields)


_KINDS = [
    Kind("club", Club, "name created"),
    Kind(
        "profile",
        ClubProfile,
        "about schedule venue contact legal_notice privacy_notice website logo created",
    ),
    Kind("author", User, "first_name"),  # written as `name`
    Kind(
        "player",
        Player,
        "name namesake guest active public_name home_club woman birth_year created",
        optional="pass_number kind joined left",
    ),
    Kind(
        "season",
        tournaments.Season,
        "name game formula source qualifiers finished starts_on ends_on length rules any_rules created",
        optional="category juniors_under seniors_from prizes rhythm first_date starts_at venue days_off "
        "ranked_years",
    ),
    Kind("carry_over", tournaments.CarryOver, "season player series total won lost created"),
    Kind("nomination", tournaments.Nomination, "season player day series created"),
    Kind("final_row", tournaments.FinalRow, "season player figures"),
    Kind(
        "sheet",
        Sheet,
        "game rules length played_on totals closed signed_by pending twice waiting set_aside created",
        optional="currency kitty",
    ),
    Kind("seat", Seat, "sheet number player substitute substitute_from"),
    Kind("deal", Deal, "sheet number revision facts"),
    Kind("change", Change, "sheet action number revision facts score note author by_table at"),
    Kind("photo", Photo, "sheet picture created"),
    Kind("season_sheet", tournaments.SeasonSheet, "season sheet"),
    Kind("series_number", tournaments.SeriesNumber, "sheet number"),
    Kind("member_club", tournaments.MemberClub, "name number members created"),
    Kind(
        "league",
        tournaments.League,
        "name game series_per_day legs promoted relegated finished created",
        optional="hosted",
    ),
    Kind("division", tournaments.Division, "league level name final_table created"),
    Kind(
        "league_team",
        tournaments.LeagueTeam,
        "division name withdrawn created",
        optional="member_club venue starts_at",
    ),
    Kind("squad_place", tournaments.SquadPlace, "league_team player created"),
    Kind(
        "event",
        tournaments.Event,
        "name played_on season division match_day finished game rules starts_at venue series_planned "
        "deals_per_seat deals minutes table_size clubs_apart blind_entry advancing by_match_points weight "
        "qualifiers fees prizes created",
    ),
    Kind("team", tournaments.Team, "event name kind league_team created", optional="is_host"),
    Kind(
        "entry",
        tournaments.Entry,
        "event player number status substitute replaced_by team tandem prize_awarded created",
    ),
    Kind(
        "payment",
        tournaments.CashEntry,
        "number booking day amount account kind purpose event entry player reverses author created",
        optional="season",
    ),
    Kind("closed_year", tournaments.ClosedYear, "year author created"),
    Kind("dues_rate", tournaments.DuesRate, "year kind amount created"),
    Kind("fixed_dues", tournaments.FixedDues, "player year amount closing created"),
    Kind("bank_account", tournaments.BankAccount, "holder iban created"),
    Kind("sign_up", tournaments.SignUp, "event name home_club created"),
    Kind("championship", tournaments.Championship, "event category created"),
    Kind("allotment", tournaments.Allotment, "event member_club origin name places created"),
    Kind("nominee", tournaments.Nominee, "event allotment player position withdrawn created"),
    Kind("ranking", tournaments.Ranking, "event kind name prizes age created"),
    Kind("ranking_entry", tournaments.Ranking.entries.through, "ranking entry"),
    Kind("next_stage", tournaments.NextStage, "event stage ranking best qualified created"),
    Kind(
        "series", tournaments.Series, "event number seating seed changed started stand_ins exceptions created"
    ),
    Kind("draw", tournaments.DrawRecord, "series format given tables"),
    Kind("table", tournaments.Table, "series number part sheet sequel"),
    Kind(
        "penalty", tournaments.Penalty, "event entry series points voids reason author withdrawn_by created"
    ),
    Kind("report_line", tournaments.ReportLine, "event number kind league_team text figures author created"),
    Kind(
        "decision",
        tournaments.Decision,
        "league kind league_team event player match_points points reason author withdrawn_by created",
    ),
    Kind("lot", tournaments.Lot, "event order after_series drawn_here author created"),
    Kind("step", tournaments.Step, "event number kind player other facts before after undoes author created"),
    Kind("online_table", play.OnlineTable, "sheet level pace created", optional="clock"),
    Kind("online_deal", play.PlayedDeal, "table number setup cards moves"),
    # An open duplicate round is left out, because its cards have yet to be played.
    Kind(
        "duplicate_round",
        play.DuplicateRound,
        "name together deals level clock season last_day closes_at created",
        only="finished",
    ),
    Kind("duplicate_table", play.DuplicateTable, "round number created", only="round__finished"),
    Kind(
        "duplicate_entry",
        play.DuplicateEntry,
        "round player table seat sheet created",
        only="round__finished",
    ),
    Kind(
        "duplicate_deal",
        play.DuplicateDeal,
        "table number setup cards moves facts stood_in",
        only="table__round__finished",
    ),
]
KINDS = {kind.name: kind for kind in _KINDS}
KIND_OF = {kind.model: kind for kind in _KINDS}

_ACCESS = "an import grants nobody access"
_LIVE = "matters only to a device that is connected now"
_PERSONAL = "belongs to a person or to the installation"

# For each reason, the apps and models that the file leaves out.
MODELS_LEFT_OUT = {
    _ACCESS: "clubs.Membership clubs.Invitation clubs.Token tournaments.Link play.Chair",
    _PERSONAL: "auth axes contenttypes sessions stammtisch backups publishing.HostNotices "
    "clubs.User_groups clubs.User_user_permissions play.Profile play.Attempt play.DailySeed "
    "coach.Advice coach.Puzzle coach.Answer coach.Grade",
    _LIVE: "core.IdempotencyKey clubs.FeedEntry scoring.IdleKey scoring.DiscardedSheet",
    "the log of imported lists; their players and sheets are in the file": "imports.Import "
    "imports.ImportedSheet imports.KnownName",
    "worked out again from the moves": "coach.Review",
}
# For each reason, the fields that it leaves out of a type's lines.
FIELDS_LEFT_OUT = {
    "a secret": {
        "sheet": "watch_code table_code",
        "event": "sign_up_code",
        "online_table": "seed code setup cards moves",
        "duplicate_round": "seed",
    },
    "goes with the code": {"sheet": "watch_code_by table_code_by"},
    _ACCESS: {"member_club": "local_club", "duplicate_entry": "user"},
    _PERSONAL: {"online_deal": "aided", "duplicate_table": "online"},
    _LIVE: {
        "change": "key digest",
        "photo": "version key heartbeat_at",
        "event": "version",
        "online_table": "stood_in on_clock time_used out_of_time bock_from aided version cards_version "
        "shuffles number ready away heartbeat_at changed deal_version warned stand_in_at stand_in_moves "
        "declined",
    },
    "the copy is private until it is published again": {
        "season": "public publishes_events",
        "league": "public",
        "event": "public",
    },
    "counted again from the deals": {
        "sheet": "version finished",
        "seat": "rank total won lost",
        "online_table": "sheet_version finished",
    },
    "follows from the name": dict.fromkeys(
        ("player", "member_club", "league_team", "team", "sign_up"), "sort_name"
    ),
    "belongs to the reading of a photo, whose deals are on its sheet": {
        "photo": "printed_for event at_table pile page digest source error reading undo"
    },
    "a hidden club has no file": {"club": "hidden_since"},
    "only a list without a club has it": {"sheet": "expires_on"},
    "only confirmed photos are in the file": {"photo": "stage"},
    "only a practice table has it": {"online_table": "watch_code open_to"},
    "the same at every table of a club": {"online_table": "for_club day daily_of rematch review_url"},
    "true of every round in the file": {"duplicate_round": "finished"},
}


def key_of(field: models.Field) -> str:
    return "name" if field.model is User else field.name


def _number(text: str) -> float:
    """30.0 is 30, whichever database has stored it."""
    number = float(text)
    return int(number) if number.is_integer() else number


decode = json.JSONDecoder(parse_float=_number).decode
encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":"), sort_keys=True).encode


def with_other_ids(kind: Kind, row: dict[str, Any], other: Any) -> dict[str, Any]:
    """The JSON fields that hold ids, with `other(kind, id)` for each. What has been deleted since is None."""
    if kind.model is Change and row["action"] == Action.SUBSTITUTED:
        return {"facts": row["facts"] | {"substitute": other("player", row["facts"]["substitute"])}}
    if kind.model is tournaments.Lot:
        return {"order": [each if isinstance(each, int) else other("team", each) for each in row["order"]]}
    if kind.model is tournaments.Step and "entries" in row["after"]:
        return {
            when: row[when] | {"entries": _entries_with_other_ids(row[when]["entries"], other)}
            for when in ("before", "after")
        }
    return {}


def _entries_with_other_ids(entries: dict[str, Any], other: Any) -> dict[str, Any]:
    links = {"player": "player", "team": "team", "tandem": "team"}
    return {
        number: entry
        and entry | {name: entry[name] and other(kind, entry[name]) for name, kind in links.items()}
        for number, entry in entries.items()
    }
