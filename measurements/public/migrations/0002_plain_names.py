from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("readers", "0001_initial")]

    operations = [
        migrations.RemoveIndex("figurerow", "readers_fig_entry_i_55dbcb_idx"),
        migrations.RemoveIndex("findingrow", "readers_fin_entry_i_651dbe_idx"),
        migrations.AlterModelTable("entry", "readers_entry"),
        migrations.RenameModel("Entry", "IndexedPublication"),
        *(
            migrations.RenameField(model, "entry", "indexed")
            for model in ("listing", "figurerow", "findingrow", "trialrow")
        ),
        migrations.RenameField("figurerow", "least", "min"),
        migrations.RenameField("figurerow", "most", "max"),
        migrations.AddIndex(
            "figurerow",
            models.Index(
                fields=["indexed", "pool_index", "part_index", "name", "status", "min", "max"],
                name="figures_of_a_pool",
            ),
        ),
        migrations.AddIndex(
            "findingrow", models.Index(fields=["indexed", "pool_index", "cause"], name="findings_of_a_pool")
        ),
    ]
