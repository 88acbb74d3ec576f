from django.urls import path

from publishing.api import meeting as meeting_api
from publishing.api import overview, profiles
from publishing.api import public as public_api
from publishing.api import sharing as sharing_api
from publishing.models import NOTICES
from publishing.views import club, host, meeting, public, sharing
from tournaments.models import Event, League, Season

_PUBLISHABLE = {"event": Event, "season": Season, "league": League}

pages = [
    path("clubs/<uuid:pk>", club.club, name="club"),
    path("clubs/<uuid:pk>/settings", club.settings, name="club_settings"),
    path("clubs/<uuid:pk>/website", sharing.website, name="club_website"),
    path("clubs/<uuid:pk>/website.zip", sharing.site, name="club_site"),
    path("clubs/<uuid:pk>/profile", sharing.profile, name="club_profile"),
    path("clubs/<uuid:pk>/annual-report", meeting.report, name="annual_meeting"),
    path("clubs/<uuid:pk>/annual-report.pdf", meeting.report_pdf, name="print_annual_report"),
    path("events/<uuid:pk>/report", sharing.report, name="event_report"),
    path("events/<uuid:pk>/report/print.pdf", sharing.report_pdf, name="print_report"),
    path("seasons/<uuid:pk>/publish-events", sharing.publish_events, name="publish_season_events"),
    path("clubs/<uuid:pk>/public", public.public_page, name="public_page"),
    path("clubs/<uuid:pk>/calendar.ics", public.calendar, name="calendar"),
    path("clubs/<uuid:pk>/logo.png", public.logo, name="club_logo"),
    *(path(f"clubs/<uuid:pk>/{key}", public.notice, {"key": key}, name=f"club_{key}") for key in NOTICES),
    *(
        route
        for name, model in _PUBLISHABLE.items()
        for route in (
            path(f"{name}s/<uuid:pk>/table.png", public.pictures[model], name=f"{name}_picture"),
            path(f"{name}s/<uuid:pk>/embed", public.embedded, {"model": model}, name=f"embed_{name}"),
        )
    ),
    path("legal", host.notices, name="host_notices"),
    path("legal/edit", host.edit_notices, name="edit_host_notices"),
]

endpoints = [
    path("clubs/<str:pk>/overview", overview.ClubOverview.as_view()),
    path("clubs/<str:pk>/profile", profiles.Profile.as_view()),
    path("clubs/<str:pk>/logo", profiles.Logo.as_view()),
    path("clubs/<str:pk>/site", sharing_api.Site.as_view()),
    path("clubs/<str:pk>/annual-reports/<int:year>", meeting_api.Report.as_view()),
    path("clubs/<str:pk>/annual-reports/<int:year>/pdf", meeting_api.ReportDocument.as_view()),
    path("events/<str:pk>/report", sharing_api.Report.as_view()),
    path("events/<str:pk>/report/pdf", sharing_api.ReportDocument.as_view()),
    *(
        path(f"{name}s/<str:pk>/picture", sharing_api.Picture.as_view(model=model))
        for name, model in _PUBLISHABLE.items()
    ),
    path("host/notices", profiles.HostNotices.as_view()),
    path("public/clubs/<str:pk>", public_api.PublicClub.as_view()),
    path("public/clubs/<str:pk>/events", public_api.PublicEvents.as_view()),
    path("public/events/<str:pk>", public_api.PublicEvent.as_view()),
    path("public/events/<str:pk>/series/<int:number>", public_api.PublicSeating.as_view()),
    path("public/seasons/<str:pk>", public_api.PublicSeason.as_view()),
    path("public/leagues/<str:pk>", public_api.PublicLeague.as_view()),
]
