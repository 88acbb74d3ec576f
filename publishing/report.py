"""An evening in a few sentences, for a messenger or the local paper. Players go by their public names."""

from collections.abc import Iterable, Iterator, Sequence

from django.utils import timezone
from django.utils.formats import date_format, time_format
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.names import one_full_stop
from publishing.selectors.overview import in_order, next_dates
from publishing.tables import tables_of
from scoring.models import Sheet
from stats.calculations.records import Kind
from stats.selectors.club import ClubStatistics
from stats.wording import RECORDS
from tournaments.common.wording import joined, match_points
from tournaments.events.columns import deciding_ranking
from tournaments.events.selectors.standings import Placed, Standings, standings_of
from tournaments.models import Event
from tournaments.seasons.selectors.dates import coming_dates

_MOST_NAMES = 4  # in one sentence
_MOST_RECORDS = 2
_SERIES_FOR_A_BEST = 10  # before that, a personal best is no news


def report_text(event: Event, link: str = "") -> str:
    heading = f"{event.club}: {event}, {date_format(event.played_on)}"
    return joined(heading, *report_paragraphs(standings_of(event, public=True)), link, by="\n\n")


def report_paragraphs(standings: Standings) -> list[str]:
    event = standings.event
    parts = (_result(standings), [*_records(event), *_season_leader(event)], _next_date(event))
    return list(filter(None, map(_paragraph, parts)))


def result_text(standings: Standings) -> str:
    """Tells nothing but what the event's own table shows, so a published page may have it."""
    return _paragraph(_result(standings))


def _paragraph(sentences: Iterable[str]) -> str:
    return " ".join(map(one_full_stop, sentences))


def _listed(names: Sequence[str]) -> str:
    if (more := len(names) - _MOST_NAMES) > 1:
        names = [*names[:_MOST_NAMES], _("%(count)s others") % {"count": more}]
    return str(get_text_list(list(names), _("and")))


def _result(standings: Standings) -> Iterator[str]:
    if standings.walkover:
        yield _("Walkover: only “%(team)s” has come.") % {"team": standings.walkover}
        return
    by_teams = deciding_ranking(standings)
    placed = [row for row in standings.side(by_teams) if row.rank and row.line.series]
    if not placed:
        yield _("There are no results yet.")
        return

    def named(row: Placed) -> str:
        if standings.event.advancing:  # the round that was reached decides, and not the points
            return row.name
        return f"{row.name} ({match_points(row.line) if by_teams else row.line.score.total})"

    first = [row for row in placed if row.rank == placed[0].rank]
    behind = [row for row in placed[len(first) :] if row.rank and row.rank <= 3]
    values = {"names": _listed([named(row) for row in first]), "name": first[0].name}
    by_points = not (by_teams or standings.event.advancing)
    if not _is_over(standings):
        yield ngettext("So far, %(names)s leads.", "So far, %(names)s lead.", len(first)) % values
    elif len(first) > 1:
        yield _("%(names)s share first place.") % values
    elif by_points:
        total = first[0].line.score.total
        text = ngettext(
            "%(name)s wins with %(total)s point.", "%(name)s wins with %(total)s points.", abs(total)
        )
        yield text % (values | {"total": str(total)})
    else:
        yield _("%(names)s wins.") % values
    if behind:
        text = ngettext("Next comes %(names)s.", "Next come %(names)s.", len(behind))
        yield text % {"names": _listed([named(row) for row in behind])}
    if by_points and behind and len(first) == 1:
        yield _margin(first[0], behind[0])
    count = sum(line.has_result for line in standings.lines.values())
    yield ngettext("%(count)s player took part.", "%(count)s players took part.", count) % {"count": count}


def _is_over(standings: Standings) -> bool:
    event = standings.event
    has_passed = event.played_on < timezone.localdate() and not (standings.open_series or event.advancing)
    return standings.is_complete or has_passed


def _margin(first: Placed, second: Placed) -> str:
    if margin := first.line.score.total - second.line.score.total:
        text = ngettext("The margin is %(count)s point.", "The margin is %(count)s points.", margin)
        return text % {"count": margin}
    return _("The lot decided.") if first.line.by_lot else _("The games won and lost decided.")


def _records(event: Event) -> Iterator[str]:
    """On a club's first evening, everything would be a record."""
    earlier = event.club.sheets.filter(game=event.game, finished=True, played_on__lt=event.played_on)
    if not earlier.exists():
        return
    sheets = {str(pk) for pk in Sheet.objects.filter(table__series__event=event).values_list("pk", flat=True)}
    statistics = ClubStatistics(event.club, event.game)
    # A club keeps some records for short series too. Only the longest are the club's records outright.
    outright = {record.kind.name: record for record in reversed(statistics.records)}
    broken = {
        name: best
        for name, (_kind, (best, *others)) in reversed(outright.items())
        if best.mark.sheet in sheets and all(other.rank > 1 for other in others) and name != "dearest_loss"
    }
    for name, holder in list(broken.items())[:_MOST_RECORDS]:
        values = {"record": RECORDS[name], "name": holder.player.name_in_public, "value": holder.mark.value}
        yield _("New club record for %(name)s: %(value)s (%(record)s).") % values
    if "best_series" not in outright:
        return
    kind = outright["best_series"].kind
    record_holder = "best_series" in broken and broken["best_series"].player
    bests = {
        player.name_in_public: mark.value
        for pk, marks in statistics.summary.bests.items()
        if (player := statistics.players.get(pk)) and player != record_holder
        if (mark := marks.get(kind)) and mark.sheet in sheets
        if marks[Kind("most_series")].value >= _SERIES_FOR_A_BEST
    }
    if bests:
        names = [f"{name} ({bests[name]})" for name in sorted(bests, key=lambda name: -bests[name])]
        yield _("A personal best in one series for %(names)s.") % {"names": _listed(names)}


def _season_leader(event: Event) -> Iterator[str]:
    if not (season := event.season):
        return
    if first := [row for row in tables_of(season, public=True)[0].rows if row.rank == 1]:
        if season.finished:
            text = ngettext("%(names)s has won “%(season)s”.", "%(names)s have won “%(season)s”.", len(first))
        else:
            text = ngettext("%(names)s leads in “%(season)s”.", "%(names)s lead in “%(season)s”.", len(first))
        yield text % {"names": _listed([f"{row.name} ({row.total})" for row in first]), "season": season}


def _next_date(event: Event) -> Iterator[str]:
    later = event.club.events.filter(division=event.division_id, played_on__gt=event.played_on)
    regular = [] if event.division_id else coming_dates(event.club)
    later_regular = (each for each in regular if each.played_on > event.played_on)
    for following in in_order(next_dates(later)[:1], later_regular)[:1]:
        day = date_format(following.played_on, "l") + ", " + date_format(following.played_on)
        if following.starts_at:
            day = _("%(day)s at %(time)s") % {"day": day, "time": time_format(following.starts_at)}
        yield _("Next date: %(date)s.") % {"date": joined(day, following.venue, by=", ")}
