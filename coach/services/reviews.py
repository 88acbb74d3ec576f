"""Asking for a review, computing it, and trying a move again."""

import json
from dataclasses import asdict
from hashlib import sha256
from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _

from coach import selectors
from coach.limits import RECORDS, Asker
from coach.models import Review
from coach.services import jobs
from core.errors import Conflict, Refused
from core.models import NAME_LENGTH
from core.secrets import new_secret
from engine.coach.findings import Progress
from engine.coach.games import had_a_choice
from engine.coach.skat import records
from engine.coach.steps import analyse, can_review, steps
from engine.reasons import RuleError
from engine.skat import view as skat
from play import dealing
from play.match import Match
from play.models import Profile
from play.services import profiles, tables
from scoring.wording.reasons import word


def review_deal(match: Match, seat: int, *, number: int, asker: Asker) -> Review:
    for played, position in selectors.deals_of(match, seat):
        if played.number == number:
            if not can_review(match.replay(played)):
                raise Refused("not_reviewed", "number", _("The coach does not review Ramsch or Schwimmen."))
            return jobs.enqueue(Review, asker, played=played, position=position)[0]
    raise Refused("no_such_deal", "number", _("You have not finished a deal with this number."))


def review_match(match: Match, seat: int, *, asker: Asker) -> None:
    """Asks for reviews of all the deals that this seat has finished so far."""
    for played, position in selectors.deals_of(match, seat):
        if can_review(match.replay(played)):
            jobs.enqueue(Review, asker, played=played, position=position)


def poll_match(match: Match, seat: int) -> selectors.MatchReport:
    """The report so far. Reviews whose task was lost are sent again."""
    report = selectors.match_report(match, seat)
    for each in report.pending:
        jobs.requeue_if_stalled(each)
    return report


def review_record(
    profile: Profile | None, *, record: str, position: int | None, asker: Asker
) -> tuple[Review, bool]:
    """The review, and whether it is new. With no position it is the declarer's, or else forehand's."""
    log = _read(record)
    position = (log.deal.declarer or 0) if position is None else position
    names = [name[:NAME_LENGTH] for name in records.names(record)]
    deal = Review(cards=".".join(log.deal.dealt), moves=dealing.written(log), names=names)
    deal.setup = {"official": log.deal.official}
    return _order_record(profile, deal, position, asker)


def review_other_seat(review: Review, profile: Profile, *, position: int, asker: Asker) -> Review:
    """Works only for a record, because at a table each player's faults are private."""
    if review.played:
        raise Http404
    return _order_record(profile, review, position, asker)[0]


def remove(review: Review, profile: Profile | None) -> None:
    if not selectors.records_of(profile).filter(pk=review.pk).delete()[0]:
        raise Conflict("not_yours", "review", _("Only whoever pasted a record can remove its review."))


def share(review: Review, profile: Profile | None) -> None:
    """Gives the review a link, unless it has one. The caller has checked the seat of a played deal."""
    _check_owner(review, profile)
    if selectors.is_secret(review):
        message = _("Others have yet to play these cards. You can share the review when they have.")
        raise Conflict("cards_still_secret", "review", message)
    Review.objects.filter(pk=review.pk, code=None).update(code=new_secret())
    review.refresh_from_db(fields=["code"])


def stop_sharing(review: Review, profile: Profile | None) -> None:
    """The link stops working for good: sharing again makes another."""
    _check_owner(review, profile)
    Review.objects.filter(pk=review.pk).update(code=None)


def _check_owner(review: Review, profile: Profile | None) -> None:
    if not selectors.may_share(review, profile):
        raise Conflict("not_yours", "review", _("Only whoever pasted a record can share its review."))


def compute(review: Review, progress: Progress) -> dict[str, Any]:
    return asdict(analyse(review.log, review.position, progress, at_a_table=review.played is not None))


def try_again(review: Review, profile: Profile, *, step: int, pace: int) -> tuple[Match, int]:
    """A table that stands as the deal did before this step's move, and the seat at it."""
    logs = steps(review.log)
    if not (0 < step < len(logs) and had_a_choice(logs[step - 1], logs[step], review.position)):
        raise Refused("no_choice", "step", _("You can try again only where you had a choice."))
    cards = review.played.cards if review.played else review.cards
    more = {"cards": cards, "pace": pace, "review_url": f"{review.get_absolute_url()}?step={step}"}
    return tables.open_second_try(profile, game=review.game, log=logs[step - 1], played=review.played, **more)


def _read(record: str) -> skat.Log:
    if record.count("MV[") > 1:
        raise Refused("several_records", "record", _("Please paste one record at a time."))
    try:
        log = records.read(record)
    except RuleError as error:
        raise Refused(error.reason.code, "record", word(error.reason)) from None
    if log is None:
        message = _("Somebody left this deal before there was a game, so there is nothing to review.")
        raise Refused("broken_off", "record", message)
    return log


def _order_record(profile: Profile | None, deal: Review, position: int, asker: Asker) -> tuple[Review, bool]:
    asked = {"cards": deal.cards, "moves": deal.moves, "names": deal.names, "position": position}
    # Strangers cannot be told apart, so each gets a review, and a link, of his own.
    digest = sha256(json.dumps([str(profile.pk) if profile else new_secret(), asked]).encode()).hexdigest()
    if profile:
        RECORDS.check(profile.reviews.exclude(digest=digest))
        profiles.mark_active(profile)
    return jobs.enqueue(Review, asker, asked | {"profile": profile, "setup": deal.setup}, digest=digest)
