import pytest
from django.core.cache import cache
from django.test import Client

from clubs.views.passwords import reset_path

NEW = {"new_password1": "ohne dreien 4", "new_password2": "ohne dreien 4"}


@pytest.fixture
def with_mail(settings, olga):
    cache.clear()
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://skat.example.org"
    olga.email = "olga@example.org"
    olga.save()


def test_without_mail_the_page_names_the_command(db):
    assert "stammtisch password NAME" in Client().get("/forgot").text


def test_a_link_sets_the_password_once_signs_in_and_ends_other_sign_ins(olga, web):
    phone, link = Client(), reset_path(olga)
    assert phone.post(phone.get(link).url, NEW).status_code == 302
    assert (phone.get("/account").status_code, web.get("/account").status_code) == (200, 302)
    assert "has been used" in Client().get(link).text


def test_the_mail_names_the_sites_own_address_and_the_page_names_no_account(with_mail, mailoutbox):
    answers = [
        Client().post("/forgot", {"email": address}, follow=True, headers={"Host": "localhost"})
        for address in ("olga@example.org", "nobody@example.org")
    ]
    assert all("a link is on its way" in answer.text for answer in answers)
    [mail] = mailoutbox
    assert "https://skat.example.org/reset/" in mail.body


def test_a_mailbox_cannot_be_flooded(with_mail, mailoutbox):
    answers = [Client().post("/forgot", {"email": "olga@example.org"}) for _time in range(6)]
    assert (len(mailoutbox), answers[-1].status_code) == (5, 429)
    assert "olga@example.org" in answers[-1].text


def test_an_address_is_changed_only_with_the_password(with_mail, olga, web):
    assert web.post("/account/email", {"email": "x@example.org", "password": "guess"}).status_code == 400
    olga.refresh_from_db()
    assert olga.email == "olga@example.org"
    web.post("/account/email", {"email": "x@example.org", "password": "olga's own words"})
    olga.refresh_from_db()
    assert olga.email == "x@example.org"


@pytest.mark.parametrize(
    ("path", "field"),
    [("/account/email", "password"), ("/account/close", "password"), ("/account/password", "old_password")],
)
def test_a_phone_left_on_the_table_gets_ten_guesses_at_the_password(api, web, path, field):
    for _guess in range(10):
        api.put("account/password", old_password="guess", new_password="ohne dreien 4")
    assert "too many at once" in web.post(path, {field: "olga's own words", "name": "Olga", **NEW}).text
