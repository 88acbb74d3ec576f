from typing import Any

from django import template

from scoring.models import Sheet
from tournaments.common.wording import euro, match_points, pays_or_gets, points
from tournaments.events.selectors.overturned import overturned
from tournaments.events.wording import describe_penalty, describe_step
from tournaments.models import Event
from tournaments.seasons.formula_wording import shortfall
from tournaments.seasons.wording import carried_over, describe_attendance, event_counts, sheet_counts

register = template.Library()
register.simple_tag(overturned)
for figure in (euro, pays_or_gets, points, match_points, shortfall, carried_over):
    register.filter(figure)
for sentence in (describe_step, describe_penalty, describe_attendance):
    register.filter(sentence)


@register.inclusion_tag("tournaments/season/note.html")
def season_note(sheet: Sheet) -> dict[str, Any]:
    return {"text": sheet_counts(sheet, with_reasons=False)}


@register.inclusion_tag("tournaments/season/note.html")
def event_season_note(event: Event) -> dict[str, Any]:
    return {"text": event_counts(event), "is_warning": event.season and event.season.finished}
