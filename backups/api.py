from django.http import FileResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from backups.automatic import is_automatic
from backups.models import LastBackup, Occasion
from backups.views import download
from clubs.access import require_installations_owner
from core.api.base import Download, takes
from core.api.bodies import password_field
from core.api.schema import gives_file

WORK = "slow"


class LastBackupSerializer(serializers.Serializer):
    occasion = serializers.ChoiceField(Occasion.choices)
    made = serializers.DateTimeField()


class BackupsSerializer(serializers.Serializer):
    automatic = serializers.BooleanField(help_text="Whether they are made without being asked for.")
    last = LastBackupSerializer(many=True, help_text="The last for each occasion, the newest first.")


class BackupRequestSerializer(serializers.Serializer):
    password = password_field(default="", help_text="Needed with a cookie, but not with a token.")


class Backups(Download):
    """Only for the installation's owner, who is its first account."""

    serializer_class = BackupsSerializer

    def get(self, request: Request) -> Response:
        require_installations_owner(self.user)
        return self.answer({"automatic": is_automatic(), "last": LastBackup.objects.all()})

    @gives_file("application/zip")
    @takes(BackupRequestSerializer)
    def post(self, request: Request) -> FileResponse:
        """A new backup of the whole installation, for `stammtisch restore`. Only for its first account,
        and only over HTTPS or on the server's own computer."""
        require_installations_owner(self.user)
        return download(request, self.user, **self.read())
