"""Which of a club's players the names in a file mean, and which only look like one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from clubs.models import Club, Player
from core.models import NAME_LENGTH
from core.names import alphabetical, spelling
from core.secrets import digest
from imports.models import KnownName, Stage

NEW = ""  # as a choice: somebody whom the club does not have yet
_MOST_ALIKE = 5
_MOST_QUESTIONS = 200
_NUMBERED = re.compile(r"(.+) \(([0-9]{1,3})\)")


def name_digest(club: Club, name: str) -> str:
    return digest([club.pk, name.casefold()])[:24]


class Roster:
    def __init__(self, club: Club, chosen: Mapping[str, str]) -> None:
        self.club, self.chosen = club, {name.casefold(): other for name, other in chosen.items()}
        self.players: dict[str, Player] = {}  # by the name shown
        self.new: dict[str, Player] = {}
        self.meant: dict[str, Player] = {}  # by the name in the file
        self._doubted: set[str] = set()
        self._exact: dict[str, Player] = {}
        self._spelt: dict[str, list[Player]] = defaultdict(list)
        self._namesakes: dict[str, int] = {}
        for player in club.players.order_by("namesake", "-active", "created"):
            self._add(player)
        by_id = {player.pk: player for player in self.players.values()}
        known = KnownName.objects.filter(source__club=club, source__stage=Stage.DONE).order_by("pk")
        self._public = {player.public_name.casefold(): player for player in by_id.values()}
        self._known = {mark: by_id.get(player) for mark, player in known.values_list("digest", "player")}

    def read_name(self, name: str) -> str:
        if name not in self.meant:
            self.meant[name] = self._player(name)
        return str(self.meant[name])

    def show_name(self, name: str) -> str:
        """Does the same as `read_name`, without making anybody."""
        chosen = self.chosen.get(name.casefold(), name)
        return str(self.meant.get(name) or (chosen and self._find(chosen)) or chosen or name)

    def is_member(self, name: str) -> bool:
        return bool(name) and (player := self._find(name)) is not None and str(player) not in self.new

    def take_for(self, name: str, player: Player) -> None:
        """For a name that looked new, until its results showed whose it is."""
        unneeded, self.players[name] = self.new.pop(name), player
        self.meant = {typed: player if each is unneeded else each for typed, each in self.meant.items()}

    def _find(self, name: str) -> Player | None:
        known = self._exact.get(name.casefold()) or self._known.get(name_digest(self.club, name))
        return known or self._spelling(name) or self._public.get(name.casefold())

    def questions(self, rows: Mapping[str, int]) -> list[dict[str, Any]]:
        """The names that a person should look at, those that were taken for somebody first."""
        asked = {name: player for name, player in self.meant.items() if self._is_open(name, player)}
        alike, found = _look_alikes(asked, among=self.players if asked else ()), []
        for name, player in asked.items():
            others = [each for each in alike[name] if each != str(player)]
            is_new = str(player) in self.new and player.name.casefold() == _bare(name).casefold()
            if others or not is_new or name.casefold() in self.chosen:
                read_as = NEW if is_new else str(player)
                found.append({"name": name, "row": rows.get(name, 0), "read_as": read_as, "alike": others})
        return sorted(found, key=lambda each: each["read_as"] == NEW)[:_MOST_QUESTIONS]

    def _is_open(self, name: str, player: Player) -> bool:
        return name in self._doubted or name.casefold() in self.chosen or str(player) in self.new

    def _player(self, name: str) -> Player:
        choice = self.chosen.get(name.casefold())
        if choice == NEW:
            return self._create(name)
        if choice is not None:
            return self._exact.get(choice.casefold()) or self._spelling(choice) or self._create(choice)
        exact = self._exact.get(name.casefold())
        if known := self._known.get(name_digest(self.club, name)):
            # A newcomer may have the name that an earlier file meant somebody else by.
            if exact is None or exact == known or exact.name == known.name:
                return known
            self._doubted.add(name)
        if not exact or len(self._spelt[_spelt(name)]) > 1:
            self._doubted.add(name)
        return self._find(name) or self._create(name)

    def _spelling(self, name: str) -> Player | None:
        """ "Müller, Jürgen" is Juergen Mueller, if there is only one."""
        found = self._spelt.get(_spelt(name), [])
        return found[0] if len(found) == 1 and not _NUMBERED.fullmatch(name) else None

    def _create(self, name: str) -> Player:
        if twin := self.new.get(name):  # another name of the file was read as this one
            return twin
        numbered = _NUMBERED.fullmatch(name)
        bare, number = _bare(name)[:NAME_LENGTH], int(numbered[2]) if numbered else 1
        player = Player(club=self.club, name=bare, namesake=max(number, 1))
        if str(player) in self.players:
            player.namesake = self._namesakes.get(bare, 1) + 1
        self._add(player)
        self.new[str(player)] = player
        return player

    def _add(self, player: Player) -> None:
        self.players.setdefault(str(player), player)
        for typed in (str(player), f"{player.name} ({player.namesake})", str(player.pk)):
            self._exact.setdefault(typed.casefold(), player)
        self._spelt[_spelt(player.name)].append(player)
        self._namesakes[player.name] = max(self._namesakes.get(player.name, 0), player.namesake)


def _look_alikes(names: Iterable[str], among: Iterable[str]) -> dict[str, list[str]]:
    """Finds names by shared keys, because comparing each with each would not do for thousands."""
    whole, loose, alike = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list), {}
    for name in among:
        whole[_spelt(name)].append(name)
        for key in {*_typos(name), *_short_forms(name)}:
            if len(loose[key]) <= _MOST_ALIKE:
                loose[key].append(name)
    for name in names:
        found = [whole.get(key, ())[: _MOST_ALIKE + 1] for key in (_spelt(name), *_short_forms(name))]
        found += [loose.get(key, ()) for key in (_spelt(name), *_typos(name))]
        alike[name] = list(dict.fromkeys(each for some in found for each in some))[: _MOST_ALIKE + 1]
    return alike


def _bare(name: str) -> str:
    return numbered[1] if (numbered := _NUMBERED.fullmatch(name)) else name


def _spelt(name: str) -> str:
    return " ".join(spelling(_bare(name))) or name


def _typos(name: str) -> Iterator[str]:
    """Two names that are one slip apart share one of these."""
    spelt = _spelt(name)
    if 4 < len(spelt) <= 40:
        yield spelt
        yield from (spelt[:at] + spelt[at + 1 :] for at, letter in enumerate(spelt) if letter.isalpha())


def _short_forms(name: str) -> list[str]:
    """ "K. Beispiel", "Karl B.", "Karl" and "Beispiel"."""
    words = re.findall(r"\w+", alphabetical(_bare(name)))
    if len(words) < 2:
        return []
    first, last = words[0], words[-1]
    return [_spelt(each) for each in (f"{first[0]} {last}", f"{first} {last[0]}", first, last)]
