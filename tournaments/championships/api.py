"""Championships, their places and nominees, and the qualifiers that go from one to the next."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, find, own, with_own
from clubs.models import Club, Role, User
from core.api.base import Endpoint, creates, takes
from core.api.bodies import Body, Keyed, Partial, flag, id_field, name_field, optional_number
from core.api.filters import Filters, NameFilters, by_id
from core.errors import Refused
from core.work import work
from scoring.models import CardGame
from tournaments import limits
from tournaments.championships import services
from tournaments.championships.access import admitted_allotment, admitted_nominee
from tournaments.championships.qualifiers import (
    USUAL_RESERVES,
    Qualifiers,
    QualifiersFileSerializer,
    Source,
    as_document,
    clubs_kept_by,
    qualifiers_of,
    read_document,
)
from tournaments.championships.selectors import (
    State,
    candidates,
    championships,
    entry_list,
    entry_lists,
    players_for,
)
from tournaments.common.api_fields import one_of, season_named
from tournaments.events.selectors.stages import Qualified, best_of_event, best_of_season
from tournaments.federation.access import visitor_with
from tournaments.federation.api import LinkSerializer, MemberPlayerChangeSerializer, MemberPlayerSerializer
from tournaments.federation.services.players import take_over
from tournaments.games import PRESET_KEYS
from tournaments.models import Allotment, Event, MemberClub, Ranking, Season

WORK = "page"


class NomineeSerializer(serializers.Serializer):
    id = serializers.CharField(source="nominee.pk")
    position = serializers.IntegerField()
    player = serializers.CharField(source="nominee.player_id")
    name = serializers.CharField(source="nominee.player.name")
    home_club = serializers.CharField(source="nominee.player.home_club")
    entitlement = serializers.ChoiceField(State.choices, source="state")


class AllotmentSerializer(serializers.Serializer):
    id = serializers.CharField(source="allotment.pk")
    championship = serializers.CharField(source="allotment.event_id")
    name = serializers.CharField(source="allotment")
    member_club = serializers.CharField(source="allotment.member_club_id", allow_null=True)
    origin = serializers.CharField(source="allotment.origin", help_text="Of qualifiers, and otherwise empty.")
    places = serializers.IntegerField(
        source="allotment.places", allow_null=True, help_text="Null for the personal places."
    )
    free = serializers.IntegerField()
    nominees = NomineeSerializer(source="rows", many=True)


class AllotmentDetailSerializer(AllotmentSerializer):
    candidates = MemberPlayerSerializer(many=True, read_only=True)

    def to_representation(self, allotment: Allotment) -> dict[str, Any]:
        entries = entry_list(allotment)
        free = MemberPlayerSerializer(candidates(entries.allotment), many=True).data
        return {**AllotmentSerializer(entries).data, "candidates": free}


class AllotmentChangeSerializer(Body):
    places = serializers.IntegerField(**limits.PLACES)


class NewNomineeSerializer(MemberPlayerChangeSerializer):
    player = id_field(help_text="Instead of the details: one of the `candidates`.")
    season = id_field(help_text="Instead: the best of this season of the caller's own, connected club.")
    event = id_field(help_text="Instead: the best of such an event.")
    file = serializers.JSONField(help_text="Instead: the content of a file of qualifiers.")
    active = None  # type: ignore[assignment]


class NomineeChangeSerializer(MemberPlayerChangeSerializer):
    withdrawn = flag()
    position = serializers.IntegerField(**limits.QUALIFIERS)
    active = None  # type: ignore[assignment]


def _category(**options: Any) -> serializers.ChoiceField:
    help_text = "Only this class may play. Empty: everybody."
    return serializers.ChoiceField(Season.Category.choices, allow_blank=True, help_text=help_text, **options)


class ChampionshipHeadSerializer(serializers.Serializer):
    id = serializers.CharField(help_text="It is also the id of its event.")
    name = serializers.CharField()
    played_on = serializers.DateField()
    finished = serializers.BooleanField()
    qualifiers = serializers.IntegerField(allow_null=True)
    category = _category(source="championship.category")


class ChampionshipSerializer(ChampionshipHeadSerializer):
    allotments = serializers.SerializerMethodField()

    @extend_schema_field(AllotmentSerializer(many=True))
    def get_allotments(self, event: Event) -> object:
        return AllotmentSerializer(entry_lists(event), many=True).data


class ChampionshipTermsSerializer(Body):
    places = serializers.IntegerField(**limits.PLACES, help_text="Shared out among the clubs by members.")
    category = _category(required=False)


class ChampionshipChangeSerializer(Partial, ChampionshipTermsSerializer):
    pass


class NewChampionshipSerializer(Keyed, ChampionshipTermsSerializer):
    name = name_field()
    played_on = serializers.DateField(required=False)
    preset = serializers.ChoiceField(PRESET_KEYS, required=False)
    season = id_field(required=False, allow_null=True, help_text="It sets the ages of the classes.")
    qualifiers = optional_number(limits.ENTRIES, allow_null=True)


class BestSerializer(serializers.Serializer):
    best = optional_number(limits.QUALIFIERS, "By default, `qualifiers`.")
    reserves = optional_number(limits.RESERVES, "By default, 3.")


class EventBestSerializer(BestSerializer):
    ranking = id_field(required=False)


class ArrivingQualifiersSerializer(Body, EventBestSerializer):
    file = serializers.JSONField(required=False, help_text="The content of a file of qualifiers.")
    event = id_field(required=False, help_text="Instead: of any club in which the caller keeps score.")
    season = id_field(required=False)


class ChampionshipRankingSerializer(Body):
    id = serializers.CharField(read_only=True, help_text="Of the season that holds its table.")
    name = name_field()
    game = serializers.ChoiceField(CardGame.choices)
    years = optional_number(limits.RANKED_YEARS, source="ranked_years")


def _qualifiers(source: Source, asked: dict[str, Any]) -> Qualifiers:
    best = asked.get("best") or getattr(source, "qualifiers", None)
    if not best:
        raise Refused("invalid", "best", _("Say how many qualify."))
    return qualifiers_of(source, best, asked.get("reserves", USUAL_RESERVES))


def source_named(user: User, body: dict[str, Any], field: str) -> Source:
    """Returns the body's `event`, `ranking` or `season`, of any club in which the user keeps score."""
    clubs = clubs_kept_by(user)
    tables: dict[str, Any] = {
        "event": Event.objects.filter(club__in=clubs),
        "ranking": Ranking.objects.filter(event__club__in=clubs),
        "season": Season.objects.filter(club__in=clubs),
    }
    kind = one_of(body, *tables)
    source: Source = own(tables[kind], [body[kind]], field)[0]
    return source


