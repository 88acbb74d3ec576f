import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import segno
from django.conf import settings
from django.db import OperationalError, connection, connections
from django.urls import reverse

from backups.recovery import Trouble, is_damaged, set_up_lock
from backups.recovery_page import RecoveryApplication
from backups.scheduler import BackupScheduler
from clubs.accounts import first_account_path
from core.network import EVERYWHERE, LOOPBACK, Network, check_port
from desktop import computer as running
from desktop import preferences
from desktop.computer import Computer
from desktop.instance import RESTART, Ending, Instance
from desktop.phones import Phones
from stammtisch.commands.console import gettext as _
from stammtisch.commands.start import check_before_serving, describe, exit_on_failure, prepare_database
from stammtisch.commands.stopping import restart_process, stop_like_ctrl_c
from stammtisch.server import Server
from stammtisch.workers import Workers


def serve(host: str | None, port: int, lan: bool, in_window: bool) -> None:
    if lan and settings.BEHIND_HTTPS:
        sys.exit(_("--lan is plain HTTP, so it cannot work with an https address in STAMMTISCH_URL."))
    instance = Instance(settings.DATA)
    is_the_one = not host and instance.become_server()  # that a double-click opens
    is_hosted = settings.PUBLIC_URL or settings.REDIS_URL or connection.vendor != "sqlite"
    has_buttons = is_the_one and not is_hosted
    lets_phones_in = lan or (has_buttons and preferences.read().phones)

    def is_told_to_stop() -> bool:
        return is_the_one and instance.is_told_to_stop(has_window=in_window)

    def announce(path: str) -> None:
        # A window needs the address. In a terminal, the lists can be read even if the disk is full.
        with exit_on_failure(_("Nothing can be saved: %(cause)s")) if in_window else suppress(OSError):
            if is_the_one:
                instance.announce(url + path)

    trouble = prepare_database()
    server = _listen(host or (EVERYWHERE if lets_phones_in else LOOPBACK), port, check=not host)
    url = _own_address(server)
    network = Network(server.port, is_open=_is_everywhere(server))
    network.look()
    while trouble:
        announce("/")
        _offer_backup(server, trouble, url, is_told_to_stop)
        trouble = prepare_database()
    check_before_serving()
    computer = running.current = Computer(Phones(network, server.move_to)) if has_buttons else None
    if computer:
        computer.copier.start()
    network.follow(lambda: _tell_new_address(network, computer))
    first_account = _greet(url, network)
    announce(
        f"{reverse('computer_open')}?next={first_account}"
        if computer and first_account
        else first_account or "/"
    )
    if _serve(server, computer, is_told_to_stop) is Ending.RESTART:
        if in_window:
            sys.exit(RESTART)
        where = ["--host", host] if host else ["--lan"] if lan and network.is_open else []
        restart_process("serve", *where, "--port", str(server.port))


def _listen(host: str, port: int, *, check: bool) -> Server:
    try:
        if check:
            check_port(port)
        return Server(host, port)
    except (OSError, ValueError) as error:
        message = _(
            "Cannot listen on %(host)s, port %(port)s: %(cause)s. Choose another with --host or --port."
        )
        sys.exit(message % {"host": host, "port": port, "cause": error})


def _is_everywhere(server: Server) -> bool:
    return server.host in (EVERYWHERE, "::")


def _own_address(server: Server) -> str:
    """The desk's own browser stays on the one address that no change of the Wi-Fi takes away."""
    own = LOOPBACK if _is_everywhere(server) else f"[{server.host}]" if ":" in server.host else server.host
    settings.ALLOWED_HOSTS += [own, socket.gethostname(), f"{socket.gethostname()}.local"]
    return f"http://{own}:{server.port}"


def _offer_backup(server: Server, trouble: Trouble, url: str, is_told_to_stop: Callable[[], bool]) -> None:
    """Until one has been restored, by the page or by the command."""

    def is_over() -> bool:
        with set_up_lock():
            if is_told_to_stop():
                sys.exit()
            return not trouble.lasts

    print(describe(trouble))
    if not settings.BEHIND_HTTPS:
        print(_("Or open this address in a browser on this computer: %(url)s") % {"url": url})
    server.run(RecoveryApplication(trouble), until=is_over)


def _greet(url: str, network: Network) -> str | None:
    """Gives the path of the link for the first account, if there is none yet."""
    print(_("Stammtisch is running at %(url)s. Ctrl+C stops it.") % {"url": url})
    print(_("Its data is in %(folder)s.") % {"folder": settings.DATA})
    try:
        first_account = first_account_path()
    except OperationalError as error:  # on a full disk, all that was saved can still be read
        print(_("Nothing can be saved: %(cause)s") % {"cause": error}, file=sys.stderr)
        first_account = None
    if network.is_open and not settings.PUBLIC_URL:
        _invite_phones(network.urls, first_account or "")
    if first_account:
        print("\n" + _("Open this link to create the first account. It works once:"))
        print(f"\n    {settings.PUBLIC_URL or url}{first_account}\n")
    return first_account


def _serve(server: Server, computer: Computer | None, is_told_to_stop: Callable[[], bool]) -> Ending:
    from stammtisch.wsgi import application  # it reads the database as it loads

    backups = BackupScheduler()
    if not settings.REDIS_URL:
        Workers().start()
    if not settings.REDIS_URL or connection.vendor == "sqlite":  # otherwise the scheduler does
        backups.start()
    connections.close_all()

    def last_work() -> None:
        backups.stop()
        if computer:
            computer.copier.stop()

    def is_over() -> bool:
        return bool(computer and computer.has_ended) or is_told_to_stop() or is_damaged()

    stop_like_ctrl_c(last_work)
    ending = Ending.STOP
    with suppress(KeyboardInterrupt):
        server.run(application, until=is_over)
        if is_damaged():
            server.close()
            return Ending.RESTART
        ending = (computer and computer.ending) or ending
    server.close()
    last_work()
    return ending


def _tell_new_address(network: Network, computer: Computer | None) -> None:
    if computer:
        computer.phones.check_again()
    if settings.PUBLIC_URL or not network.is_open:
        return
    if network.urls:
        print(
            "\n" + _("This computer has a new address. Codes that were printed earlier need printing again.")
        )
    _invite_phones(network.urls, "")


def _invite_phones(urls: list[str], path: str) -> None:
    if not urls:
        print(_("This computer is in no network. Phones can reach it as soon as you connect it."))
        return
    print("\n" + _("Scan this with a phone in the same network, or open %(url)s") % {"url": urls[0] + path})
    segno.make(urls[0] + path).terminal(compact=True)
    for other in urls[1:]:
        print(_("If that does not open, try %(url)s") % {"url": other + path})
