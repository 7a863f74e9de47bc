from typing import Any

from django.db import migrations, models


def keep_meanings(apps: Any, schema_editor: Any) -> None:
    """Every stored correction stays in use, and what is published counts as it did."""
    corrections = apps.get_model("measurements", "Correction").objects
    corrections.filter(run__analysis__by_hand=True).update(by_hand=True)
    published = corrections.exclude(published_in=None)
    published.update(has_old_rules=True)
    published.filter(action="add", kind="buffer").update(flip_confirmed=True)


class Migration(migrations.Migration):
    dependencies = [
        ("measurements", "0007_private_runs"),
    ]

    operations = [
        migrations.AddField(
            model_name="correction",
            name="by_hand",
            field=models.BooleanField(
                default=False, help_text="Made while the run was marked by hand, and in use only while it is."
            ),
        ),
        migrations.AddField(
            model_name="correction",
            name="flip_confirmed",
            field=models.BooleanField(default=False, help_text="Of the buffer trial that this adds."),
        ),
        migrations.AddField(
            model_name="correction",
            name="has_old_rules",
            field=models.BooleanField(
                default=False,
                help_text="Published when a trial that was left out still timed the delay and set the "
                "boundary, and an added one counted under any protocol. It keeps that meaning, so that the "
                "figures stay.",
            ),
        ),
        migrations.AlterField(
            model_name="correction",
            name="action",
            field=models.CharField(
                choices=[
                    ("move", "Move"),
                    ("undo", "Undo"),
                    ("reset", "Reset"),
                    ("add", "Add"),
                    ("remove", "Remove"),
                    ("leave_out", "Leave Out"),
                    ("count", "Count"),
                    ("alternative", "Alternative"),
                    ("flip", "Flip"),
                ],
                max_length=20,
            ),
        ),
        migrations.RunPython(keep_meanings, migrations.RunPython.noop),
    ]
