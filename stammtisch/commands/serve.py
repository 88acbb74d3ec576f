import signal
import socket
import sys
from ipaddress import IPv4Address

import ifaddr
import segno
from django.conf import settings
from django.db import OperationalError, connections

from stammtisch.commands.console import gettext as _
from stammtisch.commands.database import open_database
from stammtisch.commands.start import take_up_service

EVERYWHERE = ("0.0.0.0", "::")


def run(host: str, port: int, lan: bool) -> None:
    open_database()
    if lan and settings.BEHIND_HTTPS:
        sys.exit(_("--lan is plain HTTP, so it cannot work with an https address in STAMMTISCH_URL."))
    take_up_service()
    from clubs.accounts import first_account_path
    from stammtisch.backups.automatic import start_daily_backups
    from stammtisch.server import Server
    from stammtisch.workers import Workers

    host = EVERYWHERE[0] if lan else host
    try:
        server = Server(host, port)
    except (OSError, ValueError) as error:
        message = _(
            "Cannot listen on %(host)s, port %(port)s: %(cause)s. Choose another with --host or --port."
        )
        sys.exit(message % {"host": host, "port": port, "cause": error})
    port = server.port
    hosts = lan_addresses() if host in EVERYWHERE else [f"[{host}]" if ":" in host else host]
    settings.ALLOWED_HOSTS += [*hosts, socket.gethostname(), f"{socket.gethostname()}.local"]
    url = f"http://{hosts[0] if hosts else '127.0.0.1'}:{port}"
    print(_("Stammtisch is running at %(url)s. Ctrl+C stops it.") % {"url": url})
    print(_("Its data is in %(folder)s.") % {"folder": settings.DATA})
    try:
        first_account = first_account_path()
    except OperationalError as error:  # on a full disk, all that was saved can still be read
        print(_("Nothing can be saved: %(cause)s") % {"cause": error}, file=sys.stderr)
        first_account = None
    if host in EVERYWHERE and not settings.PUBLIC_URL:
        _invite_phones(hosts, port, first_account or "")
    if first_account:
        print("\n" + _("Open this link to create the first account. It works once:"))
        print(f"\n    {settings.PUBLIC_URL or url}{first_account}\n")
    if not settings.REDIS_URL:
        Workers().start()
    if not settings.REDIS_URL or connections["default"].vendor == "sqlite":  # otherwise the scheduler does
        start_daily_backups()
    connections.close_all()
    signal.signal(signal.SIGTERM, lambda *_details: sys.exit())
    server.run()


def lan_addresses() -> list[str]:
    """This machine's addresses, the likeliest for a pub's Wi-Fi first."""
    found = [IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    # 172.x is mostly a container's or a virtual machine's bridge.
    return sorted(
        usable, key=lambda address: (not address.startswith("192.168."), address.startswith("172."))
    )


def _invite_phones(hosts: list[str], port: int, path: str) -> None:
    if not hosts:
        print(_("This computer is in no network, so no phone can reach it. Connect it and start again."))
        return
    settings.LAN_URL = f"http://{hosts[0]}:{port}"
    print("\n" + _("Scan this with a phone in the same network:"))
    segno.make(settings.LAN_URL + path).terminal(compact=True)
    for other in hosts[1:]:
        print(_("If that does not open, try %(url)s") % {"url": f"http://{other}:{port}"})
