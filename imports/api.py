from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch
from clubs.models import Club, Role
from core.api.base import Endpoint, creates, takes
from core.api.bodies import Body, either, flag, id_field, key_field, nested, texts_field
from core.api.filters import Filters, among, by_id
from core.api.protocol import JSONParser
from core.models import NAME_LENGTH
from imports.games import without_preset
from imports.models import Stage
from imports.plan import choices_of
from imports.reading import limits
from imports.reading.audit import audit
from imports.reading.files import pasted
from imports.reading.meanings import KINDS, MEANINGS, ROLES
from imports.reading.rules import validated
from imports.report_json import checked
from imports.services import jobs, work
from scoring.api.answers import RulesField
from scoring.api.requests import OPTIONAL
from scoring.games import CARD_GAMES
from tournaments.common.api_fields import one_of, season_named

WORK = "slow"


@extend_schema_field(either("ListRules", *(game.rules_serializer for game in CARD_GAMES.values())))
class ListRulesField(serializers.JSONField):
    """Like the next two it is a JSONField, so that a multipart body can carry it as JSON text."""

    def to_internal_value(self, data: Any) -> Any:
        return without_preset(validated(super().to_internal_value(data)))


@extend_schema_field({"type": "object", "additionalProperties": {"type": "string", "maxLength": NAME_LENGTH}})
class TextsField(serializers.JSONField):
    def __init__(self, value: serializers.Field, most: int, **options: Any) -> None:
        super().__init__(required=False, **options)
        self.values, self.most = serializers.DictField(child=value), most

    def to_internal_value(self, data: Any) -> Any:
        said = super().to_internal_value(data)
        keys = list(said) if isinstance(said, dict) else []
        nested("keys", serializers.ListField(child=_text(), max_length=self.most), keys)
        return self.values.run_validation(said)


def _text(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=2 * limits.CELL_LENGTH + 20, allow_blank=True, **options)


@extend_schema_field({"type": "object", "additionalProperties": {"type": "string", "enum": list(MEANINGS)}})
class ColumnsField(TextsField):
    pass


class ReadingSerializer(Body):
    rules = ListRulesField(required=False, help_text="What is left out is taken from the list.")
    columns = ColumnsField(
        serializers.ChoiceField(list(MEANINGS)),
        limits.MOST_COLUMNS,
        help_text="By heading, where one is not recognised.",
    )
    answers = TextsField(
        _text(),
        limits.MOST_ANSWERS,
        help_text="From a finding's or a row's `question` to a choice's `value`.",
    )
    worksheet = _text(required=False)


class FileSerializer(Body):
    file = serializers.FileField(
        required=False, allow_empty_file=True, help_text="CSV, XLSX or ODS, as multipart."
    )
    text = serializers.CharField(
        max_length=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
        required=False,
        trim_whitespace=False,
        help_text="Instead of `file`.",
    )


class CheckSerializer(FileSerializer, ReadingSerializer):
    pass


class ImportChoicesSerializer(ReadingSerializer):
    season = id_field(**OPTIONAL)
    names = TextsField(
        serializers.CharField(max_length=NAME_LENGTH, allow_blank=True),
        limits.MOST_NAMES,
        help_text="From a name in the file to a player's id or name; empty for somebody new.",
    )
    dates = serializers.ChoiceField(["day_first", "month_first"], **OPTIONAL)
    played_on = serializers.DateField(**OPTIONAL, help_text="For rows without a date.")


class NewImportSerializer(FileSerializer, ImportChoicesSerializer):
    key = key_field(required=False)


class ImportVersionSerializer(Body):
    version = serializers.IntegerField(**OPTIONAL, help_text="If sent, it must be the import's current one.")


class ChangedImportSerializer(ImportChoicesSerializer, ImportVersionSerializer):
    pass


class UndoImportSerializer(Body):
    force = flag("Also sheets changed since. For owners.", default=False)


class ListChoiceSerializer(serializers.Serializer):
    value = _text()
    label = _text()  # type: ignore[assignment]
    totals = serializers.DictField(
        child=serializers.IntegerField(), required=False, help_text="That it would give."
    )


class FindingSerializer(serializers.Serializer):
    row = serializers.IntegerField()
    code = serializers.CharField()
    message = serializers.CharField()
    blocks = serializers.BooleanField(help_text="The list cannot be imported like this.")
    right = serializers.IntegerField(allow_null=True, help_text="The right figure, where there is one.")
    worksheet = _text(default="")
    question = _text(default="", help_text="Send a choice's `value` under this name in `answers`.")
    choices = ListChoiceSerializer(many=True, default=list)


class HeadingSerializer(serializers.Serializer):
    label = _text()  # type: ignore[assignment]
    meaning = serializers.ChoiceField(list(MEANINGS))
    example = _text()


class GridRowSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    role = serializers.ChoiceField(list(ROLES))
    question = _text(help_text="Send another role under this name in `answers`.")
    cells = serializers.ListField(child=_text())


class GridSerializer(serializers.Serializer):
    name = _text()
    kind = serializers.CharField(allow_null=True)
    columns = HeadingSerializer(many=True)
    rows = GridRowSerializer(many=True)
    more_rows = serializers.IntegerField()