def qualified_for(club: Club, user: User, stage: dict[str, Any]) -> Qualified:
    """Returns the best of the table as the club's own players. Those of another club are copied."""
    source = source_named(user, stage, "qualified")
    table, ranking = (source.event, source) if isinstance(source, Ranking) else (source, None)
    if isinstance(table, Season):
        best = best_of_season(table, stage["best"])
    else:
        best = best_of_event(table, stage["best"], ranking)
    if table.club_id == club.pk:
        return best
    copies = dict(zip(best.players, take_over(club, best.players, usual_club=table.club.name), strict=True))
    teams = [(name, kind, [copies[each] for each in members]) for name, kind, members in best.teams]
    return Qualified(list(copies.values()), teams)


class ClubAllotments(Endpoint):
    serializer_class = AllotmentSerializer
    filters = Filters.by(championship=by_id("event"))

    def get(self, request: Request, pk: str) -> Response:
        """A member club's places in championships. A link for one championship sees only that."""
        member_club, visitor = find(MemberClub, pk), visitor_with(request.user)
        rows, link = member_club.allotments.all(), next(iter(visitor.links), None)
        event = link.event if link else None
        visitor.author(member_club.club_id, Role.MEMBER, visitor.acting_for_club(member_club, event))
        page = self.rows_of_page(rows.filter(event=event) if event else rows)
        return self.get_paginated_response(AllotmentSerializer(list(map(entry_list, page)), many=True).data)


class OneAllotment(Endpoint):
    serializer_class = AllotmentDetailSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The places, and who is named for them. Also for whoever acts for the club."""
        return self.answer(admitted_allotment(visitor_with(request.user), pk, Role.MEMBER))

    @takes(AllotmentChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Adjusts the number of places. For the federation's owners."""
        allotment = fetch(Allotment, pk, self.user, Role.OWNER)
        services.change_championship(allotment.event, adjusted={allotment: self.read()["places"]})
        return self.answer(allotment)

    def delete(self, request: Request, pk: str) -> None:
        """Removes a list of qualifiers. For the federation's owners."""
        services.remove_qualifiers(fetch(Allotment, pk, self.user, Role.OWNER))


