import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Sheet",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "game",
                    models.CharField(choices=[("skat", "Skat"), ("thirty_one", "Thirty-one")], max_length=16),
                ),
                ("rules", models.JSONField()),
                ("length", models.PositiveIntegerField(null=True)),
                ("played_on", models.DateField(default=django.utils.timezone.localdate)),
                ("version", models.PositiveIntegerField(default=1)),
                ("totals", models.JSONField(null=True)),
                ("closed", models.BooleanField(default=False)),
                ("signed_by", models.CharField(blank=True, max_length=200)),
                ("finished", models.BooleanField(default=False)),
                ("watch_code", models.CharField(max_length=64, null=True, unique=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sheets", to="clubs.club"
                    ),
                ),
            ],
            options={
                "ordering": ["-played_on", "-created"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("rank", models.PositiveSmallIntegerField(default=1)),
                ("total", models.IntegerField(default=0)),
                ("won", models.PositiveIntegerField(default=0)),
                ("lost", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="seats", to="clubs.player"
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="scoring.sheet"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("revision", models.PositiveIntegerField()),
                ("facts", models.JSONField()),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="deals", to="scoring.sheet"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("entered", "Entered"),
                            ("corrected", "Corrected"),
                            ("undone", "Taken back"),
                            ("totals", "Totals entered"),
                            ("totals_removed", "Totals removed"),
                            ("moved", "Season changed"),
                            ("closed", "Closed early"),
                            ("signed", "Signed"),
                            ("reopened", "Reopened"),
                        ],
                        max_length=16,
                    ),
                ),
                ("number", models.PositiveIntegerField(null=True)),
                ("revision", models.PositiveIntegerField(null=True)),
                ("facts", models.JSONField(default=dict)),
                ("score", models.IntegerField(null=True)),
                ("note", models.CharField(blank=True, max_length=200)),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("key", models.CharField(max_length=64, null=True)),
                ("digest", models.CharField(blank=True, max_length=64)),
                (
                    "author",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="scoring.sheet",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddIndex(
            model_name="sheet",
            index=models.Index(
                fields=["club", "-played_on", "-created"], name="scoring_she_club_id_03ce40_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("sheet", "number"), name="one_player_per_seat"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("sheet", "player"), name="one_seat_per_player"),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(fields=("sheet", "number"), name="deal_entered_once"),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.UniqueConstraint(fields=("sheet", "key"), name="key_changes_once"),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.UniqueConstraint(
                fields=("sheet", "number", "revision"), name="revision_made_once"
            ),
        ),
    ]
