import gzip
import io

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from clubs.models import Club, User
from exports.archive import writing
from exports.archive.kinds import FIELDS_LEFT_OUT, KIND_OF, KINDS, MODELS_LEFT_OUT, key_of
from exports.archive.storing import import_club
from exports.archive.writing import club_file
from exports.belongings import is_secret
from play.models import OnlineTable
from scoring.models import Action, Sheet
from scoring.services.lineup import hand_in
from tests.api import HEARTS, Api, Table, refusal
from tests.exports import years
from tests.exports.conftest import VERSION_1, VERSION_2
from tests.exports.files import all_stored, pack, unpack
from tests.play.tables import Seat
from tests.tournaments.desk import Desk, ok
from tournaments.events.selectors.snapshot import snapshot_of
from tournaments.models import Entry, Step


def copy_of(club, owner):
    return import_club(io.BytesIO(club_file(club.pk)), owner=owner)[0]


def upload(content=None):
    return SimpleUploadedFile("club.stammtisch", content or VERSION_1.read_bytes())


def test_every_model_and_field_is_in_the_file_or_left_out_on_purpose():
    """A new one goes into exports/archive/kinds.py, one way or the other."""
    models = apps.get_models(include_auto_created=True)
    left_out = set(" ".join(MODELS_LEFT_OUT.values()).split())
    undecided = [
        model._meta.label
        for model in models
        if model not in KIND_OF and not {model._meta.label, model._meta.app_label} & left_out
    ]
    assert undecided == []
    for kind in (each for each in KINDS.values() if each.model is not User):
        fields = {field.name for field in kind.model._meta.concrete_fields} - {"id", "club"}
        left_out = {name for each in FIELDS_LEFT_OUT.values() for name in each.get(kind.name, "").split()}
        assert fields - left_out == set(kind.names), kind.name


def test_the_manual_names_every_type_and_field():
    manual = (VERSION_1.parents[2] / "docs/api/exports.md").read_text(encoding="utf-8").splitlines()
    for kind in KINDS.values():
        [row] = [line for line in manual if line.startswith(f"| `{kind.name}` | `")]
        assert [name for name in map(key_of, kind.fields) if f"`{name}`" not in row] == [], kind.name


@pytest.mark.slow
def test_a_copy_tells_the_same_has_no_secret_gives_the_same_file_and_undoes_alike(club, olga, karl):
    years.live(club, olga, karl)
    file, before = club_file(club.pk), all_stored()
    lines = unpack(file)[1:]
    for kind in KINDS.values():  # or the comparison would prove nothing of that field
        own = [line for line in lines if line["type"] == kind.name]
        unused = [name for name in map(key_of, kind.fields) if not any(line[name] for line in own)]
        assert unused == [], kind.name
    steps = [line for line in lines if line["type"] == "step"]
    assert {section for line in steps for section in line["after"]} == snapshot_of(
        club.events.first(), 1
    ).keys()
    assert {line["action"] for line in lines if line["type"] == "change"} == set(Action.values)
    secrets = {
        row[field.attname]
        for model in apps.get_models()
        for field in filter(is_secret, model._meta.concrete_fields)
        for row in before[model._meta.label]
        if isinstance(row[field.attname], str) and len(row[field.attname]) > 10
    }
    text = gzip.decompress(file).decode()
    assert len(secrets) > 50
    assert [secret for secret in secrets if secret in text] == []

    api, copy = Api(olga), import_club(io.BytesIO(file), owner=olga)[0]
    assert years.as_seen(api, copy) == years.as_seen(api, club)
    assert club_file(copy.pk) == file == club_file(club.pk)

    answers = years.take_all_back(api, copy)
    assert club_file(club.pk) == file
    assert answers == years.take_all_back(api, club)
    undone = Step.objects.filter(event__club=copy, undone_by__author=olga)
    assert {each.kind for each in undone} >= {"seat", "withdraw", "leave", "substitute", "status", "undo"}
    times = ("at", "created")
    assert years.as_seen(api, copy, without=times) == years.as_seen(api, club, without=times)
    assert club_file(copy_of(club, olga).pk) == club_file(club.pk)


def test_a_file_of_version_1_opens(api, old_club):
    season = ok(api.get(f"seasons/{old_club.seasons.get(name='Winter').pk}"))
    assert [(row["name"], row["rank"], row["score"]) for row in season["standings"][:3]] == [
        ("Łukasz", 1, 641),
        ("Jürgen Müller", 2, 536.5),
        ("Anna", 3, 466.5),
    ]
    sheet = old_club.sheets.exclude(signed_by="").get()
    history = Table(api, sheet.pk).history
    assert [(each["action"], each["author"]) for each in history[-2:]] == [
        ("reopened", "Olga"),
        ("signed", "Karl"),
    ]
    assert Table(api, sheet.pk).column("total") == [70, -240, -144]
    again = [line for line in unpack(club_file(old_club.pk))[1:] if line["type"] != "payment"]
    for old, new in zip(unpack(VERSION_1.read_bytes())[1:], again, strict=True):
        assert {name: old[name] for name in old if not name.endswith("_paid")}.items() <= new.items()


