"""Takes an import back: its sheets, the deals that it added to others, and players whom only it needed."""

from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.utils.translation import gettext as _

from clubs.access import require
from clubs.models import Role, User
from clubs.services import lock_club
from core.errors import Conflict
from imports.models import Import, ImportedSheet, Stage
from imports.services import staging, work
from scoring.models import Sheet
from tournaments.models import Season
from tournaments.seasons.services.carry_overs import remove_carry_overs


def undo(job: Import, *, author: User, force: bool = False) -> None:
    """With `force`, an owner also gives up what has been corrected or signed since."""
    with transaction.atomic():
        lock_club(job.club)
        job.refresh_from_db()
        if job.stage == Stage.UNDONE:
            return
        _check(job, author, force)
        if job.carry_overs and job.season:
            remove_carry_overs(job.season, job.carry_overs)
        work.advance(job, stage=Stage.UNDONE)
        job.refresh_from_db()
        staging.begin(job)
        staging.withdraw(job, author)  # all of it, unless it is long
    work.carry_out(job)


def _check(job: Import, author: User, force: bool) -> None:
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
        raise Conflict(
            "extended", "import", _("A later import added deals to these sheets. Undo that one first.")
        )
    if changed := job.sheets.exclude(version=F("sheet__version")).count():
        if not force:
            message = _("Sheets that have been changed or signed since would go too: %(count)s.")
            raise Conflict("changed_since", "force", message % {"count": changed})
        require(job.club_id, author, Role.OWNER)
