"""The `stammtisch` command."""

import argparse
import io
import os
import signal
import sys
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name

from stammtisch.commands.console import LANGUAGE, LOCALES
from stammtisch.commands.console import gettext as _
from stammtisch.queues import QUEUES


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError(_("A port is a number up to 65535."))
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "stammtisch", description=_("Score sheets and season tables for Skat and 31.")
    )
    parser.add_argument("--version", action="version", version=version("stammtisch"))
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(function: str, about: str) -> argparse.ArgumentParser:
        """`function` is "MODULE:NAME" in `stammtisch.commands`. The command has its name."""
        added = commands.add_parser(function.partition(":")[2], help=about)
        added.set_defaults(function=function)
        return added

    serve = command("serve:serve", _("start the service (the default)"))
    where = serve.add_mutually_exclusive_group()
    where.add_argument("--host", help=_("the address to listen on"))
    where.add_argument("--lan", action="store_true", help=_("serve the phones in this network"))
    serve.add_argument("--port", type=_port, default=8000)
    serve.add_argument("--in-window", action="store_true", help=argparse.SUPPRESS)  # as `desktop` starts it

    desktop = command("desktop:desktop", _("start it in a small window, and open the browser"))
    desktop.add_argument("--port", type=_port, help=_("by default 8000, or the next that is free"))
    desktop.add_argument("--stop", action="store_true", help=_("stop the one that is running"))

    worker = command("daemons:worker", _("run a Celery worker on REDIS_URL"))
    worker.add_argument("--queues", nargs="+", choices=QUEUES, default=QUEUES, help=_("by default all"))

    command("daemons:scheduler", _("send the tasks that are due by the clock to REDIS_URL"))

    backup = command("upkeep:backup", _("write the whole installation to one file"))
    backup.add_argument("file", type=Path)

    restore = command("upkeep:restore", _("load a backup into an empty or damaged installation"))
    restore.add_argument("file", type=Path, nargs="?", help=_("by default the newest good automatic one"))

    password = command("upkeep:password", _("print a link with which a user sets a new password"))
    password.add_argument("user")

    token = command("upkeep:token", _("print a new API token; creates the user if need be"))
    token.add_argument("user")

    demo = command("upkeep:demo", _("load a made-up club with a season under way"))
    demo.add_argument("--user", help=_("its owner; by default the first account"))

    manage = command("upkeep:manage", _("run a Django command"))
    manage.add_argument("arguments", nargs=argparse.REMAINDER)

    check = command("check:check", _("audit a score list without storing it"))
    check.add_argument("file", type=Path)
    check.add_argument("--json", action="store_true", help=_("one JSON object"))
    check.add_argument("--rules", help=_("the list's rules, as JSON"))
    check.add_argument("--columns", help=_("what columns hold that are not recognised, as JSON"))
    check.add_argument("--worksheet", default="", help=_("the worksheet to read"))
    check.add_argument("--page", type=int, default=argparse.SUPPRESS, help=_("the page of a scanner's PDF"))
    check.add_argument(
        "--answers", default=argparse.SUPPRESS, help=_("answers to the file's questions, as JSON")
    )

    replay = command("records:replay", _("replay and score records of Skat games"))
    replay.add_argument("file", type=Path)
    replay.add_argument("--json", action="store_true", help=_("one JSON object a line"))

    draw = command("records:draw", _("reproduce a series' seating from the file of its draw"))
    draw.add_argument("file", type=Path)
    draw.add_argument("--json", action="store_true", help=_("one JSON object"))

    bot = command("bots:bot", _("play Skat or 31 on standard input and output"))
    bot.add_argument("--level", choices=("beginner", "club", "expert"), default="expert")
    bot.add_argument("--seed", type=int, default=0)

    solve = command("bots:solve", _("solve Skat positions with open cards"))
    solve.add_argument("file", type=Path)
    solve.add_argument("--win", action="store_true", help=_("say only whether the declarer wins"))
    return parser


def set_up_django() -> None:
    import django
    from django.utils import translation

    os.environ["DJANGO_SETTINGS_MODULE"] = "stammtisch.settings"
    try:
        django.setup()
    except OSError as error:
        sys.exit(_("The data cannot be opened: %(cause)s") % {"cause": error})
    translation.activate(LANGUAGE)


def set_up_without_data() -> None:
    """Loads the games and the translations. A check touches neither the data folder nor a database."""
    import django
    from django.conf import settings

    settings.configure(
        INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "core", "clubs", "scoring"],
        AUTH_USER_MODEL="clubs.User",
        LOCALE_PATHS=[LOCALES],
        LANGUAGE_CODE=LANGUAGE,
    )
    django.setup()


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments.insert(0, "serve")
    options = vars(_parser().parse_args(arguments))
    function = options.pop("function")
    os.umask(0o077)  # the database is nobody else's to read
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True, errors="replace")
    try:
        # These modules import models, so Django is set up before them. A bot starts without it.
        if function.startswith(("serve:", "daemons:", "upkeep:")):
            set_up_django()
        elif function.startswith("check:"):
            set_up_without_data()
        resolve_name(f"stammtisch.commands.{function}")(**options)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
