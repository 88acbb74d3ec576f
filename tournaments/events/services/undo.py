"""Taking back a step of the desk's history. That is a step too, and so can be taken back in its turn."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from clubs.models import User
from core.errors import Conflict
from core.secrets import new_secret
from scoring.services.deals import enter_deal, undo_deal
from scoring.services.journal import locked
from tournaments.events.selectors.snapshot import (
    ENTRY_FIELDS,
    EventSnapshot,
    key,
    parts,
    snapshot_of,
    substitutions_at,
)
from tournaments.events.services.history import undoable_step
from tournaments.events.services.lists import (
    check_penalties_have_seats,
    check_seated_once,
    create_tables,
    delete_tables,
    rewrite_lists,
)
from tournaments.events.services.lock import check_no_walkover, event_lock
from tournaments.events.services.series import check_is_next, remove_series
from tournaments.events.services.substitutes import pass_seats_on, remove_substitute, set_stand_in
from tournaments.events.wording import describe_step
from tournaments.models import DrawRecord, Event, Series, Step, Table, Team


def undo(event: Event, number: int, *, author: User) -> Step:
    """Returns the step that takes this one back, and makes it unless it exists."""
    with event_lock(event, even_if_finished=True):
        step = get_object_or_404(event.steps.all(), number=number)
        if done := Step.objects.filter(undoes=step).first():
            return done
        check_no_walkover(event)
        of_series = step.after.keys() - {"entries", "stages"}
        touched = {parts(name)[0] for section in of_series for name in step.after[section]}
        since = min(touched, default=1)  # a substitute's seats may have to go back in any series
        about = {"player_id": step.player_id, "other_id": step.other_id, "facts": step.facts, "undoes": step}
        with undoable_step(
            event, Step.Kind.UNDO, author=author, since=since, even_if_finished=not touched, **about
        ) as back:
            _restore(step, snapshot_of(event, since), author)
            for series in event.series.filter(number__in=touched):
                check_seated_once(series)
                check_penalties_have_seats(series)
        if not back.after:
            raise Conflict("superseded", "step", _("All that this step did has been changed again since."))
        return back


def _restore(step: Step, now: EventSnapshot, author: User) -> None:
    event, before = step.event, step.before
    _check_unchanged(step, now)
    for name, fields in before.get("entries", {}).items():
        if fields and step.after["entries"][name] is None:
            _check_in_again(event, int(name), fields)
    _check_same_players(step)
    successors = _restore_entries(step, now)
    _restore_stages(step, now)
    for name, seated in before.get("series", {}).items():
        if seated:
            _seat_again(event, int(name), seated)
        else:
            remove_series(event.series.get(number=name))
    for series in event.series.all():
        _restore_exits(step, series, now, author)
        _restore_tables(step, series, now, author)
        _restore_marks(step, series)
    for later in event.series.filter(created__gt=step.created)[:1]:
        _follow_into(later, step, successors, author)
    checked_in = [name for name, fields in before.get("entries", {}).items() if fields is None]
    for entry in event.entries.filter(number__in=checked_in, created__lte=step.created):
        remove_substitute(entry)


def _check_unchanged(step: Step, now: EventSnapshot) -> None:
    """Refuses if the seats have changed since the step. A corrected length does not matter."""

    def essence(section: str, value: Any) -> Any:
        if value and section == "tables":
            return [each["players"] for each in value]
        return (value["seating"], value["seed"]) if value and section == "series" else value

    for section in ("series", "tables", "substitutes"):
        for name, value in step.after.get(section, {}).items():
            is_gone = key(parts(name)[0]) not in now["series"] | step.before.get("series", {})
            if is_gone or essence(section, now[section].get(name)) != essence(section, value):
                raise _in_the_way(step, section, name)
    for name, substitutions in now["substitutes"].items():
        series, table, holder = parts(name)
        if substitutions and name not in step.after.get("substitutes", {}):
            lists = step.before.get("tables", {}).get(key(series, table), now["tables"][key(series, table)])
            if not any(holder in each["players"] for each in lists or ()):
                raise _in_the_way(step, "substitutes", name)


def _in_the_way(step: Step, section: str, name: str) -> Conflict:
    in_force: dict[object, Step] = {}  # the later steps that have not been undone
    for each in step.event.steps.filter(number__gt=step.number):
        if in_force.pop(each.undoes_id, None) is None:
            in_force[each.pk] = each
    if later := [each for each in in_force.values() if name in each.after.get(section, ())]:
        message = _("Step %(number)s came later, and must be undone first: %(step)s")
        values = {"number": later[-1].number, "step": describe_step(later[-1])}
        return Conflict("later_step", "step", message % values)
    message = _("The seats of series %(series)s have changed since. Correct the table instead.")
    return Conflict("later_step", "step", message % {"series": parts(name)[0]})


def _check_same_players(step: Step) -> None:
    """Refuses if a check-in was taken back, since its start number may have been reused."""
    named: set[int] = set()
    for lists in step.before.get("tables", {}).values():
        named.update(each for one in lists or () for each in one["players"])
    for substitutions in step.before.get("substitutes", {}).values():
        named.update(each for each, _deal in substitutions or ())
    here = step.event.entries.filter(created__lte=step.created).values_list("number", flat=True)
    if missing := named - set(here):
        message = _("The check-in of start number %(number)s has been taken back since.")
        raise Conflict("not_checked_in", "step", message % {"number": min(missing)})


def _check_in_again(event: Event, number: int, fields: dict[str, Any]) -> None:
    player = event.club.players.filter(pk=fields["player"]).exclude(entries__event=event).first()
    if player is None or event.entries.filter(number=number).exists():
        message = _("Start number %(number)s cannot be given back. Name the substitute anew instead.")
        raise Conflict("not_checked_in", "step", message % {"number": number})
    entry = event.entries.create(player=player, number=number)
    values = {name: _stored(event, name, fields[name]) for name in ENTRY_FIELDS}
    event.entries.filter(pk=entry.pk).update(created=fields["created"], **values)
    entry.rankings.add(*(ranking for ranking in event.rankings.all() if ranking.fits(player)))


def _stored(event: Event, name: str, value: Any) -> Any:
    if value and name == "replaced_by":
        return event.entries.filter(number=value).first()
    return event.teams.filter(pk=value).first() if value and name in Team.Kind.values else value


def _restore_entries(step: Step, now: EventSnapshot) -> list[tuple[int, int]]:
    """Restores the fields that were not changed again. Returns the old and new substitutes."""
    successors = []
    for name, before in step.before.get("entries", {}).items():
        after, current = step.after["entries"][name], now["entries"].get(name)
        if before and after and current:
            own = [field for field in ENTRY_FIELDS if before[field] != after[field] == current[field]]
            values = {field: _stored(step.event, field, before[field]) for field in own}
            is_same = step.event.entries.filter(number=name, created__lte=step.created).update(**values)
            if is_same and "replaced_by" in own:
                successors.append((after["replaced_by"] or int(name), before["replaced_by"] or int(name)))
    return successors


def _restore_stages(step: Step, now: EventSnapshot) -> None:
    """Restores who qualified, unless that has been decided again since."""
    after = step.after.get("stages", {})
    for name, qualified in step.before.get("stages", {}).items():
        if qualified is not None and name in now["stages"] and now["stages"][name] == after[name]:
            step.event.next_stages.all()[int(name) - 1].save_fields(qualified=qualified)


def _seat_again(event: Event, number: int, seated: dict[str, Any]) -> None:
    check_is_next(number, event.series.count() + 1, "step")
    series = event.series.create(number=number, seating=seated["seating"], seed=seated["seed"])
    if seated["draw"]:
        DrawRecord.objects.create(series=series, **seated["draw"])


def _before(step: Step, section: str, series: Series) -> dict[str, Any]:
    values = step.before.get(section, {})
    return {name: value for name, value in values.items() if parts(name)[0] == series.number}


def _restore_exits(step: Step, series: Series, now: EventSnapshot, author: User) -> None:
    """Leaving a game for lives is a line on its list, which can be taken back only while it is the last."""
    for name, leaver in _before(step, "exits", series).items():
        _series, number, deal = parts(name)
        table = series.tables.filter(number=number).first()
        if table is None or bool(leaver) == (name in now["exits"]):
            continue
        if (sheet := locked(table.sheet)).totals is not None:  # they count instead of the deals
            continue
        first = deal if leaver else deal + 1
        if sheet.deals.filter(number__gte=first).exists():
            message = _(
                "Table %(table)s has played on with the wrong players. Take back its deals from %(deal)s on."
            )
            raise Conflict("has_begun", "step", message % {"table": number, "deal": first})
        if not leaver:
            revision = sheet.deals.get(number=deal).revision
            undo_deal(sheet, author=author, number=deal, revision=revision, key=new_secret())
        elif leaver in (players := now["tables"][key(series.number, number)][0]["players"]):
            facts = {"left": players.index(leaver) + 1}
            enter_deal(sheet, author=author, number=deal, key=new_secret(), facts=facts)


def _restore_tables(step: Step, series: Series, now: EventSnapshot, author: User) -> None:
    """Creates and deletes whole tables in bulk, since a step may have seated the whole hall."""
    tables, substitutions = _before(step, "tables", series), _before(step, "substitutes", series)
    if gone := [parts(name)[1] for name, lists in tables.items() if lists is None]:
        delete_tables(series.tables.filter(number__in=gone))
    ids = dict(series.event.entries.values_list("number", "player")) if tables else {}
    new = {
        name: (Table(number=parts(name)[1]), [ids[each] for each in lists[0]["players"]])
        for name, lists in tables.items()
        if lists and name not in now["tables"]
    }
    create_tables(series, list(new.values()), author=author)
    substituted = {key(*parts(name)[:2]) for name in substitutions}
    laid = {name: [table.sheet.length] for name, (table, _players) in new.items() if name not in substituted}
    substitutes = now["substitutes"] | substitutions
    for name in sorted(tables.keys() | substituted):
        lists, number = tables.get(name, now["tables"].get(name)), parts(name)[1]
        if lists and laid.get(name) != [each["length"] for each in lists]:
            own = substitutions_at(substitutes, series.number, number)
            rewrite_lists(series, number, lists, own, author=author)


def _restore_marks(step: Step, series: Series) -> None:
    stand_ins, exceptions = _before(step, "stand_ins", series), _before(step, "exceptions", series)
    if stand_ins or exceptions:
        links = series.stand_ins | {str(parts(name)[1]): holder for name, holder in stand_ins.items()}
        marks = dict.fromkeys(series.exceptions, True)
        marks |= {parts(name)[1]: mark for name, mark in exceptions.items()}
        series.save_fields(
            stand_ins={number: holder for number, holder in links.items() if holder},
            exceptions=sorted(number for number, mark in marks.items() if mark),
        )


def _follow_into(later: Series, step: Step, successors: list[tuple[int, int]], author: User) -> None:
    """Carries the restored substitutions into the series that were seated after the step."""
    for old, new in successors:
        pass_seats_on(step.event, old, new, since=later.number, author=author)
    for name, holder in step.before.get("stand_ins", {}).items():
        if any(parts(name)[1] in pair for pair in successors):
            set_stand_in(step.event, parts(name)[1], holder, since=later.number)
