import sqlite3
from typing import Any

from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.db.models.signals import post_delete


def _use_sqlites_own_limit(connection: Any, **_details: Any) -> None:
    """Django 5.2 assumes 999 values a statement, and would save a hall's seats in dozens of them."""
    if connection.vendor == "sqlite":
        connection.features.max_query_params = connection.connection.getlimit(
            sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER
        )


class Clubs(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from corsheaders.signals import check_request_enabled

        from clubs.api.cors import is_a_token_request
        from clubs.feed import followed, note_deletion

        connection_created.connect(_use_sqlites_own_limit)
        check_request_enabled.connect(is_a_token_request)
        for model in followed().values():
            post_delete.connect(note_deletion, model)
