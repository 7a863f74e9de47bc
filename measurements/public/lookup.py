"""Finds a publication by its address, for any reader or for whoever holds an issue's preview link."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q
from django.urls import reverse

from measurements.models import Issue, Publication
from measurements.models.publications import PublicationQuerySet
from measurements.public.references import Reference
from measurements.snapshot.values import Pool, Snapshot

RELATED = ("configuration__game", "issue", "withdrawal")


class Missing(LookupError):
    """Its message is for the reader, and is the same whether or not an unpublished record exists."""


@dataclass(frozen=True)
class Subject:
    """One variant of one version. If that is withdrawn, it has no figures to show."""

    reference: Reference
    publication: Publication
    path: str
    is_superseded: bool
    snapshot: Snapshot | None = None
    pool: Pool | None = None

    @property
    def game(self) -> str:
        return self.snapshot.game if self.snapshot else self.publication.configuration.game.title


@dataclass(frozen=True)
class Lookup:
    preview: Issue | None = None

    def announced(self) -> PublicationQuerySet:
        return Publication.objects.announced(self.preview).select_related(*RELATED)

    def find(self, configuration: int, version: int | None = None) -> Publication:
        return self._find([Reference(configuration, version)])[0][0]

    def subjects(self, references: Sequence[Reference]) -> list[Subject]:
        return [
            self._subject(asked, *found)
            for asked, found in zip(references, self._find(references), strict=True)
        ]

    def path(self, publication: Publication) -> str:
        if self.preview and not publication.is_released:
            address = [self.preview.preview_token, publication.configuration_id, publication.number]
            return reverse("preview-publication", args=address)
        return publication.get_absolute_url()

    def _find(self, references: Sequence[Reference]) -> list[tuple[Publication, bool]]:
        """Each with whether it is superseded. At most three queries, however many are asked for."""
        wanted = Q(configuration__in=[reference.configuration for reference in references])
        ids: dict[tuple[int, int | None], int] = {}
        rows = self.announced().filter(wanted).order_by("number").values_list("configuration", "number", "pk")
        for configuration, number, pk in rows:
            ids[configuration, number] = ids[configuration, None] = pk
        keys = [(reference.configuration, reference.version) for reference in references]
        for key in keys:
            if key not in ids:
                raise Missing(f"Nothing is published as measurement {Reference(*key)}.")
        asked = {ids[key] for key in keys}
        found = Publication.objects.public(self.preview).select_related(*RELATED).in_bulk(asked)
        found |= self.announced().in_bulk(asked - found.keys())  # the withdrawn ones
        return [(found[ids[key]], ids[key] != ids[key[0], None]) for key in keys]

    def _subject(self, reference: Reference, publication: Publication, is_superseded: bool) -> Subject:
        path = self.path(publication)
        if publication.is_withdrawn:
            return Subject(reference, publication, path, is_superseded)
        pools = publication.snapshot.pools
        named = (pool for pool in pools if pool.variant.casefold() == reference.variant.casefold())
        pool = next(named, None if reference.variant else pools[0])
        if pool is None:
            known = ", ".join(pool.variant or "the standard jump" for pool in pools)
            raise Missing(f"Measurement {reference} names a variant that it does not have. It has: {known}.")
        return Subject(reference, publication, path, is_superseded, publication.snapshot, pool)
