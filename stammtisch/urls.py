from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404
from django.urls import include, path, re_path
from django.utils.translation import get_language
from django.views.decorators.csrf import csrf_exempt
from django.views.i18n import set_language
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backups import urls as backups
from clubs import urls as clubs
from coach import urls as coach
from core.work import work
from course import urls as course
from desktop import urls as desktop
from exports import urls as exports
from imports import urls as imports
from manual import urls as manual
from photos import urls as photos
from play import urls as play
from publishing import urls as publishing
from scoring import urls as scoring
from scoring.api import urls as scoring_api
from stammtisch import health
from stats import urls as stats
from tournaments import urls as tournaments

WORK = "slow"


@cache
def _openapi(language: str) -> Any:
    """It takes seconds to work out, and changes only with the code."""
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


@extend_schema(exclude=True)
class Schema(SpectacularJSONAPIView):
    def get(self, request: Request) -> Response:
        return Response(_openapi(get_language()))


@work("page")
@extend_schema(exclude=True)
class NoSuchEndpoint(APIView):
    """Programs get their 404 as JSON."""

    def initial(self, *args: object, **kwargs: object) -> None:
        raise Http404


_APPS = (clubs, play, tournaments, coach, course, exports, imports, photos, stats, publishing, backups)
endpoints = [
    *(route for app in (scoring_api, *_APPS) for route in app.endpoints),
    path("schema", Schema.as_view(), name="schema"),
    path(
        "docs",
        work("page")(
            SpectacularSwaggerSplitView.as_view(url_name="schema", template_name="api_reference.html")
        ),
        name="api_docs",
    ),
    re_path("", NoSuchEndpoint.as_view()),
]

handler400 = "core.outages.bad_request"
handler500 = "core.outages.server_error"

urlpatterns = [
    path("api/v1/", include(endpoints)),
    *(route for app in (scoring, *_APPS, desktop, manual) for route in app.pages),
    # Without a token, because its form is on pages that are made once for everybody.
    path("language", work("page")(csrf_exempt(login_not_required(set_language))), name="set_language"),
    path("healthz", health.healthz),
    path("readyz", health.readyz),
]
