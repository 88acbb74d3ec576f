from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from desktop import computer


def note_phones(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Any request from another device shows that the network and the firewall let phones through."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if computer.current and (address := request.META.get("REMOTE_ADDR")):
            computer.current.phones.note_visitor(address)
        return respond(request)

    return middleware
