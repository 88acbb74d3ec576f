"""Sentences for what the reader gives as codes."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from core.errors import Refused
from photos import limits

REFUSALS = {
    "too_many_bytes": _(
        "The file is too large. It may have %(megabytes)s MB. Scan in grey, or in two piles."
    ),
    "too_many_pixels": _("The picture is too large. It may have %(megapixels)s million pixels."),
    "too_many_pages": _(
        "The PDF has too many pages. It may have %(pages)s. Scan the lists in several piles."
    ),
    "too_heavy": _("This file takes too much time or memory. Take a new photo, or scan it at 200 dpi."),
    "no_such_page": _("The file has no such page."),
    "unknown_format": _("This file is no photo or scan. Send a JPEG, PNG, HEIC or PDF."),
    "damaged": _("This file cannot be read. It is damaged, or has a password. Take a new photo."),
    "too_small": _("The list is too small in this picture. Go closer, and send the photo in its full size."),
    "too_dark": _("The picture is too dark. Put the list under a lamp, and keep your shadow off it."),
    "blurred": _("The picture is blurred. Hold the phone still, and tap the list to focus on it."),
    "no_grid": _("No list can be seen in this picture. Lay it flat, and take the whole page from above."),
    "cut_off": _("A part of the list is outside the picture. Take it again with all four corners in view."),
    "unknown_form": _(
        "This is not a Skat list that can be read. Use the usual form, or print our own lists."
    ),
    "empty": _("No deal is written on this list."),
    "illegible": _("Too few lines can be made out. Try again in better light, or type the totals in."),
}
_LIMITS = {
    "megabytes": limits.MOST_MEGABYTES,
    "megapixels": limits.MOST_MEGAPIXELS,
    "pages": limits.MOST_PAGES,
}

_FIGURES = {
    "score": _("Value"),
    "running_total": _("Running total"),
    "won": _("Games won"),
    "lost": _("Games lost"),
    "column": _("Won or lost"),
    "foot_points": _("Game points"),
    "foot_won": _("Games won"),
    "foot_lost": _("Games lost"),
    "foot_own_bonus": _("(won − lost) x 50"),
    "foot_others_bonus": _("Points for the others' losses"),
    "foot_total": _("Total"),
}


def why_unreadable(code: str) -> str:
    return str(REFUSALS[code]) % _LIMITS


def refusal(code: str) -> Refused:
    return Refused(
        "too_large" if code.startswith("too_many_") else "unreadable", "file", why_unreadable(code)
    )


def not_offered(field: str) -> Refused:
    return Refused("invalid", field, _("Only a club's lists of Skat can be read from a photo."))


def word_slip(slip: Mapping[str, Any], names: Sequence[str]) -> str:
    values = {**slip, "name": names[slip["seat"] - 1], "figure": _FIGURES.get(slip["code"])}
    if slip["code"] == "sits_out":
        return _("The game is written to %(name)s, who dealt and sat out.") % values
    if slip["written"] is None:
        return _("%(figure)s, %(name)s: it should be %(right)s.") % values
    return _("%(figure)s, %(name)s: the list says %(written)s, and it should be %(right)s.") % values
