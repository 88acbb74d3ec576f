"""Saves deals through a real server, with and without photos being read: python -m benchmarks.photo_saves"""

import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import httpx
import numpy as np

from benchmarks.service import Installation
from training.photos.samples import sample
from training.photos.writers import made_up_writer

PHOTOS, PAUSE = 4, 0.2


def _photo(seed: int) -> bytes:
    random, file = np.random.default_rng(seed), BytesIO()
    sample(made_up_writer(random), random, [3000]).photo.save(file, "JPEG", quality=92)
    return file.getvalue()


@contextmanager
def _keeping_score(api: httpx.Client, club: str, players: list[str], title: str) -> Iterator[None]:
    new = {"club": club, "game": "skat", "players": players, "deals": 1000}
    sheet, done, saves = api.post("sheets", json=new).json()["id"], threading.Event(), list[float]()

    def save() -> None:
        while not done.wait(PAUSE):
            deal = {"number": len(saves) + 1, "key": str(len(saves)), "game": "passed"}
            saves.append(
                api.post(f"sheets/{sheet}/deals", json=deal).raise_for_status().elapsed.total_seconds()
            )

    (keeper := threading.Thread(target=save)).start()
    try:
        yield
    finally:
        done.set()
        keeper.join()
    median, most = statistics.median(saves), statistics.quantiles(saves, n=20)[-1]
    times = (
        f"median {1000 * median:.0f} ms, 95% under {1000 * most:.0f} ms, longest {1000 * max(saves):.0f} ms"
    )
    print(f"{title}, {len(saves)} saves: {times}")


def _read(api: httpx.Client, club: str, file: bytes) -> None:
    photo = api.post(f"clubs/{club}/photos", files={"file": file}).raise_for_status().json()["photos"][0]
    while photo["stage"] == "reading":
        time.sleep(0.5)
        photo = api.get(f"photos/{photo['id']}").json()
    if photo["stage"] != "review":
        raise RuntimeError(photo)


def main() -> None:
    files = [_photo(seed) for seed in range(PHOTOS)]
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)).serve() as service:
        service.wait_for_the_experts()
        api = service.api("Bench")
        club = api.post("clubs", json={"name": "Benchmark"}).json()["id"]
        players = [api.post(f"clubs/{club}/players", json={"name": name}).json()["id"] for name in "ABC"]
        with _keeping_score(api, club, players, "No photo"):
            time.sleep(20)
        with _keeping_score(api, club, players, f"{PHOTOS} photos are sent and read"):
            for file in files:
                _read(api, club, file)


if __name__ == "__main__":
    main()
