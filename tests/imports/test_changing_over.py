"""A club brings its spreadsheets along: answers, carry-overs, workbooks and member lists."""

import io
from datetime import date
from importlib import import_module

import openpyxl
import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from clubs import services
from imports.services import jobs
from tests.api import Api, refusal
from tests.imports.lists import BRACKETS, DEALS, EVENINGS, MEMBERS, TOTALS, as_xlsx, cells, found, read
from tests.tournaments.desk import ok
from tournaments.models import CarryOver, SeriesNumber

CARRIED = "Platz;Name;Serien;Gesamtpunkte;Schnitt\n1;Erna;40;41200;1030\n2;Uwe;25;22500;900\n"
AT_FOUR = (
    "Name;Spielpunkte;Gewonnen;Verloren;Gesamt\nA;400;10;1;940\nB;300;8;1;740\nC;250;7;1;640\nD;200;7;1;590\n"
)


def asked(job):
    [finding] = [each for each in job["preview"]["findings"] if each["choices"]]
    return finding["question"], [each["value"] for each in finding["choices"]]


def rows(api, season):
    return {
        row["name"]: (row["score"], row["series"]) for row in api.get(f"seasons/{season}").json()["standings"]
    }


def new_season(api, club, game="skat", method="average"):
    return ok(api.post("seasons", club=str(club.pk), name="2025", game=game, formula={"method": method}))[
        "id"
    ]


def test_questions_come_one_at_a_time_and_their_answers_are_kept(api, upload):
    listed = BRACKETS.replace(".25", ".")
    job = upload(listed)
    assert job["preview"]["findings"] == ok(api.post("check", text=listed))["findings"]
    assert refusal(api.post(f"imports/{job['id']}/start"))[1] == "blocked"
    job = ok(api.put(f"imports/{job['id']}", answers={"brackets": "dropped"}))
    assert asked(job)[0] == "year"
    job = ok(api.put(f"imports/{job['id']}", answers={"year": "2019"}))
    assert (job["preview"]["totals"]["Ute"], job["preview"]["first_day"]) == (2181, "2019-01-10")
    ok(api.post(f"imports/{job['id']}/start"))
    later = upload(listed.replace("10.01.", "07.03.").replace("07.02.", "04.04."))
    assert (asked(later)[0], later["preview"]["totals"]["Ute"]) == ("year", 2181)


@pytest.mark.parametrize(
    ("heads", "days"),
    [
        ("14.11.;12.12.;09.01.", ["2023-11-14", "2023-12-12", "2024-01-09"]),
        ("09.01.;12.12.;14.11.", ["2023-11-14", "2023-12-12", "2024-01-09"]),
        ("Januar;Februar;März", ["2023-01-01", "2023-02-01", "2023-03-01"]),
    ],
)
def test_dates_without_a_year_get_the_one_that_is_said(club, upload, bring_in, heads, days):
    listed = f"Name;{heads}\nUte;1211;987;950\n"
    assert asked(upload(listed))[0] == "year"
    assert upload("Herz Bube 1978 e.V., Saison 2023/24\n" + listed)["preview"]["first_day"] == days[0]
    bring_in(listed, answers={"year": "2023"})
    assert sorted(str(each.played_on) for each in club.sheets.all()) == days


def test_each_numbered_result_is_its_own_and_a_changed_one_is_not_doubled(bring_in, upload):
    listed = "Name;Ergebnis 1;Ergebnis 2\nUte;1211;987\nOtto;803;1060\n"
    assert bring_in(listed)["counts"]["sheets"] == 4
    job = upload(listed.replace("987", "978"))
    assert (job["counts"]["sheets"], [each["code"] for each in job["preview"]["findings"]]) == (
        0,
        ["imported_before"],
    )
    assert (
        upload(listed.replace("2\n", "2;Ergebnis 3\n", 1).replace("1060", "1060;803"))["counts"]["sheets"]
        == 1
    )


def test_a_titles_date_is_the_day_of_play_but_does_not_make_old_results_new(club, bring_in, upload):
    listed = "Skat am 14.03.2025\nName;Serie 1;Serie 2\nUte;1211;987\nOtto;803;1060\n"
    [assumed] = upload(listed)["preview"]["assumed"]
    assert assumed["message"] == "The date in the title is taken for the day of play."
    bring_in(listed)
    assert set(club.sheets.values_list("played_on", flat=True)) == {date(2025, 3, 14)}
    assert upload(listed.replace("14.03.", "11.04."))["counts"]["sheets"] == 0


