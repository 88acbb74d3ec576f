"""What a club says about itself, and the host's own notices."""

from django.http import Http404, HttpResponse
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, require_installations_owner
from clubs.models import Club, Role
from core.api.base import Download, Endpoint, takes
from core.api.bodies import Body, UploadField, optional_text
from core.api.protocol import JSONParser
from core.api.schema import gives_file
from core.work import work
from publishing import services
from publishing.links import LiveLinks
from publishing.logos import MOST_MEGABYTES
from publishing.models import LINE_LENGTH, NOTICE_LENGTH, TEXT_LENGTH, ClubProfile
from publishing.selectors.published import host_notices, profile_of

WORK = "page"


class NoticesSerializer(Body):
    legal_notice = optional_text(NOTICE_LENGTH, "Plain text.")
    privacy_notice = optional_text(NOTICE_LENGTH, "Plain text.")


class ClubProfileSerializer(NoticesSerializer):
    about = optional_text(TEXT_LENGTH)
    schedule = optional_text(LINE_LENGTH, "When the club plays.")
    venue = optional_text(LINE_LENGTH, "Where it plays.")
    contact = optional_text(TEXT_LENGTH)
    website = optional_text(LINE_LENGTH, "The address to which the club uploads its static site.")
    logo = serializers.SerializerMethodField(
        help_text="The path of a PNG, which is public like the club's page."
    )

    def get_logo(self, profile: ClubProfile) -> str | None:
        return LiveLinks(profile).logo() if profile.logo else None


class LogoSerializer(Body):
    logo = UploadField(help_text=f"PNG, JPEG, WebP, GIF or BMP, of up to {MOST_MEGABYTES} MB.")


class Profile(Endpoint):
    serializer_class = ClubProfileSerializer

    def get(self, request: Request, pk: str) -> Response:
        """What the club's public page says about it."""
        return self.answer(profile_of(fetch(Club, pk, self.user)))

    @takes(ClubProfileSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """For owners. What is left out stays as it is."""
        club = fetch(Club, pk, self.user, Role.OWNER)
        return self.answer(services.change_profile(club, **self.read()))


@work("slow")
class Logo(Download):
    parser_classes = [MultiPartParser, JSONParser]  # whoever sends JSON is told that the file is missing

    @gives_file("image/png")
    def get(self, request: Request, pk: str) -> HttpResponse:
        """The club's logo."""
        if not (png := profile_of(fetch(Club, pk, self.user)).logo_png):
            raise Http404
        return HttpResponse(png, content_type="image/png")

    @takes(LogoSerializer, gives=ClubProfileSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """For owners. The picture is saved anew as a PNG of at most 512 pixels each way."""
        club = fetch(Club, pk, self.user, Role.OWNER)
        return self.answer(services.change_profile(club, **self.read()))

    def delete(self, request: Request, pk: str) -> None:
        """Removes the logo. For owners."""
        services.change_profile(fetch(Club, pk, self.user, Role.OWNER), logo=None)


class HostNotices(Endpoint):
    serializer_class = NoticesSerializer

    def get(self, request: Request) -> Response:
        """The host's own notices. For the installation's first account; anybody reads them at `/legal`."""
        require_installations_owner(self.user)
        return self.answer(host_notices())

    @takes(NoticesSerializer)
    def put(self, request: Request) -> Response:
        """For the installation's first account. What is left out stays as it is."""
        require_installations_owner(self.user)
        return self.answer(services.change_host_notices(**self.read()))
