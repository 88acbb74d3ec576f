from django.db import models
from django.urls import reverse

from coach.games import RECORD_GAME
from core.background import BackgroundJob
from core.models import UUIDModel
from engine.coach.findings import Analysis
from engine.coach.puzzle_rating import FIRST_RATING
from play import dealing
from play.games.base import Log
from play.models import PlayedDeal, Profile


class Status(models.TextChoices):
    WAITING = "waiting"
    WORKING = "working"
    DONE = "done"
    FAILED = "failed"


class Job(UUIDModel, BackgroundJob):
    """A request to the coach, whose result a task computes."""

    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    progress = models.PositiveSmallIntegerField(default=0)  # percent
    result = models.JSONField(null=True)
    # These two are set only while it is queued; see coach.services.jobs.
    asker = models.CharField(max_length=64, blank=True)
    turn = models.PositiveBigIntegerField(null=True, db_index=True)

    class Meta:
        abstract = True

    @property
    def is_pending(self) -> bool:
        return self.status in (Status.WAITING, Status.WORKING)


class Review(Job):
    """The review of one seat in a deal that was played here or pasted as a record."""

    played = models.ForeignKey(PlayedDeal, models.CASCADE, null=True, related_name="reviews")
    position = models.PositiveSmallIntegerField()  # the seat as the engine counts it
    # These are set only for a pasted record.
    profile = models.ForeignKey(Profile, models.SET_NULL, null=True, related_name="reviews")
    cards = models.TextField(blank=True)
    moves = models.TextField(blank=True)
    names = models.JSONField(default=list)
    setup = models.JSONField(default=dict)  # as a played deal's
    digest = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001 - of all that was asked
    code = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001 - of its link, while shared

    class Meta:
        ordering = ["-created"]
        constraints = [models.UniqueConstraint(fields=["played", "position"], name="one_review_per_seat")]

    def get_absolute_url(self) -> str:
        return reverse("coach_review", args=[self.pk])

    @property
    def game(self) -> str:
        return self.played.table.sheet.game if self.played else RECORD_GAME

    @property
    def log(self) -> Log:
        if played := self.played:
            return dealing.replay(played.table.sheet, played.setup, played.cards, played.moves)
        return dealing.replay_game(RECORD_GAME, {}, self.setup, self.cards, self.moves)

    @property
    def analysis(self) -> Analysis | None:
        return Analysis.read(self.result) if self.result else None


class Grade(models.Model):
    """How well somebody played one deal. It holds no cards, and outlives the deal's table."""

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="grades")
    played = models.ForeignKey(PlayedDeal, models.SET_NULL, null=True, related_name="grades")
    review = models.ForeignKey(Review, models.SET_NULL, null=True, related_name="grades")
    day = models.DateField()
    # By part of the game: the choices, and the sum of their marks. None until the review is done.
    parts = models.JSONField(null=True)
    faults = models.JSONField(default=list)  # the step and the theme of each

    class Meta:
        constraints = [models.UniqueConstraint(fields=["profile", "played"], name="one_grade_per_deal")]

    def __str__(self) -> str:
        return str(self.day)


class Advice(Job):
    """What ten cards are worth. It has no owner, so all who ask about the same hand share it."""

    cards = models.CharField(max_length=29)
    position = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["cards", "position"], name="one_advice_per_hand")]

    def get_absolute_url(self) -> str:
        return reverse("coach_advice", args=[self.pk])


class Puzzle(UUIDModel):
    """A puzzle holds only cards, and nothing that leads to a table or a person."""

    digest = models.CharField(max_length=64, unique=True)  # of the deal, which gives one puzzle at most
    position = models.JSONField()
    solution = models.CharField(max_length=2)  # the highest, if the winning card has equals
    values = models.JSONField()  # by legal card; see engine.coach.findings.Standing
    line = models.JSONField()
    day = models.DateField(null=True)  # of its Daily, which must be over before it is shown
    by_bots = models.BooleanField()
    mined_from = models.PositiveBigIntegerField()  # the number of the deal, where mining goes on
    # See engine.coach.themes. It is empty until the next mining.
    theme = models.CharField(max_length=16, blank=True)
    rating = models.SmallIntegerField(default=FIRST_RATING)  # it rises with every wrong answer

    class Meta:
        ordering = ["by_bots", "-created", "pk"]

    def get_absolute_url(self) -> str:
        return reverse("coach_puzzle", args=[self.pk])

    @property
    def solutions(self) -> list[str]:
        """The card that wins, and its equals."""
        hand = self.position["hands"][self.position["seat"]]
        return [card for card in hand if self.values.get(card) == self.values[self.solution]]


class Answer(models.Model):
    """Somebody's first answer to a puzzle."""

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="answers")
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="answers")
    card = models.CharField(max_length=2)
    right = models.BooleanField()
    difficulty = models.SmallIntegerField(default=FIRST_RATING)  # the puzzle's rating at that time

    class Meta:
        constraints = [models.UniqueConstraint(fields=["profile", "puzzle"], name="one_answer_counts")]

    def __str__(self) -> str:
        return self.card
