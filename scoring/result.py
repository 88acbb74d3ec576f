"""A sheet's standings in a few lines, for a message or a picture."""

from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import ngettext

from scoring.games import CARD_GAMES, describe_rules
from scoring.state import SheetState


class SharedResult(NamedTuple):
    title: str
    note: str
    rows: list[tuple[int, str, str]]  # rank, name and figure, the best first

    @property
    def text(self) -> str:
        return "\n".join(
            [self.title, *(f"{rank}. {name}: {figure}" for rank, name, figure in self.rows), self.note]
        )

    def picture(self) -> bytes:
        from core.pictures import PictureRow, table_picture  # Pillow's fonts are slow to load

        return table_picture(self.title, [self.note], [PictureRow(*row) for row in self.rows])


def shared_result(state: SheetState) -> SharedResult:
    sheet, game = state.sheet, CARD_GAMES[state.sheet.game]
    ranks = (result.rank for result in state.results)
    rows = sorted(zip(ranks, state.names, game.result_figures(state), strict=True), key=lambda row: row[0])
    notes = [describe_rules(state.tally.rules)]
    if sheet.totals is None:
        played = ngettext("after %(count)s deal", "after %(count)s deals", state.counted)
        notes.append(played % {"count": state.counted})
    return SharedResult(
        f"{sheet.get_game_display()}, {date_format(sheet.played_on)}", " · ".join(notes), rows
    )
