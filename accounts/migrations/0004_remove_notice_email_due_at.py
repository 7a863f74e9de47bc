from django.db import migrations


class Migration(migrations.Migration):
    # Apart from the last, because PostgreSQL alters no table in a transaction that has changed its rows.
    dependencies = [("accounts", "0003_fill_keys_and_outbox")]
    operations = [migrations.RemoveField(model_name="notice", name="email_due_at")]