class AllotmentLink(Endpoint):
    @creates(None, gives=LinkSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Gives the club's link for this championship alone. For the federation's owners."""
        return self.answer(*services.link_for(fetch(Allotment, pk, self.user, Role.OWNER), author=self.user))


@work("slow")
class Nominees(Endpoint):
    @creates(NewNomineeSerializer, gives=AllotmentDetailSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Names players at the end of the list. If all of them are on it already, it answers 200."""
        visitor = visitor_with(request.user)
        allotment, body = admitted_allotment(visitor, pk), self.read()
        added: int
        match one_of(body, "name", "player", "season", "event", "file"):
            case "name":
                added = services.name_player(allotment, **body)
            case "player":
                [player] = own(players_for(allotment), [body["player"]], "player")
                added = services.name_player(allotment, player)
            case "file":
                added = services.name_from_file(allotment, read_document(body["file"]))
            case field:
                if not (allotment.member_club and visitor.owns(allotment.member_club)):
                    raise Refused("invalid", field, _("Only a connected club's owner can share its players."))
                model: Any = Season if field == "season" else Event
                tables = model.objects.filter(club=allotment.member_club.local_club_id)
                added = services.name_from_table(allotment, own(tables, [body[field]], field)[0])
        return self.answer(allotment, bool(added))


class OneNominee(Endpoint):
    @takes(NomineeChangeSerializer, gives=AllotmentDetailSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Withdraws, brings back, moves or corrects a player. What is left out stays as it is."""
        nominee = admitted_nominee(visitor_with(request.user), pk)
        services.change_nominee(nominee, **self.read())
        return self.answer(nominee.allotment)

    def delete(self, request: Request, pk: str) -> None:
        """Takes a player off the list who was named by mistake."""
        services.remove_nominee(admitted_nominee(visitor_with(request.user), pk))


class Championships(Endpoint):
    serializer_class = ChampionshipHeadSerializer
    filters = NameFilters

    def get(self, request: Request, pk: str) -> Response:
        """The federation's championships, the latest first."""
        return self.page(championships().filter(club=fetch(Club, pk, self.user)))

    @creates(NewChampionshipSerializer, gives=ChampionshipSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Sets up an event whose places are shared out among the member clubs. For owners."""
        club, body = fetch(Club, pk, self.user, Role.OWNER), self.read()
        body["season"] = season_named(club, body.get("season"))
        return self.create(Event, lambda: services.create_championship(club, author=self.user, **body))


class OneChampionship(Endpoint):
    serializer_class = ChampionshipSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The championship with all its places, and who is named for them."""
        return self.answer(fetch(championships(), pk, self.user))

    @takes(ChampionshipChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """`places` are shared out anew, which undoes adjustments. For owners."""
        event = fetch(championships(), pk, self.user, Role.OWNER)
        services.change_championship(event, **self.read())
        return self.answer(event)


@work("slow")
class ArrivingQualifiers(Endpoint):
    @creates(ArrivingQualifiersSerializer, gives=AllotmentDetailSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Takes in a lower level's qualifiers. The same table again replaces its list. For owners."""
        event = fetch(championships(), pk, self.user, Role.OWNER)
        body = self.read()
        if (field := one_of(body, "file", "event", "ranking", "season")) == "file":
            qualifiers = read_document(body["file"])
        else:
            qualifiers = _qualifiers(source_named(self.user, body, field), body)
        return self.answer(*services.take_qualifiers(event, qualifiers))


class EventQualifiers(Endpoint):
    @takes(EventBestSerializer, gives=QualifiersFileSerializer)
    def get(self, request: Request, pk: str) -> Response:
        """The file that takes the event's best to another installation."""
        event = fetch(Event, pk, self.user, Role.SCOREKEEPER)
        asked = with_own(self.read(), ranking=event.rankings)
        return Response(as_document(_qualifiers(asked.get("ranking", event), asked)))


class SeasonQualifiers(Endpoint):
    @takes(BestSerializer, gives=QualifiersFileSerializer)
    def get(self, request: Request, pk: str) -> Response:
        """The file that takes the season's best to another installation."""
        season = fetch(Season, pk, self.user, Role.SCOREKEEPER)
        return Response(as_document(_qualifiers(season, self.read())))


class ChampionshipRanking(Endpoint):
    @takes(ChampionshipRankingSerializer, gives=ChampionshipRankingSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Starts the game's ranking over all championships, or changes the running one. For owners."""
        club, body = fetch(Club, pk, self.user, Role.OWNER), self.read()
        season = services.keep_ranking(club, years=body.pop("ranked_years", services.USUAL_YEARS), **body)
        return self.answer(season)
