from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, own
from clubs.models import Club, Role
from core.api.base import Download, Endpoint
from core.api.bodies import Body, created, id_field, key_field
from core.api.filters import Filters, Waiting, among, by_id
from core.api.protocol import JSONParser
from core.work import work as kind_of_work
from photos.access import PICTURE_TYPE, PhotoAccess, is_at_table, photo_access, photos_of, picture_response
from photos.api.answers import PhotoHeadSerializer, PhotoSerializer, PileSerializer, photo_answer
from photos.games import takes_photos
from photos.models import Photo, Stage
from photos.selectors import kept
from photos.services import confirming, corrections, keeping, work
from photos.services.uploads import Upload, upload
from photos.wording import not_offered
from scoring.api.base import TableEndpoint
from scoring.api.requests import without_nulls
from scoring.games.skat.api import SkatSheetFactsSerializer
from scoring.limits import DEALS, FIGURE
from scoring.models import Sheet

WORK = "page"


@extend_schema_field(OpenApiTypes.BINARY)
class PhotoFileField(serializers.FileField):
    pass


class SheetPhotoSerializer(Body):
    file = PhotoFileField(help_text="JPEG, PNG, HEIC or PDF.")
    key = key_field(required=False)


class ClubPhotoSerializer(SheetPhotoSerializer):
    event = id_field(required=False, help_text="The event whose lists these are.")


class PhotoStepSerializer(Body):
    version = serializers.IntegerField(**FIGURE, help_text="The photo's, as the client saw it.")
    key = key_field(required=False)


class PhotoSheetSerializer(Body):
    sheet = id_field()
    version = serializers.IntegerField(**FIGURE, required=False)


class PhotoCorrectionSerializer(PhotoStepSerializer, SkatSheetFactsSerializer):
    pass


class MissedDealSerializer(PhotoCorrectionSerializer):
    number = serializers.IntegerField(**DEALS, help_text="The deals from this number on move down.")


class PhotoUndoSerializer(PhotoStepSerializer):
    force = serializers.BooleanField(default=False, help_text="Also drop the sheet's later changes.")


class PhotoConfirmationSerializer(PhotoStepSerializer):
    sheet_version = serializers.IntegerField(
        **FIGURE, required=False, help_text="If sent, it must be current."
    )
    force = serializers.BooleanField(default=False, help_text="The photo is right, despite its `queries`.")
    plays_on = serializers.BooleanField(default=False, help_text="Do not close a short list early.")
    picture_only = serializers.BooleanField(default=False, help_text="Leave the sheet as it is.")


class PhotoFilters(Filters):
    stage = among(Stage.choices)
    pile = by_id()


class PhotoList(Endpoint):
    filters = PhotoFilters
    parser_classes = [MultiPartParser, JSONParser]

    def listed(self, photos: QuerySet[Photo]) -> Response:
        work.requeue_if_stalled(photos.filter(stage=Stage.READING).only("pile", "stage"))
        return self.page(photos.defer("reading", "undo"), PhotoHeadSerializer)

    def taken(self, taken: Upload) -> Response:
        pile = {"pile": taken.photos[0].pile, "photos": taken.photos}
        return Response(PileSerializer(pile).data, 201 if taken.is_new else 200)


@kind_of_work("slow")
class ClubPhotos(PhotoList):
    @extend_schema(responses=PhotoHeadSerializer(many=True))
    def get(self, request: Request, pk: str) -> Response:
        """The club's photos, newest first. For scorekeepers."""
        return self.listed(kept().filter(club=fetch(Club, pk, self.user, Role.SCOREKEEPER)))

    @extend_schema(request=ClubPhotoSerializer, responses=created(PileSerializer))
    def post(self, request: Request, pk: str) -> Response:
        """Takes a photo of a list or a scanner's PDF, and has each page read."""
        club, body = fetch(Club, pk, self.user, Role.SCOREKEEPER), self.read(ClubPhotoSerializer)
        event = own(club.events.all(), [body["event"]], "event")[0] if "event" in body else None
        return self.taken(upload(club, body["file"], event=event, key=body.get("key")))


@kind_of_work("slow")
class SheetPhotos(PhotoList, TableEndpoint):
    @extend_schema(responses=PhotoHeadSerializer(many=True))
    def get(self, request: Request, pk: str) -> Response:
        """The sheet's photos. A table's code gives only its own, until the list counts."""
        return self.listed(photos_of(self.access_to(pk)))

    @extend_schema(request=SheetPhotoSerializer, responses=created(PileSerializer))
    def post(self, request: Request, pk: str) -> Response:
        """Takes a photo of this sheet's paper list, and has it read."""
        access = self.access_to(pk)
        access.require_author()
        if not (takes_photos(access.sheet) and access.sheet.club):
            raise not_offered("sheet")
        body, sheet, at_table = self.read(SheetPhotoSerializer), access.sheet, is_at_table(access)
        file, key = body["file"], body.get("key")
        return self.taken(upload(access.sheet.club, file, sheet=sheet, at_table=at_table, key=key))


