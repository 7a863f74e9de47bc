from typing import Any

import django.utils.timezone
from django.db import migrations, models


def fill(apps: Any, schema_editor: Any) -> None:
    """Until now every upload agreed to the licence."""
    runs = apps.get_model("measurements", "Run").objects
    runs.filter(is_private=False).update(licence_agreed_at=models.F("created_at"))
    runs.filter(state="changes").update(is_sent_back=True)


class Migration(migrations.Migration):
    dependencies = [
        ("measurements", "0010_fill_entries"),
    ]

    operations = [
        migrations.AddField(
            model_name="run",
            name="is_sent_back",
            field=models.BooleanField(
                default=False, help_text="An editor asked for changes, and it has not been sent again."
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="licence_agreed_at",
            field=models.DateTimeField(
                blank=True, help_text="When its contributor agreed to CC BY 4.0.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="run",
            name="created_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
