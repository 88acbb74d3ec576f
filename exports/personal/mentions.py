"""Where a name has been typed into a club's free texts."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple
from unicodedata import normalize
from uuid import UUID

from django.db import models

from clubs.models import Club, Player
from clubs.names import alphabetical
from exports.belongings import is_secret, rows_of, ways_to_club
from scoring.models import Change, Sheet
from tournaments.models import Division, LeagueTeam, Penalty, Team

# In these, a first name or a surname alone means a person. "Winter" in a season's name does not.
_ABOUT_PEOPLE = (Change, Sheet, Penalty, Team)
_SHORTEST_PART = 3
_PARTICLES = {"von", "van", "der", "den", "dem", "zur", "zum", "und", "and", "the", "jun", "sen"}
_UMLAUTS = {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"}


class Mention(NamedTuple):
    model: Any
    pk: object
    field: str
    before: str
    after: str


class Name:
    """Finds a person's names in any letter case and either order, but not inside those of `others`."""

    def __init__(self, names: Iterable[str], others: Iterable[str] = ()) -> None:
        own = {words for name in names if (words := _words(name))}
        theirs = {_words(name) for name in others} - own - {()}
        whole = own | {(*words[1:], words[0]) for words in own} | {(words[-1], *words[:-1]) for words in own}
        mine, taken = ({word for words in each for word in words} for each in (own, theirs))
        parts = {
            (word,) for word in mine - taken - _PARTICLES if len(word) >= _SHORTEST_PART and word.isalpha()
        }
        longer = {words for words in theirs if mine.intersection(words)}
        self._whole, self._parts = _pattern(whole, longer), _pattern(whole | parts, longer)

    def is_all_of(self, text: str) -> bool:
        return not re.search(r"\w", self.replaced(text, "")) and bool(_words(text))

    def replaced(self, text: str, by: str, *, parts_too: bool = False) -> str:
        composed = normalize("NFC", text)
        after = (self._parts if parts_too else self._whole).sub(lambda found: found["other"] or by, composed)
        return text if after == composed else after


def name_of(player: Player) -> Name:
    others = player.club.players.exclude(pk=player.pk)
    return Name([player.name, player.public_name], map(str, others))


def mentions(club: UUID, name: Name, by: str, only: Iterable[Any] | None = None) -> Iterator[Mention]:
    for model in only or ways_to_club().keys() - {Club, Player}:
        for field in filter(_is_free_text, model._meta.concrete_fields):
            texts = (
                rows_of(model, club).exclude(**{field.name: ""}).filter(**{f"{field.name}__isnull": False})
            )
            for pk, text in texts.order_by().values_list("pk", field.name).iterator():
                if (after := name.replaced(text, by, parts_too=model in _ABOUT_PEOPLE)) != text:
                    yield Mention(model, pk, field.name, text, after[: field.max_length])


def rewrite(found: list[Mention]) -> None:
    for each in found:
        rows = each.model._default_manager.filter(pk=each.pk)
        rows.update(**{each.field: each.after})
        if each.model is LeagueTeam:
            _rename_in_final_table(rows.get().division, each)


def _rename_in_final_table(division: Division, team: Mention) -> None:
    for row in division.final_table or ():
        row["name"] = team.after if row["name"] == team.before else row["name"]
    division.save(update_fields=["final_table"])


def _is_free_text(field: models.Field) -> bool:
    """People type into fields that have a length. The others hold cards and moves."""
    return isinstance(field, models.CharField) and not (
        field.choices or is_secret(field) or field.name == "kind"
    )


def _words(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", normalize("NFC", name).lower()))


def _pattern(own: set[tuple[str, ...]], others: set[tuple[str, ...]]) -> re.Pattern[str]:
    """Of two names that fit, the longer is meant. So "Anna" leaves "Anna Berg" alone."""

    def any_of(names: Iterable[tuple[str, ...]]) -> str:
        longest_first = sorted(names, key=lambda words: (-len(words), words))
        return "|".join(r"[\W_]{1,3}".join(map(_spellings, words)) for words in longest_first) or "(?!)"

    inside = {other for other in others if any(set(other) < set(words) for words in own)}
    return re.compile(
        rf"(?<![^\W_])(?:(?P<other>{any_of(others - inside)})|(?:{any_of(own)})s?(?: \(\d+\))?)(?![^\W_])",
        re.IGNORECASE,
    )


def _spellings(word: str) -> str:
    """Müller, Mueller and Muller."""
    for letter, written in _UMLAUTS.items():
        word = word.replace(written, letter)
    return "".join(
        f"(?:{'|'.join(map(re.escape, sorted({each, alphabetical(each), _UMLAUTS.get(each, each)} - {''})))})"
        for each in word
    )
