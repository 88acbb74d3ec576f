"""What the API says about a player's progress."""

from rest_framework import serializers

from engine.coach.themes import Part


class PartAccuracySerializer(serializers.Serializer):
    part = serializers.CharField(help_text=f"One of {', '.join(Part)}.")
    accuracy = serializers.IntegerField(source="percent", help_text="Percent.")
    choices = serializers.IntegerField()


class ProgressPeriodSerializer(serializers.Serializer):
    start = serializers.DateField()
    deals = serializers.IntegerField()
    parts = PartAccuracySerializer(many=True)


class MistakeExampleSerializer(serializers.Serializer):
    review = serializers.CharField()
    step = serializers.IntegerField()
    day = serializers.DateField()


class CommonMistakeSerializer(serializers.Serializer):
    theme = serializers.CharField()
    name = serializers.CharField()
    advice = serializers.CharField()
    count = serializers.IntegerField(help_text="Mistakes and slips.")
    examples = MistakeExampleSerializer(many=True)


class ProgressSerializer(serializers.Serializer):
    waiting = serializers.IntegerField(help_text="Deals that are still to be reviewed.")
    deals = serializers.IntegerField(help_text="The latest ones, which give `parts` and `mistakes`.")
    parts = PartAccuracySerializer(many=True)
    span = serializers.CharField(help_text="Of a period: day, week or month.")
    periods = ProgressPeriodSerializer(many=True, help_text="Those with deals, the oldest first.")
    mistakes = CommonMistakeSerializer(many=True, help_text="The commonest first.")
    practice = serializers.CharField(allow_null=True, help_text="The `theme` of the puzzles to match.")
    puzzle_rating = serializers.IntegerField()
