from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.models import Player
from core.forms import Form, KeyedForm, date_field, optional_text, radio_field
from scoring.models import NOTE_LENGTH
from tournaments.cash.girocode import HOLDER_LENGTH
from tournaments.common.form_fields import CentsField
from tournaments.models import CashEntry

Kind, Account = CashEntry.Kind, CashEntry.Account

_INCOME = [Kind.OTHER, Kind.DONATION, Kind.FESTIVITIES, Kind.ENTRY, Kind.GAMES, Kind.BANKING, Kind.DIFFERENCE]
_EXPENSES = [
    *(Kind.OTHER, Kind.SUPPLIES, Kind.FEDERATION, Kind.PRIZE, Kind.FESTIVITIES),
    *(Kind.RENT, Kind.TRAVEL, Kind.BANKING, Kind.DIFFERENCE),
]


class PaymentForm(KeyedForm):
    amount = CentsField(label=_("Amount in €"))
    account = radio_field(_("Cash or bank"), Account.choices, initial=Account.CASH)
    day = date_field(_("Date"))


class IncomeForm(PaymentForm):
    title = _("Book income")
    purpose = optional_text(_("Purpose"), NOTE_LENGTH)
    kind = forms.ChoiceField(label=_("Category"), choices=[(each.value, each.label) for each in _INCOME])

    field_order = ["amount", "purpose", "kind"]


class ExpenseForm(IncomeForm):
    title = _("Book an expense")
    kind = forms.ChoiceField(label=_("Category"), choices=[(each.value, each.label) for each in _EXPENSES])

    def details(self) -> dict[str, Any]:
        return super().details() | {"amount": -self.cleaned_data["amount"]}


class TransferForm(PaymentForm):
    title = _("Move money between cash and bank")
    account = radio_field(
        _("Which way?"),
        [
            (Account.CASH.value, _("Cash paid into the bank")),
            (Account.BANK.value, _("Cash drawn from the bank")),
        ],
        initial=Account.CASH,
    )

    def details(self) -> dict[str, Any]:
        return super().details() | {"kind": Kind.TRANSFER}


class OpeningForm(PaymentForm):
    title = _("Enter an opening balance")
    hint = _(
        "Enter what the club had before the first line of this book: once for cash, and once for the bank."
    )

    def details(self) -> dict[str, Any]:
        return super().details() | {"kind": Kind.OPENING}


ENTRY_FORMS: dict[str, type[PaymentForm]] = {
    "income": IncomeForm,
    "expense": ExpenseForm,
    "transfer": TransferForm,
    "opening": OpeningForm,
}


class RatesForm(Form):
    def __init__(self, data: Any, rates: dict[str, int]) -> None:
        super().__init__(data, initial={kind: cents or None for kind, cents in rates.items()})
        self.fields.update({kind: CentsField(label=label) for kind, label in Player.Kind.choices})


class OwnDuesForm(Form):
    amount = CentsField(label=_("Dues in €"), help_text=_("0 waives them. Empty: as the rates say."))

    def clean_amount(self) -> int | None:
        return self.cleaned_data["amount"] if self.data.get("amount", "").strip() else None


class BankAccountForm(Form):
    holder = optional_text(
        _("Account holder"),
        HOLDER_LENGTH,
        _("Exactly as the bank has it, since a banking app checks the name."),
    )
    iban = optional_text("IBAN", 50)
