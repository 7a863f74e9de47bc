import uuid

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import measurements.models.frames
import measurements.models.issues
import measurements.models.runs


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                ("slug", models.SlugField(allow_unicode=True, max_length=100, unique=True)),
                (
                    "is_demonstration",
                    models.BooleanField(default=False, help_text="Hangtime's own synthetic game."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Issue",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(unique=True)),
                ("title", models.CharField(blank=True, max_length=200)),
                (
                    "release_at",
                    models.DateTimeField(
                        blank=True, help_text="Empty until it is known.", null=True, verbose_name="release"
                    ),
                ),
                ("is_released", models.BooleanField(default=False, editable=False)),
                (
                    "preview_token",
                    models.CharField(
                        default=measurements.models.issues.new_preview_token,
                        editable=False,
                        max_length=40,
                        unique=True,
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
            },
        ),
        migrations.CreateModel(
            name="Configuration",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("platform", models.CharField(max_length=100)),
                (
                    "game_fps",
                    models.FloatField(
                        validators=[
                            django.core.validators.MinValueValidator(10),
                            django.core.validators.MaxValueValidator(240),
                        ],
                        verbose_name="frame rate",
                    ),
                ),
                ("version", models.CharField(blank=True, max_length=100)),
                ("display", models.CharField(blank=True, max_length=200)),
                ("controller", models.CharField(blank=True, max_length=200)),
                ("settings", models.CharField(blank=True, max_length=300)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="configurations",
                        to="measurements.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Publication",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("editor_name", models.CharField(blank=True, max_length=150)),
                ("number", models.PositiveIntegerField()),
                (
                    "content",
                    models.TextField(help_text="The snapshot as JSON text, which no database will reorder."),
                ),
                ("engine_version", models.CharField(max_length=20)),
                ("self_approved", models.BooleanField(default=False)),
                ("note", models.TextField(blank=True)),
                (
                    "published_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="When it was approved."
                    ),
                ),
                (
                    "released_at",
                    models.DateTimeField(
                        blank=True,
                        db_index=True,
                        default=django.utils.timezone.now,
                        help_text="When readers first see it.",
                        null=True,
                    ),
                ),
                (
                    "configuration",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="publications",
                        to="measurements.configuration",
                    ),
                ),
                (
                    "editor",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "issue",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="publications",
                        to="measurements.issue",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "protocol",
                    models.CharField(
                        choices=[("jump", "Jump"), ("coyote", "Coyote window"), ("buffer", "Jump buffer")],
                        max_length=10,
                    ),
                ),
                ("case", models.CharField(blank=True, max_length=40)),
                (
                    "variant",
                    models.CharField(
                        blank=True, help_text="Empty for a held, standing jump.", max_length=100
                    ),
                ),
                ("stills_are_public", models.BooleanField(default=False)),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="And when CC BY 4.0 was agreed to."
                    ),
                ),
                ("video", models.FileField(blank=True, upload_to=measurements.models.runs.capture_name)),
                ("file_name", models.CharField(blank=True, max_length=255)),
                ("size", models.PositiveBigIntegerField(default=0)),
                ("sha256", models.CharField(db_index=True, max_length=64, verbose_name="SHA-256")),
                (
                    "capture_fps",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                        verbose_name="stated capture rate",
                    ),
                ),
                ("probe_data", models.JSONField(blank=True, null=True)),
                ("proposal_data", models.JSONField(blank=True, null=True)),
                ("setup_data", models.JSONField(blank=True, null=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("probing", "Reading the file"),
                            ("needs_rate", "Needs its capture rate"),
                            ("needs_marks", "Needs marks"),
                            ("measuring", "Measuring"),
                            ("by_hand", "Being marked by hand"),
                            ("measured", "Waiting for an editor"),
                            ("changes", "Changes requested"),
                            ("cancelled", "Cancelled"),
                            ("refused", "Cannot be measured"),
                            ("failed", "Failed"),
                            ("approved", "Approved"),
                            ("rejected", "Rejected"),
                        ],
                        db_index=True,
                        default="probing",
                        max_length=20,
                    ),
                ),
                ("refusal_cause", models.CharField(blank=True, max_length=20)),
                (
                    "message",
                    models.TextField(blank=True, help_text="Why it was refused, failed or was rejected."),
                ),
                (
                    "configuration",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="runs",
                        to="measurements.configuration",
                    ),
                ),
                (
                    "contributor",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="runs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ReviewEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("editor_name", models.CharField(blank=True, max_length=150)),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("approved", "Approved"),
                            ("changes", "Changes requested"),
                            ("rejected", "Rejected"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=20,
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "editor",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "publication",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="measurements.publication",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="review_log",
                        to="measurements.run",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "review log",
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="publication",
            name="runs",
            field=models.ManyToManyField(related_name="publications", to="measurements.run"),
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("probe", "Probe"), ("frames", "Frames"), ("measure", "Measure")],
                        max_length=10,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("claim", models.UUIDField(help_text="Only the holder may write the outcome.", null=True)),
                ("progress", models.FloatField(default=0)),
                ("error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("sent_at", models.DateTimeField(null=True)),
                ("heartbeat_at", models.DateTimeField(null=True)),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="measurements.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FrameTimes",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("packed", models.BinaryField()),
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="frame_times",
                        to="measurements.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FrameBlock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("index", models.PositiveIntegerField()),
                (
                    "urgency",
                    models.PositiveSmallIntegerField(choices=[(0, "Spare"), (1, "Event"), (2, "Awaited")]),
                ),
                ("wished_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("pictures", models.FileField(blank=True, upload_to=measurements.models.frames.block_name)),
                (
                    "sizes",
                    models.JSONField(blank=True, help_text="In bytes; 0 for a damaged frame.", null=True),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="frame_blocks",
                        to="measurements.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "anchor",
                    models.PositiveIntegerField(
                        help_text="The trial's first capture frame. Its number may change."
                    ),
                ),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("move", "Move"),
                            ("reset", "Reset"),
                            ("add", "Add"),
                            ("remove", "Remove"),
                            ("leave_out", "Leave Out"),
                            ("count", "Count"),
                            ("alternative", "Alternative"),
                        ],
                        max_length=20,
                    ),
                ),
                ("kind", models.CharField(help_text="The trial's.", max_length=10)),
                ("event", models.CharField(blank=True, max_length=20)),
                ("value", models.PositiveIntegerField(blank=True, null=True)),
                ("engine_value", models.PositiveIntegerField(blank=True, null=True)),
                ("reason", models.CharField(blank=True, max_length=500)),
                ("author_name", models.CharField(max_length=150)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corrections",
                        to="measurements.run",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Analysis",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("engine_version", models.CharField(max_length=20)),
                (
                    "by_hand",
                    models.BooleanField(
                        default=False, help_text="Nothing was observed: every trial is a correction."
                    ),
                ),
                ("observation", models.JSONField(blank=True)),
                ("reading", models.JSONField(help_text="Without its trials, which are rows.")),
                ("capture_fps", models.FloatField()),
                ("frames", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="analysis",
                        to="measurements.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Still",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("frame", models.PositiveIntegerField()),
                ("image", models.FileField(upload_to=measurements.models.runs.still_name)),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stills",
                        to="measurements.run",
                    ),
                ),
            ],
            options={
                "ordering": ["frame"],
            },
        ),
        migrations.CreateModel(
            name="Trial",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("kind", models.CharField(max_length=10)),
                ("data", models.JSONField(help_text="The engine's own values.")),
                ("flip_confirmed", models.BooleanField(default=False)),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="trials",
                        to="measurements.run",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("length", models.PositiveBigIntegerField()),
                ("file_name", models.CharField(blank=True, max_length=255)),
                (
                    "fingerprint",
                    models.CharField(blank=True, help_text="The client's name for the file.", max_length=100),
                ),
                (
                    "sha256",
                    models.CharField(
                        blank=True,
                        help_text="As the client declared it.",
                        max_length=64,
                        verbose_name="SHA-256",
                    ),
                ),
                ("filing", models.JSONField()),
                ("setup", models.BinaryField(null=True)),
                ("recognised", models.BooleanField(default=False, help_text="The file was `run` already.")),
                ("touched_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "contributor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uploads",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="measurements.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Withdrawal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("editor_name", models.CharField(blank=True, max_length=150)),
                ("notice", models.TextField()),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "editor",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "publication",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="withdrawal",
                        to="measurements.publication",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddConstraint(
            model_name="publication",
            constraint=models.UniqueConstraint(
                fields=("configuration", "number"), name="one_version_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state__in", ["queued", "running"])),
                fields=("run",),
                name="one_active_job",
            ),
        ),
        migrations.AddConstraint(
            model_name="frameblock",
            constraint=models.UniqueConstraint(fields=("run", "index"), name="one_block_an_index"),
        ),
        migrations.AddConstraint(
            model_name="still",
            constraint=models.UniqueConstraint(fields=("run", "frame"), name="one_still_a_frame"),
        ),
        migrations.AddConstraint(
            model_name="trial",
            constraint=models.UniqueConstraint(fields=("run", "number"), name="one_trial_a_number"),
        ),
    ]
