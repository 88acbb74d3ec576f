from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.cache import get_conditional_response

from clubs.access import find
from photos.models import Photo

PICTURE_TYPE = "image/webp"


def picture_response(request: HttpRequest, photo: Photo) -> HttpResponseBase:
    """Only the browser may keep it, and must ask again before it shows it."""
    picture = find(Photo.objects.exclude(picture=b"").only("picture"), photo.pk).picture
    headers = {"ETag": f'"{photo.pk.hex}"', "Cache-Control": "private, no-cache"}
    response = HttpResponse(bytes(picture), PICTURE_TYPE, headers=headers)
    return get_conditional_response(request, response["ETag"], response=response) or response