class PhotoEndpoint(TableEndpoint):
    serializer_class = PhotoSerializer

    def admitted(self, pk: str) -> PhotoAccess:
        if not isinstance(table := self.request.auth, Sheet):
            return photo_access(pk, self.user, None)
        if pk not in map(str, photos_of(self.access_to(str(table.pk))).values_list("pk", flat=True)):
            raise NotAuthenticated
        return photo_access(pk, None, table.table_code)

    def changed(self, pk: str, change: Callable[..., Photo], shape: type[Body], **route: Any) -> Response:
        access = self.admitted(pk)
        access.require_author()
        body = self.read(shape)
        details = {name: body.pop(name) for name in ("version", "key", "number") if name in body} | route
        if issubclass(shape, PhotoCorrectionSerializer):
            details["facts"] = without_nulls(body)
        return Response(photo_answer(change(access.photo, **details)))

    def decided(self, pk: str, decide: Callable[..., Photo], shape: type[Body]) -> Response:
        access = self.admitted(pk)
        author, body = access.require_author(), self.read(shape)
        body.pop("key", None)  # the version tells a repeat
        return Response(photo_answer(decide(access.photo, author=author, **body)))


class OnePhoto(PhotoEndpoint):
    @extend_schema(parameters=[Waiting])
    def get(self, request: Request, pk: str) -> Response:
        """The photo and, once it is read, its deals, totals and findings."""
        photo = self.admitted(pk).photo
        work.requeue_if_stalled([photo])
        self.wait_for(work.topic(photo.club_id), photo.sheet_id, again_in=work.LATE.total_seconds())
        return Response(photo_answer(photo))

    @extend_schema(request=PhotoSheetSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Says whose list it is."""
        access = self.admitted(pk)
        access.require_desk()
        body = self.read(PhotoSheetSerializer)
        [sheet] = own(access.photo.club.sheets.all(), [body["sheet"]], "sheet")
        return Response(
            photo_answer(corrections.choose_sheet(access.photo, sheet, version=body.get("version")))
        )

    def delete(self, request: Request, pk: str) -> Response:
        """Deletes the photo, and leaves its sheet alone. Once it is confirmed, only an owner may."""
        access = self.admitted(pk)
        access.require_author()
        keeping.discard(access.photo, role=access.role)
        return Response(status=204)


class PhotoPicture(Download, PhotoEndpoint):
    @extend_schema(responses={(200, PICTURE_TYPE): OpenApiTypes.BINARY})
    def get(self, request: Request, pk: str) -> HttpResponseBase:
        """The list, grey and flattened."""
        return picture_response(request, self.admitted(pk).photo)


class PhotoDeals(PhotoEndpoint):
    @extend_schema(request=MissedDealSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Adds a deal that the reading has missed."""
        return self.changed(pk, corrections.add_deal, MissedDealSerializer)


class PhotoDeal(PhotoEndpoint):
    @extend_schema(request=PhotoCorrectionSerializer)
    def put(self, request: Request, pk: str, number: int) -> Response:
        """Replaces the facts that were read. The deal is then no longer doubtful."""
        return self.changed(pk, corrections.correct_deal, PhotoCorrectionSerializer, number=number)


class AcceptPhotoDeal(PhotoEndpoint):
    @extend_schema(request=PhotoStepSerializer)
    def post(self, request: Request, pk: str, number: int) -> Response:
        """Says that a doubtful deal was read right."""
        return self.changed(pk, corrections.accept_deal, PhotoStepSerializer, number=number)


class RemovePhotoDeal(PhotoEndpoint):
    @extend_schema(request=PhotoStepSerializer)
    def post(self, request: Request, pk: str, number: int) -> Response:
        """Removes a line that is no deal. The later ones move up."""
        return self.changed(pk, corrections.remove_deal, PhotoStepSerializer, number=number)


class ConfirmPhoto(PhotoEndpoint):
    @extend_schema(request=PhotoConfirmationSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Gives the sheet the photo's deals."""
        return self.decided(pk, confirming.confirm, PhotoConfirmationSerializer)


class UndoPhoto(PhotoEndpoint):
    @extend_schema(request=PhotoUndoSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Puts the sheet back as it was before the photo was confirmed."""
        return self.decided(pk, confirming.undo, PhotoUndoSerializer)
