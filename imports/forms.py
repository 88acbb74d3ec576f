"""The forms for a file, and for what a person says about it."""

from datetime import date
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.errors import Refused
from clubs.forms import Form, KeyedForm
from clubs.models import Club
from engine.thirty_one import rules as thirty_one
from imports.models import Import
from imports.reading import meanings
from imports.reading.files import as_text, check_size, pasted, too_large
from imports.reading.limits import MOST_BYTES
from imports.reading.report import Grid, Worksheet, are_of_31, spelt_out
from imports.roster import NEW
from scoring.forms.rules import SkatRulesForm
from scoring.limits import LIVES
from scoring.wording.rules import PRESETS, preset_name
from tournaments.models import Season
from tournaments.selectors.seasons import open_seasons

AS_LISTED = "as_listed"
_SOMEBODY_NEW = "-"
_COLUMN = "column:"
_LONGEST_SHOWN = 200_000


class FileForm(Form):
    file = forms.FileField(
        label=_("A file: CSV, Excel or LibreOffice"), required=False, allow_empty_file=True
    )
    text = forms.CharField(
        label=_("Or paste from a spreadsheet"),
        help_text=_("With the row of headings."),
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 4, "wrap": "off", "spellcheck": "false"}),
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["file"].widget.attrs |= {"data-most": MOST_BYTES, "data-too-large": too_large()}
        too_long = gettext("This is too much to paste. Save it as a file, and choose that.")
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE * 9 // 10  # the other fields count too
        self.fields["text"].widget.attrs |= {"data-most": most, "data-too-large": too_long}

    def content(self) -> tuple[bytes, str]:
        """With the file's name."""
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if file is not None:
            check_size(file.size)
            return file.read(), file.name
        if not text.strip():
            raise Refused("invalid", "file", gettext("Choose a file, or paste a list."))
        return pasted(text), ""


def _season_field(club: Club, game: str) -> forms.ModelChoiceField:
    seasons = open_seasons(club).filter(game=game)
    return forms.ModelChoiceField(
        seasons, label=_("Counts toward"), empty_label=_("No season"), required=False
    )


class UploadForm(FileForm, KeyedForm):
    pass


