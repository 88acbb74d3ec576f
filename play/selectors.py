from django.db.models import QuerySet

from play.models import Chair, Profile


def chairs_of(profile: Profile | None) -> QuerySet[Chair]:
    """Running games first, and of those the latest."""
    chairs = profile.chairs.select_related("table__sheet") if profile else Chair.objects.none()
    return chairs.order_by("table__finished", "-table__changed")
