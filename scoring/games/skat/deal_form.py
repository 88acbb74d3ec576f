from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.forms import count_field, tick
from engine.reasons import RuleError
from engine.skat.games import ANNOUNCEMENTS, BIDS, Game, most_matadors
from engine.skat.line import PASSED, RAMSCH, Line, lone_line
from engine.skat.ramsch import MOST_PUSHES
from scoring.forms.deal import DealForm
from scoring.games.skat.state import SkatState
from scoring.limits import FIGURE
from scoring.models import Facts
from scoring.state import StoredDeal
from scoring.wording.deals import explain_line, signed
from scoring.wording.reasons import word
from scoring.wording.terms import ENDINGS, FLAGS, GAME_SIGNS, GAMES

_NOT_IN_NULL = ("matadors", "schneider", "schwarz", "schneider_announced", "schwarz_announced")
_TICKS = ("schneider", "schwarz", *ANNOUNCEMENTS, "kontra", "re", "bock")
_COUNTS = ("bid", "points", "tricks", "claimed_score")


def _optional(choices: Any, label: Any = None, coerce: Any = str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=coerce, empty_value=None, required=False
    )


class SkatDealForm(DealForm):
    game = _optional([(game.value, GAMES[game]) for game in Game])
    matadors = count_field(_("Matadors"), **FIGURE)
    won = _optional([("yes", "yes"), ("no", "no")], coerce=lambda tapped: tapped == "yes")
    # As a function, or Django would copy all the choices for every form.
    bid = _optional(lambda: [("", "–"), *((bid, bid) for bid in BIDS)], _("Bid"), int)
    points = count_field(_("Card points"), **FIGURE)
    tricks = count_field(_("Tricks"), **FIGURE)
    claimed_score = count_field(_("Figure on paper"), **FIGURE)
    claimed_score.widget.attrs["placeholder"] = _("or figure")
    ending = _optional([("", _("played out")), *ENDINGS.items()], _("How it ended"))
    pushes = _optional([(count or "", count) for count in range(MOST_PUSHES + 1)], _("Pushed"), int)

    def __init__(self, data: Any, state: SkatState, number: int, stored: StoredDeal | None = None) -> None:
        super().__init__(data, state.seats, number, _initial(stored) if stored else {})
        self.state, self.before = state, state.tallies[number - 1]
        rules, seats = self.before.rules, range(1, len(state.seats) + 1)
        # The first tap also covers the deals that have no declarer.
        self.fields["declarer"] = _optional([(who, who) for who in (*seats, PASSED, RAMSCH)])
        self.tick_names = ["hand", "schneider", "schwarz", *ANNOUNCEMENTS[1:]]
        self.tick_names += ["kontra", "re"] * rules.kontra + ["bock"] * rules.bock
        for name in self.tick_names:
            self.fields[name] = tick(FLAGS[name])
        if rules.bock:
            self.fields["bock"].label = _("Bock: this deal counts double")
        if stored and "scorers" in stored.facts:  # a Ramsch from an old list, without card points
            choices = [(seat, state.name(seat)) for seat in sorted(self.before.playing)]
            self.fields["scorers"] = forms.TypedMultipleChoiceField(
                label=_("Written to"), choices=choices, coerce=int, required=False
            )
            self.fields["scorers"].widget = forms.CheckboxSelectMultiple(choices=choices)
            self.fields["figure"] = forms.IntegerField(label=_("Value before Bock"), required=False, **FIGURE)
        for seat in seats:
            self.fields[f"card_points_{seat}"] = count_field(state.name(seat), **FIGURE)
            self.fields[f"no_trick_{seat}"] = tick(_("no trick"))

    def facts(self) -> Facts:
        return self._facts(self.cleaned_data["won"])

    def preview(self) -> dict[str, str]:
        buttons: dict[str, bool | None] = {"won": True, "lost": False} if self._is_game else {"save": None}
        if self.was_won is False:
            buttons = dict(reversed(buttons.items()))
        figures, lines, refusals = {}, [], []
        for button, won in buttons.items():
            try:
                line = self._line(facts := self._facts(won))
                figures[button] = signed(line.score)
                line.check_written(facts.get("claimed_score"))
                lines.append(line)
            except RuleError as error:
                refusals.append(error.reason)
        if lines:
            texts = [explain_line(lines[0], self.state.names), *map(word, lines[0].doubts)]
            return {"text": ". ".join(texts), **figures}
        wrong_figures = [refusal for refusal in refusals if refusal.code == "wrong_figure"]
        return {"text": word((wrong_figures or refusals)[0], self.state.names), **figures}

    # For the template

    @property
    def was_won(self) -> bool | None:
        """Says how a game that is being corrected ended, so that the page stresses the same button."""
        line = self.state.tallies[self.deal_number].line if self.deal_number <= self.state.counted else None
        return line.won if line and line.declarer else None

    @property
    def declarers(self) -> list[tuple[str, str, bool]]:
        """Lists all seats, since an offline phone reuses this form for deals in which others sit out."""
        names = enumerate(self.state.short_names, 1)
        return [(str(seat), name, seat in self.before.playing) for seat, name in names]

    @property
    def games(self) -> list[tuple[str, str, object]]:
        return [(game.value, GAME_SIGNS[game], GAMES[game]) for game in Game]

    @property
    def matador_rows(self) -> list[tuple[str, list[tuple[str, int]]]]:
        counts = range(1, most_matadors(Game.CLUBS) + 1)
        rows = ((gettext("with"), 1), (gettext("without"), -1))
        return [(label, [(str(sign * count), count) for count in counts]) for label, sign in rows]

    @property
    def ticks(self) -> list[forms.BoundField]:
        return [self[name] for name in self.tick_names if name != "bock"]

    @property
    def ramsch_rows(self) -> list[tuple[forms.BoundField, forms.BoundField, bool]]:
        return [
            (self[f"card_points_{seat}"], self[f"no_trick_{seat}"], seat in self.before.playing)
            for seat in range(1, len(self.state.seats) + 1)
        ]

    @property
    def has_extras(self) -> bool:
        names = (*self.tick_names, *_COUNTS, "ending")
        return any(
            self[name].value() not in (None, "", False)
            for name in names
            if name not in ("bock", "claimed_score")
        )

    @property
    def has_many_matadors(self) -> bool:
        return str(self["matadors"].value()).lstrip("-") in map(str, range(5, 12))

    @property
    def _is_game(self) -> bool:
        return self.cleaned_data["declarer"] not in (PASSED, RAMSCH)

    def _line(self, facts: Facts) -> Line:
        return self.before.add(facts).line

    def _facts(self, won: bool | None) -> Facts:
        """Returns only the facts whose fields are visible for this kind of deal."""
        typed = self.cleaned_data
        if self._is_game:
            return game_facts(typed, won, lone_line)
        facts: Facts = {"game": typed["declarer"], "bock": typed.get("bock") or None}
        if facts["game"] == RAMSCH:
            facts |= self._ramsch()
        return {name: value for name, value in facts.items() if value is not None}

    def _ramsch(self) -> Facts:
        typed, seats = self.cleaned_data, range(1, len(self.state.seats) + 1)
        no_trick = [seat for seat in seats if typed[f"no_trick_{seat}"]]
        points = [typed[f"card_points_{seat}"] for seat in seats]
        if typed.get("figure") and not any(points):
            return {"scorers": typed["scorers"], "figure": typed["figure"]}
        points = [0 if seat in no_trick and each is None else each for seat, each in enumerate(points, 1)]
        return {"card_points": points, "no_trick": no_trick, "pushes": typed["pushes"]}


