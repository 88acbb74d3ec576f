"""The pages that import a list, and those that only check one."""

from datetime import date
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access import SignedInRequest, abilities, fetch
from clubs.models import Club, Role
from core.errors import Conflict
from core.pages import form_page, posted, refusal_as_message, unchanged
from imports.forms import CheckForm, PreviewForm, UploadForm
from imports.games.skat.paper_form import MOST_LINES, PaperForm
from imports.models import Stage
from imports.reading.audit import audit, not_understood
from imports.reading.meanings import ANY_LIST, GROUPS, KINDS, MEANINGS, ROLES
from imports.reading.report import Choices
from imports.reading.rules import game_of_rules
from imports.report_json import checked, report_json
from imports.services import jobs, work
from scoring.games import CARD_GAMES, describe_rules

WORK = "slow"
_IMPORTS_SHOWN = 50
_TOTALS_SHOWN = 5


def imports(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user, Role.SCOREKEEPER)
    form = UploadForm(posted(request), request.FILES or None)

    def save() -> HttpResponse:
        data, name = form.content()
        key = form.cleaned_data["key"]
        return redirect(jobs.upload(club, author=request.user, data=data, name=name, key=key)[0])

    earlier = club.imports.defer("file", "preview")[:_IMPORTS_SHOWN]
    return form_page(request, "imports/imports.html", form, save, club=club, imports=earlier)


def one_import(request: SignedInRequest, pk: UUID) -> HttpResponse:
    job = jobs.fetch_job(pk, request.user)
    work.requeue_if_stalled(job)
    version = f"{job.version}.{job.progress}"
    context: dict[str, Any] = {"job": job, "club": job.club, "version": version}
    if response := unchanged(request, version):
        return response
    if job.stage != Stage.PREVIEW:
        return redirect(job) if request.method == "POST" else render(request, "imports/import.html", context)
    form = PreviewForm(posted(request), job)

    def save() -> HttpResponse:
        changes, season, seen = form.changes(), form.cleaned_data["season"], form.cleaned_data["version"]
        if changes or "start" not in request.POST:
            is_declined = "season" in form.changed_data or job.choices.get("no_season")
            changes["no_season"] = season is None and is_declined
            jobs.choose(job, season=season, choices=changes, version=seen)
            if "start" in request.POST:
                messages.warning(request, _("The preview now shows your changes. Nothing is imported yet."))
        else:
            jobs.start(job, author=request.user, version=seen, season=season)
        return redirect(job)

    if form.is_bound and form.data.get("version") != str(job.version):  # its fields were another preview's
        messages.error(request, _("This import has changed in the meantime. Please look at it again."))
        return redirect(job)
    days = [date.fromisoformat(day) for name in ("first_day", "last_day") if (day := job.preview[name])]
    context |= _shown(job.preview) | {"days": list(dict.fromkeys(days))}
    return form_page(request, "imports/import.html", form, save, **context)


@require_POST
def undo(request: SignedInRequest, pk: UUID) -> HttpResponse:
    job = jobs.fetch_job(pk, request.user)
    try:
        jobs.undo(job, author=request.user, force="force" in request.POST)
    except Conflict as conflict:
        context = {"job": job, "club": job.club, "conflict": conflict, **abilities(job.club_id, request.user)}
        return render(request, "imports/undo.html", context, status=conflict.status)
    return redirect(job)


@require_POST
def discard(request: SignedInRequest, pk: UUID) -> HttpResponse:
    job = jobs.fetch_job(pk, request.user)
    with refusal_as_message(request):
        jobs.discard(job)
    return redirect("imports", job.club_id)


def check(request: SignedInRequest) -> HttpResponse:
    form, club = CheckForm(posted(request), request.FILES or None), _coming_from(request)

    def show() -> HttpResponse:
        data, name = form.content()
        answers = {} if name else form.answers()  # a new file starts afresh
        report = audit(data, Choices(form.said_rules(), answers=answers))
        if report.grid.kind is None and not report.findings:
            report.findings.append(not_understood(report.grid))
        result = checked(report) if report.grid.kind else report_json(report, report.findings)
        context = {"form": form, "club": club, "name": name, "answers": answers.items(), **_shown(result)}
        return render(request, "imports/check.html", context)

    return form_page(request, "imports/check.html", form, show, club=club)


def check_paper(request: HttpRequest) -> HttpResponse:
    form = PaperForm(posted(request))
    context: dict[str, Any] = {"most_lines": MOST_LINES, "by_deal": True}

    def show() -> HttpResponse:
        form.check_table()
        result = _shown(checked(form.report())) if "check" in request.POST else {}
        return render(request, "imports/paper.html", {"form": form, **context, **result})

    return form_page(request, "imports/paper.html", form, show, **context)


def _coming_from(request: SignedInRequest) -> Club | None:
    """A check belongs to no club, but leads back to the one on whose page it began."""
    return fetch(Club, request.GET["club"], request.user) if "club" in request.GET else None


def _ranked(totals: dict[str, int]) -> list[tuple[str, int]]:
    """PostgreSQL keeps no order in a JSON object, and a player may be called "items"."""
    return sorted(totals.items(), key=lambda each: (-each[1], each[0]))


def _question(finding: dict[str, Any]) -> dict[str, Any]:
    """Each answer with the first of its totals, and those in which the answers differ before the rest."""
    every = [each["totals"] for each in finding["choices"]]
    choices = []
    for choice in finding["choices"]:
        best = sorted(_ranked(choice["totals"]), key=lambda it: all(it in each.items() for each in every))
        choices.append(choice | {"best": best[:_TOTALS_SHOWN]})
    return finding | {"choices": choices}


def _grid(grid: dict[str, Any]) -> dict[str, Any]:
    columns = [each | {"words": MEANINGS[each["meaning"]]} for each in grid["columns"]]
    rows = [
        row | {"words": ROLES[row["role"]], "cells": list(zip(row["cells"], columns, strict=True))}
        for row in grid["rows"]
    ]
    return grid | {"columns": columns, "rows": rows}


def _shown(result: dict[str, Any]) -> dict[str, Any]:
    rules = CARD_GAMES[game_of_rules(result["rules"])].rules
    return {
        "result": result,
        "question": next((_question(each) for each in result["findings"] if each.get("question")), None),
        "findings": [each for each in result["findings"] if not each.get("question")],
        "kind": KINDS.get(result["kind"]),
        "rules": describe_rules(rules(**result["rules"])) if result["totals"] else "",
        "totals": _ranked(result["totals"]),
        "grids": [_grid(each) for each in result.get("grids", ())],
        "meanings": [("", ANY_LIST.items()), *((KINDS[kind], each.items()) for kind, each in GROUPS.items())],
        "roles": ROLES.items(),
        "findings_left_out": result["finding_count"] - len(result["findings"]),
    }
