import sys

import pytest
from playwright.sync_api import expect

if sys.platform != "linux":
    pytest.skip("only Linux can limit a running process", allow_module_level=True)

from benchmarks.stage import no_file_may_grow


def test_the_phone_says_that_the_disk_is_full_and_saves_once_there_is_room(phone, sheet, service):
    erna = phone().open(path := sheet())
    with no_file_may_grow(service.process.pid):
        erna.tap("Anna", "Hearts", "with 2")
        erna.press("Won")
        erna.sees("its disk is full")
    erna.sees("Deal 2 of 9")
    expect(erna.page.get_by_role("alert")).to_have_count(0)
    assert [deal["score"] for deal in service.app.get(path).json()["deals"]] == [30]
