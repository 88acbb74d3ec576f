"""What the shapes of requests and answers are built from."""

from collections.abc import Mapping
from copy import copy, deepcopy
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework import serializers
from rest_framework.fields import empty

from core.links import shareable
from core.models import KEY_LENGTH, NAME_LENGTH

ID_LENGTH = 64
_PASSWORD_LENGTH = 1000
_PLAIN = {serializers.BooleanField, serializers.CharField, serializers.ChoiceField, serializers.IntegerField}


def key_field(*, required: bool) -> serializers.CharField:
    help_text = "Any string. Sending the same key with the same body again changes nothing."
    return serializers.CharField(
        max_length=KEY_LENGTH, trim_whitespace=False, required=required, help_text=help_text
    )


def refuse_unknown(data: object, shape: serializers.Serializer) -> None:
    if isinstance(data, Mapping) and (unknown := [name for name in data if name not in shape.fields]):
        message = _("There is no such field.")
        raise serializers.ValidationError({name[:40]: [message] for name in unknown[:10]})


class Body(serializers.Serializer):
    """Refuses unknown fields: a mistyped `schnieder` would otherwise score a wrong result."""

    def get_fields(self) -> dict[str, serializers.Field]:
        """DRF would construct each field anew for every request. One without parts only has to be copied."""
        declared = self._declared_fields.items()
        return {name: (copy if type(field) in _PLAIN else deepcopy)(field) for name, field in declared}

    def to_internal_value(self, data: Any) -> Any:
        refuse_unknown(data, self)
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


class Keyed(Body):
    # `Endpoint.create_once` takes the key from the request itself, so the body goes on without it.
    key = key_field(required=False)

    def validate(self, said: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in said.items() if name != "key"}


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


def name_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=NAME_LENGTH, **options)


def flag(help_text: str = "", **options: Any) -> serializers.BooleanField:
    return serializers.BooleanField(required=False, help_text=help_text, **options)


def optional_number(bounds: dict[str, Any], help_text: str = "", **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(**bounds, required=False, help_text=help_text, **options)


def optional_text(length: int, help_text: str = "", **options: Any) -> serializers.CharField:
    return serializers.CharField(
        max_length=length, allow_blank=True, required=False, help_text=help_text, **options
    )


def password_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=_PASSWORD_LENGTH, trim_whitespace=False, **options)


def texts_field(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


def numbers_field(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)


def nested(name: str, field: serializers.Field, value: object) -> Any:
    """Reads a part of a body whose shape depends on the rest."""
    try:
        return field.run_validation(value)
    except serializers.ValidationError as error:
        raise serializers.ValidationError({name: error.detail}) from None


def either(name: str, *shapes: type[serializers.Serializer]) -> PolymorphicProxySerializer:
    return PolymorphicProxySerializer(name, list(shapes), resource_type_field_name=None)


@extend_schema_field(OpenApiTypes.BINARY)
class UploadField(serializers.FileField):
    pass


class LinkField(serializers.CharField):
    """A path, as an address that another device can open."""

    def to_representation(self, path: str) -> str:
        return shareable(self.context["request"], path)


class ErrorSerializer(serializers.Serializer):
    code = serializers.CharField()
    detail = serializers.CharField()
    fields = serializers.DictField(child=texts_field())  # type: ignore[assignment]
