"""An import's life: uploaded, looked at, started, thrown away or undone."""

import hashlib
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Sum
from django.db.models.functions import Length
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from clubs.access import fetch, require
from clubs.models import Club, Role, User
from clubs.services import lock_club
from core.errors import Conflict, Refused
from core.idempotency import create_once
from core.models import NAME_LENGTH
from imports.models import Import, ImportedSheet, Stage
from imports.plan import make_plan, with_answers
from imports.reading.files import tidy, unpacked_size
from imports.reading.limits import MEGABYTE
from imports.services import staging, work
from scoring.models import Sheet
from tournaments.models import Season
from tournaments.seasons.services.carry_overs import remove_carry_overs
from tournaments.seasons.services.seasons import check_takes_lists

SHORT = 250_000  # bytes; up to about 5,000 deals are done within the request
MOST_WAITING = 20  # of a club
MOST_WAITING_MEGABYTES = 100  # of an account
FORGOTTEN = timedelta(days=7)
_UNFINISHED = (Stage.READING, Stage.PREVIEW, Stage.FAILED)


def fetch_job(pk: object, user: User) -> Import:
    return fetch(Import.objects.defer("file"), pk, user, Role.SCOREKEEPER)


def upload(
    club: Club,
    *,
    author: User,
    data: bytes,
    name: str = "",
    season: Season | None = None,
    choices: dict[str, Any] | None = None,
    key: str | None = None,
) -> tuple[Import, bool]:
    """Returns the import, and whether it is new. Nothing is in the club until it is started."""
    job = Import(club=club, author=author, season=season, name=tidy(name)[-NAME_LENGTH:], file=data)
    job.is_long = unpacked_size(data) > SHORT
    job.choices, job.language = (choices or {}) | _of_season(season), get_language() or "en"
    body = [club.pk, hashlib.sha256(data).hexdigest(), job.season_id, choices]
    if not job.is_long:
        for field, value in work.previewed(job, make_plan(job)).items():
            setattr(job, field, value)
    _check_season(season, job.preview)

    def create() -> Import:
        _drop_old_previews(club)
        _check_quota(author, len(data))
        job.save()
        if job.is_long:
            work.send(job)
        return job

    return create_once(Import, author, key, body, create)


def choose(
    job: Import, *, season: Season | None, choices: dict[str, Any], version: int | None = None
) -> None:
    """Reads the file again, with these `choices` in place of those of the same name."""
    _check_open(job, version)
    job.choices = job.choices | with_answers(job.choices, choices) | _of_season(season)
    job.season, job.language = season, get_language() or "en"
    changes = {"stage": Stage.READING, "choices": job.choices, "error": "", "tries": 0}
    if not job.is_long:
        changes = work.previewed(job, make_plan(job))
    _check_season(season, changes.get("preview"))
    _advance(job, season=season, language=job.language, **changes)
    if job.is_long:
        work.send(job)


def start(job: Import, *, author: User, season: Season | None, version: int | None = None) -> None:
    """A second tap finds it under way or done, and does nothing."""
    if job.stage in (Stage.IMPORTING, Stage.DONE):
        return
    _check_open(job, version)
    if job.preview["blocked"]:
        first = next(finding for finding in job.preview["findings"] if finding["blocks"])
        raise Refused("blocked", "file", _("Nothing was imported. Row %(row)s: %(message)s") % first)
    _check_season(season, job.preview)
    try:
        _advance(job, stage=Stage.IMPORTING, author=author, season=season, error="", tries=0)
    except Conflict:
        if job.stage in (Stage.IMPORTING, Stage.DONE):
            return
        raise
    work.carry_out(job)
    _reload(job)


def discard(job: Import) -> None:
    if job.stage not in _UNFINISHED:
        raise Conflict("wrong_stage", "import", _("This import has been started. Undo it instead."))
    if job.is_staging:
        _advance(job, stage=Stage.FAILED)
        staging.clear(job)
    if not work.if_unchanged(job).delete()[0]:
        raise _stale()


