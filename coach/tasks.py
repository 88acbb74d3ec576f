from celery import shared_task

from clubs.background import send
from coach.services import advice, guests, puzzles, reviews
from play import experts


@shared_task(name="coach.review")
def review(pk: str) -> None:
    experts.load()
    reviews.work_out(pk)


@shared_task(name="coach.advise")
def advise(pk: str) -> None:
    experts.load()
    advice.work_out(pk)


@shared_task(name="coach.mine")
def mine(with_bots: bool) -> None:
    experts.load()
    puzzles.mine(with_bots=with_bots)


@shared_task(name="coach.tidy")
def tidy() -> None:
    if guests.tidy():
        send("coach.tidy")
