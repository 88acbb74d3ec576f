from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, find, own
from clubs.models import Role
from core.api.base import Endpoint
from core.api.bodies import Body, created, id_field
from core.api.filters import Filters, by_id
from core.errors import Refused
from core.work import work
from tournaments import limits
from tournaments.championships.access import admitted_allotment, admitted_nominee
from tournaments.championships.qualifiers import read_document
from tournaments.championships.selectors import EntryList, State, candidates, entry_list, players_for
from tournaments.championships.services import nominees
from tournaments.championships.services.championships import change_championship, link_for
from tournaments.common.api_fields import flag, one_of
from tournaments.federation.access import visitor_with
from tournaments.federation.api.links import LINK_ANSWERS, link_answer
from tournaments.federation.api.member_clubs import MemberPlayerChangeSerializer, MemberPlayerSerializer
from tournaments.models import Allotment, Event, MemberClub, Season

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
    candidates = serializers.SerializerMethodField()

    @extend_schema_field(MemberPlayerSerializer(many=True))
    def get_candidates(self, entries: EntryList) -> object:
        return MemberPlayerSerializer(candidates(entries.allotment), many=True).data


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


def allotment_answer(allotment: Allotment, is_new: bool = False) -> Response:
    return Response(AllotmentDetailSerializer(entry_list(allotment)).data, 201 if is_new else 200)


class ClubAllotments(Endpoint):
    filters = Filters.by(championship=by_id("event"))

    @extend_schema(responses=AllotmentSerializer(many=True))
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
        return allotment_answer(admitted_allotment(visitor_with(request.user), pk, Role.MEMBER))

    @extend_schema(request=AllotmentChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Adjusts the number of places. For the federation's owners."""
        allotment = fetch(Allotment, pk, self.user, Role.OWNER)
        places = self.read(AllotmentChangeSerializer)["places"]
        change_championship(allotment.event, adjusted={allotment: places})
        return allotment_answer(allotment)

    def delete(self, request: Request, pk: str) -> None:
        """Removes a list of qualifiers. For the federation's owners."""
        nominees.remove_qualifiers(fetch(Allotment, pk, self.user, Role.OWNER))


class AllotmentLink(Endpoint):
    @extend_schema(request=None, responses=LINK_ANSWERS)
    def post(self, request: Request, pk: str) -> Response:
        """Gives the club's link for this championship alone. For the federation's owners."""
        return link_answer(request, *link_for(fetch(Allotment, pk, self.user, Role.OWNER), author=self.user))


@work("slow")
class Nominees(Endpoint):
    @extend_schema(request=NewNomineeSerializer, responses=created(AllotmentDetailSerializer))
    def post(self, request: Request, pk: str) -> Response:
        """Names players at the end of the list. If all of them are on it already, it answers 200."""
        visitor = visitor_with(request.user)
        allotment, body = admitted_allotment(visitor, pk), self.read(NewNomineeSerializer)
        added: int
        match one_of(body, "name", "player", "season", "event", "file"):
            case "name":
                added = nominees.name_player(allotment, **body)
            case "player":
                [player] = own(players_for(allotment), [body["player"]], "player")
                added = nominees.name_player(allotment, player)
            case "file":
                added = nominees.name_from_file(allotment, read_document(body["file"]))
            case field:
                if not (allotment.member_club and visitor.owns(allotment.member_club)):
                    raise Refused("invalid", field, _("Only a connected club's owner can share its players."))
                model: Any = Season if field == "season" else Event
                tables = model.objects.filter(club=allotment.member_club.local_club_id)
                added = nominees.name_from_table(allotment, own(tables, [body[field]], field)[0])
        return allotment_answer(allotment, bool(added))


class OneNominee(Endpoint):
    @extend_schema(request=NomineeChangeSerializer, responses=AllotmentDetailSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Withdraws, brings back, moves or corrects a player. What is left out stays as it is."""
        nominee = admitted_nominee(visitor_with(request.user), pk)
        nominees.change_nominee(nominee, **self.read(NomineeChangeSerializer))
        return allotment_answer(nominee.allotment)

    def delete(self, request: Request, pk: str) -> None:
        """Takes a player off the list who was named by mistake."""
        nominees.remove_nominee(admitted_nominee(visitor_with(request.user), pk))
