"""The editors' view of everyone's runs."""

from django.db.models import Q, QuerySet

from measurements.models import Run


def filtered(*, state: str = "", protocol: str = "", search: str = "", marking: str = "") -> QuerySet[Run]:
    """By default those that wait for an editor. Oldest first."""
    runs = Run.objects.select_related("configuration__game", "contributor")
    if state != "any":
        runs = runs.filter(state=state or Run.State.MEASURED)
    if protocol:
        runs = runs.filter(protocol=protocol)
    if marking == "by_hand":
        runs = runs.filter(analysis__by_hand=True)
    elif marking:
        runs = runs.filter(corrections__isnull=marking == "untouched").distinct()
    for word in search.split()[:10]:
        runs = runs.filter(
            Q(configuration__game__title__icontains=word)
            | Q(configuration__platform__icontains=word)
            | Q(contributor__username__icontains=word)
            | Q(contributor__name__icontains=word)
        )
    return runs.order_by("pk")
