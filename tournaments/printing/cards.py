"""Start cards and certificates."""

from collections.abc import Sequence
from functools import partial

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from core.bulk import batches
from tournaments.common.wording import joined, short_date
from tournaments.events.selectors.series import hall_of
from tournaments.events.selectors.standings import Entrant, Placed, Standings
from tournaments.models import Event, Season
from tournaments.printing.paper import (
    BOLD,
    GREEN,
    GREY,
    HEIGHT,
    PLAIN,
    WIDTH,
    Drawing,
    Heading,
    draw_qr_code,
    repeated,
    write,
)

_CARDS_DOWN = 4
_SERIES_ON_A_CARD = 6
_CARD_WIDTH, _CARD_HEIGHT = WIDTH / 2, HEIGHT / _CARDS_DOWN - 0.1

Places = dict[int, tuple[int, int]]  # table and seat in one series, by start number


def start_cards(standings: Standings, url: str) -> list[Flowable]:
    """Two stand side by side, to be cut apart."""
    halls = (hall_of(series, standings) for series in standings.series)
    places = [{each.number: (table, seat) for each, table, seat in hall.by_name} for hall in halls]

    def draw(players: list[Entrant], canvas: Canvas) -> None:
        for player in players:
            canvas.setStrokeColor(GREY)
            canvas.setLineWidth(0.3)
            canvas.setDash(3, 3)
            canvas.rect(0, 0, _CARD_WIDTH, _CARD_HEIGHT)
            canvas.setDash()
            _draw_head(canvas, standings, player, url)
            _draw_series(canvas, _series_rows(standings, places, player), beside_code=bool(url))
            canvas.translate(_CARD_WIDTH, 0)

    return [Drawing(_CARD_HEIGHT, partial(draw, pair)) for pair in batches(standings.playing, 2)]


def _draw_head(canvas: Canvas, standings: Standings, player: Entrant, url: str) -> None:
    event, room = standings.event, _CARD_WIDTH - 32 * mm
    top, right = _CARD_HEIGHT - 16 * mm, _CARD_WIDTH - 5 * mm
    write(canvas, 5 * mm, top + 8 * mm, f"{event} · {short_date(event.played_on)}", 8, room, color=GREY)
    write(canvas, 5 * mm, top, player.name, 14, room, font=BOLD)
    write(canvas, 5 * mm, top - 3.8 * mm, standings.club_of(player), 8, room, color=GREY)
    write(canvas, right, top, player.number, 26, 21 * mm, font=BOLD, align="right", color=GREEN)
    if url:
        repeated(canvas, "code", lambda: draw_qr_code(canvas, right - 18 * mm, 9 * mm, 18 * mm, url))
        caption = pgettext("event", "Standings")
        write(canvas, right - 9 * mm, 5 * mm, caption, 7, 20 * mm, align="centre", color=GREY)


def _series_rows(standings: Standings, places: Sequence[Places], player: Entrant) -> list[Sequence[object]]:
    last = max(standings.event.series_planned or 3, len(places))
    first = max(min(len(places), last - _SERIES_ON_A_CARD + 1), 1)
    rows: list[Sequence[object]] = [(_("Series"), _("Table"), _("Seat"), _("Points"))]
    for number in range(first, last + 1)[:_SERIES_ON_A_CARD]:
        place = places[number - 1].get(player.number) if number <= len(places) else None
        score = standings.lines[player.number].series.get(number)
        total = score.total if score and number not in standings.open_series else ""
        rows.append((number, *place, total) if place else (number,))
    return rows


def _draw_series(canvas: Canvas, rows: list[Sequence[object]], *, beside_code: bool) -> None:
    width, height = (_CARD_WIDTH - (32 if beside_code else 10) * mm) / 4, min(42 * mm / len(rows), 9 * mm)
    top = _CARD_HEIGHT - 21 * mm
    canvas.grid([5 * mm + at * width for at in range(5)], [top - at * height for at in range(len(rows) + 1)])
    for down, row in enumerate(rows):
        for across, text in enumerate(row):
            x, y = 5 * mm + (across + 0.5) * width, top - (down + 0.5) * height - 3.5
            font = BOLD if down and across == 1 else PLAIN
            write(canvas, x, y, text, 11 if down else 8, width, align="centre", font=font)


def certificate(
    of: Event | Season, *, ranking: str, name: str, company: str, rank: int, score: str, where: str
) -> Flowable:
    """`company` is a team's players, or a player's club."""

    def draw(canvas: Canvas) -> None:
        canvas.setStrokeColor(GREEN)
        for inset, weight in ((2 * mm, 3), (5 * mm, 0.8)):
            canvas.setLineWidth(weight)
            canvas.rect(inset, inset, WIDTH - 2 * inset, HEIGHT - 2 * inset)
        for down, text, size, style in (
            (40, "♣  ♠  ♥  ♦", 30, {"color": GREEN}),
            (70, _("Certificate"), 50, {"font": BOLD, "color": GREEN}),
            (92, of.name, 22, {}),
            (103, ranking, 16, {"color": GREY}),
            (137, name, 34, {"font": BOLD}),
            (149, company, 14, {"color": GREY}),
            (180, _("Place %(rank)s") % {"rank": rank}, 40, {"font": BOLD, "color": GREEN}),
            (194, score, 16, {}),
            (222, where, 12, {"color": GREY}),
            (256, of.club.name, 11, {"color": GREY}),
        ):
            write(canvas, WIDTH / 2, HEIGHT - down * mm, text, size, WIDTH - 30 * mm, align="centre", **style)
        canvas.setStrokeColor(GREY)
        canvas.line(WIDTH / 2 - 40 * mm, HEIGHT - 250 * mm, WIDTH / 2 + 40 * mm, HEIGHT - 250 * mm)

    return Drawing(HEIGHT, draw)


def no_certificates(title: object) -> list[Flowable]:
    return [Heading(title, _("There is nothing to print yet."), _("A certificate needs a final rank."))]


def certificates(standings: Standings, best: int) -> list[Flowable]:
    """Returns certificates for the best of every ranking, once the ranks are final."""
    return [
        _certificate(standings.event, str(ranking or ""), row.rank, row)
        for ranking in ((None, *standings.rankings) if _is_final(standings) else ())
        for row in standings.side(ranking)
        if row.rank and row.rank <= best and row.line.series and not _has_withdrawn(standings, row)
    ] or no_certificates(standings.event)


def _certificate(event: Event, ranking: str, rank: int, row: Placed) -> Flowable:
    is_team, total = isinstance(row.line.who, str), row.line.score.total
    score = ngettext("with %(points)s point", "with %(points)s points", abs(total)) % {"points": total}
    return certificate(
        event,
        ranking=ranking,
        name=row.name,
        company=", ".join(each.name for each in row.members) if is_team else row.members[0].home_club,
        rank=rank,
        score="" if event.advancing else score,
        where=joined(event.venue, date_format(event.played_on)),
    )


def _is_final(standings: Standings) -> bool:
    """An event without a plan may end after any series."""
    is_open_ended = not (standings.event.series_planned or standings.event.advancing)
    return standings.is_complete or (is_open_ended and not standings.open_series)


def _has_withdrawn(standings: Standings, row: Placed) -> bool:
    """Going home after the last series is no withdrawal, unless a knock-out would have gone on."""
    if isinstance(row.line.who, str) or standings.successor(row.line.who):
        return False
    is_cut_short = bool(standings.event.advancing) and not standings.final_played
    return is_cut_short or (not standings.event.advancing and len(standings.series) not in row.line.series)