def test_seniors_of_version_1_stay_at_60_and_the_next_event_has_the_federations_limit(api, old_club):
    def seniors(desk):
        [ranking] = [each for each in desk.event["rankings"] if each["kind"] == "seniors"]
        return ok(api.get(f"rankings/{ranking['id']}"))

    desk = Desk(api, old_club.events.get(rankings__kind="seniors").pk)
    ok(desk.post("reopen"))
    late = ok(api.post(f"clubs/{old_club.pk}/players", name="Sixty", birth_year=1965))["id"]
    ok(desk.post("entries", player=late))
    assert seniors(desk)["age"] == 60
    assert late in [row["player"] for row in seniors(desk)["standings"]]
    details = {"club": str(old_club.pk), "name": "Next", "game": "skat", "played_on": "2027-01-09"}
    again = ok(api.post("events", like=str(desk.id), season=None, **details))
    assert seniors(Desk(api, again["id"]))["age"] == 65


def test_the_totals_paid_of_version_1_become_payments_to_the_cent(api, olga):
    lines = unpack(VERSION_1.read_bytes())
    entries = [line for line in lines if line.get("type") == "entry"]
    entries[1] |= {"entry_paid": 1, "games_paid": 333, "prize_paid": 99_999_999}
    club = import_club(pack(lines), owner=olga)[0]
    stored = Entry.objects.filter(event__club=club).order_by("created", "pk")
    assert [[each.paid[kind] for kind in ("entry", "games", "prize")] for each in stored] == [
        [line["entry_paid"], line["games_paid"], line["prize_paid"]] for line in entries
    ]
    book = club.cash_entries.all()
    assert [(line.number, line.amount) for line in book] == list(
        enumerate([1000, 50, 1, 333, -99_999_999, -100], 1)
    )
    assert all((line.created, line.author) == (line.entry.created, None) for line in book)
    assert ok(api.get(f"events/{stored[0].event_id}/money"))["cash"] == 1384 - 99_999_999


def test_an_import_lets_nobody_else_in_and_takes_nobodys_name(old_club, olga):
    assert [(each.user, each.role) for each in old_club.memberships.all()] == [(olga, "owner")]
    assert not any(
        each.public
        for things in (old_club.events, old_club.seasons, old_club.leagues)
        for each in things.all()
    )
    assert not old_club.sheets.filter(changes__author=olga).exists()  # another Olga wrote those
    authors = User.objects.exclude(pk=olga.pk)
    assert sorted(map(str, authors)) == ["Karl", "Olga"]
    assert not any(each.is_active or each.has_usable_password() for each in authors)
    assert not User.objects.filter(username__iexact="Karl").exists()


def test_play_goes_on_in_the_copy(api, old_club):
    at_event = old_club.sheets.filter(table__series__number=2, table__number=1).get()
    code = ok(api.get(f"sheets/{at_event.pk}/table-code"))["code"]
    assert Table(Api(authorization=f"Bearer {code}"), at_event.pk).play(HEARTS).column("won")[1] == 1
    online = OnlineTable.objects.get(finished=False)
    links = ok(api.get(f"sheets/{online.sheet_id}/online"))["seats"]
    seats = [Seat.join(link["code"]) for link in links]
    assert any(seat.state["legal"] for seat in seats)
    assert ok(seats[0].api.get(f"{seats[0].path}/deals"))["count"] == 1


def test_a_merged_substitute_and_a_removed_team_do_not_spoil_the_file(api, web, old_club, olga):
    substitute = old_club.players.get(name="Hugo", namesake=1)
    ok(api.post(f"players/{substitute.pk}/merge", into=str(old_club.players.get(name="Lena").pk)))
    old_club.events.get(division__isnull=False).teams.first().delete()
    sheet = old_club.sheets.get(seats__substitute__isnull=False)
    assert "Lena plays for Anna from deal 3." in web.get(f"/sheets/{sheet.pk}/history").text
    assert club_file(copy_of(old_club, olga).pk) == club_file(old_club.pk)


@pytest.mark.slow
def test_what_is_merged_erased_or_deleted_since_does_not_spoil_the_histories(api, kept_club, olga):
    for name in ("Ines", "Anna Berg"):  # a substitute who was checked out again, and one who has paid
        stays = ok(api.post(f"clubs/{kept_club.pk}/players", name=f"The real {name}"))["id"]
        ok(api.post(f"players/{kept_club.players.get(name=name).pk}/merge", into=stays))
    for name in ("Kai", "Jürgen Müller"):  # one whose payment was reversed, and one who is everywhere
        assert api.post(f"players/{kept_club.players.get(name=name).pk}/erase", name=name).status_code == 204
    kept_club.events.get(name="Slips").teams.all().delete()
    file = club_file(kept_club.pk)
    assert "Müller" not in gzip.decompress(file).decode()
    copy = import_club(io.BytesIO(file), owner=olga)[0]
    assert club_file(copy.pk) == file
    assert years.take_all_back(api, copy) == years.take_all_back(api, kept_club)


