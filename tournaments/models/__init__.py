from tournaments.models.cash import EVENT_KINDS, BankAccount, CashEntry, ClosedYear, DuesRate, FixedDues
from tournaments.models.championships import Allotment, Championship, Nominee
from tournaments.models.events import Entry, Event, Lot, NextStage, Penalty, Ranking, SignUp, Team
from tournaments.models.federation import MemberClub
from tournaments.models.leagues import Division, League, LeagueTeam
from tournaments.models.links import Link
from tournaments.models.match_days import Decision, ReportLine, SquadPlace
from tournaments.models.seasons import CarryOver, FinalRow, Nomination, Season, SeasonSheet, SeriesNumber
from tournaments.models.series import DrawRecord, Series, Table
from tournaments.models.steps import Step

__all__ = [
    "EVENT_KINDS",
    "Allotment",
    "BankAccount",
    "CarryOver",
    "CashEntry",
    "Championship",
    "ClosedYear",
    "Decision",
    "Division",
    "DrawRecord",
    "DuesRate",
    "Entry",
    "Event",
    "FinalRow",
    "FixedDues",
    "League",
    "LeagueTeam",
    "Link",
    "Lot",
    "MemberClub",
    "NextStage",
    "Nomination",
    "Nominee",
    "Penalty",
    "Ranking",
    "ReportLine",
    "Season",
    "SeasonSheet",
    "Series",
    "SeriesNumber",
    "SignUp",
    "SquadPlace",
    "Step",
    "Table",
    "Team",
]
