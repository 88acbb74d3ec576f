"""An app's queue in one request. Each entry goes to its own endpoint, as if it had been sent alone."""

import json
from io import BytesIO
from typing import Any

from django.core.handlers.wsgi import WSGIRequest
from django.urls import resolve
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.scope import KEEP_A_SHEET, operation
from core.api.base import takes
from core.api.bodies import Body, key_field
from core.api.protocol import refusal_answer
from core.errors import Refused
from scoring.api.base import TableEndpoint

WORK = "save"
MOST_ENTRIES = 200
MOST_DEALS_ANSWERED = 2000  # or a few small entries could each ask for a whole long sheet
# Each of these does its work once for a key.
QUEUED = (KEEP_A_SHEET - {"POST sheets/<pk>/preview"}) | {
    *("POST clubs/<pk>/players", "POST sheets", "POST sheets/<pk>/reopen", "POST events/<pk>/entries"),
}


class Skipped(Refused):
    status = 424


class QueuedSerializer(Body):
    key = key_field(required=True)
    method = serializers.ChoiceField(["POST", "PUT", "DELETE"], default="POST")
    path = serializers.CharField(
        max_length=200, help_text="Below `/api/v1/`. `$KEY` is the id that an earlier entry answered with."
    )
    body = serializers.DictField(
        default=dict, help_text="As for that endpoint, without `key`. `player` and `players` may hold `$KEY`."
    )


class QueueSerializer(Body):
    entries = serializers.ListField(child=QueuedSerializer(), max_length=MOST_ENTRIES)

    def validate_entries(self, entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
        if len({entry["key"] for entry in entries}) < len(entries):
            raise serializers.ValidationError(_("Each entry needs a key of its own."))
        return entries


class OutcomeSerializer(serializers.Serializer):
    key = serializers.CharField()
    status = serializers.IntegerField(help_text="The endpoint's own, or 424 if the entry was not tried.")
    body = serializers.DictField(
        help_text=f"The endpoint's answer or error. It lacks `deals` once {MOST_DEALS_ANSWERED} are listed."
    )


class OutcomesSerializer(serializers.Serializer):
    results = OutcomeSerializer(many=True, help_text="One for each entry, in order.")


class Batch(TableEndpoint):
    @takes(QueueSerializer, gives=OutcomesSerializer)
    def post(self, request: Request) -> Response:
        """Sends a queue in order. After a refusal, the later entries for that sheet are not tried."""
        upload = Upload(request)
        return Response({"results": [upload.send(entry) for entry in self.read()["entries"]]})


class Upload:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.ids: dict[str, str | None] = {}  # by key; None for an entry that was refused
        self.deals_answered = 0
        self.halted: dict[str, str] = {}  # by sheet, the key of its refused entry

    def send(self, entry: dict[str, Any]) -> dict[str, Any]:
        key, sheet = entry["key"], None
        try:
            parts = [self._id(part, "path") for part in entry["path"].split("/")]
            sheet = parts[1] if parts[0] == "sheets" and len(parts) > 1 else None
            if sheet in self.halted:
                raise _skipped(self.halted[sheet])
            response = self._call(entry["method"], "/".join(parts), self._body(entry))
        except Refused as refusal:
            response = refusal_answer(refusal)
        if response.status_code >= 400:
            self.ids[key] = None
            if sheet:
                self.halted.setdefault(sheet, key)
        elif "id" in response.data:
            self.ids[key] = response.data["id"]
        return {"key": key, "status": response.status_code, "body": self._bounded(response.data)}

    def _bounded(self, body: dict[str, Any]) -> dict[str, Any]:
        self.deals_answered += len(body.get("deals", ()))
        if self.deals_answered <= MOST_DEALS_ANSWERED:
            return body
        return {name: value for name, value in body.items() if name not in ("deals", "order")}

    def _body(self, entry: dict[str, Any]) -> dict[str, Any]:
        body = {"key": entry["key"], **entry["body"]}
        if body["key"] != entry["key"]:
            raise Refused("invalid", "key", _("The body has another key than its entry."))
        if "player" in body:
            body["player"] = self._id(body["player"], "player")
        if isinstance(body.get("players"), list):
            body["players"] = [self._id(each, "players") for each in body["players"]]
        return body

    def _id(self, value: Any, field: str) -> Any:
        if not (isinstance(value, str) and value.startswith("$")):
            return value
        if (key := value[1:]) not in self.ids:
            message = _("No earlier entry with the key “%(key)s” has made anything.")
            raise Refused("unknown_reference", field, message % {"key": key[:64]})
        if self.ids[key] is None:
            raise _skipped(key)
        return self.ids[key]

    def _call(self, method: str, path: str, body: dict[str, Any]) -> Response:
        match = resolve(f"/api/v1/{path}")  # there is one for unknown paths too
        if not path.isascii() or operation(method, match) not in QUEUED:
            raise Refused("not_in_batch", "path", _("This request cannot be part of a batch."))
        try:
            content = json.dumps(body, separators=(",", ":")).encode()
        except RecursionError:  # it was only just shallow enough to be read
            raise Refused("parse_error", "body", _("The JSON is nested too deeply.")) from None
        own = {"REQUEST_METHOD": method, "PATH_INFO": f"/api/v1/{path}", "QUERY_STRING": ""}
        own |= {"CONTENT_TYPE": "application/json", "CONTENT_LENGTH": str(len(content))}
        request: Any = WSGIRequest({**self.request.META, **own, "wsgi.input": BytesIO(content)})
        request.resolver_match, request.user = match, self.request.user
        request.csrf_processing_done = True  # for the batch as a whole
        response: Response = match.func(request, **match.kwargs)
        return response


def _skipped(key: str) -> Skipped:
    return Skipped("skipped", "key", _("Not tried, because the entry “%(key)s” was refused.") % {"key": key})
