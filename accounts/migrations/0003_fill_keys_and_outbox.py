from typing import Any

from django.db import migrations

from accounts.directions import CONTROLS, isolated
from accounts.names import fold


def fill(apps: Any, schema_editor: Any) -> None:
    users, addresses = apps.get_model("accounts.User").objects, apps.get_model("account.EmailAddress").objects
    for user in list(users.all()):
        name = isolated(user.name)
        name = name if len(name) <= 150 else CONTROLS.sub("", name)
        users.filter(pk=user.pk).update(username_key=fold(user.username), name=name)
        # An address that an administrator replaced.
        addresses.filter(user=user).exclude(email__iexact=user.email).exclude(
            primary=False, verified=False
        ).delete()
    unsent = apps.get_model("accounts.Notice").objects.exclude(email_due_at=None).exclude(user__email="")
    for notice in list(unsent.select_related("user").order_by("pk")):
        apps.get_model("accounts.Mail").objects.create(
            to=notice.user.email,
            subject=f"[Hangtime] {notice.subject}",
            body=f"{notice.subject}.\n\n{notice.body}",
            path=notice.path,
            created_at=notice.created_at,
        )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_keys_and_outbox"),
        ("account", "0009_emailaddress_unique_primary_email"),
    ]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
