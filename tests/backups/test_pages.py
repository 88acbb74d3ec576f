from datetime import timedelta
from io import BytesIO

import pytest
from django.test import Client
from django.utils import timezone

from clubs import accounts
from clubs.models import User
from clubs.services import found_club
from stammtisch.backups.models import LastBackup
from tests.api import Api
from tests.backups.files import rows_of


def join(path, name):
    browser = Client()
    browser.post(path, {"username": name, "password": "mit zweien 3", "again": "mit zweien 3"})
    return browser


@pytest.fixture
def erna(db):
    return join(accounts.first_account_path(), "Erna")


@pytest.mark.django_db(transaction=True)
def test_the_first_account_downloads_every_club_and_sees_when(erna, xaver):
    assert 'href="/backups"' in erna.get("/account").text
    assert "There is no backup yet" in erna.get("/backups").text
    api = Api(User.objects.get(username="Erna"), accept="application/zip")
    for response in (erna.post("/backups"), api.post("backups")):
        assert response["Content-Disposition"].startswith('attachment; filename="stammtisch-')
        assert "Pik Sieben" in rows_of(BytesIO(response.getvalue()), "clubs_club")[0]
    assert "Last backup" in erna.get("/backups").text
    assert [last["occasion"] for last in api.get("backups").json()["last"]] == ["download"]

    assert "a while ago" not in erna.get("/backups").text
    LastBackup.objects.update(made=timezone.now() - timedelta(days=3))
    assert "a while ago" in erna.get("/backups").text


def test_a_clubs_owner_may_not_even_when_the_first_account_is_gone(erna, xaver):
    second = join(accounts.invite(xaver.memberships.get().club, role="owner", inviter=xaver)[1], "Otto")
    User.objects.filter(username="Erna").delete()
    assert 'href="/backups"' not in second.get("/account").text
    assert (second.get("/backups").status_code, second.post("/backups").status_code) == (404, 404)


def test_a_limited_token_of_the_first_account_may_not(erna):
    user = User.objects.get()
    for limit in ({"read_only": True}, {"club": found_club(owner=user, name="Herz Dame")}):
        app = Api(authorization=f"Bearer {accounts.issue_token(user, **limit)}")
        assert (app.get("backups").status_code, app.post("backups").status_code) == (403, 403)
