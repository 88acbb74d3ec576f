"""What a column can hold, in the words that the page offers."""

from typing import Any

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from engine.skat.games import ANNOUNCEMENTS
from scoring.wording.terms import FLAGS, GAMES

TICKS = (*ANNOUNCEMENTS, "schneider", "schwarz", "kontra", "re", "bock")
PLAYERS = ("player", "player_score", "player_total")
POINTS = ("game_points", "total", "hand_points")
RESULT_COLUMNS = (*POINTS, "evening", "carried_points", "place", "lives")
SEATS = tuple(f"seat_{seat}" for seat in range(1, 6))
CARD_POINTS = tuple(f"card_points_{seat}" for seat in range(1, 6))

ANY_LIST: dict[str, Any] = {
    "ignore": _("Leave out"),
    "name": _("Name"),
    "first_name": _("First name"),
    "date": _("Date"),
    "series": _("Series"),
    "table": _("Table"),
    "list": _("Number of the list"),
    "seat": _("Seat"),
    "player": _("Player"),
    "check": _("Sum or the like"),
    "home_club": _("Plays for the club"),
    "rules": _("Rules"),
    "planned": _("Length of an unfinished list"),
}
DEALS: dict[str, Any] = {
    "number": _("Number of the deal"),
    "declarer": _("Declarer"),
    "game": _("Game or base value"),
    "matadors": _("Matadors"),
    "with": _("Matadors: with"),
    "without": _("Matadors: without"),
    "level": _("Hand, Schneider and so on, in words"),
    **{name: FLAGS[name] for name in TICKS},
    "overbid": _("Overbid"),
    "outcome": _("Won or lost"),
    "won": _("Won"),
    "lost": _("Lost"),
    "passed": GAMES["passed"],
    "points": _("Card points"),
    "tricks": _("Tricks"),
    "bid": _("Bid"),
    "ending": _("How it ended"),
    "score": _("Value"),
    "plus": _("Value if won"),
    "minus": _("Value if lost"),
    "running": _("The declarer's running total"),
    "player_score": _("This player's score in each deal"),
    "player_total": _("This player's running total"),
    "player_won": _("This player's games won so far"),
    "player_lost": _("This player's games lost so far"),
    "card_points": _("Ramsch: card points by seat"),
    "no_trick": _("Ramsch: seats without a trick"),
    "pushes": _("Pushed"),
    **{name: format_lazy("{} {}", _("Name at seat"), seat) for seat, name in enumerate(SEATS, 1)},
    **{
        name: format_lazy("{} {}", _("Ramsch: card points at seat"), seat)
        for seat, name in enumerate(CARD_POINTS, 1)
    },
}
RESULTS: dict[str, Any] = {
    "game_points": _("Game points"),
    "games_won": _("Games won"),
    "games_lost": _("Games lost"),
    "others_lost": _("Games lost by the others"),
    "total": _("Total with bonuses"),
    "table_size": _("Players at the table"),
    "deals": _("Number of deals"),
    "evening": _("Results"),
    "carried_points": _("Carry-over: points"),
    "carried_series": _("Carry-over: number of series"),
    "category": _("Says what the row's figures are"),
}
MEMBERS: dict[str, Any] = {
    "birth": _("Date or year of birth"),
    "sex": _("Sex"),
    "woman": _("Counts in women's rankings"),
    "guest": _("Guest"),
    "active": _("Still plays"),
    "public_name": _("Public name"),
    "pass_number": _("Pass number"),
    "member_kind": _("Kind of member"),
    "joined": _("Joined on"),
    "left_club": _("Left the club on"),
}
DEALS_31: dict[str, Any] = {
    "knocker": _("Who knocked"),
    "lowest": _("Who had the lowest hand"),
    "highest": _("Who had the highest hand"),
    "thirty_one": _("Who had 31"),
    "fire": _("Who had Feuer"),
    "left": _("Who left the game"),
    "drawn": _("The deal was drawn"),
    "player_hand": _("This player's hand"),
    "player_lives": _("This player's lives"),
    "player_points": _("This player's points so far"),
    "seat_name": _("Name at this seat"),
}
RESULTS_31: dict[str, Any] = {
    "place": _("Place in the game"),
    "lives": _("Lives"),
    "hand_points": _("Points in the game"),
}
KINDS = {
    "deals_31": _("List of deals in 31"),
    "results_31": _("Results of 31"),
    "deals": _("List of deals"),
    "results": _("Series results"),
    "members": _("Member list"),
}
GROUPS = {
    "deals": DEALS,
    "results": RESULTS,
    "members": MEMBERS,
    "deals_31": DEALS_31,
    "results_31": RESULTS_31,
}
MEANINGS = ANY_LIST | DEALS | RESULTS | MEMBERS | DEALS_31 | RESULTS_31
REPEATABLE = {"ignore", "check", "evening", "level", "seat_name"}
REPEATABLE |= {each for each in MEANINGS if each.startswith("player")}
ROLES: dict[str, Any] = {
    "data": _("Counts"),
    "check": ANY_LIST["check"],
    "heading": _("Headings"),
    "title": _("Title"),
    "ignore": ANY_LIST["ignore"],
    **{name: RESULTS[name] for name in ("game_points", "games_won", "games_lost", "others_lost", "total")},
}
