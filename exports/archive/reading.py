"""From an untrusted file to rows whose plain values and references are sound. Nothing is stored here."""

import base64
import gzip
import zlib
from collections import namedtuple
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache, partial
from io import BytesIO
from typing import IO, Any

from django.db import models
from django.utils.translation import gettext as _
from rest_framework import serializers

from clubs.models import BIRTH_YEARS
from core.errors import Refused
from core.models import NAME_LENGTH
from exports.archive.kinds import FORMAT, KIND_OF, KINDS, VERSION, Kind, Row, Rows, decode, encode, key_of
from exports.archive.refusals import at_line, cause, dangling, errors_at, inconsistent, refusal, too_large
from exports.archive.version_1 import Upgrade
from photos.services.keeping import check_picture
from publishing.logos import logo_from
from publishing.services import website_from
from scoring import limits as sheet_limits
from scoring.limits import between
from tournaments import limits
from tournaments.seasons.forms.seasons import LENGTH

MEGABYTE = 1024 * 1024
MOST_PACKED = 32 * MEGABYTE
MOST_UNPACKED = 256 * MEGABYTE
MOST_LINE = 8 * MEGABYTE  # the draw of 20,000 players in their 50th series
MOST_LINES = 1_500_000
_ID_LENGTH = 64
_SHORT_JSON = 20_000
_JSON_LENGTHS = {
    **dict.fromkeys(("draw.given", "draw.tables", "step.before", "step.after"), MOST_LINE),
    **dict.fromkeys(("lot.order", "change.facts"), 2 * MEGABYTE),
    **dict.fromkeys(("final_row.figures", "sheet.waiting", "sheet.set_aside"), MEGABYTE),
    **dict.fromkeys(("series.stand_ins", "series.exceptions", "next_stage.qualified"), MEGABYTE),
}

_ANY_INTEGER = between(-(2**31), 2**31 - 1)
_BOUNDS = {
    "player.namesake": between(1, MOST_LINES),
    "player.birth_year": BIRTH_YEARS,
    "season.length": LENGTH,
    "season.juniors_under": limits.AGE,
    "season.seniors_from": limits.AGE,
    "season.ranked_years": limits.RANKED_YEARS,
    "allotment.places": limits.PLACES,
    "carry_over.series": between(1, 2**15 - 1),
    "carry_over.total": _ANY_INTEGER,
    "sheet.length": sheet_limits.DEALS,
    "series_number.number": between(1, 2**15 - 1),  # an imported list may have a higher one than an event
    "change.number": sheet_limits.DEALS,
    "change.score": _ANY_INTEGER,
    "league.series_per_day": limits.EVENT_SERIES,
    "league.legs": limits.LEGS,
    "event.series_planned": limits.EVENT_SERIES,
    "event.deals_per_seat": limits.DEALS_PER_SEAT,
    "event.deals": sheet_limits.DEALS,
    "event.minutes": limits.MINUTES,
    "event.table_size": limits.TABLE_SIZE,
    "event.advancing": limits.ADVANCING,
    "event.weight": limits.WEIGHT,
    "entry.number": limits.ENTRIES,
    "payment.amount": between(-limits.MOST_PAID, limits.MOST_PAID),
    **{
        f"{name}.year": between(limits.YEARS[0], limits.YEARS[-1])
        for name in ("closed_year", "dues_rate", "fixed_dues")
    },
    "ranking.age": limits.AGE,
    "next_stage.best": limits.ENTRIES,
    "series.number": limits.EVENT_SERIES,
    "series.seed": limits.SEED,
    "table.part": sheet_limits.DEALS,
}


def read_rows(file: IO[bytes]) -> Rows:
    _check_size(file)
    lines = _lines(file)
    upgrade = Upgrade() if _version(next(lines, (1, {}))[1]) == 1 else None
    readers = {name: _reader(kind) for name, kind in KINDS.items()}
    rows: Rows = {name: [] for name in KINDS}
    for number, said in lines:
        name = said.pop("type", None)
        if not (isinstance(name, str) and name in KINDS):
            raise at_line(number, "type", _("There is no such type."))
        rows[name].append(readers[name](number, upgrade.line(number, name, said) if upgrade else said))
    if upgrade:
        rows["payment"] += [readers["payment"](*line) for line in upgrade.payments(rows["entry"])]
    if len(rows["club"]) != 1:
        raise refusal(_("The file must hold exactly one club."))
    _check_references(rows)
    if len(rows["profile"]) > 1:
        raise inconsistent(rows["profile"][1], "type")
    rows["profile"] = list(map(_checked_profile, rows["profile"]))
    for row in rows["photo"]:
        if row.sheet is None:
            raise inconsistent(row, "sheet")
        with errors_at(row, "picture"):
            check_picture(row.picture)
    return rows


def _checked_profile(row: Row) -> Row:
    """A logo in a file is an upload like any other, so it is decoded and saved anew."""
    with errors_at(row, "website"):
        website = website_from(row.website)
    with errors_at(row, "logo"):
        return row._replace(website=website, logo=logo_from(BytesIO(row.logo)) if row.logo else None)


def _foreign() -> Refused:
    return refusal(_("This is not a club's file from Stammtisch, or it is damaged."))


@contextmanager
def _unpacked(file: IO[bytes]) -> Iterator[gzip.GzipFile]:
    file.seek(0)
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as unpacked:
            yield unpacked
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise _foreign() from None


