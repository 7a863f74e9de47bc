"""Which entries are in force: one for each figure and part. Call these with the site locked."""

from collections import defaultdict
from collections.abc import Iterable

from django.core.exceptions import ValidationError

from measurements.models import Configuration, Entry, Publication
from measurements.snapshot.values import WINDOWS


def put_in_place(configuration: Configuration, new: Iterable[Entry]) -> None:
    """Save them. Each replaces its rivals, unless one of those appeared later."""
    standing = list(Entry.objects.standing().filter(configuration=configuration).select_related("issue"))
    for entry in new:
        rivals = [each for each in standing if each.is_rival_of(entry)]
        entry.replaced_by = next((each for each in reversed(rivals) if entry.is_older_than(each)), None)
        entry.save()
        if rivals and entry.replaced_by is None:
            Entry.objects.filter(pk__in=[each.pk for each in rivals], replaced_by=None).update(
                replaced_by=entry
            )


def settle(configuration: Configuration) -> None:
    """After entries have come from another configuration: of two rivals, the later stays in force."""
    kept: list[Entry] = []
    for entry in Entry.objects.in_force().filter(configuration=configuration).select_related("issue"):
        rivals = [each for each in kept if each.is_rival_of(entry)]
        if later := next((each for each in rivals if entry.is_older_than(each)), None):
            Entry.objects.filter(pk=entry.pk).update(replaced_by=later)
        else:
            Entry.objects.filter(pk__in=[each.pk for each in rivals]).update(replaced_by=entry)
            kept = [*(each for each in kept if each not in rivals), entry]


def successor(entry: Entry) -> Entry:
    """The last of those that replaced it in turn, or itself."""
    while entry.replaced_by:
        entry = entry.replaced_by
    return entry


def check_together(entries: Iterable[Entry]) -> None:
    """Refuse parts that make no window together."""
    windows = defaultdict(list)
    for entry in entries:
        if entry.figure in WINDOWS:
            windows[entry.variant, entry.figure].append(entry)
    for (_, figure), parts in windows.items():
        if {Entry.Counted.BY_HAND, Entry.Counted.CORRECTED} <= {part.counted for part in parts}:
            raise ValidationError(
                f"The {figure} window would be part hand count and part corrected for delay. Enter all "
                "of its speeds or cases the same way, or remove the others first."
            )
        if any(part.discarded for part in parts) and "none" not in {p.part for p in parts if not p.discarded}:
            raise ValidationError("A case is discarded only against a buffer with no direction held.")


def withdraw_with(publication: Publication) -> None:
    """Those of its entries that no other version holds. One that readers never saw leaves no trace."""
    others = Publication.objects.standing().filter(configuration=publication.configuration)
    held = publication.entries.filter(configuration=publication.configuration)
    for pk in list(held.exclude(publications__in=others).values_list("pk", flat=True)):
        entry = Entry.objects.get(pk=pk)
        if entry.publications.exclude(released_at=None).exists():
            entry.is_withdrawn = True
            entry.save(update_fields=["is_withdrawn"])
        else:
            entry.replaces.update(replaced_by=entry.replaced_by)
            entry.delete()
