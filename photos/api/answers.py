"""What the API says of a photo."""

from typing import Any

from rest_framework import serializers

from core.api.bodies import numbers_field, texts_field
from photos.models import Photo, Stage
from photos.review import Review
from photos.selectors import queries, review_of
from photos.wording import why_unreadable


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
