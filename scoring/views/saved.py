from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect


def go_on_to(request: HttpRequest, url: str) -> HttpResponse:
    """After a save. A script gets no redirect: it could not tell it from one to the sign-in page without
    following it, and that would use up the message for the next page.
    """
    return HttpResponse(status=204) if request.headers.get("Prefer") == "return=minimal" else redirect(url)