class ListRulesForm(SkatRulesForm):
    """Rules that are taken from the list, unless a person says otherwise."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        preset: Any = self.fields["preset"]
        preset.choices = [(AS_LISTED, _("As the list suggests")), *preset.choices]
        preset.initial, preset.required = AS_LISTED, False

    def said_rules(self) -> dict[str, Any]:
        if self.cleaned_data["preset"] in (AS_LISTED, ""):
            return {}
        return vars(self.rules()) | {"bock_triggers": list(self.rules().bock_triggers)}


class EitherGameForm(ListRulesForm):
    preset_31 = forms.ChoiceField(
        label=_("Rules"),
        choices=[("", _("As the list suggests")), *((name, PRESETS[name]) for name in thirty_one.PRESETS)],
        required=False,
    )
    lives_31 = forms.IntegerField(label=_("Lives"), **LIVES, required=False)

    def said_rules(self) -> dict[str, Any]:
        typed = {name: value for name in ("preset", "lives") if (value := self.cleaned_data[f"{name}_31"])}
        return spelt_out(typed) or super().said_rules()


class CheckForm(FileForm, EitherGameForm):
    def chosen_columns(self) -> dict[str, str]:
        """They are named by their headings, since nothing of the last check is stored."""
        said = (
            (name.removeprefix(_COLUMN), value)
            for name, value in self.data.items()
            if name.startswith(_COLUMN)
        )
        return {label: meaning for label, meaning in said if meaning in meanings.MEANINGS}

    def offer(self, sheet: Worksheet, grid: Grid) -> None:
        """A browser forgets its file. As text, a short one can be checked again by other rules or columns."""
        if len(text := as_text(sheet)) < _LONGEST_SHOWN:
            self.resend_with(text=text)
        for each in grid.headings:
            choices = [("", meanings.MEANINGS[each.meaning]), *_meanings()]
            self.fields[_COLUMN + each.label] = forms.ChoiceField(
                label=each.label, choices=choices, required=False
            )
        fields = [self[_COLUMN + each.label] for each in grid.headings]
        for at, field in enumerate(fields):
            field.field.widget.attrs["id"] = f"column_{at}"
        self.columns = [(field, each.example) for field, each in zip(fields, grid.headings, strict=True)]


class PreviewForm(EitherGameForm):
    version = forms.IntegerField(widget=forms.HiddenInput)
    played_on = forms.DateField(
        label=_("Played on"),
        required=False,
        widget=forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d"),
    )
    dates = forms.ChoiceField(
        label=_("Order of dates"),
        choices=[("", "–"), ("day_first", _("Day/month/year")), ("month_first", _("Month/day/year"))],
        required=False,
    )

    def __init__(self, data: Any, job: Import) -> None:
        self.job, self.preview, said = job, job.preview, job.choices
        initial = self._shown_rules(said.get("rules") or {}) | {
            "version": job.version,
            "season": job.season_id,
        }
        initial |= {"dates": said.get("dates"), "worksheet": self.preview["worksheet"]}
        initial["played_on"] = date.fromisoformat(said["played_on"]) if said.get("played_on") else None
        super().__init__(data, initial=initial)
        self.fields["season"] = _season_field(job.club, self.preview["game"])
        sheets = [(name, name) for name in self.preview["worksheets"]]
        self.fields["worksheet"] = forms.ChoiceField(label=_("Worksheet"), choices=sheets, required=False)
        for at, column in enumerate(self.preview["columns"]):
            self.fields[f"column_{at}"] = forms.ChoiceField(
                label=column["label"], choices=_meanings(), initial=column["meaning"], required=False
            )
        for at, asked in enumerate(self.preview["names"]):
            others = [(name, name) for name in (asked["read_as"], *asked["alike"]) if name]
            self.fields[f"name_{at}"] = forms.ChoiceField(
                label=gettext("Who is “%(name)s” in row %(row)s?") % asked,
                choices=[*others, (_SOMEBODY_NEW, _("A new player"))],
                initial=asked["read_as"] or _SOMEBODY_NEW,
                required=False,
            )

    def _shown_rules(self, said: dict[str, Any]) -> dict[str, Any]:
        rules = self.preview["rules"]
        if not are_of_31(rules):
            return self.filled_with(rules) | ({} if said else {"preset": AS_LISTED})
        return {
            "preset_31": preset_name(thirty_one.Rules(**rules)) if said else "",
            "lives_31": said.get("lives"),
        }

    @property
    def columns(self) -> list[tuple[forms.BoundField, str]]:
        return [(self[f"column_{at}"], each["example"]) for at, each in enumerate(self.preview["columns"])]

    @property
    def names(self) -> list[tuple[forms.BoundField, list[str]]]:
        return [(self[f"name_{at}"], each["alike"]) for at, each in enumerate(self.preview["names"])]

    @property
    def asks_day(self) -> bool:
        return bool(self.preview["undated"] or self.job.choices.get("played_on"))

    @property
    def asks_order(self) -> bool:
        return bool(self.preview["open_dates"] or self.job.choices.get("dates"))

    def chosen_season(self) -> Season | None:
        season: Season | None = self.cleaned_data["season"]
        return season

    def changes(self) -> dict[str, Any]:
        """The choices that differ from those behind the preview."""
        typed, said = self.cleaned_data, self.job.choices
        if typed["worksheet"] not in ("", self.preview["worksheet"]):
            return {"worksheet": typed["worksheet"], "columns": {}}
        now = {
            "dates": typed["dates"] or None,
            "played_on": typed["played_on"] and typed["played_on"].isoformat(),
            "columns": said.get("columns", {}) | self._picked("column", "columns", "label"),
            "names": said.get("names", {}) | self._picked("name", "names", "name"),
        }
        # Rules that were said in part are shown in full, and sending that back changes nothing.
        is_as_shown = said.get("rules") and self.said_rules() == self.preview["rules"]
        if are_of_31(said.get("rules") or {}):
            is_as_shown = not {"preset_31", "lives_31"} & set(self.changed_data)
        now |= {} if is_as_shown else {"rules": self.said_rules()}
        return {name: value for name, value in now.items() if (value or None) != (said.get(name) or None)}

    def _picked(self, prefix: str, part: str, key: str) -> dict[str, str]:
        picked = {}
        for at, shown in enumerate(self.preview[part]):
            typed = self.cleaned_data[f"{prefix}_{at}"]
            if typed and typed != self.fields[f"{prefix}_{at}"].initial:
                picked[shown[key]] = NEW if typed == _SOMEBODY_NEW else typed
        return picked


def _meanings() -> list[Any]:
    groups = [(meanings.KINDS[kind], list(each.items())) for kind, each in meanings.GROUPS.items()]
    return [*meanings.ANY_LIST.items(), *groups]
