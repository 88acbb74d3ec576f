from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from clubs import accounts
from clubs.services import found_club
from play import daily
from play.models import Attempt, DailySeed, OnlineTable, Profile
from tests.api import Api, refusal
from tests.play.tables import Browser, Seat, play_on, sensibly, timidly, words

DAILY, RESULTS = "/play/31/daily/start", "/play/31/daily"
OPEN_DAILY = f"{DAILY}?club=everyone"


def attempt(name, score, days_ago=0, user=None, finished=True, deals=(), **details):
    profile = Profile.objects.get_or_create(nickname=name, user=user)[0]
    day = timezone.localdate() - timedelta(days=days_ago)
    return Attempt.objects.create(
        profile=profile,
        game="thirty_one",
        day=day,
        score=score,
        finished=finished,
        deals=list(deals),
        **details,
    )


def recklessly(state):
    """Bids high, and resigns."""
    if "RE" in state["offers"]:
        return "RE"
    return next((move for move in ("264", "y") if move in state["legal"]), state["legal"][0])


def test_two_people_get_the_same_seat_and_deals_and_a_deal_past_the_last_is_refused():
    one, two = Seat.open(daily=True), Seat.open(daily=True)
    assert one.first["view"] == two.first["view"] != Seat.open().first["view"]
    play_on(one, pick=recklessly)
    play_on(two, pick=recklessly)
    deals = [seat.api.get(f"{seat.path}/deals").json()["results"] for seat in (one, two)]
    assert (deals[0], len(deals[0])) == (deals[1], 9)
    assert refusal(one.send("next")) == (400, "finished", "move")


def test_another_day_has_other_deals():
    today = Seat.open(daily=True)
    DailySeed.objects.update(day=F("day") - timedelta(days=1))
    assert Seat.open(daily=True).first["view"] != today.first["view"]


@pytest.mark.slow
def test_a_ranked_match_that_is_lost_stays_lost_when_it_is_replayed_and_won():
    first = Seat.open(daily=True, nickname="Anna")
    lost = play_on(first, pick=recklessly)["standings"][0]["total"]
    second = Seat.open(api=first.api, daily=True)
    assert (first.first["ranked"], second.first["ranked"]) == (True, False)
    assert play_on(second, pick=sensibly)["standings"][0]["total"] > lost
    assert Api().get("daily/skat").json()["today"] == [{"rank": 1, "name": "Anna", "score": lost, "days": 1}]


def test_no_second_attempt_can_scout_the_cards_while_the_first_is_running(api):
    first, again = (api.post("practice", game="skat", daily=True) for _time in range(2))
    assert (again.status_code, again.json()["id"]) == (200, first.json()["id"])
    browser = Browser().start(DAILY)
    assert browser.path == browser.start(DAILY, again="").path


def test_the_daily_gives_no_hint():
    browser = Browser().start(DAILY)
    seat = browser.seat
    play_on(seat, until=lambda state: state["legal"])
    assert refusal(seat.api.get(f"{seat.path}/hint")) == (400, "no_hints", "hint")
    assert "Hint" not in browser.page("?hint")


def test_how_the_others_did_is_shown_only_after_ones_own_last_deal():
    attempt("Bert", 3, deals=[["lost", -2]])
    attempt("Cleo", 3, deals=[["safe", 0]])
    attempt("Dirk", 0, deals=[["safe", 0]], finished=False)
    browser = Browser().start(DAILY)
    play_on(browser.seat, until=lambda state: state["number"] == 2)
    assert "Lost 2 lives" not in browser.client.get(RESULTS).text
    play_on(browser.seat)
    page = words(browser.client.get(RESULTS).text)
    assert "50 % Safe 50 % Lost 2 lives" in page
    assert "How the others did You: " in page
    assert "Thirty-one Daily" in page
    Attempt.objects.update(score=1)
    assert "1 Point 1 day" in words(browser.client.get(RESULTS).text)
    assert browser.client.post(DAILY).url == f"{RESULTS}?club=everyone"


@pytest.mark.parametrize("pick", [timidly, sensibly])
def test_31_scores_the_bots_lost_lives_while_one_is_in_and_a_winners_own(pick):
    seat = Seat.open("thirty_one", daily=True)
    end = play_on(
        seat, pick=pick, until=lambda state: state["finished"] or not state["standings"][0]["lives"]
    )
    own, *bots = (row["lives"] for row in end["standings"])
    play_on(seat)
    assert Attempt.objects.get().score == 8 - sum(bots) + own


