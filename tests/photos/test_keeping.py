"""Where a photo goes with its club, and when it is deleted."""

import base64
import io
from datetime import timedelta

import pytest
from django.utils import timezone
from PIL import Image

from core.errors import Refused
from exports.archive import writing
from exports.archive.storing import import_club
from exports.archive.writing import club_file
from exports.tasks import tidy_up
from photos import limits
from photos.models import Photo
from tests.api import Api, refusal
from tests.exports.files import pack, unpack
from tests.photos.scenes import PICTURE, saved
from tests.tournaments.desk import ok


@pytest.fixture
def confirmed(table, picture):
    def confirm():
        ok((photo := picture(table())).step("confirm"))
        return photo

    return confirm


def test_a_photo_is_gone_when_its_time_is_up(api, confirmed):
    old, new = confirmed(), confirmed()
    Photo.objects.filter(pk=old.id).update(created=timezone.now() - limits.KEPT_FOR - timedelta(minutes=1))
    assert [api.get(f"{each.path}/picture").status_code for each in (old, new)] == [404, 200]
    tidy_up()
    assert str(Photo.objects.get().pk) == new.id


def test_an_erased_name_takes_its_photos_and_all_unconfirmed_ones_along(api, picture, confirmed, players):
    kept = confirmed()
    picture()
    assert api.post(f"players/{players[5]}/erase", name="Finn").status_code == 204
    assert str(Photo.objects.get().pk) == kept.id
    assert api.post(f"players/{players[1]}/erase", name="Bert").status_code == 204
    assert not Photo.objects.exists()


def test_a_list_that_is_given_back_leaves_no_photo(api, club, players, picture):
    pub = ok(Api().post("lists", game="skat", names=["Xenia", "Yves", "Zoe"]))
    ok(api.post(f"clubs/{club.pk}/lists", token=pub["token"], players=players[:3]))
    picture()
    Photo.objects.update(sheet=pub["id"])
    ok(api.post(f"sheets/{pub['id']}/give-back"))
    assert not Photo.objects.exists()


def test_the_clubs_file_holds_the_newest_confirmed_pictures_that_leave_it_small_enough(
    api, web, club, olga, picture, confirmed, monkeypatch
):
    confirmed()
    newest = confirmed()
    picture()
    assert [line.get("type") for line in unpack(club_file(club.pk))].count("photo") == 2
    monkeypatch.setattr(writing, "MOST_PACKED", 0)
    monkeypatch.setattr(writing, "MOST_PACKED", len(club_file(club.pk)) + 3 * len(PICTURE) // 2)
    copy = import_club(io.BytesIO(club_file(club.pk)), owner=olga)[0].photos.get()
    assert (bytes(copy.picture), copy.created) == (PICTURE, Photo.objects.get(pk=newest.id).created)
    assert "Take this photo back" not in web.get(copy.get_absolute_url()).text
    assert refusal(api.post(f"photos/{copy.pk}/undo", version=1)) == (409, "wrong_stage", "photo")


@pytest.mark.parametrize(
    "change",
    [
        {"sheet": None},
        {"picture": base64.b64encode(b"<script>").decode()},
        {"picture": base64.b64encode(PICTURE + b"more").decode()},
        {"picture": base64.b64encode(saved(Image.new("L", (9, 9)), "WEBP", exif=b"Exif\0\0x")).decode()},
    ],
    ids=["no sheet", "no picture", "more than a picture", "camera data"],
)
def test_a_clubs_file_brings_in_nothing_but_a_plain_picture(club, olga, confirmed, change):
    confirmed()
    lines = [line | change if line.get("type") == "photo" else line for line in unpack(club_file(club.pk))]
    with pytest.raises(Refused, match=next(iter(change))):
        import_club(pack(lines), owner=olga)
