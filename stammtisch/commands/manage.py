from django.core.management import execute_from_command_line

from stammtisch.commands.database import open_database


def run(arguments: list[str]) -> None:
    open_database()
    execute_from_command_line(["stammtisch manage", *arguments])
