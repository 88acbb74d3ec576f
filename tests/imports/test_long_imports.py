from contextlib import suppress
from datetime import timedelta

import pytest
from django.db.models import F
from django.http import Http404

from clubs import services
from clubs.models import Club
from imports.models import Import
from imports.services import staging, storing, work
from scoring.models import Deal, Sheet
from scoring.services.journal import write
from tests.imports.lists import DEALS
from tests.tournaments.desk import ok


class PowerCut(BaseException):
    pass


@pytest.fixture
def started(api, upload, queue, monkeypatch):
    """The path of an import whose task waits, and which writes one sheet at a time."""
    monkeypatch.setattr(storing, "_ROWS_AT_ONCE", 1)
    path = f"imports/{upload(DEALS)['id']}"
    queue.run()
    assert ok(api.post(f"{path}/start"))["stage"] == "importing"
    return path


def before_publishing(monkeypatch, event):
    """Once, when all sheets are written."""
    publish = storing._publish

    def interrupted(*arguments):
        monkeypatch.setattr(storing, "_publish", publish)
        event()
        publish(*arguments)

    monkeypatch.setattr(storing, "_publish", interrupted)


def raising(error):
    def event():
        raise error

    return event


def wait_long():
    Import.objects.update(heartbeat_at=F("heartbeat_at") - timedelta(minutes=5))


def everything():
    return Club.objects.count(), Sheet.objects.count(), Deal.objects.count()


def test_nothing_is_seen_until_all_is_there_but_progress_is(api, club, queue, started, monkeypatch):
    seen = []
    before_publishing(
        monkeypatch,
        lambda: seen.extend([club.sheets.count(), club.players.count(), api.get(started).json()["progress"]]),
    )
    queue.extend(queue[:])  # delivered twice
    queue.run()
    assert (seen, api.get(started).json()["stage"], everything()) == ([0, 0, 75], "done", (1, 2, 7))


def test_a_lost_task_is_sent_again_by_one_poll(api, queue, started):
    queue.clear()
    wait_long()
    api.get(started), api.get(started)
    assert len(queue) == 1
    queue.run()
    assert everything() == (1, 2, 7)


def test_after_a_power_cut_it_starts_again_and_leaves_nothing_over(api, queue, started, monkeypatch):
    before_publishing(monkeypatch, raising(PowerCut()))
    with pytest.raises(PowerCut):
        queue.run()
    wait_long()
    api.get(started)
    queue.run()
    assert (api.get(started).json()["stage"], everything()) == ("done", (1, 2, 7))


def test_a_worker_that_was_given_up_on_writes_nothing_more(api, queue, started, monkeypatch):
    before_publishing(monkeypatch, lambda: (wait_long(), api.get(started), queue.run()))
    queue.run()
    assert (api.get(started).json()["stage"], everything()) == ("done", (1, 2, 7))


def test_a_file_that_brings_workers_down_is_not_tried_for_ever(api, queue, started, monkeypatch):
    for _try in range(work.MOST_TRIES):
        before_publishing(monkeypatch, raising(PowerCut()))
        with pytest.raises(PowerCut):
            queue.run()
        wait_long()
        job = api.get(started).json()
    queue.run()
    assert (job["stage"], "broke off" in job["error"], everything()) == ("preview", True, (1, 0, 0))


def test_a_failure_at_the_last_moment_leaves_nothing(api, club, queue, started, monkeypatch):
    monkeypatch.setattr(storing.Import, "headings", property(lambda job: 1 / 0, lambda job, value: None))
    queue.run()
    monkeypatch.undo()
    assert (api.get(started).json()["stage"], club.players.count(), everything()) == ("preview", 0, (1, 0, 0))


def test_a_player_who_is_added_meanwhile_is_not_doubled(club, queue, started, monkeypatch):
    before_publishing(monkeypatch, lambda: services.add_player(club, name="Ute"))
    queue.run()
    assert (club.players.count(), everything()) == (3, (1, 2, 7))


def test_undo_counts_at_once_and_the_task_clears_up(api, club, queue, started):
    queue.run()
    ok(api.post(f"{started}/undo"))
    assert (club.sheets.count(), club.players.count()) == (0, 0)
    queue.run()
    assert everything() == (1, 0, 0)


def test_a_long_file_that_cannot_be_read_says_why(api, upload, queue):
    job = upload('Name;Punkte;Tisch\n"Ute;1;1\nOtto;2;1\n')
    queue.run()
    job = api.get(f"imports/{job['id']}").json()
    assert (job["stage"], job["error"]) == ("failed", "Row 2 opens a quotation mark that is not closed.")


def test_a_file_that_cannot_be_read_keeps_no_name_that_an_erasure_would_miss(api, players, upload, queue):
    upload('Name;Punkte;Tisch\n"A. B.;1;1\nOtto;2;1\n', names={"A. B.": "Anna"})
    queue.run()
    assert api.post(f"players/{players[0]}/erase", name="Anna").status_code == 204
    assert "Anna" not in str(Import.objects.values().get())


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_eight_imports_of_one_file_at_once_create_it_once(at_once, upload, club):
    jobs = [upload(DEALS)["id"] for _phone in range(8)]
    assert at_once(lambda phone, number: phone.post(f"imports/{jobs[number]}/start")) == [200] * 8
    assert (club.players.count(), everything()) == (3, (1, 2, 7))


