from django import template
from django.template.defaultfilters import floatformat

from scoring.wording.terms import GAME_SIGNS, GAMES
from stats import charts, wording
from stats.games.base import GameStatistics

register = template.Library()
register.filter("percent", wording.percent)
register.filter("chance", wording.chance)
register.filter("out_of", wording.out_of)
register.filter("record_name", wording.record_name)
register.filter("record_value", wording.record_value)
register.filter("record_day", wording.record_day)
register.filter("game_name", lambda game: GAMES[game])
register.filter("game_sign", lambda game: GAME_SIGNS[game])


@register.simple_tag
def width(part: float, whole: float) -> str:
    return charts.width(100 * part / whole if whole else 0)


@register.filter
def average(value: float, statistics: GameStatistics) -> str:
    return wording.percent(value) if statistics.in_percent else floatformat(value, 0)
