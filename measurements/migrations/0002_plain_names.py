from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("measurements", "0001_initial")]

    operations = [
        migrations.AlterModelTable("trial", "measurements_trial"),
        migrations.RenameModel("Trial", "DetectedTrial"),
        migrations.RenameField("frameblock", "wished_at", "requested_at"),
        migrations.RenameField("upload", "filing", "details"),
    ]
