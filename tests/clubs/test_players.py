import pytest
from django.http import Http404

from clubs import services
from clubs.models import Player
from tests.api import refusal


def test_two_men_can_share_a_name(api, club):
    added = [
        api.post(f"clubs/{club.pk}/players", name=name).json() for name in ("Karl Meier", " Karl  Meier")
    ]
    assert [each["shown_as"] for each in added] == ["Karl Meier", "Karl Meier (2)"]


def test_a_creation_repeated_with_its_key_creates_nothing(api, club):
    path = f"clubs/{club.pk}/players"
    first, again = (api.post(path, name="Karl", key="k") for _try in range(2))
    assert (first.status_code, again.status_code, again.json()) == (201, 200, first.json())
    assert refusal(api.post(path, name="Kurt", key="k")) == (409, "key_reused", "key")


def test_a_name_must_be_there_and_of_a_sane_length(api, club):
    for name in ("", "  ", "x" * 81, "a\x00b", None):
        assert refusal(api.post(f"clubs/{club.pk}/players", name=name)) == (400, "invalid", "name")


def test_a_pasted_list_adds_everyone_once(web, club):
    for _tap in range(2):
        web.post(f"/clubs/{club.pk}/players", {"key": "k", "names": "Anna\r\n\r\n Łukasz \r\n"})
    assert {player.name for player in club.players.all()} == {"Anna", "Łukasz"}


def test_only_a_player_who_never_played_can_be_removed(api, table, players):
    table()
    assert refusal(api.delete(f"players/{players[0]}")) == (409, "has_played", "player")
    assert api.delete(f"players/{players[-1]}").status_code == 204


def test_a_renamed_guest_stays_a_guest(api, club):
    guest = api.post(f"clubs/{club.pk}/players", name="Zoe", guest=True).json()
    assert api.put(f"players/{guest['id']}", name="Zoë").json()["guest"]


def test_an_edit_that_waited_for_the_lock_undoes_no_other_and_revives_nobody(club, players):
    first, second, third = (Player.objects.get(pk=players[0]) for _request in range(3))
    services.change_player(first, birth_year=1950)
    services.change_player(second, home_club="Pik As")
    assert club.players.values_list("birth_year", "home_club").get(pk=players[0]) == (1950, "Pik As")
    services.remove_player(first)
    with pytest.raises(Http404):
        services.change_player(third, active=False)
    assert not club.players.filter(pk=players[0]).exists()
