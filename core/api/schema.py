"""What the OpenAPI document says of every endpoint."""

from collections.abc import Callable
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, PolymorphicProxySerializer, extend_schema
from rest_framework import serializers

from core.api.base import Handler
from core.api.bodies import Body, ErrorSerializer

PDF = "application/pdf"
IF_NONE_MATCH = OpenApiParameter(
    "If-None-Match", str, OpenApiParameter.HEADER, description="The `ETag` of an earlier answer."
)


def gives_file(media_type: str, *parameters: Any) -> Callable[[Handler], Handler]:
    """Describes a handler that answers with a file."""
    return extend_schema(responses={(200, media_type): OpenApiTypes.BINARY}, parameters=list(parameters))


class Schema(AutoSchema):
    view: Any  # an Endpoint

    def get_override_parameters(self) -> list[Any]:
        query = self.view.filters or self.get_request_serializer()
        return [IF_NONE_MATCH, *([query] if query else [])] if self.method == "GET" else []

    def get_request_serializer(self) -> Any:
        return getattr(self.view.handler, "takes", None)

    def get_response_serializers(self) -> Any:
        handler, shape = self.view.handler, self.view.get_serializer_class()
        if handler.__annotations__["return"] is None:
            return {204: None}
        if self.method == "GET" and self.view.filters:
            return shape(many=True)
        return dict.fromkeys(getattr(handler, "status", [200]), shape)

    def _get_response_bodies(self, direction: Any = "response") -> Any:
        """Every operation can answer with an error, and all errors look alike."""
        error = self._get_response_for_code(ErrorSerializer, "4XX", direction=direction)  # type: ignore[no-untyped-call]
        same = {"304": {"description": "The same as under the `ETag` sent."}} if self.method == "GET" else {}
        return super()._get_response_bodies(direction) | same | {"4XX": error, "503": error}

    def _map_serializer(self, serializer: Any, direction: Any, *args: Any, **options: Any) -> Any:
        shape = super()._map_serializer(serializer, direction, *args, **options)  # type: ignore[no-untyped-call]
        if isinstance(serializer, PolymorphicProxySerializer) and "discriminator" not in shape:
            shape["anyOf"] = shape.pop("oneOf")  # `{}` is a set of rules of either game
        if isinstance(serializer, Body) and direction == "request":
            shape["additionalProperties"] = False
        return shape

    def _map_serializer_field(self, field: Any, direction: Any, *args: Any, **options: Any) -> Any:
        shape = super()._map_serializer_field(field, direction, *args, **options)  # type: ignore[no-untyped-call]
        if isinstance(field, serializers.TimeField):
            # OpenAPI's `time` has a zone. This is the hall's clock.
            shape = {name: shape[name] for name in shape if name != "format"}
            shape |= {"pattern": r"^([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9])?$", "maxLength": 8}
        return shape
