"""What the API takes and gives for Skat."""

from typing import Any, get_args

from rest_framework import serializers

from core.api.bodies import Body, flag, optional_number, texts_field
from engine.skat import rules as skat
from engine.skat.facts import Ending
from engine.skat.line import GAMES, Line
from scoring.api.requests import MOST_SEATS, OPTIONAL, SeatSerializer, figure_field, flag_field, seats_field
from scoring.games.skat.state import SkatState
from scoring.limits import BIERLACHS_LIMIT, BONUS_AT_FIVE, FIGURE, STAKE
from scoring.models import MOST_DEALS
from scoring.wording.deals import explain_line
from scoring.wording.reasons import word


class SkatFactsSerializer(Body):
    game = serializers.ChoiceField(GAMES)
    declarer = figure_field("A seat. Needed on a sheet.")
    matadors = figure_field("Positive: with. Negative: without. Left out in Null.")
    bid = figure_field()
    hand = flag_field()
    schneider_announced = flag_field()
    schwarz_announced = flag_field()
    ouvert = flag_field()
    won = flag_field()
    schneider = flag_field("In a lost game: the declarer was.")
    schwarz = flag_field("In a lost game: the declarer was.")
    points = figure_field("The declarer's card points, with the skat.")
    tricks = figure_field("The declarer's tricks.")
    ending = serializers.ChoiceField([each.value for each in Ending], **OPTIONAL)
    claimed_score = figure_field("The figure that the table wrote down. Refused if it is not the score.")
    kontra = flag_field()
    re = flag_field()
    bock = flag_field()


class SkatSheetFactsSerializer(SkatFactsSerializer):
    game = serializers.ChoiceField(
        GAMES, required=False, help_text="Left out if the deal is just a `figure`."
    )
    card_points = serializers.ListField(
        child=serializers.IntegerField(allow_null=True, **FIGURE),
        max_length=MOST_SEATS,
        help_text="Ramsch: by seat, with null or 0 for those who sit out.",
        **OPTIONAL,
    )
    no_trick = seats_field("Ramsch: the seats that took no trick.")
    pushes = figure_field("Schieberamsch: how often the skat was pushed on unseen.")
    scorers = seats_field("Ramsch without `card_points`: the seats that are written its `figure`.")
    figure = figure_field(
        "Without `game`: the score as it is written down, such as 48 or -96, with any doubling in it. "
        "Ramsch without `card_points`: its score before Bock, negative unless a Durchmarsch."
    )


class SkatRulesSerializer(Body):
    preset = serializers.ChoiceField(list(skat.PRESETS), required=False, write_only=True)
    scoring = serializers.ChoiceField(get_args(skat.Scoring), required=False)
    kontra = flag()
    bock = flag()
    bock_triggers = serializers.ListField(
        child=serializers.ChoiceField(get_args(skat.BockTrigger)), max_length=20, required=False
    )
    ramsch = serializers.ChoiceField(get_args(skat.RamschRule), required=False)
    schieberamsch = flag()
    bierlachs_limit = optional_number(BIERLACHS_LIMIT)
    bonus_at_five = optional_number(BONUS_AT_FIVE)
    stake = serializers.DecimalField(
        5, 2, **STAKE, coerce_to_string=False, required=False, help_text="Cents a point."
    )

    def validate_stake(self, stake: Any) -> float:
        return float(stake)


class ColumnSerializer(Body):
    points = serializers.IntegerField(**FIGURE)
    won = serializers.IntegerField(min_value=0, max_value=MOST_DEALS)
    lost = serializers.IntegerField(min_value=0, max_value=MOST_DEALS)


class SkatStandingSerializer(SeatSerializer):
    points = serializers.IntegerField(help_text="Game points, without bonuses.")
    won = serializers.IntegerField()
    lost = serializers.IntegerField()
    total = serializers.IntegerField()
    cents = serializers.IntegerField(allow_null=True, help_text="Won or owed, if there is a stake.")


class ScoreSerializer(serializers.Serializer):
    won = serializers.BooleanField()
    overbid = serializers.BooleanField()
    score = serializers.IntegerField(help_text="The list entry: negative and doubled when lost, no bonuses.")
    explanation = serializers.CharField()
    warnings = texts_field()


def score_answer(line: Line, names: list[str]) -> dict[str, Any]:
    return {
        "won": line.won,
        "overbid": line.overbid,
        "score": line.score,
        "explanation": explain_line(line, names),
        "warnings": [word(doubt) for doubt in line.doubts],
    }


def deal_answer(state: SkatState, number: int) -> dict[str, Any]:
    return score_answer(state.tallies[number].line, state.names) | {"warnings": state.warnings(number)}


def standing_answers(state: SkatState) -> list[dict[str, Any]]:
    cents = state.cents
    return [
        {"rank": row.rank, "points": row.points, "won": row.won, "lost": row.lost, "total": row.total}
        | {"cents": cents and cents[row.seat - 1]}
        for row in state.standings
    ]
