"""The least role that each of this app's routes needs, by method."""

from tests.stammtisch.access_rules import ANYONE, GUEST, KEEPER, MEMBER, OWNER, USER, form

THINGS = ("clubs", "players", "sheets", "events", "seasons", "leagues")

_BOTH = {
    **{f"{things}/<pk>/export.{ending}": {"get": MEMBER} for things in THINGS for ending in ("csv", "xlsx")},
    "clubs/<pk>/file": {"get": OWNER},
    "players/<pk>/data": {"get": KEEPER},
    "account/data": {"get": USER},
}
PAGES = _BOTH | {
    **{f"{things}/<pk>/export": {"get": MEMBER} for things in THINGS},
    "records.sgf": {"get": ANYONE},  # one's own, as test_records.py shows
    "clubs/from-file": form(USER),
    "clubs/<pk>/delete": form(OWNER),
    "players/<pk>/erase": form(OWNER),
    "account/close": form(USER),
}
ENDPOINTS = _BOTH | {
    "records": {"get": GUEST},
    "club-files": {"post": USER},
    "clubs/<pk>/delete": {"post": OWNER},
    "players/<pk>/erase": {"post": OWNER},
    "account/close": {"post": USER},
}
