"""The base classes of every form."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Self

from django import forms
from django.db.models import QuerySet
from django.forms.renderers import TemplatesSetting
from django.utils.translation import gettext_lazy as _

from core.errors import Namesakes, Refused
from core.idempotency import Created, create_once
from core.models import KEY_LENGTH
from core.secrets import new_secret


class Field(forms.BoundField):
    def label_tag(self, *args: Any, **kwargs: Any) -> Any:
        kwargs["label_suffix"] = ""  # the label stands above its field
        return super().label_tag(*args, **kwargs)


class PasswordField(forms.CharField):
    widget = forms.PasswordInput(attrs={"autocomplete": "current-password"})

    def __init__(self, **options: Any) -> None:
        super().__init__(strip=False, **options)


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

    def offering(self, **rows: QuerySet) -> Self:
        """Gives each of these ModelChoiceFields the rows to choose from."""
        for name, queryset in rows.items():
            self.fields[name].queryset = queryset  # type: ignore[attr-defined]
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
