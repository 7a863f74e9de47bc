"""Make records of what only snapshots held: entries, former titles, and departed contributors' names."""

import json
from typing import Any

from django.db import migrations

from accounts.names import fold


def fill(apps: Any, schema_editor: Any) -> None:
    configurations = apps.get_model("measurements", "Configuration").objects
    for pk in list(configurations.filter(publications__isnull=False).values_list("pk", flat=True).distinct()):
        configuration = configurations.get(pk=pk)
        versions = [(each, _snapshot(each.content)) for each in configuration.publications.order_by("number")]
        _fill_entries(apps.get_model("measurements", "Entry"), configuration, versions)
        for publication, snapshot in versions:
            _keep_title(configuration.game, publication, snapshot["game"])
            for run in (run for pool in snapshot["pools"] for run in pool["runs"] if run["contributor"]):
                publication.runs.filter(pk=run["id"], contributor=None).update(
                    former_contributor=run["contributor"]
                )


def _snapshot(content: str) -> Any:
    stored = json.loads(content)
    return stored.get("snapshot", stored)  # format 1 has no envelope


def _keep_title(game: Any, publication: Any, title: str) -> None:
    key = fold(title)
    if publication.released_at and key != game.title_key and not game.names.filter(key=key).exists():
        game.names.create(name=title, is_former=True)


def _fill_entries(model: Any, configuration: Any, versions: list[Any]) -> None:
    """Each version copied its entries from the last that stood, so one that it does not share is new."""
    made: list[Any] = []
    holding: dict[int, dict[str, Any]] = {}
    for index, (publication, snapshot) in enumerate(versions):
        bases = [each for each, _ in versions[:index] if _stood_at(each, publication.published_at)]
        inherited, held = holding[bases[-1].pk] if bases else {}, holding.setdefault(publication.pk, {})
        for pool in snapshot["pools"]:
            for typed in pool["entered"]:
                fields = _fields(pool["variant"], typed)
                if (key := repr(fields)) not in inherited:
                    odd = len(set(fields["trials"])) > 1
                    explanation = snapshot["explanation"] if odd else ""
                    made.append(
                        model.objects.create(
                            configuration=configuration,
                            issue=publication.issue,
                            explanation=explanation,
                            **fields,
                        )
                    )
                held[key] = inherited.get(key) or made[-1]
                held[key].publications.add(publication)

    for entry in list(made):
        if not entry.publications.filter(withdrawal=None).exists():
            entry.is_withdrawn = True
            if not entry.publications.exclude(released_at=None).exists():
                made.remove(entry)
                entry.delete()
    newest = versions[-1][0]
    _replace(made, [] if hasattr(newest, "withdrawal") else list(holding[newest.pk].values()))


def _stood_at(publication: Any, when: Any) -> bool:
    return not hasattr(publication, "withdrawal") or publication.withdrawal.created_at > when


def _fields(variant: str, typed: dict[str, Any]) -> dict[str, Any]:
    return {
        "variant": variant,
        "min": typed.get("min", typed.get("least")),
        "max": typed.get("max", typed.get("most")),
        "editor_name": typed["by"],
        **{name: typed[name] for name in ("figure", "part", "trials", "discarded", "source", "dated")},
    }


def _replace(entries: list[Any], shown: list[Any]) -> None:
    """The later issue wins, or else the later entry. A withdrawn one displaces nothing that readers see."""
    for index, entry in enumerate(entries):
        rivals = [each for each in entries[:index] if _are_rivals(entry, each) and not each.is_withdrawn]
        later = [
            each for each in rivals if entry.issue and each.issue and each.issue.number > entry.issue.number
        ]
        entry.replaced_by = later[-1] if later else None
        for rival in () if later else rivals:
            if rival.replaced_by is None and not (entry.is_withdrawn and rival in shown):
                rival.replaced_by = entry
    for entry in entries:
        entry.save()


def _are_rivals(one: Any, other: Any) -> bool:
    is_same_figure = (one.variant, one.figure) == (other.variant, other.figure)
    return is_same_figure and (one.part == other.part or not (one.part and other.part))


class Migration(migrations.Migration):
    dependencies = [("measurements", "0009_entries_and_catalogue")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
