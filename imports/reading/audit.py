"""Reads a file and audits it. `stammtisch check`, the check page and every import start here."""

import re
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from core.errors import Refused
from imports.games import GAMES
from imports.games.base import ImportedGame
from imports.reading import members, worksheets
from imports.reading.files import open_file
from imports.reading.grid import Grid, Worksheet
from imports.reading.headings import is_heading
from imports.reading.meanings import GROUPS, MEMBERS, RESULT_COLUMNS
from imports.reading.names import fill_in_names, find_names, find_places, hold_names
from imports.reading.parts import layouts_of
from imports.reading.reading import Reading
from imports.reading.report import Choices, Finding, Report
from imports.reading.result_columns import NamesDown, find_players
from imports.reading.search import Read, Search
from scoring.games import CARD_GAMES

_MOST_WORKSHEETS = 100
_MOST_SPARED = 3  # questions, as each takes further readings
# As in 1211/12/2, 980 (9:1) or 9:1 980, but not the season 2024/25.
_SCORE_AND_COUNTS = re.compile(
    r"(?!(19|20)[0-9]{2}[/–-][0-9]{2}$)-?[1-9][0-9]{2,3}\W+[0-9]{1,2}\b|([0-9]{1,2}\W+){2}[1-9][0-9]{2,3}$"
)


def audit(data: bytes, choices: Choices, sheets: Sequence[Worksheet] = ()) -> Report:
    """Only the first question is put, since its answer may settle the others."""
    sheets = sheets or open_file(data)
    report = _read_file(sheets, choices)
    asked = [each for each in (*report.findings, *report.obstacles) if each.question]
    spared = 0
    while asked and not _try_answers(asked[0], report, sheets, choices) and spared < _MOST_SPARED:
        report.assumed.append(asked.pop(0)._replace(blocks=False))
        spared += 1
    for findings in (report.findings, report.obstacles):
        findings[:] = [each for each in findings if not each.question or (asked and each is asked[0])]
    return report


def _try_answers(question: Finding, report: Report, sheets: Sequence[Worksheet], choices: Choices) -> bool:
    """Gives each answer the totals that it would lead to, and says whether the question matters."""
    matters = len(question.choices) == 1 or question in report.obstacles
    for choice in question.choices:
        other = report
        if choice is not question.choices[0] and question in report.findings:
            try:
                other = _read_file(sheets, choices.for_a_trial(**{question.question: choice["value"]}))
            except Refused:
                other = Report(report.grids, report.rules)
        choice["totals"] = other.shown_totals
        matters |= other.outcome != report.outcome
    return matters


def not_understood(grid: Grid) -> Finding:
    message = _(
        "The columns are not recognised: %(columns)s. A list needs a column of names and, for scores, "
        "one of games, values or totals. Say what the columns hold, or rename them."
    ) % {"columns": ", ".join(each.label[:30] for each in grid.columns[:15])}
    return Finding(grid.header.number, "unknown_columns", message, True)


def _read_file(sheets: Sequence[Worksheet], choices: Choices) -> Report:
    if choices.worksheet and all(each.name != choices.worksheet for each in sheets):
        message = _("The file has no worksheet “%(name)s”.") % {"name": choices.worksheet}
        raise Refused("no_such_worksheet", "worksheet", message)
    shown = [each for each in sheets if not each.is_hidden] or sheets
    chosen = [each for each in sheets if each.name == choices.worksheet] or shown
    if len(chosen) > _MOST_WORKSHEETS:
        message = _("The file has more than %(most)s worksheets.") % {"most": _MOST_WORKSHEETS}
        raise Refused("too_large", "file", message)
    spellings = chosen[0].spellings
    if spelling := spellings.get(choices.answer("encoding")):
        chosen = [chosen[0]._replace(rows=spelling[1])]

    def read(reading: Reading) -> None:
        if spellings:
            options = {"cp1252": _("Without these umlauts")} | {name: it[0] for name, it in spellings.items()}
            reading.choose("encoding", _("How are the names spelt?"), options)
        _read_grid(reading)

    report = worksheets.join([search for each in chosen for search in _search(each, choices, read)])
    has_rows = report.lists or report.carried or report.members or report.findings or report.obstacles
    if report.grid.kind and not has_rows:
        raise Refused("empty", "file", _("The file has a header, but no rows below it that can be read."))
    if hidden := [each.name for each in sheets if each.is_hidden and each not in chosen]:
        message = _("Hidden worksheets are read only if you choose them: %(names)s.")
        report.note(message % {"names": ", ".join(hidden)})
    return replace(report, worksheets=[each.name for each in sheets[:_MOST_WORKSHEETS] if each.name])


