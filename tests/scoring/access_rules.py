"""The least role that each of this app's routes needs, by method."""

PAGES = {}
ENDPOINTS = {}


def more_ids(api, ids):
    """The ids that these routes need, by the word before <pk>."""
    return {}
