"""The least role that each of this app's routes needs, by method."""

from tests.stammtisch.access_rules import MEMBER

PAGES = ENDPOINTS = {
    route: {"get": MEMBER}
    for route in ("clubs/<pk>/statistics", "players/<pk>/statistics", "seasons/<pk>/chances")
}