def test_the_month_adds_up_its_days_and_a_daily_that_was_broken_off_counts_as_it_stands():
    last = timezone.localdate().replace(day=1) - timedelta(days=1)
    ago = (timezone.localdate() - last).days
    for name, score, days in [("Anna", 5, 0), ("Anna", 4, 1), ("Bert", 7, 0), ("Bert", 50, -1), ("", 99, 0)]:
        attempt(name, score, ago + days)
    attempt("Anna", -2, ago + 2, finished=False)
    attempt("Cleo", 20, ago, finished=False)
    day, month = (
        daily.leaderboard("thirty_one", last, None, month=each, club=None) for each in (False, True)
    )
    assert [(row.rank, row.name, row.score) for row in day] == [(1, "Bert", 7), (2, "Anna", 5)]
    assert [(row.rank, row.name, row.score, row.days) for row in month] == [
        (1, "Anna", 7, 2),
        (1, "Bert", 7, 1),
    ]


def test_a_long_leaderboard_is_cut_but_keeps_ones_own_row():
    own, *_others = (attempt(f"P{score}", score) for score in range(60))
    rows = daily.leaderboard("thirty_one", own.day, own.profile, month=False, club=None)
    assert (len(rows), rows[-1].rank, rows[-1].is_own) == (51, 60, True)


def test_a_name_for_signing_in_appears_only_on_the_own_clubs_leaderboard(club, olga, mia, xaver):
    attempt("", 9, user=mia, club=club)
    assert "Mia" in Browser(olga).client.get(RESULTS).text
    assert "Mia" not in Browser(xaver).client.get(RESULTS).text + Browser().client.get(RESULTS).text


@pytest.mark.parametrize(("days", "streak"), [([0, 1, 2, 4], 3), ([1, 2], 2), ([2, 3], 0)])
def test_a_streak_lasts_until_a_whole_day_is_missed(days, streak):
    profiles = {attempt("Anna", 1, ago).profile for ago in days}
    assert daily.streak(profiles.pop(), "thirty_one") == streak


def test_a_nickname_is_one_persons_and_stays_text():
    anna, other = Browser().start(DAILY), Browser()
    play_on(anna.seat)
    anna.client.post(RESULTS, {"nickname": "<b>Ännchen"})
    taken = other.client.post(RESULTS, {"nickname": " <B>ännchen "})
    assert (taken.status_code, "already has this nickname" in taken.text) == (409, True)
    assert "&lt;b&gt;Ännchen" in taken.text


def test_a_guest_who_gets_an_account_keeps_games_results_and_nickname(club, olga):
    guest = Browser().start(DAILY)
    play_on(guest.seat)
    guest.client.post(RESULTS, {"nickname": "Ännchen"})
    link = accounts.invite(club, role="member", inviter=olga)[1]
    guest.client.post(link, {"username": "Anna", "password": "mit zweien 3", "again": "mit zweien 3"})
    elsewhere = Browser(Attempt.objects.get().profile.user)
    assert "1 day in a row" in words(elsewhere.client.get(RESULTS).text)
    assert elsewhere.client.get(guest.path).status_code == 200
    guest.client.post("/sign-out")
    assert guest.client.get(guest.path).status_code == 404


@pytest.mark.parametrize("guest_first", [True, False])
def test_signing_in_keeps_the_earlier_of_two_unplayed_attempts(olga, guest_first):
    guest, owner = Browser(), Browser(olga)
    first, _second = (each.start(OPEN_DAILY) for each in ((guest, owner) if guest_first else (owner, guest)))
    guest.client.post("/sign-in", {"username": "Olga", "password": "olga's own words"})
    kept = Attempt.objects.get()
    assert (kept.profile.user, str(kept.table_id), Profile.objects.count()) == (olga, first.id, 1)


@pytest.mark.slow
@pytest.mark.parametrize("guest_plays_first", [True, False])
def test_a_guests_attempt_played_with_the_cards_known_does_not_replace_the_accounts(olga, guest_plays_first):
    guest = Browser().start(DAILY)
    if guest_plays_first:
        play_on(guest.seat)
    owner = Browser(olga).start(OPEN_DAILY)
    play_on(owner.seat)
    play_on(guest.seat)
    guest.client.post("/sign-in", {"username": "Olga", "password": "olga's own words"})
    assert str(Attempt.objects.get().table_id) == (guest if guest_plays_first else owner).id


def test_an_accounts_seat_token_opens_no_second_ranked_daily(olga):
    seat = Browser(olga).start(DAILY).seat
    assert seat.api.post("practice", game="thirty_one", daily=True).status_code == 403
    assert Attempt.objects.count() == 1


