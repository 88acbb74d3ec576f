"""All that a club has published, as files for any web space. They need no script and no server."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib.staticfiles import finders
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone

from clubs.models import Club
from core.bulk import batches
from core.pages import named_file
from publishing.documents import picture_of
from publishing.links import FileLinks
from publishing.models import NOTICES
from publishing.report import result_text
from publishing.selectors.published import calendar_of, front_of, profile_of, published_tables
from publishing.tables import Publishable, ResultTable, event_tables, subtitle, tables_of
from tournaments.calculations.formula import Formula
from tournaments.common.wording import joined
from tournaments.events.selectors.standings import load_standings
from tournaments.models import Season
from tournaments.seasons.selectors import seasons
from tournaments.seasons.selectors.grid import SeasonGrid

STYLES = ("core/base.css", "publishing/publishing.css", "tournaments/season.css")

_PICTURES = 10  # of the latest events; nobody sends a link to an older one
_EVENTS_AT_A_TIME = 20

File = tuple[str, bytes]


def site_file(club: Club) -> HttpResponse:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in _Site(club).files():
            archive.writestr(name, content)
    return named_file(packed.getvalue(), f"{club} website", "zip", "application/zip", save=True)


class _Site:
    def __init__(self, club: Club) -> None:
        self.club, self.profile = club, profile_of(club)
        self.links, self.pictures = FileLinks(self.profile), 0

    def files(self) -> Iterator[File]:
        front = front_of(self.club)
        yield self._page("index.html", "index", front=front, events=front.other_events)
        yield "style.css", b"\n".join(Path(str(finders.find(name))).read_bytes() for name in STYLES)
        website = self.profile.website
        calendar = calendar_of(self.club, lambda event: website and website + self.links.page(event))
        yield self.links.calendar(), calendar
        if logo := self.profile.logo_png:
            yield self.links.logo(), logo
        for key, text in self.profile.notices.items():
            yield self._page(self.links.notice(key), "notice", title=NOTICES[key], notice=text)
        for table in published_tables(self.club):
            own = {"season": table.lists_of} if isinstance(table, Season) else {"division__league": table}
            events = self.club.events.filter(public=True, **own)
            by_date = _grid_context(table) if isinstance(table, Season) else {}
            tables = tables_of(table, public=True)
            yield from self._pages_of(table, tables, with_picture=True, events=events, **by_date)
        yield from self._events()

    def _events(self) -> Iterator[File]:
        published = self.club.events.filter(public=True).select_related("season", "division__league")
        for events in batches(published, _EVENTS_AT_A_TIME):
            for standings in load_standings(events, public=True):
                event, tables = standings.event, event_tables(standings)
                self.pictures += (with_picture := bool(tables[0].rows) and self.pictures < _PICTURES)
                text = result_text(standings) if tables[0].rows else ""
                parent = event.division.league if event.division else event.season
                part_of = parent if parent and parent.public else None
                yield from self._pages_of(event, tables, with_picture, text=text, part_of=part_of)

    def _pages_of(
        self, thing: Publishable, tables: list[ResultTable], with_picture: bool, **context: Any
    ) -> Iterator[File]:
        context |= {"thing": thing, "title": thing.name, "subtitle": subtitle(thing), "tables": tables}
        if with_picture:
            context["picture"] = self.links.picture(thing)
            yield context["picture"], picture_of(thing, tables[0], self.profile.logo_png)
        yield self._page(self.links.page(thing), "results", **context)
        yield self._page(self.links.embedded(thing), "embedded", **context)

    def _page(self, name: str, template: str, **context: Any) -> File:
        profile, website = self.profile, self.profile.website
        image = context.get("picture") or (profile.logo and self.links.logo())
        about = context.get("subtitle") or joined(profile.schedule, profile.venue)
        context |= {
            # A preview needs whole addresses, which only a club that has named its web space has.
            "url": website and website + name,
            "image": website and image and website + image,
            "description": context.get("text") or about,
            "subscription": website and website + self.links.calendar(),
            "host": self.club,
            "profile": self.profile,
            "links": self.links,
            "made": timezone.now(),
        }
        return name, render_to_string(f"publishing/site/{template}.html", context).encode()


def _grid_context(season: Season) -> dict[str, Any]:
    grid = SeasonGrid(seasons.standings(season))
    rows = [(row, grid.cells(row)) for row in grid.rows]
    return {"grid": grid, "rows": rows, "formula": Formula(**season.formula)}
