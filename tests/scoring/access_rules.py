"""The least role that each of this app's routes needs, by method."""

from tests.stammtisch.access_rules import ANYONE, KEEPER, form

PAGES = {
    "sheets/<pk>/queue": form(KEEPER),
    **{route: {"get": ANYONE} for route in ("offline", "worker.js", "kept/<pk>")},
}
ENDPOINTS = {}


def more_ids(api, ids):
    """The ids that these routes need, by the word before <pk>."""
    return {"kept": "0-en/js/page.js"}