def test_a_club_has_deals_of_its_own_that_no_guest_and_no_other_club_sees(api, club, olga, mia, xaver):
    def cards(api=None, **whose):
        return OnlineTable.objects.get(pk=Seat.open(api=api, daily=True, **whose).id).cards

    second = str(found_club(owner=olga, name="Zweitverein").pk)
    assert cards(api) == cards(Api(mia)) == cards(api, club=str(club.pk))
    assert cards(api, club="everyone") == cards()
    assert len({cards(), cards(api), cards(api, club=second), cards(Api(xaver))}) == 4
    for outsider in (Api(), Api(xaver)):
        assert outsider.post("practice", game="skat", daily=True, club=str(club.pk)).status_code == 404
    assert Browser(xaver).client.post(f"{DAILY}?club={club.pk}").status_code == 404
    assert Browser().client.get(f"{RESULTS}?club={club.pk}").url.startswith("/sign-in")


@pytest.mark.slow
def test_cards_that_a_guest_can_know_never_reach_a_clubs_leaderboard(api, club, olga):
    def boards():
        own, public = (api.get(f"daily/thirty_one{query}").json() for query in (f"?club={club.pk}", ""))
        return [
            [row["days"] for row in each[period]] for each in (own, public) for period in ("today", "month")
        ]

    guest = Browser().start(DAILY)
    play_on(guest.seat)
    guest.client.post(RESULTS, {"nickname": "Olli"})
    guest.client.post("/sign-in", {"username": "Olga", "password": "olga's own words"})
    assert boards() == [[], [], [1], [1]]
    own = Browser(olga).start(DAILY)
    assert play_on(own.seat)["ranked"]
    assert boards() == [[1], [1], [1], [1]]
    compared = api.get(f"daily/thirty_one?club={club.pk}").json()["own"]
    assert (compared["club"], compared["deals"][0]["others"]) == (str(club.pk), [])


def test_a_daily_names_its_deadline_and_says_before_and_after_its_end_that_it_was_missed(monkeypatch):
    phone, today = Browser().start(DAILY), timezone.localdate()
    assert "It has to be finished by 1 a.m. on " in phone.client.get(RESULTS).text
    monkeypatch.setattr(timezone, "now", lambda: daily.deadline(today) - timedelta(minutes=1))
    assert ("To be ranked, finish by 1 a.m." in phone.page(), phone.seat.state["ranked"]) == (True, True)
    assert f'href="{phone.path}">Continue' in phone.client.get(f"{RESULTS}?day={today}").text
    monkeypatch.setattr(timezone, "now", lambda: daily.deadline(today) + timedelta(minutes=1))
    assert ("Not ranked: the time ran out" in phone.page(), phone.seat.state["ranked"]) == (True, False)
    play_on(phone.seat)
    assert not Attempt.objects.get().finished
    assert ("Not ranked: the time ran out" in phone.page(), "Daily: " in phone.page()) == (True, False)
    assert "You did not finish this Daily in time" in phone.client.get(f"{RESULTS}?day={today}").text


@pytest.mark.slow
def test_a_replay_says_from_its_first_card_to_its_end_that_it_is_not_ranked():
    phone = Browser().start(DAILY)
    play_on(phone.seat)
    assert "Not ranked" not in phone.page()
    phone.start(DAILY, again="")
    assert "Not ranked: only your first attempt counts." in phone.page()
    assert not play_on(phone.seat)["ranked"]
    assert "Not ranked: only your first attempt counts." in phone.page()
    assert words(phone.client.get("/play").text).count("Daily, not ranked") == 1


def test_the_records_are_offered_only_once_they_can_be_had():
    phone = Browser().start("/play/skat/daily/start")
    play_on(phone.seat, pick=recklessly)
    assert ("records.sgf" in phone.page(), "you can download the records here" in phone.page()) == (
        False,
        True,
    )
    OnlineTable.objects.update(day=F("day") - timedelta(days=2))
    assert f"/records.sgf?table={phone.id}" in phone.page()
    assert phone.client.get(f"/records.sgf?table={phone.id}").status_code == 200


def test_invisible_characters_make_no_new_nickname(api):
    Seat.open(nickname="Anna")
    assert refusal(api.post("practice", game="skat", nickname="An\u200bna"))[1] == "nickname_taken"
    Seat.open(nickname="\u200b")
    assert sorted(Profile.objects.values_list("nickname", flat=True)) == ["", "Anna"]