class CheckedListSerializer(serializers.Serializer):
    kind = serializers.CharField(allow_null=True, help_text=f"One of: {', '.join(KINDS)}.")
    totals = serializers.DictField(child=serializers.IntegerField())
    findings = FindingSerializer(many=True, help_text="Up to 1,000.")
    finding_count = serializers.IntegerField()
    assumed = FindingSerializer(many=True, default=list, help_text="What the file does not prove.")
    answered = FindingSerializer(many=True, default=list, help_text="The choice in force comes first.")
    grids = GridSerializer(many=True, default=list, help_text="One for each worksheet that is read.")
    notes = texts_field()
    rules = RulesField()
    columns = HeadingSerializer(many=True)
    worksheet = _text()
    worksheets = serializers.ListField(child=_text())


class LookAlikeSerializer(serializers.Serializer):
    name = serializers.CharField()
    row = serializers.IntegerField()
    read_as = _text(help_text="Empty for somebody new.")
    alike = texts_field()


class ImportPreviewSerializer(CheckedListSerializer):
    blocked = serializers.BooleanField()
    names = LookAlikeSerializer(many=True)
    new_players = texts_field(help_text="Up to 200, as are `totals`.")
    first_day = serializers.DateField(allow_null=True)
    last_day = serializers.DateField(allow_null=True)
    fitting_season = serializers.UUIDField(allow_null=True, help_text="The season that all new lists fit.")


class ImportCountsSerializer(serializers.Serializer):
    players = serializers.IntegerField(default=0)
    sheets = serializers.IntegerField(default=0)
    deals = serializers.IntegerField(default=0)
    carry_overs = serializers.IntegerField(required=False)
    completed = serializers.IntegerField(required=False, help_text="Players whose empty fields are filled.")
    known = serializers.IntegerField(default=0, help_text="Lists or members that the club has already.")


class ImportHeadSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    name = _text()
    created = serializers.DateTimeField()
    season = serializers.UUIDField(source="season_id", allow_null=True)
    stage = serializers.ChoiceField(Stage.choices)
    version = serializers.IntegerField()
    progress = serializers.IntegerField(help_text="Per cent, while reading or importing.")
    error = serializers.CharField(allow_blank=True)
    counts = ImportCountsSerializer(help_text="What will be, or was, created.")


class ImportSerializer(ImportHeadSerializer):
    preview = ImportPreviewSerializer(source="current_preview", allow_null=True)


def _file(body: dict[str, Any]) -> tuple[bytes, str]:
    one_of(body, "file", "text")
    file, text = body.pop("file", None), body.pop("text", "")
    return (pasted(text), "") if file is None else (file.read(limits.MOST_BYTES + 1), file.name)


def _as_stored(body: dict[str, Any]) -> dict[str, Any]:
    return body | ({"played_on": body["played_on"].isoformat()} if body.get("played_on") else {})


class Check(Endpoint):
    parser_classes = [JSONParser, MultiPartParser]

    @takes(CheckSerializer, gives=CheckedListSerializer)
    def post(self, request: Request) -> Response:
        """Audits a list, and stores nothing."""
        body = self.read()
        data, _name = _file(body)
        return self.answer(checked(audit(data, choices_of(body))))


class Imports(Endpoint):
    serializer_class = ImportHeadSerializer
    filters = Filters.by(stage=among(Stage.choices), season=by_id())
    parser_classes = [JSONParser, MultiPartParser]

    def get(self, request: Request, pk: str) -> Response:
        """The club's imports. For scorekeepers."""
        club = fetch(Club, pk, self.user, Role.SCOREKEEPER)
        return self.page(club.imports.defer("file", "preview"))

    @creates(NewImportSerializer, gives=ImportSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Uploads a list. A short one comes back with its preview; a long one is polled for it."""
        club = fetch(Club, pk, self.user, Role.SCOREKEEPER)
        body = self.read()
        data, name = _file(body)
        key, season = body.pop("key", None), season_named(club, body.pop("season", None))
        job, is_new = jobs.upload(
            club, author=self.user, data=data, name=name, season=season, choices=_as_stored(body), key=key
        )
        return self.answer(job, is_new)


class OneImport(Endpoint):
    serializer_class = ImportSerializer

    def get(self, request: Request, pk: str) -> Response:
        """How far the import is, and its preview."""
        work.requeue_if_stalled(job := jobs.fetch_job(pk, self.user))
        return self.answer(job)

    @takes(ChangedImportSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Changes the choices that it sends, and reads the file again."""
        job, body = jobs.fetch_job(pk, self.user), self.read()
        season = season_named(job.club, body.pop("season")) if "season" in body else job.season
        version = body.pop("version", None)
        jobs.choose(job, season=season, choices=_as_stored(body), version=version)
        return self.answer(job)

    def delete(self, request: Request, pk: str) -> None:
        """Throws away an import that has not been started."""
        jobs.discard(jobs.fetch_job(pk, self.user))


class StartImport(Endpoint):
    @takes(ImportVersionSerializer, gives=ImportSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Imports all or nothing. Poll while the stage is `importing`."""
        job = jobs.fetch_job(pk, self.user)
        jobs.start(job, author=self.user, season=job.season, **self.read())
        return self.answer(job)


class UndoImport(Endpoint):
    @takes(UndoImportSerializer, gives=ImportSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Takes back what the import added."""
        job = jobs.fetch_job(pk, self.user)
        jobs.undo(job, author=self.user, **self.read())
        return self.answer(job)
