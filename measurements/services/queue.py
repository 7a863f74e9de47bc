"""The editors' view of everyone's runs."""

from django.db.models import Q, QuerySet

from accounts.models import User
from accounts.names import holding
from measurements.models import Configuration, DetectedTrial, Run


def filtered(*, state: str = "", protocol: str = "", search: str = "", marking: str = "") -> QuerySet[Run]:
    """By default those that wait for an editor. Oldest first."""
    runs = Run.objects.filter(is_private=False).select_related("configuration__game", "contributor")
    if state != "any":
        runs = runs.filter(state=state or Run.State.MEASURED)
    if protocol:
        tried_it = DetectedTrial.objects.filter(kind=protocol).values("run")
        runs = runs.filter(Q(protocol=protocol) | Q(protocol=Run.Protocol.MIXED, pk__in=tried_it))
    if marking == "by_hand":
        runs = runs.filter(analysis__by_hand=True)
    elif marking:
        runs = runs.filter(corrections__isnull=marking == "untouched").distinct()
    for word in search.split()[:10]:
        configurations = holding(Configuration.objects.all(), ["game__title", "platform"], word)
        people = holding(User.objects.all(), ["username", "name"], word)
        runs = runs.filter(Q(configuration__in=configurations) | Q(contributor__in=people))
    return runs.order_by("pk")