def _search(sheet: Worksheet, choices: Choices, read: Read) -> list[Search]:
    """Returns one for each of the worksheet's tables. They are read from the right if that explains more."""
    layouts = ([Search(grid, choices, read) for grid in grids] for grids in layouts_of(sheet, choices))
    return min(layouts, key=lambda searches: max(each.best.left_over for each in searches))


def _read_grid(reading: Reading) -> None:
    """The grid is left without a kind if its columns make no list."""
    grid, (key, has_deals) = reading.grid, _recognise(reading)
    game = GAMES[key]
    if has_deals:
        grid.kind = game.deals_kind if game.find_deal_columns(reading) else None
    else:
        grid.kind = game.results_kind
        grid.kind = _find_result_columns(reading, game)
        _query_crowded_cells(reading)
    unread = [each.label for each in grid.open("figures", "ticks") if not is_heading(each.head)]
    if grid.kind and unread:
        message = _("Nothing shows what these columns hold, so they are left out: %(columns)s.")
        reading.assume(message, columns=", ".join(unread[:20]))
    for column in grid.all_of(""):
        column.meaning = "ignore"
    if grid.kind == "members":
        members.read_members(reading)
    elif grid.kind:
        if reading.choices.rules and reading.choices.game != key:
            raise Refused("other_game", "rules", _("These rules are for another game than the list."))
        reading.report.rules = CARD_GAMES[key].rules()
        (game.read_deals if has_deals else game.read_results)(reading)


def _query_crowded_cells(reading: Reading) -> None:
    """Nothing says which of a cell's figures is which, but leaving them out must not pass unnoticed."""
    message = _("The column “%(column)s” has several figures in one cell. Give each a column of its own.")
    for column in reading.grid.open("text"):
        if 2 * sum(bool(_SCORE_AND_COUNTS.match(each)) for each in column.cells) > len(column.cells):
            reading.choose_meaning(column, "ignore", message=message)


def _recognise(reading: Reading) -> tuple[str, bool]:
    """Returns the game, and whether the rows are deals. What a person says goes before the cells."""
    games = list(GAMES.items())[::-1]  # the first game takes whatever no other recognises
    deals = [key for key, game in games if reading.grid.all_of(*GROUPS[game.deals_kind])]
    results = [key for key, game in games if reading.grid.all_of(*GROUPS[game.results_kind])]
    for key, game in games:
        if key in deals or (not (deals or results) and game.has_deals(reading)):
            return key, True
    return next(key for key, game in games if key in results or game.has_results(reading)), False


def _find_result_columns(reading: Reading, game: ImportedGame) -> str | None:
    grid = reading.grid
    find_places(grid)
    teams = [each for each in grid.all_of("") if each.proposes("results") == "team"]
    people = grid.all_of("name") or [each for each in hold_names(grid) if teams and each.at < teams[0].at + 2]
    if teams and all(" / " in cell for each in people for cell in each.cells):
        message = _("This is a table of teams. Import the players' results, from which it is counted.")
        raise Refused("of_teams", "file", message)
    find_names(reading)
    if not grid.names:
        find_players(reading, game.prove_totals)
        return grid.kind if grid.players else None
    if grid.all_of(*RESULT_COLUMNS) or not grid.all_of(*MEMBERS):
        fill_in_names(reading)
        NamesDown(reading).settle(game.prove_totals)
    return grid.kind if grid.all_of(*RESULT_COLUMNS) or not members.find_columns(reading) else "members"
