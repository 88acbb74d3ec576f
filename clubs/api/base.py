"""What every endpoint is built from."""

from collections.abc import Callable, Mapping
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponseBase, QueryDict
from django.utils.cache import (
    get_conditional_response,
    patch_cache_control,
    patch_vary_headers,
    set_response_etag,
)
from django.utils.translation import gettext as _
from drf_spectacular.utils import PolymorphicProxySerializer
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated
from rest_framework.fields import empty
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.filters import Filters
from clubs.keys import Created, create_once
from clubs.models import KEY_LENGTH, User

ID_LENGTH = 64


class Body(serializers.Serializer):
    """Refuses unknown fields: a mistyped `schnieder` would otherwise score a wrong result."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := [name for name in data if name not in self.fields]):
            message = _("There is no such field.")
            raise serializers.ValidationError({name[:40]: [message] for name in unknown[:10]})
        if isinstance(data, Mapping) and not isinstance(data, QueryDict):
            mistyped = {name: _mistyped(self.fields[name], value) for name, value in data.items()}
            if any(mistyped.values()):
                raise serializers.ValidationError({name: [why] for name, why in mistyped.items() if why})
        return super().to_internal_value(data)


class Partial(Body):
    """The body of a PUT that changes only the fields that it sends."""

    def get_fields(self) -> dict[str, serializers.Field]:
        fields = super().get_fields()
        for field in fields.values():
            field.required, field.default = False, empty
        return fields


def _mistyped(field: serializers.Field, value: object) -> str | None:
    """DRF would take `"won": "no"` and `"name": 7`, which the schema rules out."""
    if value is None or field.read_only:  # the latter is ignored, so that an answer can be sent back
        return None
    match field:
        case serializers.ListField() if isinstance(value, list):
            if field.max_length and len(value) > field.max_length:  # DRF would first read every item
                return field.error_messages["max_length"].format(max_length=field.max_length)
            return next(filter(None, (_mistyped(field.child, each) for each in value)), None)
        case serializers.BooleanField() if not isinstance(value, bool):
            return _("Send true or false.")
        case serializers.IntegerField() | serializers.FloatField() | serializers.DecimalField():
            return None if type(value) in (int, float) else _("Send a number.")
        case serializers.CharField() if not isinstance(value, str):
            return _("Send a string.")
        case serializers.ChoiceField() if isinstance(value, str) and value not in field.choices:
            return (
                None if field.allow_blank else field.error_messages["invalid_choice"].format(input=value[:40])
            )
    return None


def id_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=ID_LENGTH, **options)


def key_field(*, required: bool) -> serializers.CharField:
    help_text = "Any string. Sending the same key with the same body again changes nothing."
    return serializers.CharField(
        max_length=KEY_LENGTH, trim_whitespace=False, required=required, help_text=help_text
    )


def nested(name: str, field: serializers.Field, value: object) -> Any:
    """Reads a part of a body whose shape depends on the rest."""
    try:
        return field.run_validation(value)
    except serializers.ValidationError as error:
        raise serializers.ValidationError({name: error.detail}) from None


def either(name: str, *shapes: type[serializers.Serializer]) -> PolymorphicProxySerializer:
    return PolymorphicProxySerializer(name, list(shapes), resource_type_field_name=None)


class ErrorSerializer(serializers.Serializer):
    code = serializers.CharField()
    detail = serializers.CharField()
    fields = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))  # type: ignore[assignment]


class Endpoint(GenericAPIView):
    filters: type[Filters] | None = None  # of its list

    @property
    def user(self) -> User:
        if not isinstance(self.request.user, User):
            raise NotAuthenticated
        return self.request.user

    def read(self, body: type[serializers.Serializer], **options: Any) -> dict[str, Any]:
        serializer = body(data=self.request.data, **options)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def page(self, rows: QuerySet, serializer: type[serializers.Serializer]) -> Response:
        return self.get_paginated_response(serializer(self.rows_of_page(rows), many=True).data)

    def rows_of_page(self, rows: QuerySet) -> list[Any]:
        if self.filters:
            rows = self.filters.apply(rows, self.request)
        # The id settles ties, or a row could be on two pages.
        ordered = rows.order_by(*(rows.query.order_by or rows.model._meta.ordering or ()), "pk")
        return list(self.paginate_queryset(ordered) or ())

    def create_once(self, model: type[Created], create: Callable[[], Created]) -> tuple[Created, int]:
        """The record, and 201, or 200 for a repeat of its `key`."""
        body: Any = self.request.data
        record, is_new = create_once(model, self.user, body.get("key"), [self.request.path, body], create)
        return record, 201 if is_new else 200

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        response = super().finalize_response(request, response, *args, **kwargs)
        if request.method in ("GET", "HEAD") and response.status_code == 200 and not response.streaming:
            return _unless_known(request, response.render() if isinstance(response, Response) else response)
        return response


class Download(Endpoint):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """Errors are JSON, whatever is accepted."""
        return super().perform_content_negotiation(request, force=True)


def _unless_known(request: Request, response: Any) -> HttpResponseBase:
    """The ETag is a digest of the answer itself, so no change can slip past it."""
    set_response_etag(response)
    patch_cache_control(response, private=True, no_cache=True)
    patch_vary_headers(response, ["Authorization"])
    answer = get_conditional_response(request, response.get("ETag"), response=response)
    return answer if answer and answer.status_code == 304 else response