def test_days_and_series_numbers_are_kept(api, club, bring_in):
    formula = {"method": "sum", "only_series": [2]}
    season = ok(api.post("seasons", club=str(club.pk), name="2025", game="skat", formula=formula))["id"]
    bring_in(
        "Datum;Name;Serie 1;Serie 2\n10.01.25;Ute;1211;987\n10.01.25;Otto;;1060\n07.02.25;Ute;950;\n",
        season=season,
    )
    kept = SeriesNumber.objects.values_list("sheet__seats__total", "sheet__played_on", "number")
    january, february = date(2025, 1, 10), date(2025, 2, 7)
    assert sorted(kept) == [(950, february, 1), (987, january, 2), (1060, january, 2), (1211, january, 1)]
    assert rows(api, season) == {"Otto": (1060, 1), "Ute": (987, 1)}


def test_the_length_of_a_table_with_many_passed_deals_is_asked_or_the_clubs_usual_one(api, club, upload):
    job = upload(AT_FOUR)
    assert asked(job) == ("length:4", ["48", "0", "36"])
    ok(api.put(f"imports/{job['id']}", answers={"length:4": "48"}))
    ok(api.post(f"imports/{job['id']}/start"))
    later = upload("Datum;" + AT_FOUR.replace("\n", "\n10.01.25;", 4).replace("400;10;1;940", "410;10;1;950"))
    [shown] = later["preview"]["assumed"]
    assert (club.sheets.get().length, later["preview"]["blocked"], shown["choices"][0]["label"]) == (
        48,
        False,
        "48",
    )


def test_a_carry_over_counts_as_its_series_makes_no_sheet_and_is_undone(api, club, upload, bring_in):
    season = new_season(api, club)
    assert [each["code"] for each in upload(CARRIED)["preview"]["findings"]] == ["season_missing"]
    job = bring_in(CARRIED, season=season)
    assert (job["counts"]["carry_overs"], club.sheets.count()) == (2, 0)
    assert upload(CARRIED, season=season)["counts"] == {"players": 0, "sheets": 0, "deals": 0, "known": 2}
    changed = upload(CARRIED.replace("40;41200", "41;42230"), season=season)
    assert [each["code"] for each in changed["preview"]["findings"]] == ["imported_before"]
    bring_in("Name;17.01.25\nErna;1440\n", season=season)
    assert rows(api, season) == {"Erna": (1040, 41), "Uwe": (900, 25)}
    ok(api.post(f"imports/{job['id']}/undo"))
    assert (rows(api, season), CarryOver.objects.count(), club.players.count()) == ({"Erna": (1440, 1)}, 0, 1)


def test_an_import_of_carry_overs_still_opens_after_its_season_is_deleted(api, web, club, bring_in):
    season = new_season(api, club)
    job = bring_in(CARRIED, season=season)
    assert "See the season table" in web.get(f"/imports/{job['id']}").text
    for row in CarryOver.objects.all():
        api.delete(f"carry-overs/{row.pk}")
    assert api.delete(f"seasons/{season}").status_code == 204
    page = web.get(f"/imports/{job['id']}").text
    assert "Undo this import" in page
    assert "See the season table" not in page


@pytest.mark.parametrize(
    ("listed", "answers", "table"),
    [
        (
            "Name;10.01.25;07.02.25;Summe\nUte;3;0;3\nOtto;5;2;7\nRosi;;4;4",
            {},
            {"Otto": (7, 2), "Rosi": (4, 1), "Ute": (3, 2)},
        ),
        ("Name;Spiele;Punkte\nUte;30;52\nOtto;24;61", {}, {"Otto": (61, 24), "Ute": (52, 30)}),
        (
            "Name;10.01.25;07.02.25\nUte;1;2\nOtto;3;1\nRosi;2;",
            {"places": "place"},
            {"Ute": (2, 2), "Otto": (1, 2), "Rosi": (1, 1)},
        ),
    ],
)
def test_a_season_table_of_31(api, club, bring_in, listed, answers, table):
    season = new_season(api, club, "thirty_one", "sum")
    bring_in(listed, season=season, answers=answers)
    assert rows(api, season) == table


