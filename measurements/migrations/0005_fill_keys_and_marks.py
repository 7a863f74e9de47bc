from typing import Any

from django.db import migrations

from accounts.directions import CONTROLS, isolated
from accounts.names import fold


def fill(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model("measurements", name).objects

    isolate(rows("Game"), "title")
    isolate(rows("Issue"), "title")
    isolate(rows("Run"), "file_name")
    for field in ("platform", "version", "display", "controller", "settings"):
        isolate(rows("Configuration"), field)
    for pk, title in list(rows("Game").values_list("pk", "title")):
        rows("Game").filter(pk=pk).update(title_key=fold(title))
    for pk, sizes in list(rows("FrameBlock").values_list("pk", "sizes")):
        rows("FrameBlock").filter(pk=pk).update(size=sum(sizes or ()))

    rows("Correction").update(is_positional=True)
    # The clock is all that says which publication held a correction.
    for pk, at in list(rows("Publication").order_by("pk").values_list("pk", "published_at")):
        held = rows("Correction").filter(run__publications=pk, created_at__lte=at, published_in=None)
        held.update(published_in=pk)


def isolate(rows: Any, field: str) -> None:
    longest = rows.model._meta.get_field(field).max_length
    for pk, text in list(rows.values_list("pk", field)):
        if (kept := isolated(text)) != text:
            rows.filter(pk=pk).update(**{field: kept if len(kept) <= longest else CONTROLS.sub("", kept)})


class Migration(migrations.Migration):
    dependencies = [("measurements", "0004_lasting_marks")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
