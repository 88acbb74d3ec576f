"""The rows of an event's standings as HTML. A template takes five times as long over a thousand of them."""

from collections.abc import Collection, Iterable, Sequence
from html import escape

from django.utils.safestring import SafeString

from tournaments.events.columns import Column
from tournaments.events.selectors.standings import Entrant, Placed, Standings
from tournaments.events.wording import describe_row, shortened_name


def table_rows(
    standings: Standings,
    placed: Iterable[Placed],
    columns: Sequence[Column],
    *,
    qualifiers: int | None = None,
    through: Collection[int] = (),
    brief: bool = False,
    with_ids: bool = False,
) -> SafeString:
    """`brief` rows are for the projector, and have only the rank, the name and the last column.

    `through` has the start numbers of those who are still in a knock-out.
    """
    rows, shown = [], columns[-1:] if brief else columns
    for row in placed:
        goes_on = row.line.who in through
        line, note = row.line, "" if brief else describe_row(standings, row, goes_on)
        cells = (column.cell(line) for column in shown)
        figures = "".join(f"<td>{'' if cell is None else cell}" for cell in cells)
        name = escape(shortened_name(row.name) if brief and isinstance(line.who, int) else row.name) + (
            f"<small>{escape(note)}</small>" if note else ""
        )
        anchor = f' id="{row_id(row)}"' if with_ids and row.members else ""
        classes = _css_classes(row, qualifiers, goes_on)
        rows.append(f'<tr class="{classes}"{anchor}><td>{row.rank or "–"}<th>{name}{figures}')
    return SafeString("\n".join(rows))


def seat_rows(seated: Iterable[tuple[Entrant, int, int]]) -> SafeString:
    """Each player with the table and the seat, for the projector."""
    row = '<tr><th class="left">{}</th><td><b>{}</b></td><td>{}</td></tr>'
    rows = (row.format(escape(shortened_name(player.name)), table, seat) for player, table, seat in seated)
    return SafeString("\n".join(rows))


def row_id(row: Placed) -> str:
    return f"player-{row.members[0].number}"


def _css_classes(row: Placed, qualifiers: int | None, goes_on: bool) -> str:
    if row.rank is None:
        return "unranked"
    classes = (
        ["provisional"] if row.line.provisional else ["first"] if row.rank == 1 and row.line.series else []
    )
    qualifies = qualifiers and row.rank <= qualifiers and row.line.series
    return " ".join([*classes, "through"] if qualifies or goes_on else classes)
