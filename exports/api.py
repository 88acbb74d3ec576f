"""The same files and steps as the pages give."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, find, role_or_none
from clubs.api.clubs import ClubSerializer
from clubs.models import Club, Player, Role
from core.api.base import Download, Endpoint, creates, takes
from core.api.bodies import Body, UploadField, key_field, name_field, password_field, texts_field
from core.api.protocol import JSONParser
from core.api.schema import gives_file
from exports import downloads
from exports.archive.storing import import_club
from exports.forms import TYPED_LENGTH
from exports.games import skat_records
from exports.personal import erasure, own_data
from exports.spreadsheet import FORMATS
from exports.tables.offers import SOURCES
from play.api.base import PlayEndpoint
from play.models import Chair, OnlineTable, Profile

WORK = "slow"


class ClubFileSerializer(Body):
    file = UploadField(help_text="As `GET clubs/{id}/file` gives it.")
    name = name_field(required=False, help_text="By default, the file's.")
    key = key_field(required=False)


class TypedNameSerializer(Body):
    name = serializers.CharField(max_length=TYPED_LENGTH, help_text="Its name, to confirm.")


class ClosingAccountSerializer(TypedNameSerializer):
    password = password_field(required=False, help_text="Needed if the account has one.")


class OwnDataSerializer(serializers.Serializer):
    exported = serializers.DateTimeField()
    stored = serializers.DictField(
        child=serializers.ListField(child=serializers.DictField()),
        help_text="By type, every stored row that refers to the person.",
    )


class PlayerDataSerializer(OwnDataSerializer):
    club = serializers.CharField()
    player = serializers.DictField()
    sheets = serializers.ListField(child=serializers.DictField(), help_text="With the result and own deals.")
    mentions = texts_field(help_text="Texts that hold the name.")


class AccountDataSerializer(OwnDataSerializer):
    account = serializers.DictField()
    records = texts_field(help_text="Of Skat played online.")


def table_endpoint(things: str, ending: str) -> type[Endpoint]:
    names = SOURCES[things].names.split()
    also = " Or the id of a side ranking." if things == "events" else ""
    about = f"One of {', '.join(f'`{name}`' for name in names)}.{also} By default, the first."

    class TableFile(Download):
        @gives_file(
            FORMATS[ending][1], OpenApiParameter("table", enum=None if also else names, description=about)
        )
        def get(self, request: Request, pk: str) -> HttpResponse:
            """A table, with headers in the language of `Accept-Language`."""
            thing = fetch(SOURCES[things].model, pk, self.user)
            role = role_or_none(thing.club_id, self.user)
            return downloads.table_file(things, thing, role, request.query_params.get("table"), ending)

    return TableFile


class Records(Download, PlayEndpoint):
    @extend_schema(
        parameters=[
            OpenApiParameter("table", description="A practice game's id. By default, all of one's own.")
        ],
        responses={(200, downloads.RECORDS_TYPE): OpenApiTypes.STR},
    )
    def get(self, request: Request) -> HttpResponse:
        """The finished Skat deals, one ISS record a line. A seat's token gives those of its table."""
        if isinstance(chair := request.auth, Chair):
            own, wanted = OnlineTable.objects.filter(pk=chair.table_id), chair.table_id
        elif request.user.is_authenticated:
            own, wanted = skat_records.tables_of(Profile.objects.filter(user=self.user).first()), None
        else:
            raise NotAuthenticated
        only = request.query_params.get("table", wanted)
        return downloads.records_file(own, None if only is None else find(own, only))


class ClubFile(Download):
    @gives_file(downloads.CLUB_FILE_TYPE)
    def get(self, request: Request, pk: str) -> HttpResponse:
        """The club's whole data, as gzipped JSON lines."""
        return downloads.whole_club(fetch(Club, pk, self.user, Role.OWNER))


class ClubFiles(Endpoint):
    parser_classes = [MultiPartParser, JSONParser]  # whoever sends JSON is told that the file is missing

    @extend_schema(request={"multipart/form-data": ClubFileSerializer})
    @creates(ClubFileSerializer, gives=ClubSerializer)
    def post(self, request: Request) -> Response:
        """Makes a new, private club from a club's file. The caller is its only member."""
        return self.answer(*import_club(owner=self.user, **self.read()))


class DeleteClub(Endpoint):
    @takes(TypedNameSerializer)
    def post(self, request: Request, pk: str) -> None:
        """Deletes the club and all that is in it, for good."""
        erasure.delete_club(fetch(Club, pk, self.user, Role.OWNER), **self.read())


class PlayerData(Endpoint):
    serializer_class = PlayerDataSerializer

    def get(self, request: Request, pk: str) -> HttpResponse:
        """All that the club has stored about the player. The dues are included only for a treasurer."""
        player = fetch(Player, pk, self.user, Role.SCOREKEEPER)
        return downloads.json_file(own_data.of_player(player, self.user), str(player))


class ErasePlayer(Endpoint):
    @takes(TypedNameSerializer)
    def post(self, request: Request, pk: str) -> None:
        """Erases the player's name and details, for good. The results stay."""
        erasure.erase_player(fetch(Player, pk, self.user, Role.OWNER), **self.read())


class AccountData(Endpoint):
    serializer_class = AccountDataSerializer

    def get(self, request: Request) -> HttpResponse:
        """All that is stored about the caller's account."""
        return downloads.json_file(own_data.of_account(self.user), str(self.user))


class CloseAccount(Endpoint):
    @takes(ClosingAccountSerializer)
    def post(self, request: Request) -> None:
        """Closes the caller's account, for good. The only owner of a club gets a 409."""
        erasure.close_account(self.user, **self.read())
