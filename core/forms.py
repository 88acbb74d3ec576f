"""The base classes of every form, and the usual fields."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Self

from django import forms
from django.forms.renderers import TemplatesSetting
from django.utils.translation import gettext_lazy as _

from core.errors import Namesakes, Refused
from core.idempotency import Created, create_once
from core.models import KEY_LENGTH, NAME_LENGTH
from core.secrets import new_secret


class Field(forms.BoundField):
    def label_tag(self, *args: Any, **kwargs: Any) -> Any:
        kwargs["label_suffix"] = ""  # the label stands above its field
        return super().label_tag(*args, **kwargs)


class PasswordField(forms.CharField):
    widget = forms.PasswordInput(attrs={"autocomplete": "current-password"})

    def __init__(self, **options: Any) -> None:
        super().__init__(strip=False, **options)


class CountField(forms.IntegerField):
    empty_value: int | None = None

    def clean(self, value: Any) -> int | None:
        return self.empty_value if (count := super().clean(value)) is None else int(count)


def count_field(label: Any, *, empty_value: int | None = None, **options: Any) -> forms.IntegerField:
    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})
    field = CountField(label=label, widget=widget, **{"required": False, **options})
    field.empty_value = empty_value
    return field


def date_field(label: Any, **options: Any) -> forms.DateField:
    return forms.DateField(label=label, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **options)


def name_field(label: Any, *, required: bool = True, **attrs: Any) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "off", "autocapitalize": "words", **attrs})
    return forms.CharField(label=label, max_length=NAME_LENGTH, required=required, widget=widget)


def optional_text(label: Any, length: int, help_text: Any = "", *, rows: int = 0) -> forms.CharField:
    widget = forms.Textarea({"rows": rows}) if rows else None
    return forms.CharField(label=label, help_text=help_text, max_length=length, required=False, widget=widget)


def optional_row(label: Any, empty_label: Any = "–", rows: Any = None, **options: Any) -> forms.Field:
    return forms.ModelChoiceField(rows, label=label, empty_label=empty_label, required=False, **options)


def radio_field(label: Any, choices: Any = (), initial: Any = None, **options: Any) -> forms.ChoiceField:
    widget = forms.RadioSelect
    return forms.ChoiceField(label=label, choices=choices, initial=initial, widget=widget, **options)


def tick(label: Any, help_text: Any = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def name_lines(text: str) -> list[str]:
    """Cleans a text that has one name a line."""
    names = [line.strip() for line in text.splitlines() if line.strip()]
    for name in names:
        if len(name) > NAME_LENGTH:
            message = _("“%(name)s…” is longer than %(most)s characters. Put each name on its own line.")
            raise forms.ValidationError(message, params={"name": name[:20], "most": NAME_LENGTH})
    return names


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
    bound_field_class = Field


class Form(forms.Form):
    refusal_code = ""
    candidates: Sequence[Any] = ()  # the players whom a typed name may mean, for the page to ask about

    def details(self) -> dict[str, Any]:
        """What the form hands to its service."""
        return dict(self.cleaned_data)

    def offering(self, **choices: Any) -> Self:
        """Gives each of these fields its choices, which for a ModelChoiceField are a queryset."""
        for name, offered in choices.items():
            field = self.fields[name]
            setattr(field, "queryset" if isinstance(field, forms.ModelChoiceField) else "choices", offered)
        return self

    def refuse(self, refusal: Refused) -> None:
        self.refusal_code = refusal.code
        self.candidates = refusal.candidates if isinstance(refusal, Namesakes) else ()
        field = self.fields.get(refusal.field)
        self.add_error(refusal.field if field and not field.widget.is_hidden else None, refusal.message)

    def resend_with(self, **values: object) -> None:
        """Changes hidden fields for the next try, and keeps all that was typed."""
        data = self.data.copy()  # type: ignore[attr-defined]
        for name, value in values.items():
            data[self.add_prefix(name)] = str(value)
        self.data = data


class KeyedForm(Form):
    """Carries a key, so that a double tap or a reload does its work once."""

    key = forms.CharField(max_length=KEY_LENGTH, widget=forms.HiddenInput, initial=new_secret)

    def details(self) -> dict[str, Any]:
        return {name: value for name, value in super().details().items() if name != "key"}

    def create_once(
        self, request: Any, model: type[Created], create: Callable[..., Created], /, *args: Any, **kwargs: Any
    ) -> Created:
        """Returns what `create` makes or, if this form was sent to this page before, what it made then."""
        key, typed = self.cleaned_data["key"], [request.path, KeyedForm.details(self)]
        return create_once(model, request.user, key, typed, partial(create, *args, **kwargs))[0]

    def refuse(self, refusal: Refused) -> None:
        if refusal.code == "key_reused":  # the back button: the same form, filled in anew
            self.resend_with(key=new_secret())
            self.add_error(None, _("This form has been sent before. Send it again to make a new entry."))
        else:
            super().refuse(refusal)
