from django import template

from scoring.offline import release

register = template.Library()
register.simple_tag(release.kept)
register.simple_tag(release.release)
