"""The least role that each of this app's routes needs, by method."""

from tests.stammtisch.access_rules import KEEPER, USER, each, form

PAGES = {
    **each("check", ". paper", form(USER)),
    "clubs/<pk>/imports": form(KEEPER),
    "imports/<pk>": form(KEEPER),
    **each("imports/<pk>", "undo discard", {"post": KEEPER}),
}
ENDPOINTS = {
    "check": {"post": USER},
    "clubs/<pk>/imports": form(KEEPER),
    "imports/<pk>": {"get": KEEPER, "put": KEEPER, "delete": KEEPER},
    **each("imports/<pk>", "start undo", {"post": KEEPER}),
}


def more_ids(api, ids):
    """The ids that these routes need, by the word before <pk>."""
    return {"imports": api.post(f"clubs/{ids['clubs']}/imports", text="Name\nUte").json()["id"]}