def test_a_member_list_fills_empty_fields_and_its_members_outlast_the_results(api, club, bring_in):
    results = bring_in("Name;17.01.25\nUte Groß;1200\nJürgen Müller;810\nOtto Neu;640\n")
    services.change_player(club.players.get(name="Jürgen Müller"), birth_year=1949)
    members = bring_in(MEMBERS)
    details = club.players.values_list("name", "birth_year", "woman")
    ok(api.post(f"imports/{results['id']}/undo"))
    assert sorted(details.all()) == [("Jürgen Müller", 1949, False), ("Ute Groß", 1951, True)]
    ok(api.post(f"imports/{members['id']}/undo"))
    assert not details.exists()


def test_undoing_a_member_list_empties_what_it_filled(api, club, bring_in):
    services.add_player(club, name="Ute Groß")
    ok(api.post(f"imports/{bring_in(MEMBERS)['id']}/undo"))
    assert list(club.players.values_list("name", "birth_year", "woman")) == [("Ute Groß", None, False)]


def test_a_whole_workbook_comes_in_one_go_with_its_members_first(api, club):
    evenings = {"10.01.2025": "Groß, Ute;1211\nOtto Neu;803", "07.02.2025": "Groß, Ute;987\nOtto Neu;1060"}
    sheets = {"Gesamt": "Name;Punkte\nGroß, Ute;2198\nOtto Neu;1863", "Hinweise": "Bitte nichts ändern"}
    sheets |= {day: f"Name;Punkte\n{text}" for day, text in evenings.items()}
    book = as_xlsx(cells(MEMBERS), **{name: cells(text) for name, text in sheets.items()})
    job = ok(
        api.client.post(f"/api/v1/clubs/{club.pk}/imports", {"file": SimpleUploadedFile("a.xlsx", book)})
    )
    assert (job["preview"]["totals"], job["preview"]["findings"]) == (
        {"Ute Groß": 2198, "Otto Neu": 1863},
        [],
    )
    ok(api.post(f"imports/{job['id']}/start"))
    assert [(str(each), each.birth_year) for each in club.players.order_by("name")] == [
        ("Jürgen Müller", 1948),
        ("Otto Neu", None),
        ("Ute Groß", 1951),
    ]
    assert (
        sorted(str(each.played_on) for each in club.sheets.all()) == ["2025-01-10"] * 2 + ["2025-02-07"] * 2
    )


def test_a_worksheet_of_sums_is_checked():
    evening = "Name;Punkte\nUte;{}\nOtto;{}\nRosi;{}"
    sheets = {"Abend 1": (1211, 803, 702), "Abend 2": (987, 1060, 710)}
    report = read(
        as_xlsx(
            cells(evening.format(2198, 1863, 1512)),
            **{name: cells(evening.format(*each)) for name, each in sheets.items()},
        )
    )
    assert (len(report.lists), found(report), report.findings[0].worksheet) == (
        6,
        [(4, "wrong_total", 1412)],
        "Liste",
    )


def test_a_summary_in_front_and_a_hidden_worksheet_are_read_only_if_chosen():
    summary = cells(
        "Abend;Runde;Jürgen;Ute;Łukasz\n;1;570;780;511\n;2;-140;230;960\nGrand Total;;430;1010;1471"
    )
    book, out = (
        openpyxl.load_workbook(io.BytesIO(as_xlsx(cells(DEALS), Übersicht=summary, Alt=cells(EVENINGS)))),
        io.BytesIO(),
    )
    book["Alt"].sheet_state = "hidden"
    book.save(out)
    report = read(out.getvalue())
    assert (report.totals, report.findings, report.assumed[0].question) == (TOTALS, [], "worksheet:Übersicht")
    assert read(out.getvalue(), worksheet="Alt").totals == {"Anna": 2300, "Bert": 810}
    assert read(out.getvalue(), answers={"worksheet:Übersicht": "data"}).totals["Ute"] == 1010 - 108