def test_a_waiting_deal_remembers_that_the_list_has_moved(club, olga, table):
    deal = {"number": 1, "facts": HEARTS, "key": "k", "source": "phone", "list_moved": True}
    hand_in(Sheet.objects.get(pk=table().id), author=olga, key="k", deals=[deal])
    assert copy_of(club, olga).sheets.get().waiting == [deal]


def test_a_deal_taken_back_before_the_seats_changed_stays_in_the_history(web, olga, club, event, players):
    desk = event(players[:4])
    sheet = desk.sheet(desk.seat_by_hand(players[:4])[0]).play(HEARTS | {"declarer": 4})
    ok(sheet.undo())
    ok(desk.post("series/1/leave", player=players[3]))
    for each in (club, copy_of(club, olga)):
        assert "Taken back" in web.get(f"/sheets/{each.sheets.get().pk}/history").text


def test_the_page_brings_a_club_once_and_may_rename_it(web, olga):
    for _tap in range(2):
        response = web.post(
            "/clubs/from-file", {"file": upload(), "name": "The copy", "key": "k"}, follow=True
        )
    assert "Only you can see it" in response.text
    assert Club.objects.get().name == "The copy"
    file = web.get(f"/clubs/{Club.objects.get().pk}/file")
    assert file["Content-Disposition"].startswith('attachment; filename="the-copy-2')
    refused = web.post("/clubs/from-file", {"file": upload(b"name;points"), "name": "Kept", "key": "l"})
    assert (refused.status_code, "is not a club" in refused.text, "Kept" in refused.text) == (400, True, True)


def test_the_api_brings_a_club_once(api):
    first, again = (
        api.client.post("/api/v1/club-files", {"file": upload(), "key": "k"}) for _try in range(2)
    )
    assert (first.status_code, again.status_code, again.json()) == (201, 200, first.json())
    assert len(unpack(api.get(f"clubs/{first.json()['id']}/file").content)) > 100
    assert refusal(api.client.post("/api/v1/club-files", {"name": "x"})) == (400, "invalid", "file")


@pytest.mark.django_db(transaction=True)
def test_a_deal_entered_during_the_export_neither_waits_nor_gets_half_in(club, table, at_once, monkeypatch):
    sheet, rows_of_kind = table().play(HEARTS), writing._rows_of_kind
    before = club_file(club.pk)

    def interrupted(kind, *details):
        if kind.name == "change":
            statuses = at_once(
                lambda phone, at: phone.post(f"{sheet.path}/deals", number=2, key=str(at), **HEARTS)
            )
            assert statuses[0] == 201
        return rows_of_kind(kind, *details)

    monkeypatch.setattr(writing, "_rows_of_kind", interrupted)
    assert club_file(club.pk) == before
    assert len(sheet.sheet["deals"]) == 2


def test_a_file_of_version_2_opens_and_its_slips_can_be_undone(api, kept_club):
    lines = unpack(VERSION_2.read_bytes())[1:]
    for old, new in zip(lines, unpack(club_file(kept_club.pk))[1:], strict=True):
        assert old.items() <= new.items()
    season = ok(api.get(f"seasons/{kept_club.seasons.get(name='Old year').pk}"))["standings"][0]
    assert (season["name"], season["series"], season["carried_total"]) == ("Jürgen Müller", 11, 8123)

    desk = Desk(api, kept_club.events.get(name="Slips").pk)
    assert [line["amount"] for line in desk.get("payments")["results"]] == [-1000, 1000, 1000, 1000, 2500]
    assert desk.money["cash"] == 4500
    steps = desk.get("history")["results"]
    [checked_out] = (each for each in steps if each["kind"] == "undo" and "Ines" in each["text"])
    ok(desk.post(f"history/{checked_out['number']}/undo"))
    [ines] = (each for each in desk.get("entries")["results"] if each["name"] == "Ines")
    assert ines["player"] == str(kept_club.players.get(name="Ines").pk)
    assert ines["team"] == str(kept_club.events.get(name="Slips").teams.get(name="West").pk)

    sheet = Table(api, kept_club.sheets.get(changes__action="reordered").pk)
    assert [deal["facts"]["game"] for deal in sheet.sheet["deals"]] == ["hearts", "null", "passed"]
    ok(sheet.step("line-up/undo", key="k", version=sheet.sheet["version"]))
    assert [deal["facts"]["game"] for deal in sheet.sheet["deals"]] == ["hearts", "passed"]
    assert len(Sheet.objects.get(pk=sheet.id).waiting) == 3
