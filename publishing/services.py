from collections.abc import Iterable

from django.db import transaction

from publishing.models import Imprint


@transaction.atomic
def save_imprints(imprints: Iterable[Imprint]) -> None:
    for imprint in imprints:
        imprint.save()
