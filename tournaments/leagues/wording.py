from django.utils.translation import gettext as _

from tournaments.leagues.selectors import DivisionTable, LeagueRow
from tournaments.models import Decision


def where_it_goes(row: LeagueRow) -> str:
    return {"up": _("promotion"), "down": _("relegation"), "": ""}[row.goes]


def table_notes(table: DivisionTable) -> list[str]:
    """Returns what stands under a printed table. Anyone may read that, so decisions have no reasons."""
    notes = [_describe(each) for each in table.decisions]
    if table.unapproved:
        return [_("Provisional: rows with * include a match that is not approved yet."), *notes]
    return [_("Provisional: a series is still being played."), *notes] if table.provisional else notes


def _describe(decision: Decision) -> str:
    amounts = ((_("Match points"), decision.match_points), (_("Game points"), decision.points))
    subject = f"{decision}: {decision.league_team or decision.event}"
    return " · ".join([subject, *(f"{label} {amount}" for label, amount in amounts if amount)])
