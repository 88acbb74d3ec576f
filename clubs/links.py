"""Links that are handed to another device."""

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port


def shareable(request: HttpRequest, path: str) -> str:
    """On the laptop that serves a hall, 127.0.0.1 would send every phone to itself."""
    if settings.LAN_URL and split_domain_port(request.get_host())[0] in settings.LOOPBACK_HOSTS:
        return f"{settings.LAN_URL}{path}"
    return request.build_absolute_uri(path)


def with_qr_code(request: HttpRequest, path: str) -> dict[str, object]:
    url = shareable(request, path)
    local = split_domain_port(request.get_host())[0] in settings.LOOPBACK_HOSTS and not settings.LAN_URL
    return {"url": url, "qr": segno.make(url).svg_data_uri(scale=5, light="#fff"), "local": local}
