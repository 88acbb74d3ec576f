"""What every endpoint is built from."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib.auth import get_user_model
from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.urls import reverse
from django.utils.cache import (
    get_conditional_response,
    patch_cache_control,
    patch_vary_headers,
    set_response_etag,
)
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.filters import Filters, Waiting, read_query
from core.idempotency import Created, create_once
from core.links import shareable
from core.live import hold
from core.rates import OpenToGuests

Handler = TypeVar("Handler", bound=Callable[..., Any])
Shape = type[serializers.Serializer]


def takes(
    body: Any, *, gives: Shape | None = None, status: tuple[int, ...] = (200,)
) -> Callable[[Handler], Handler]:
    """Names the serializer of a handler's body, or of a GET's query. `gives` replaces `serializer_class`."""

    def declare(handler: Handler) -> Handler:
        vars(handler).update(takes=body, gives=gives, status=status)
        return handler

    return declare


def creates(body: Any, *, gives: Shape | None = None) -> Callable[[Handler], Handler]:
    """As `takes`, for a handler that answers 201, or 200 if the request is sent again."""
    return takes(body, gives=gives, status=(201, 200))


class Endpoint(GenericAPIView):
    # `serializer_class` shapes the answers, and `takes` a body. The schema is made from both.
    filters: type[Filters] | None = None  # with these, its GET is a list
    _waits_for: tuple[tuple[object, ...], float | None] | None = None

    @property
    def user(self) -> Any:
        """The signed-in caller, an instance of AUTH_USER_MODEL."""
        if not isinstance(self.request.user, get_user_model()):
            raise NotAuthenticated
        return self.request.user

    @property
    def handler(self) -> Any:
        return getattr(self, str(self.request.method).lower())

    def get_serializer_class(self) -> Any:
        return getattr(self.handler, "gives", None) or self.serializer_class

    def read(self, body: Shape | None = None) -> dict[str, Any]:
        """What the handler `takes`, validated. Pass a serializer only if it depends on the request."""
        if self.request.method in ("GET", "HEAD"):
            return read_query(self.handler.takes, self.request)
        serializer = (body or self.handler.takes)(data=self.request.data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def answer(self, thing: Any, is_new: bool = False) -> Response:
        return Response(self.get_serializer(thing).data, 201 if is_new else 200)

    def link(self, page: str, code: str | None) -> Response:
        """Answers with a code and the address of the page that it opens, or with nulls while it is off."""
        return Response({"code": code, "url": code and shareable(self.request, reverse(page, args=[code]))})

    def page(self, rows: QuerySet) -> Response:
        return self.get_paginated_response(self.get_serializer(self.rows_of_page(rows), many=True).data)

    def rows_of_page(self, rows: QuerySet) -> list[Any]:
        if self.filters:
            rows = self.filters.apply(rows, self.request)
        # The id settles ties, or a row could be on two pages.
        ordered = rows.order_by(*(rows.query.order_by or rows.model._meta.ordering or ()), "pk")
        return list(self.paginate_queryset(ordered) or ())

    def create(self, model: type[Created], create: Callable[[], Created]) -> Response:
        """Answers with the new record, or with the earlier one for a repeat of its `key`."""
        return self.answer(*self.create_once(model, create))

    def create_once(self, model: type[Created], create: Callable[[], Created]) -> tuple[Created, bool]:
        body: Any = self.request.data
        return create_once(model, self.user, body.get("key"), [self.request.path, body], create)

    def wait_for(self, *topics: object, again_in: float | None = None) -> None:
        """Lets `?wait=` hold this GET's 304, as `core.live` describes. Mark it `@takes(Waiting)`."""
        read_query(Waiting, self.request)
        self._waits_for = topics, again_in

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        """A handler that returns nothing answers 204."""
        response = Response(status=204) if response is None else response
        response = super().finalize_response(request, response, *args, **kwargs)
        if request.method in ("GET", "HEAD") and response.status_code == 200 and not response.streaming:
            response = _conditional_response(
                request, response.render() if isinstance(response, Response) else response
            )
        if self._waits_for and response.status_code == 304:
            topics, again_in = self._waits_for
            hold(request, response, *topics, again_in=again_in)
        return response


class OpenEndpoint(Endpoint):
    permission_classes = [AllowAny]
    throttle_classes = [OpenToGuests]


class Download(Endpoint):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """Errors are JSON, whatever is accepted."""
        return super().perform_content_negotiation(request, force=True)


def _conditional_response(request: Request, response: Any) -> HttpResponseBase:
    """The ETag is a digest of the answer itself, so no change can slip past it."""
    set_response_etag(response)
    patch_cache_control(response, private=True, no_cache=True)
    patch_vary_headers(response, ["Authorization"])
    answer = get_conditional_response(request, response.get("ETag"), response=response)
    return answer if answer and answer.status_code == 304 else response
