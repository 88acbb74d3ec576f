"""The least role that each of this app's routes needs, by method."""

from tests.stammtisch.access_rules import MEMBER

PAGES = ENDPOINTS = {
    route: {"get": MEMBER}
    for route in ("clubs/<pk>/statistics", "players/<pk>/statistics", "seasons/<pk>/chances")
}


def more_ids(api, ids):
    """The ids that these routes need, by the word before <pk>."""
    return {}
