"""The annual meeting's report."""

from django.http import Http404, HttpResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, has_role
from clubs.models import Club, Role, User
from core.api.base import Download, Endpoint
from core.api.bodies import texts_field
from core.api.schema import PDF, gives_file
from publishing.selectors.meeting import AnnualReport
from scoring.models import CardGame
from tournaments.limits import YEARS
from tournaments.seasons.api.year import AttendanceSerializer

WORK = "slow"


class YearRecordSerializer(serializers.Serializer):
    game = serializers.ChoiceField(CardGame.choices)
    record = serializers.CharField(source="kind.name", help_text="As in the club's statistics.")
    deals = serializers.IntegerField(source="kind.deals", allow_null=True)
    player = serializers.CharField(source="holder.player.pk")
    value = serializers.IntegerField(source="holder.mark.value")
    day = serializers.DateField(source="holder.mark.day")
    is_club_record = serializers.BooleanField(help_text="It beat the best of all earlier years.")


class MemberChangesSerializer(serializers.Serializer):
    at_start = serializers.IntegerField()
    joined = texts_field(help_text="Players' ids.")
    left = texts_field()
    at_end = serializers.IntegerField()


class YearTotalsSerializer(serializers.Serializer):
    opening = serializers.IntegerField()
    income = serializers.IntegerField()
    expenses = serializers.IntegerField()
    closing = serializers.IntegerField()


class AnnualReportSerializer(serializers.Serializer):
    year = serializers.IntegerField()
    seasons = texts_field(help_text="Ids, with their side tables.")
    records = YearRecordSerializer(many=True)
    attendance = AttendanceSerializer()
    members = MemberChangesSerializer()
    cash = YearTotalsSerializer(allow_null=True, help_text="In cents. Only for those who keep the cash box.")


class Report(Endpoint):
    serializer_class = AnnualReportSerializer

    def get(self, request: Request, pk: str, year: int) -> Response:
        """The calendar year: its seasons, records, attendance, members and cash."""
        report = _report(pk, year, self.user)
        members = report.members
        ids = {name: [each.pk for each in getattr(members, name)] for name in ("joined", "left")}
        told = {
            "year": year,
            "seasons": [each.pk for each in report.tables],
            "records": report.records,
            "attendance": report.attendance,
            "members": {"at_start": members.at_start, "at_end": members.at_end, **ids},
            "cash": report.cash and report.cash.total,
        }
        return self.answer(told)


class ReportDocument(Download):
    @gives_file(PDF)
    def get(self, request: Request, pk: str, year: int) -> HttpResponse:
        """The annual meeting's PDF. It has the cash report only for those who keep the cash box."""
        from publishing.printing import annual_report_file  # reportlab is slow to load

        return annual_report_file(_report(pk, year, self.user))


def _report(pk: str, year: int, user: User) -> AnnualReport:
    club = fetch(Club, pk, user)
    if year not in YEARS:
        raise Http404
    return AnnualReport(club, year, with_cash=has_role(club.pk, user, Role.TREASURER))
