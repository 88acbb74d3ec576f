"""What the coach stored in 0.1.0."""

from datetime import timedelta

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from engine.coach.steps import analyse
from play import dealing
from play.services import profiles
from tests.api import Api
from tests.engine.coach.deals import CERTAIN, RED_JACKS

RELEASED = ("coach", "0001_initial")


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_false_advice_is_worked_out_again_when_opened_and_puzzle_scores_stay(olga, api, worker):
    profile, executor = profiles.profile_of(olga), MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    old = executor.migrate([RELEASED]).apps.get_app_config("coach").get_model
    done = {"status": "done", "progress": 100, "stirred": timezone.now() - timedelta(days=1)}
    log = RED_JACKS.after(0, "DJ").after(0, "RE")
    slip = {"step": 7, "verdict": "slip", "better": "HJ", "cost": 6.75, "reason": None}
    deal = {"cards": ".".join(log.deal.dealt), "moves": dealing.written(log), "names": [""] * 3}
    result = {"course": [None] * 9, "needed": 61, "judgements": [slip]}
    review, unopened = (old("Review").objects.create(position=0, result=result, **deal, **done) for _ in "12")
    hand = {"cards": CERTAIN.replace(" ", "."), "position": 1}
    advice = old("Advice").objects.create(result={"limit": 192, "plan": "GHS", "games": []}, **hand, **done)
    for card in ("CJ", "C7"):
        found = {"position": {}, "solution": "CJ", "values": {}, "line": [], "by_bots": True, "mined_from": 1}
        puzzle = old("Puzzle").objects.create(digest=card, **found)
        old("Answer").objects.create(profile_id=profile.pk, puzzle=puzzle, card=card)
    MigrationExecutor(connection).migrate(latest)

    paths = f"reviews/{review.pk}", f"advice/{advice.pk}"
    assert [Api().get(path).json()["state"] for path in paths] == ["waiting"] * 2
    worker.run()
    judged, advised = (Api().get(path).json() for path in paths)
    step, fresh = judged["steps"][7], analyse(log, 0).judgements[-1]
    assert (step["move"], step["judgement"]["verdict"]) == ("DJ", fresh.verdict)
    assert step["judgement"]["better"] == fresh.better != "HJ"
    assert (advised["limit"], api.get("puzzles/score").json()) == (264, {"tried": 2, "solved": 1})
    assert api.get("progress").json()["puzzle_rating"] == 1198
    assert Api().get(f"reviews/{unopened.pk}").json()["state"] == "waiting"