def _check_size(file: IO[bytes]) -> None:
    """Before any line is parsed, so that the refusal is quick."""
    message = _(
        "The file is too large. The limits are %(packed)s MB, %(unpacked)s MB unpacked, and %(lines)s lines."
    )
    values = {"packed": MOST_PACKED // MEGABYTE, "unpacked": MOST_UNPACKED // MEGABYTE, "lines": MOST_LINES}
    if file.seek(0, 2) > MOST_PACKED:
        raise too_large(message % values)
    size = lines = 0
    with _unpacked(file) as unpacked:
        while chunk := unpacked.read(MEGABYTE):
            size, lines = size + len(chunk), lines + chunk.count(b"\n")
            if size > MOST_UNPACKED or lines > MOST_LINES:
                raise too_large(message % values)


def _lines(file: IO[bytes]) -> Iterator[tuple[int, dict[str, Any]]]:
    with _unpacked(file) as unpacked:
        for number, line in enumerate(iter(lambda: unpacked.readline(MOST_LINE + 1), b""), 1):
            if len(line) > MOST_LINE:
                raise too_large(_("Line %(line)s of the file is too long.") % {"line": number})
            try:
                said = decode(line.decode())
            except (ValueError, RecursionError):
                said = None
            if not isinstance(said, dict):
                message = _("Line %(line)s of the file is not a JSON object.") % {"line": number}
                raise _foreign() if number == 1 else refusal(message)
            yield number, said


def _version(head: dict[str, Any]) -> int:
    version = head.get("version")
    if head.get("format") != FORMAT or type(version) is not int or version < 1:
        raise _foreign()
    if version > VERSION:
        message = _("This file is from a newer Stammtisch. Update this one first.")
        raise Refused("newer_version", "file", message)
    return version


def _reader(kind: Kind) -> Callable[[int, dict[str, Any]], Row]:
    shape = namedtuple("Row", ["line", "id", *kind.names])  # type: ignore[misc]
    readers: dict[str, Callable[[Any], Any]] = {"id": _text(_ID_LENGTH).run_validation} if kind.has_id else {}
    readers |= {key_of(field): _value_reader(kind, field) for field in kind.fields}

    def read(line: int, said: dict[str, Any]) -> Row:
        said = kind.defaults | said
        if said.keys() != readers.keys():
            key = min(said.keys() ^ readers.keys())
            raise at_line(line, key, _("There is no such field.") if key in said else _("It is missing."))
        values: list[Any] = [line] if kind.has_id else [line, line]
        for key, reader in readers.items():
            try:
                values.append(reader(said[key]))
            except serializers.ValidationError as error:
                raise at_line(line, key, cause(error)) from None
            except (TypeError, ValueError, RecursionError):
                raise at_line(line, key, _("This value cannot be read.")) from None
        return shape._make(values)

    return read


def _value_reader(kind: Kind, field: Any) -> Callable[[Any], Any]:
    """Most values come again and again. They are checked once, and then share their memory."""
    read: Callable[[Any], Any]
    if isinstance(field, models.JSONField):
        most = _JSON_LENGTHS.get(f"{kind.name}.{field.name}", _SHORT_JSON)
        short = lru_cache(maxsize=4096)(_text(most).run_validation)
        return lambda value: None if value is None and field.null else short(encode(value))
    if isinstance(field, models.DateTimeField):
        read = moment
    elif isinstance(field, models.BinaryField):
        read = partial(base64.b64decode, validate=True)
    else:
        read = lru_cache(maxsize=4096, typed=True)(_plain(kind, field).run_validation)
    return (lambda value: None if value is None else read(value)) if field.null else read


def _plain(kind: Kind, field: Any) -> serializers.Field:
    if field.is_relation:
        return _text(_ID_LENGTH)
    if field.choices:
        return serializers.ChoiceField(field.choices, allow_blank=field.blank)
    if isinstance(field, models.IntegerField):
        most = 30_000 if isinstance(field, models.PositiveSmallIntegerField) else 10**9
        return serializers.IntegerField(**_BOUNDS.get(f"{kind.name}.{field.name}", between(0, most)))
    if isinstance(field, models.CharField | models.TextField):
        if kind.name == "author":
            return _text(NAME_LENGTH)
        return _text(field.max_length or 10_000, allow_blank=field.blank)
    return serializers.ModelSerializer.serializer_field_mapping[type(field)]()


def _text(length: int, *, allow_blank: bool = False) -> serializers.CharField:
    return serializers.CharField(max_length=length, allow_blank=allow_blank, trim_whitespace=False)


def moment(text: str) -> datetime:
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None or not 1900 < moment.year < 9000:  # every time zone can show these
        raise ValueError(text)
    return moment


def _check_references(rows: Rows) -> None:
    ids: dict[str, set[str | None]] = {name: {None} for name in KINDS}
    for name, kind in KINDS.items():
        for row in rows[name] if kind.has_id else ():
            if row.id in ids[name]:
                raise at_line(row.line, "id", _("It is in the file twice."))
            ids[name].add(row.id)
    for name, kind in KINDS.items():
        for field in (each for each in kind.fields if each.is_relation):
            known = ids[KIND_OF[field.related_model].name]
            if stray := next((row for row in rows[name] if getattr(row, field.name) not in known), None):
                raise dangling(stray, field.name)