@pytest.fixture
def in_steps(monkeypatch):
    monkeypatch.setattr(staging, "AT_ONCE", 1)
    monkeypatch.setattr(staging, "give_way", lambda: None)


def test_an_import_in_several_steps_comes_and_goes_whole(api, club, queue, started, in_steps):
    queue.run()
    assert (club.players.count(), club.sheets.filter(finished=True).count()) == (3, 2)
    ok(api.post(f"{started}/undo"))
    queue.run()
    assert (club.players.count(), everything()) == (0, (1, 0, 0))


@pytest.mark.parametrize(("error", "after"), [(PowerCut(), (3, (1, 2, 7))), (ValueError(), (0, (1, 0, 0)))])
def test_steps_that_are_in_the_club_are_withdrawn_if_the_last_fails(
    api, club, queue, started, in_steps, monkeypatch, error, after
):
    finish = storing._finish

    def once(*arguments):
        monkeypatch.setattr(storing, "_finish", finish)
        assert club.sheets.count() == 2
        raise error

    monkeypatch.setattr(storing, "_finish", once)
    with suppress(PowerCut):
        queue.run()
    wait_long()
    api.get(started)
    queue.run()
    assert (club.players.count(), everything()) == after


@pytest.fixture
def longer(bring_in, monkeypatch):
    """The list with a fourth deal on each of three sheets, which get them one sheet at a time."""
    monkeypatch.setattr(staging, "EXTENDED_AT_ONCE", 1)

    def listed(*deals):
        rows = (f"{day}.01.2025;{deal};{day};G\n" for day in (1, 2, 3) for deal in deals)
        return "Datum;Spieler;Spiel;Spitzen;Status\n" + "".join(rows)

    deals = ("Ute;Herz", "Otto;Pik", "Rosi;Karo")
    bring_in(listed(*deals))
    return listed(*deals, "Ute;Kreuz")


def test_further_deals_come_and_go_in_several_steps(api, bring_in, longer, monkeypatch):
    seen = []
    monkeypatch.setattr(staging, "give_way", lambda: seen.append(Deal.objects.count()))
    job = bring_in(longer)
    assert seen == [10, 11, 12, 12]
    ok(api.post(f"imports/{job['id']}/undo"))
    assert (seen[4:], everything()) == ([10], (1, 3, 9))


@pytest.mark.parametrize(("corrected", "left"), [(0, 9), (1, 10)])
def test_further_deals_are_withdrawn_after_a_failure_unless_the_sheet_has_changed(
    api, club, upload, longer, monkeypatch, corrected, left
):
    def correct():
        for sheet in club.sheets.all()[:corrected] if Deal.objects.count() == 12 else ():
            ok(api.put(f"sheets/{sheet.pk}/deals/4", revision=1, key="late", game="passed"))

    monkeypatch.setattr(staging, "give_way", correct)
    monkeypatch.setattr(storing, "_finish", lambda job, plan: 1 / 0)
    job = ok(api.post(f"imports/{upload(longer)['id']}/start"))
    assert (job["stage"], everything()) == ("preview", (1, 3, left))


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_undoing_while_a_sheet_is_corrected_ends_in_one_or_the_other(at_once, bring_in, club):
    for _time in range(5):
        job, sheet = bring_in(DEALS)["id"], club.sheets.first().pk

        def act(phone, number, job=job, sheet=sheet):
            if number == 4:
                return phone.post(f"imports/{job}/undo", force=True)
            return phone.put(
                f"sheets/{sheet}/deals/{number % 3 + 1}", revision=1, key=str(number), game="passed"
            )

        assert set(at_once(act)) <= {200, 404, 409}
        assert everything() == (1, 0, 0)


def test_a_correction_that_waited_for_an_undo_finds_no_sheet(api, olga, club, queue, started):
    queue.run()
    sheet = club.sheets.first()
    ok(api.post(f"{started}/undo"))
    with pytest.raises(Http404):
        write(sheet, lambda state: None, author=olga)


def test_an_unfinished_sheet_is_unfinished_again_if_its_further_deals_are_withdrawn(
    api, club, upload, bring_in, in_steps, monkeypatch
):
    listed = "Datum;Spieler;Spiel;Wert;Geplante Spiele\n" + "".join(
        f"17.01.25;{who};Null;23;9\n" for who in "ABC"
    )
    bring_in(listed)
    monkeypatch.setattr(storing, "_finish", lambda job, plan: 1 / 0)
    job = upload(listed + "17.01.25;A;Null;23;9\n" + "".join(f"24.01.25;{who};Null;23;9\n" for who in "DEF"))
    assert ok(api.post(f"imports/{job['id']}/start"))["stage"] == "preview"
    assert list(club.sheets.values_list("length", "finished")) == [(9, False)]
