"""The best of a table on their way to the next level, and the file that carries them."""

import json
from typing import IO, Any, NamedTuple

from django.utils.translation import gettext as _
from rest_framework import serializers

from clubs.access import clubs_of, has_role
from clubs.models import BIRTH_YEARS, PASS_NUMBER_LENGTH, Club, Player, Role, User
from core.api.bodies import Body
from core.errors import Conflict, Refused
from core.models import NAME_LENGTH
from scoring.models import CardGame
from tournaments.events.selectors.stages import best_of_event, qualifying
from tournaments.events.selectors.standings import standings_of
from tournaments.limits import MOST_NOMINEES, QUALIFIERS
from tournaments.models import Event, Ranking, Season
from tournaments.models.championships import ORIGIN_LENGTH
from tournaments.seasons.selectors import seasons

FORMAT = "stammtisch-qualifiers"
VERSION = 1
MOST_KILOBYTES = 500
USUAL_RESERVES = 3

Source = Event | Ranking | Season


class Qualifiers(NamedTuple):
    origin: str  # the table's id, by which a second reading is recognised
    name: str
    club: str
    game: str
    places: int
    players: list[Player]  # the best first, then the reserves. Those from a file are not saved.


def clubs_kept_by(user: User) -> list[Club]:
    """Returns the clubs whose qualifiers the user may pass on."""
    return [club for club in clubs_of(user) if has_role(club.pk, user, Role.SCOREKEEPER)]


def ranked_players(source: Source) -> list[tuple[int, Player]]:
    """Returns all who have a rank, the best first."""
    if isinstance(source, Season):
        return [(row.rank, row.player) for row in seasons.standings(source) if row.rank]
    event, ranking = (source, None) if isinstance(source, Event) else (source.event, source)
    if ranking and ranking.of_teams:
        raise Refused("invalid", "ranking", _("This ranking is of teams, which have their own players."))
    standings = standings_of(event)
    if not standings.is_complete:
        message = _("“%(name)s” is not over yet. Finish it first.") % {"name": event}
        raise Conflict("not_finished", "event", message)
    rows = qualifying(standings, len(standings.entrants), ranking)
    found = Player.objects.in_bulk([each.player for _row, members in rows for each in members])
    return [(row.rank, found[each.player]) for row, members in rows for each in members if row.rank]


def qualifiers_of(source: Source, best: int, reserves: int = USUAL_RESERVES) -> Qualifiers:
    """An event's tie needs a lot. A season has none, so all who share the last place go on."""
    ranked = ranked_players(source)
    table = source.event if isinstance(source, Ranking) else source
    if isinstance(table, Event):
        best_of_event(table, best, source if isinstance(source, Ranking) else None)
    if not (places := sum(rank <= best for rank, _player in ranked)):
        raise Conflict("too_few", "best", _("Nobody has a rank in “%(name)s” yet.") % {"name": source})
    players = [player for _rank, player in ranked[: places + reserves]]
    if len(players) > MOST_NOMINEES:
        raise too_many_nominees("best")
    name = (table.name if table is source else f"{table}: {source}")[:NAME_LENGTH]
    return Qualifiers(str(source.pk), name, table.club.name, table.game, places, players)


def too_many_nominees(field: str) -> Conflict:
    return Conflict("too_many", field, _("A list takes up to %(most)s players.") % {"most": MOST_NOMINEES})


class QualifierSerializer(Body):
    name = serializers.CharField(max_length=NAME_LENGTH)
    home_club = serializers.CharField(max_length=NAME_LENGTH, allow_blank=True, required=False)
    pass_number = serializers.CharField(max_length=PASS_NUMBER_LENGTH, allow_blank=True, required=False)
    birth_year = serializers.IntegerField(**BIRTH_YEARS, allow_null=True, required=False)
    woman = serializers.BooleanField(required=False)


class QualifiersFileSerializer(Body):
    format = serializers.CharField(help_text=f"Always `{FORMAT}`.")
    version = serializers.IntegerField()
    origin = serializers.CharField(max_length=ORIGIN_LENGTH, help_text="The same for every file of a table.")
    name = serializers.CharField(max_length=NAME_LENGTH)
    club = serializers.CharField(max_length=NAME_LENGTH, help_text="Who held the event or season.")
    game = serializers.ChoiceField(CardGame.choices)
    places = serializers.IntegerField(**QUALIFIERS, help_text="The players after these are reserves.")
    players = serializers.ListField(child=QualifierSerializer(), min_length=1, max_length=MOST_NOMINEES)


def as_document(qualifiers: Qualifiers) -> dict[str, Any]:
    return dict(QualifiersFileSerializer({"format": FORMAT, "version": VERSION, **qualifiers._asdict()}).data)


def read_file(file: IO[bytes]) -> Qualifiers:
    content = file.read(MOST_KILOBYTES * 1000 + 1)
    if len(content) > MOST_KILOBYTES * 1000:
        message = _("A file of qualifiers has at most %(most)s kB.") % {"most": MOST_KILOBYTES}
        raise Refused("too_large", "file", message)
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        document = None
    return read_document(document)


def read_document(document: object) -> Qualifiers:
    if not isinstance(document, dict) or document.get("format") != FORMAT or not _version(document):
        message = _("This is not a file of qualifiers from Stammtisch, or it is damaged.")
        raise Refused("unreadable", "file", message)
    if _version(document) > VERSION:
        message = _("This file is from a newer Stammtisch. Update this one first.")
        raise Refused("newer_version", "file", message)
    shape = QualifiersFileSerializer(data=document)
    if not shape.is_valid():
        message = _("The file cannot be read: %(cause)s") % {"cause": _first_error(shape.errors)}
        raise Refused("unreadable", "file", message)
    valid = shape.validated_data
    head = (valid[name] for name in ("origin", "name", "club", "game", "places"))
    return Qualifiers._make([*head, [Player(**each) for each in valid["players"]]])


def _version(document: dict[str, Any]) -> int:
    version = document.get("version")
    return max(version, 0) if type(version) is int else 0


def _first_error(errors: Any) -> str:
    """Such as "players: 3: name: This field is required.", with the players counted from 1."""
    if not isinstance(errors, dict):
        return str(errors[0])
    key, inner = next(iter(errors.items()))
    return f"{key + 1 if isinstance(key, int) else key}: {_first_error(inner)}"
