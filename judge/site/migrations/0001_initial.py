"""The first database."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="AssignedName",
            fields=[("name", models.TextField(primary_key=True, serialize=False))],
        ),
        migrations.CreateModel(
            name="SignInTry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("login", models.TextField()),
                ("address", models.TextField()),
                ("time", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Person",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                ("login", models.TextField(unique=True)),
                ("name", models.TextField()),
                ("email", models.TextField(default="")),
                ("aliases", models.JSONField(default=list)),
                (
                    "role",
                    models.TextField(
                        choices=[("student", "Student"), ("assistant", "Assistant"), ("teacher", "Teacher")],
                        default="student",
                    ),
                ),
                ("is_active", models.BooleanField(default=True)),
                ("standing_extension_days", models.FloatField(default=0)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["role", "is_active", "name"], name="site_person_role_569fb4_idx")
                ],
            },
        ),
        migrations.CreateModel(
            name="GradeChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("time", models.DateTimeField(default=django.utils.timezone.now)),
                ("assignment", models.TextField(db_index=True)),
                ("what", models.TextField()),
                ("before", models.TextField()),
                ("after", models.TextField()),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="grade_changes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("assignment", models.TextField()),
                ("problem", models.TextField()),
                ("received", models.DateTimeField()),
                (
                    "purpose",
                    models.TextField(
                        choices=[("attempt", "Attempt"), ("samples", "Samples"), ("own-input", "Own Input")],
                        default="attempt",
                    ),
                ),
                ("language", models.TextField(default="")),
                ("request_key", models.TextField(default="")),
                (
                    "step",
                    models.TextField(
                        choices=[
                            ("judge", "Judge"),
                            ("search", "Search"),
                            ("rejudge", "Rejudge"),
                            ("done", "Done"),
                        ],
                        default="judge",
                    ),
                ),
                ("available", models.DateTimeField(default=django.utils.timezone.now)),
                ("lease", models.TextField(default="")),
                ("faults", models.IntegerField(default=0)),
                ("interruptions", models.IntegerField(default=0)),
                ("own_input", models.BinaryField(default=bytes)),
                (
                    "person",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="submissions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("assignment", models.TextField()),
                ("problem", models.TextField()),
                ("attempts", models.IntegerField()),
                ("is_solved", models.BooleanField()),
                ("has_trouble", models.BooleanField()),
                ("version", models.TextField()),
                ("failure", models.TextField()),
                (
                    "person",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "latest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="site.submission"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.TextField(
                        choices=[("current", "Current"), ("proposed", "Proposed"), ("replaced", "Replaced")]
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("version", models.TextField()),
                ("verdict", models.TextField()),
                ("score", models.FloatField(null=True)),
                ("max_score", models.FloatField(null=True)),
                ("reason", models.TextField(default="")),
                ("students_reason", models.TextField(default="")),
                ("is_judges_fault", models.BooleanField(default=False)),
                ("is_free", models.BooleanField(default=False)),
                ("possible_score", models.FloatField(null=True)),
                ("is_searched", models.BooleanField(default=True)),
                ("notes", models.JSONField(default=list)),
                ("failure", models.TextField(default="")),
                ("samples", models.JSONField(default=list)),
                ("document", models.BinaryField()),
                (
                    "submission",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="site.submission",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SubmittedFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("data", models.BinaryField()),
                (
                    "submission",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="files",
                        to="site.submission",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("use", models.TextField(choices=[("api", "Api"), ("link", "Link")])),
                ("digest", models.TextField(unique=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ExportedScore",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("assignment", models.TextField()),
                ("score", models.FloatField()),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("assignment", "person", "score"), name="each_score_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="StoredAdjustment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("assignment", models.TextField(db_index=True)),
                ("problem", models.TextField()),
                ("score", models.FloatField(null=True)),
                ("in_percent", models.BooleanField(default=False)),
                ("is_final", models.BooleanField(default=False)),
                ("change", models.FloatField(null=True)),
                ("extension_days", models.FloatField(null=True)),
                ("days_late", models.FloatField(null=True)),
                ("comment", models.TextField(default="")),
                ("tests_gave", models.FloatField(null=True)),
                (
                    "person",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="adjustments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("person", "assignment", "problem"), name="one_adjustment_each"
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(fields=["step", "available"], name="site_submis_step_9971b9_idx"),
        ),
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(
                fields=["person", "assignment", "problem"], name="site_submis_person__7b6fab_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(fields=["assignment", "problem"], name="site_standi_assignm_8c1e8e_idx"),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(
                fields=("person", "assignment", "problem"), name="one_standing_each"
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("state", "proposed")), fields=["submission"], name="proposed_results"
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("is_judges_fault", True)), fields=["state"], name="faults_of_the_judge"
            ),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "replaced"), _negated=True),
                fields=("submission", "state"),
                name="a_submission_counts_once",
            ),
        ),
    ]