def undo(job: Import, *, author: User, force: bool = False) -> None:
    """Takes back its sheets, the deals that it added to others, and players whom only it needed.

    With `force`, an owner also gives up what has been corrected or signed since.
    """
    with transaction.atomic():
        lock_club(job.club)
        job.refresh_from_db()
        if job.stage == Stage.UNDONE:
            return
        _check_undo(job, author, force)
        if job.carry_overs and job.season:
            remove_carry_overs(job.season, job.carry_overs)
        work.advance(job, stage=Stage.UNDONE)
        job.refresh_from_db()
        staging.begin(job)
        staging.withdraw(job, author)  # all of it, unless it is long
    work.carry_out(job)


def _check_quota(author: User, size: int) -> None:
    User.objects.select_for_update(no_key=True).get(pk=author.pk)
    waiting = Import.objects.filter(author=author).aggregate(size=Sum(Length("file"), default=0))["size"]
    if waiting + size > MOST_WAITING_MEGABYTES * MEGABYTE:
        message = _("An account's previews can hold %(most)s MB. Import some of them, or throw them away.")
        raise Conflict("over_quota", "file", message % {"most": MOST_WAITING_MEGABYTES})


def _of_season(season: Season | None) -> dict[str, str]:
    """The game is kept among the choices, so that the import reads the file as its preview did."""
    return {"season_game": season.game if season else ""}


def _check_season(season: Season | None, preview: Any) -> None:
    """Until a file has shown scores, either game will do."""
    if season:
        check_takes_lists(season, preview["game"] if preview and preview["totals"] else season.game)


def _check_open(job: Import, version: int | None) -> None:
    if job.stage != Stage.PREVIEW:
        message = _("This needs an import that is waiting with its preview. This one is: %(stage)s.")
        raise Conflict("wrong_stage", "import", message % {"stage": job.get_stage_display()})
    if version not in (None, job.version):
        raise _stale()


def _advance(job: Import, **changes: Any) -> None:
    changed = work.advance(job, **changes)
    _reload(job)
    if not changed:
        raise _stale()


def _reload(job: Import) -> None:
    fields = [each.name for each in Import._meta.concrete_fields if each.name != "file"]
    try:
        job.refresh_from_db(fields=fields)
    except Import.DoesNotExist:
        raise _stale() from None


def _stale() -> Conflict:
    message = _("This import has changed in the meantime. Please look at it again.")
    return Conflict("stale_version", "version", message)


def _drop_old_previews(club: Club) -> None:
    """Files that nobody went on with are dropped as new ones come, so no scheduler has to run."""
    idle = Import.objects.filter(stage__in=_UNFINISHED, is_staging=False).only("pk")
    oldest = list(idle.filter(club=club).values_list("pk", flat=True)[MOST_WAITING - 1 :])
    (idle.filter(heartbeat_at__lt=timezone.now() - FORGOTTEN) | idle.filter(pk__in=oldest)).delete()
    for job in Import.objects.filter(is_staging=True).defer("file"):
        work.requeue_if_stalled(job)


def _check_undo(job: Import, author: User, force: bool) -> None:
    if job.stage != Stage.DONE:
        raise Conflict("wrong_stage", "import", _("Nothing has been imported yet."))
    own = job.sheets.values("sheet")
    # Locked, so that no correction slips in after the check.
    list(Sheet.objects.filter(pk__in=own).select_for_update(no_key=True).values_list("pk"))
    if season := Season.objects.filter(finished=True, entries__sheet__in=own).first():
        message = _("“%(name)s” is finished, and its table is frozen.") % {"name": season}
        raise Conflict("season_finished", "import", message)
    later = ImportedSheet.objects.filter(sheet=OuterRef("sheet"), pk__gt=OuterRef("pk"))
    if job.sheets.filter(Exists(later)).exists():
        message = _("A later import added deals to these sheets. Undo that one first.")
        raise Conflict("extended", "import", message)
    if changed := job.sheets.exclude(version=F("sheet__version")).count():
        if not force:
            message = _("Sheets that have been changed or signed since would go too: %(count)s.")
            raise Conflict("changed_since", "force", message % {"count": changed})
        require(job.club_id, author, Role.OWNER)