def game_facts(typed: Mapping[str, Any], won: bool | None, line_of: Callable[[Facts], Line]) -> Facts:
    """Turns the form's values into facts. A box that is not ticked is left out, and not sent as false."""
    facts: Facts = {name: typed.get(name) or None for name in (*_TICKS, "ending")}
    facts |= {name: typed.get(name) for name in ("game", "matadors", *_COUNTS)}
    facts |= {"declarer": typed.get("declarer") and int(typed["declarer"]), "won": won}
    if facts["game"] == Game.NULL:
        facts |= dict.fromkeys(_NOT_IN_NULL)
    facts = {name: value for name, value in facts.items() if value is not None}
    if won is False and facts.get("claimed_score", 0) > 0:
        facts["claimed_score"] *= -1  # a phone's number pad has no minus, nor has the paper's column
    if "game" not in facts and "claimed_score" in facts:
        return _as_figure(facts)
    return _by_counts(facts, line_of) or facts


def _as_figure(facts: Facts) -> Facts:
    """Without a game, the figure on paper is the deal. It says who won, and includes any doubling."""
    figure = facts["claimed_score"]
    implied = (
        "claimed_score",
        "kontra",
        "re",
        "bock",
        *(["won"] if facts.get("won") == (figure > 0) else []),
    )
    return {name: value for name, value in facts.items() if name not in implied} | {"figure": figure}


def _by_counts(facts: Facts, line_of: Callable[[Facts], Line]) -> Facts | None:
    """Drops `won` if the counts say the same, so that 95 card points need no tick for Schneider."""
    if "won" not in facts or not {"points", "tricks"} & facts.keys():
        return None
    counted = {name: value for name, value in facts.items() if name != "won"}
    try:
        return counted if line_of(counted).won == facts["won"] else None
    except RuleError:
        return None


def _initial(stored: StoredDeal) -> dict[str, Any]:
    facts = stored.facts
    initial = {**facts, "revision": stored.revision, "declarer": facts.get("declarer") or facts["game"]}
    initial |= {f"card_points_{seat}": each for seat, each in enumerate(facts.get("card_points", ()), 1)}
    initial |= {f"no_trick_{seat}": True for seat in facts.get("no_trick", ())}
    initial.pop("claimed_score", None)  # it vouched for the old facts
    if "game" not in facts:
        initial["claimed_score"] = abs(facts["figure"])
    return initial
