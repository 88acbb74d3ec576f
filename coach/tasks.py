from celery import shared_task

from coach.models import Advice, Review
from coach.services import advice, cleanup, grades, jobs, puzzles, reviews
from core.background import send
from play import experts

grade = shared_task(name="coach.grade")(grades.grade_in_background)


@shared_task(name="coach.work")
def work() -> None:
    experts.load()
    jobs.run_next({Review: reviews.compute, Advice: advice.compute})


@shared_task(name="coach.mine")
def mine(with_bots: bool) -> None:
    experts.load()
    puzzles.mine(with_bots=with_bots)


@shared_task(name="coach.tidy")
def tidy() -> None:
    if cleanup.clean_up():
        send("coach.tidy")
