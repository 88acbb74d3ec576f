from celery import shared_task

from core.background import send
from play.services import cleanup, hints, turns

take_turn = shared_task(name="play.take_turn")(turns.take_turn)
hint = shared_task(name="play.hint")(hints.think)
resume = shared_task(name="play.resume")(turns.resume_late)


@shared_task(name="play.tidy")
def tidy_up() -> None:
    if cleanup.clean_up():
        send("play.tidy")
