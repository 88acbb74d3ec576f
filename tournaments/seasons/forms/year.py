"""A season's side tables, dates and prizes, and the season after it."""

from datetime import date
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from core.forms import Form, KeyedForm, count_field, date_field, name_field
from tournaments import limits
from tournaments.calculations.ages import usual_age
from tournaments.common.form_fields import CentsField, FiguresField, time_field, venue_field
from tournaments.models import CashEntry, Season
from tournaments.seasons.selectors.categories import tables_of
from tournaments.seasons.selectors.dates import regular_days, year_of


class CategoriesForm(Form):
    categories = forms.MultipleChoiceField(
        label=_("A table of their own for"),
        choices=Season.Category.choices,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    juniors_under = count_field(_("Juniors are younger than"), **limits.AGE)
    seniors_from = count_field(_("Seniors are at least"), **limits.AGE)

    def __init__(self, data: Any, season: Season) -> None:
        categories = [each.category for each in tables_of(season) if each.category]
        super().__init__(data, initial=vars(season) | {"categories": categories})
        for name, category in (("juniors_under", "juniors"), ("seniors_from", "seniors")):
            text = _("Empty: the federation's limit, which is %(age)s.")
            self.fields[name].help_text = text % {"age": usual_age(category, year_of(season))}


class DatesForm(Form):
    rhythm = forms.ChoiceField(
        label=_("The club plays"),
        choices=[("", _("on no regular dates")), *Season.Rhythm.choices],
        required=False,
    )
    first_date = date_field(_("First date"), required=False, help_text=_("It sets the day of the week."))
    starts_at, venue = time_field(), venue_field()
    days_off = forms.TypedMultipleChoiceField(
        label=_("Tick the dates that are cancelled"),
        coerce=date.fromisoformat,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, data: Any, season: Season) -> None:
        super().__init__(data, initial=vars(season).copy())
        if days := regular_days(season):
            choices = [(day.isoformat(), f"{date_format(day, 'D')}, {date_format(day)}") for day in days]
            self.offering(days_off=choices)
        else:
            del self.fields["days_off"]


class PrizesForm(Form):
    prizes = FiguresField(
        CentsField(),
        label=_("Prizes in € for the first, second, third… place"),
        help_text=_("Such as 50 30 20. Players who are level share the prizes of their places."),
    )


class PayoutForm(Form):
    """Its one button says whose prize is paid, and the amount that was on the screen."""

    account = forms.ChoiceField(choices=CashEntry.Account.choices)
    pay = forms.RegexField(r"^(all|[0-9a-f-]{36}) -?[0-9]{1,18}$")


class NextSeasonForm(KeyedForm):
    name = name_field(_("Name of the season"))
    starts_on = date_field(_("From"), required=False)
    ends_on = date_field(_("Until"), required=False)