def test_an_accounts_previews_have_a_quota(api, olga, karl, club, upload, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_WAITING_MEGABYTES", 2.5 * len(DEALS) / jobs.MEGABYTE)
    first, _second = upload(DEALS), upload(DEALS)
    other = services.found_club(owner=olga, name="Other")
    assert refusal(api.post(f"clubs/{other.pk}/imports", text=DEALS)) == (409, "over_quota", "file")
    ok(Api(karl).post(f"clubs/{club.pk}/imports", text=DEALS))
    ok(api.post(f"imports/{first['id']}/start"))
    assert upload(DEALS)["stage"] == "preview"


def test_a_workbook_that_waited_through_the_upgrade_keeps_to_the_worksheet_of_its_preview(api, club):
    file = SimpleUploadedFile("a.xlsx", as_xlsx(cells(DEALS), Mitglieder=cells(MEMBERS)))
    job = ok(api.client.post(f"/api/v1/clubs/{club.pk}/imports", {"file": file}))
    import_module("imports.migrations.0002_carry_overs_and_details").keep_to_the_worksheet(apps, None)
    assert (job["counts"]["players"], ok(api.post(f"imports/{job['id']}/start"))["counts"]["players"]) == (
        5,
        3,
    )


def test_a_member_list_fills_in_the_membership_and_undo_empties_it(api, club, bring_in):
    services.add_player(club, name="Ute Groß")
    job = bring_in(
        "Name;Passnummer;Mitgliedsart;Eintritt\nUte Groß;0471;Passiv;14.02.1998\nOtto Neu;9;Jugend;\n"
    )
    details = club.players.order_by("-name").values_list("pass_number", "kind", "joined")
    assert list(details.all()) == [("0471", "passive", date(1998, 2, 14)), ("9", "junior", None)]
    ok(api.post(f"imports/{job['id']}/undo"))
    assert list(details.all()) == [("", "regular", None)]


@pytest.mark.parametrize("scale", [1, 10])
def test_many_evenings_are_not_taken_for_dues_beside_their_far_larger_sums(scale):
    scores = [[(700 + 37 * (evening * seat % 13)) // scale for seat in (1, 2, 5)] for evening in range(12)]

    def listed(figures):
        return [["Name", "Punkte"], *([name, str(it)] for name, it in zip("ABC", figures, strict=True))]

    sums = list(map(sum, zip(*scores, strict=True)))
    book = as_xlsx(listed(sums), **{f"{1 + at}.1.2025": listed(each) for at, each in enumerate(scores)})
    report = read(book, rules={"scoring": "plain"})
    assert (report.totals, len(report.lists)) == (dict(zip("ABC", sums, strict=True)), 36)


SERIES = [(1211, 803, 702), (487, 660, 710), (905, 1114, 333), (650, 471, 1020)]


def of_series(*numbers):
    sums = map(sum, zip(*(SERIES[number - 1] for number in numbers), strict=True))
    return [["Name", "Punkte"], *([name, str(it)] for name, it in zip("ABC", sums, strict=True))]


@pytest.mark.parametrize(
    "worksheets",
    [
        {"S1": [1], "S2": [2], "Abend 1": [1, 2], "S3": [3], "S4": [4], "Abend 2": [3, 4]},
        {"Abend 1": [1, 2], "S1": [1], "S2": [2], "Abend 2": [3, 4], "S3": [3], "S4": [4]},
        {"Tabelle": [1, 2], "S1": [1], "S2": [2], "S3": [3], "S4": [4]},
        {"3.1.2025": [1], "10.1.2025": [2], "7.2.2025": [3], "14.2.2025": [4], "28.2.2025": [3, 4]},
    ],
)
def test_a_worksheet_that_adds_up_only_some_of_the_others_is_left_out(worksheets):
    report = read(as_xlsx([["Notizen"]], **{name: of_series(*each) for name, each in worksheets.items()}))
    assert (report.totals, report.findings) == ({"A": 3253, "B": 3048, "C": 2765}, [])


@pytest.mark.parametrize(
    "summary",
    ["Datum;A;B;C\n1.1.2025;1350;900;811\n1.2.2025;1005;1214;433", "Datum;A;B;C\n1.3.2025;2416;2217;1735"],
)
def test_a_date_of_its_own_does_not_show_that_a_summary_holds_other_results(summary):
    evenings = {"3.1.2025": of_series(1), "7.2.2025": of_series(3)}
    assert [each.question for each in read(as_xlsx(cells(summary), **evenings)).findings] == [
        "worksheet:Liste"
    ]
