"""The forms for a file, and for what a person says about it."""

from base64 import b64decode, b64encode
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.errors import Refused
from core.forms import Form, KeyedForm, date_field, optional_row
from imports.games import GAMES, AnyRulesFields, without_preset
from imports.models import Import
from imports.reading.files import pasted, too_large
from imports.reading.limits import CELL_LENGTH, MOST_BYTES
from imports.reading.rules import game_of_rules
from imports.roster import NEW
from tournaments.seasons.selectors.seasons import open_seasons

_SOMEBODY_NEW = "-"
_ANSWER = "answer:"
_LARGEST_RESENT = 300_000  # bytes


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
            return file.read(MOST_BYTES + 1), file.name  # enough to refuse one that is too large
        if not text.strip():
            raise Refused("invalid", "file", gettext("Choose a file, or paste a list."))
        return pasted(text), ""


class UploadForm(FileForm, KeyedForm):
    pass


class ChoicesForm(AnyRulesFields):
    def said_rules(self) -> dict[str, Any]:
        return without_preset(super().said_rules())

    @property
    def rules_templates(self) -> list[str]:
        return [game.rules_template for game in GAMES.values()]

    def answers(self) -> dict[str, str]:
        """Questions, columns and rows each have a field of their own, which is empty until it is changed."""
        data: Any = self.data
        said = ((name, it) for name, sent in data.lists() if name.startswith(_ANSWER) for it in sent if it)
        return {name.removeprefix(_ANSWER)[: 3 * CELL_LENGTH]: each[: 3 * CELL_LENGTH] for name, each in said}


class CheckForm(FileForm, ChoicesForm):
    """Nothing is stored, and a browser forgets its file. So a short one goes back and forth with the form."""

    sent = forms.CharField(widget=forms.HiddenInput, required=False)

    def content(self) -> tuple[bytes, str]:
        typed = self.cleaned_data
        if typed["sent"] and typed["file"] is None and not typed["text"].strip():
            try:
                return b64decode(typed["sent"]), ""
            except ValueError:
                typed["sent"] = ""
        data, name = super().content()
        if typed["file"] is not None:
            self.resend_with(text="", sent=b64encode(data).decode() if len(data) < _LARGEST_RESENT else "")
        return data, name


class PreviewForm(ChoicesForm):
    version = forms.IntegerField(widget=forms.HiddenInput)
    played_on = date_field(_("Played on"), required=False)

    def __init__(self, data: Any, job: Import) -> None:
        self.job, self.preview, said = job, job.preview, job.choices
        self.game = GAMES[self.preview["game"]]
        initial = self.game.initial_rules(said.get("rules") or {}, self.preview["rules"])
        fitting = None if said.get("no_season") else self.preview.get("fitting_season")
        initial |= {"version": job.version, "season": job.season_id or fitting}
        initial |= {"worksheet": said.get("worksheet", ""), "played_on": job.played_on}
        super().__init__(data, initial=initial)
        seasons = open_seasons(job.club).filter(game=self.preview["game"])
        self.fields["season"] = optional_row(_("Counts toward"), _("No season"), seasons)
        sheets = [("", _("All of them")), *((name, name) for name in self.preview["worksheets"])]
        self.fields["worksheet"] = forms.ChoiceField(label=_("Worksheet"), choices=sheets, required=False)
        for at, asked in enumerate(self.preview["names"]):
            others = [(name, name) for name in (asked["read_as"], *asked["alike"]) if name]
            self.fields[f"name_{at}"] = forms.ChoiceField(
                label=gettext("Who is “%(name)s” in row %(row)s?") % asked,
                choices=[*others, (_SOMEBODY_NEW, _("A new player"))],
                initial=asked["read_as"] or _SOMEBODY_NEW,
                required=False,
            )

    @property
    def names(self) -> list[tuple[forms.BoundField, list[str]]]:
        return [(self[f"name_{at}"], each["alike"]) for at, each in enumerate(self.preview["names"])]

    @property
    def asks_day(self) -> bool:
        return bool(self.preview["undated"] or self.job.played_on)

    def changes(self) -> dict[str, Any]:
        """The choices that differ from those behind the preview."""
        typed, said = self.cleaned_data, self.job.choices
        picked = {
            asked["name"]: NEW if typed[f"name_{at}"] == _SOMEBODY_NEW else typed[f"name_{at}"]
            for at, asked in enumerate(self.preview["names"])
            if typed[f"name_{at}"] and f"name_{at}" in self.changed_data
        }
        now = {
            "worksheet": typed["worksheet"],
            "played_on": typed["played_on"] and typed["played_on"].isoformat(),
            "answers": said.get("answers", {}) | self.answers(),
            "names": said.get("names", {}) | picked,
        }
        # Rules that were said in part are shown in full, and sending that back changes nothing.
        is_touched = self.game.rules_fields.base_fields.keys() & self.changed_data
        if is_touched or game_of_rules(self.said_rules()) != self.preview["game"]:
            now["rules"] = self.said_rules()
        return {name: value for name, value in now.items() if (value or None) != (said.get(name) or None)}
