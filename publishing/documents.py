"""A table as a picture, and an evening as a PDF. Both are handed on, so they have public names."""

from hashlib import sha256

from django.http import HttpResponse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from core.pages import named_file
from publishing.selectors.published import profile_of
from publishing.tables import Publishable, ResultTable, subtitle, tables_of
from tournaments.common.copies import cached_if_public
from tournaments.common.wording import joined
from tournaments.models import Event


def picture_of(thing: Publishable, table: ResultTable, logo: bytes | None) -> bytes:
    from core.pictures import PictureRow, table_picture  # Pillow's fonts are slow to load

    # A picture is passed on, and a table that still changes has no date of its own.
    about = subtitle(thing) or _("As of %(day)s") % {"day": date_format(timezone.localdate())}
    return table_picture(
        thing.name,
        [thing.club.name, joined(about, table.title)],
        [PictureRow(row.rank, row.name, row.total, row.detail) for row in table.rows],
        head=(table.total_head, table.detail_head) if table.rows else None,
        notes=table.notes[:3] if table.rows else [_("There are no results yet.")],
        logo=logo,
    )


def picture_file(thing: Publishable) -> HttpResponse:
    logo = profile_of(thing.club).logo_png

    def draw() -> bytes:
        return picture_of(thing, tables_of(thing, public=True)[0], logo)

    content = cached_if_public(thing, ["picture", sha256(logo or b"").hexdigest()], draw, public=True)
    return named_file(content, thing.name, "png", "image/png")


def report_file(event: Event) -> HttpResponse:
    from publishing.printing import report_pdf  # reportlab is slow to load

    return named_file(report_pdf(event), f"{event} {event.played_on}", "pdf", "application/pdf")
