"""Photos of paper lists: sending them in, correcting what was read, and confirming it."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponseBase
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, with_own
from clubs.models import Club, Role
from core.api.base import Download, Endpoint, creates, takes
from core.api.bodies import (
    Body,
    UploadField,
    flag,
    id_field,
    key_field,
    numbers_field,
    optional_number,
    texts_field,
)
from core.api.filters import Filters, Waiting, among, by_id
from core.api.protocol import JSONParser
from core.api.schema import gives_file
from core.work import work as kind_of_work
from photos.access import PhotoAccess, is_at_table, photo_access, photos_of
from photos.games import takes_photos
from photos.models import Photo, Stage
from photos.pictures import PICTURE_TYPE, picture_response
from photos.review import Review
from photos.selectors import kept, queries, review_of
from photos.services import confirming, corrections, keeping, work
from photos.services.uploads import Upload, upload
from photos.wording import not_offered, why_unreadable
from scoring.api.base import TableEndpoint
from scoring.api.requests import without_nulls
from scoring.games.skat.api import SkatSheetFactsSerializer
from scoring.limits import DEALS, FIGURE
from scoring.models import Sheet

WORK = "page"


def _band(help_text: str) -> serializers.ListField:
    return numbers_field(
        allow_null=True, help_text=f"{help_text} Its top and bottom in the picture, in pixels."
    )


class PhotoDealSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    declarer = serializers.IntegerField(allow_null=True, help_text="A seat. Null if passed in.")
    score = serializers.IntegerField(help_text="The right one, whatever the list says.")
    doubtful = serializers.BooleanField(source="needs_a_look", help_text="A person must look.")
    facts = serializers.DictField(help_text="As `POST sheets/{id}/deals` takes them.")
    explanation = serializers.CharField(source="text", allow_blank=True)
    problem = serializers.CharField(allow_blank=True, help_text="Why it cannot be a deal of this sheet.")
    band = _band("The line.")


class PhotoFindingSerializer(serializers.Serializer):
    deal = serializers.IntegerField(allow_null=True, help_text="Null at the foot of the list.")
    code = serializers.CharField()
    seat = serializers.IntegerField()
    written = serializers.IntegerField(allow_null=True)
    right = serializers.IntegerField(allow_null=True)
    message = serializers.CharField()


class PhotoReviewSerializer(serializers.Serializer):
    totals = serializers.DictField(child=serializers.IntegerField(), help_text="By seat.")
    deals = PhotoDealSerializer(many=True)
    findings = PhotoFindingSerializer(many=True, help_text="The writer's slips.")
    queries = texts_field(help_text="What `force` would overrule.")
    agrees = serializers.BooleanField(help_text="The sheet has results, and the photo gives the same.")
    ends_early = serializers.BooleanField(help_text="The sheet has room for more deals.")
    sheet_version = serializers.IntegerField(allow_null=True)
    head = _band("The names.")
    foot = _band("The sums.")


class PhotoHeadSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    created = serializers.DateTimeField()
    kept_until = serializers.DateField()
    pile = serializers.UUIDField(help_text="The same for the pages of one file.")
    page = serializers.IntegerField()
    sheet = serializers.UUIDField(source="sheet_id", allow_null=True)
    stage = serializers.ChoiceField(Stage.choices)
    version = serializers.IntegerField()
    error = serializers.CharField(allow_blank=True, help_text="Why it failed, as a code.")
    advice = serializers.SerializerMethodField(help_text="Why it failed, and what to do better.")

    def get_advice(self, photo: Photo) -> str:
        return why_unreadable(photo.error) if photo.error else ""


class PhotoSerializer(PhotoHeadSerializer):
    review = PhotoReviewSerializer(allow_null=True, help_text="While it waits to be confirmed.")

    def to_representation(self, photo: Photo) -> dict[str, Any]:
        review = _review(photo, review_of(photo)) if photo.stage == Stage.REVIEW else None
        return {**PhotoHeadSerializer(photo).data, "review": review and PhotoReviewSerializer(review).data}


class PileSerializer(serializers.Serializer):
    pile = serializers.UUIDField()
    photos = PhotoHeadSerializer(many=True, help_text="One for each page.")


def _review(photo: Photo, review: Review) -> dict[str, Any]:
    return {
        "totals": review.totals,
        "deals": review.lines,
        "findings": review.findings,
        "queries": queries(photo, review),
        "agrees": review.agrees,
        "ends_early": review.ends_early,
        "sheet_version": photo.sheet and photo.sheet.version,
        "head": review.reading["head"],
        "foot": review.reading["foot"],
    }


class SheetPhotoSerializer(Body):
    file = UploadField(help_text="JPEG, PNG, HEIC or PDF.")
    key = key_field(required=False)


class ClubPhotoSerializer(SheetPhotoSerializer):
    event = id_field(required=False, help_text="The event whose lists these are.")


class PhotoStepSerializer(Body):
    version = serializers.IntegerField(**FIGURE, help_text="The photo's, as the client saw it.")
    key = key_field(required=False)


class PhotoSheetSerializer(Body):
    sheet = id_field()
    version = optional_number(FIGURE)


class PhotoCorrectionSerializer(PhotoStepSerializer, SkatSheetFactsSerializer):
    pass


class MissedDealSerializer(PhotoCorrectionSerializer):
    number = serializers.IntegerField(**DEALS, help_text="The deals from this number on move down.")


class PhotoUndoSerializer(PhotoStepSerializer):
    force = flag("Also drop the sheet's later changes.", default=False)


class PhotoConfirmationSerializer(PhotoStepSerializer):
    sheet_version = optional_number(FIGURE, "If sent, it must be current.")
    force = flag("The photo is right, despite its `queries`.", default=False)
    plays_on = flag("Do not close a short list early.", default=False)
    picture_only = flag("Leave the sheet as it is.", default=False)


class PhotoFilters(Filters):
    stage = among(Stage.choices)
    pile = by_id()


class PhotoList(Endpoint):
    serializer_class = PhotoHeadSerializer
    filters = PhotoFilters
    parser_classes = [MultiPartParser, JSONParser]

    def listed(self, photos: QuerySet[Photo]) -> Response:
        work.requeue_if_stalled(photos.filter(stage=Stage.READING).only("pile", "stage"))
        return self.page(photos.defer("reading", "undo"))

    def taken(self, taken: Upload) -> Response:
        return self.answer({"pile": taken.photos[0].pile, "photos": taken.photos}, taken.is_new)


@kind_of_work("slow")
class ClubPhotos(PhotoList):
    def get(self, request: Request, pk: str) -> Response:
        """The club's photos, newest first. For scorekeepers."""
        return self.listed(kept().filter(club=fetch(Club, pk, self.user, Role.SCOREKEEPER)))

    @creates(ClubPhotoSerializer, gives=PileSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Takes a photo of a list or a scanner's PDF, and has each page read."""
        club = fetch(Club, pk, self.user, Role.SCOREKEEPER)
        body = with_own(self.read(), event=club.events)
        return self.taken(upload(club, body["file"], event=body.get("event"), key=body.get("key")))


@kind_of_work("slow")
class SheetPhotos(PhotoList, TableEndpoint):
    def get(self, request: Request, pk: str) -> Response:
        """The sheet's photos. A table's code gives only its own, until the list counts."""
        return self.listed(photos_of(self.access_to(pk)))

    @creates(SheetPhotoSerializer, gives=PileSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Takes a photo of this sheet's paper list, and has it read."""
        access = self.access_to(pk)
        access.require_author()
        if not (takes_photos(access.sheet) and access.sheet.club):
            raise not_offered("sheet")
        body, sheet, at_table = self.read(), access.sheet, is_at_table(access)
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

    def changed(self, pk: str, change: Callable[..., Photo], **route: Any) -> Response:
        access = self.admitted(pk)
        access.require_author()
        body = self.read()
        details = {name: body.pop(name) for name in ("version", "key", "number") if name in body} | route
        if issubclass(self.handler.takes, PhotoCorrectionSerializer):
            details["facts"] = without_nulls(body)
        return self.answer(change(access.photo, **details))

    def decided(self, pk: str, decide: Callable[..., Photo]) -> Response:
        access = self.admitted(pk)
        author, body = access.require_author(), self.read()
        body.pop("key", None)  # the version tells a repeat
        return self.answer(decide(access.photo, author=author, **body))


class OnePhoto(PhotoEndpoint):
    @takes(Waiting)
    def get(self, request: Request, pk: str) -> Response:
        """The photo and, once it is read, its deals, totals and findings."""
        photo = self.admitted(pk).photo
        work.requeue_if_stalled([photo])
        self.wait_for(work.topic(photo.club_id), photo.sheet_id, again_in=work.LATE.total_seconds())
        return self.answer(photo)

    @takes(PhotoSheetSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Says whose list it is."""
        access = self.admitted(pk)
        access.require_desk()
        body = with_own(self.read(), sheet=access.photo.club.sheets)
        return self.answer(corrections.choose_sheet(access.photo, body["sheet"], version=body.get("version")))

    def delete(self, request: Request, pk: str) -> None:
        """Deletes the photo, and leaves its sheet alone. Once it is confirmed, only an owner may."""
        access = self.admitted(pk)
        access.require_author()
        keeping.discard(access.photo, role=access.role)


class PhotoPicture(Download, PhotoEndpoint):
    @gives_file(PICTURE_TYPE)
    def get(self, request: Request, pk: str) -> HttpResponseBase:
        """The list, grey and flattened."""
        return picture_response(request, self.admitted(pk).photo)


class PhotoDeals(PhotoEndpoint):
    @takes(MissedDealSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Adds a deal that the reading has missed."""
        return self.changed(pk, corrections.add_deal)


class PhotoDeal(PhotoEndpoint):
    @takes(PhotoCorrectionSerializer)
    def put(self, request: Request, pk: str, number: int) -> Response:
        """Replaces the facts that were read. The deal is then no longer doubtful."""
        return self.changed(pk, corrections.correct_deal, number=number)


class AcceptPhotoDeal(PhotoEndpoint):
    @takes(PhotoStepSerializer)
    def post(self, request: Request, pk: str, number: int) -> Response:
        """Says that a doubtful deal was read right."""
        return self.changed(pk, corrections.accept_deal, number=number)


class RemovePhotoDeal(PhotoEndpoint):
    @takes(PhotoStepSerializer)
    def post(self, request: Request, pk: str, number: int) -> Response:
        """Removes a line that is no deal. The later ones move up."""
        return self.changed(pk, corrections.remove_deal, number=number)


class ConfirmPhoto(PhotoEndpoint):
    @takes(PhotoConfirmationSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Gives the sheet the photo's deals."""
        return self.decided(pk, confirming.confirm)


class UndoPhoto(PhotoEndpoint):
    @takes(PhotoUndoSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Puts the sheet back as it was before the photo was confirmed."""
        return self.decided(pk, confirming.undo)
