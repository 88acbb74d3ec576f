from django import template

from tournaments.common.wording import euro, match_points, pays_or_gets, points
from tournaments.events.wording import describe_penalty, describe_step
from tournaments.seasons.formula_wording import shortfall

register = template.Library()
for each in (euro, pays_or_gets, points, match_points, shortfall, describe_step, describe_penalty):
    register.filter(each)
