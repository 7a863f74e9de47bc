"""Turns a publication into `measurements.public.rows`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from measurements.charts.figures import DisplayFigure, measured_figures
from measurements.models import Publication
from measurements.public.models import IndexedPublication
from measurements.public.rows import (
    Format1Correction,
    Placed,
    PublishedAlternative,
    PublishedCorrection,
    PublishedFigure,
    PublishedFinding,
    PublishedTrial,
    Selected,
    Shape,
    select,
)
from measurements.snapshot.formats import FORMAT
from measurements.snapshot.values import (
    JUMP_FIGURES,
    AppliedCorrection,
    Pool,
    PooledRun,
    PooledTrial,
    Snapshot,
    StoredFinding,
)
from publishing.addresses import absolute_url
from publishing.licences import CC_BY

COUNTED = (*JUMP_FIGURES[1:], "buffer_delay")


class SiteUrls:
    def __init__(self, request: HttpRequest) -> None:
        self.origin = absolute_url(request, "")
        self.method = self.url("method")

    def url(self, name: str, *args: object) -> str:
        return self.origin + reverse(name, args=args)

    def whole(self, publication: Publication) -> "RowBuilder":
        return RowBuilder(
            self, publication.pk, publication.configuration_id, publication.number, publication.snapshot
        )

    def for_files(self, publication: Publication) -> "RowBuilder":
        """A publication's files keep their bytes, so they gain no field that is newer than its format."""
        return replace(self.whole(publication), format=publication.format)

    def outlined(self, indexed: IndexedPublication) -> "RowBuilder":
        """Quicker, but without trials."""
        return RowBuilder(self, indexed.pk, indexed.configuration_id, indexed.number, indexed.outline)


@dataclass(frozen=True)
class RowBuilder:
    """Makes the rows of one publication."""

    site: SiteUrls
    publication: int
    configuration: int
    version: int
    snapshot: Snapshot
    format: int = FORMAT

    @cached_property
    def page(self) -> str:
        return self.site.url("publication", self.configuration, self.version)

    def figures(self) -> Iterator[Shape]:
        for pool in self.snapshot.pools:
            for whole in measured_figures(pool):
                yield from (self.figure(pool, figure) for figure in (whole, *whole.parts))

    def findings(self) -> Iterator[PublishedFinding]:
        return (
            self.finding(pool, finding) for pool in self.snapshot.pools for finding in pool.result.findings
        )

    def trials(self) -> Iterator[PublishedTrial]:
        pools = self.snapshot.pools
        return (self.trial(pool, run, trial) for pool in pools for run in pool.runs for trial in run.trials)

    def figure(self, pool: Pool, figure: DisplayFigure) -> Shape:
        return self.cited(PublishedFigure, figure.name, self._place(pool), figure)

    def finding(self, pool: Pool, finding: StoredFinding) -> PublishedFinding:
        return self.cited(PublishedFinding, f"cause-{finding.cause}", self._place(pool), finding)

    def cited(self, shape: type[Selected], term: str, *sources: object, **given: Any) -> Selected:
        """With its definition, which is `term` on the method page, its version and its licence."""
        definition = f"{self.site.method}#{term}"
        return select(shape, *sources, definition=definition, version=self.version, licence=CC_BY.id, **given)

    def trial(self, pool: Pool, run: PooledRun, trial: PooledTrial) -> PublishedTrial:
        measured = trial.measured
        counts: dict[str, Any] = {}
        for name in COUNTED:
            counts[f"{name}_min"], counts[f"{name}_max"] = measured.counts.get(name, (None, None))
        return PublishedTrial(
            **vars(self._place(pool)),
            **counts,
            run=run.id,
            protocol=run.protocol,
            case=run.case,
            capture_fps=run.capture_fps,
            number=trial.number,
            kind=measured.kind,
            input=measured.input,
            release=measured.release,
            left=measured.left,
            rise=measured.rise,
            apex=measured.apex,
            fall=measured.fall,
            landing=measured.landing,
            response_ms=measured.response_ms,
            held_ms=measured.held_ms,
            accepted=measured.accepted,
            offsets=measured.offsets,
            seen_offset=measured.seen_offset,
            speed=measured.speed,
            heights=measured.heights,
            doubts=measured.doubts,
            note=measured.note,
            left_out=trial.left_out,
            by_hand=run.by_hand or bool(trial.added_by),
            corrections=list(map(self._correction, trial.corrections)),
            alternatives=[select(PublishedAlternative, each) for each in trial.alternatives],
            contributor=run.contributor,
            version=self.version,
            licence=CC_BY.id,
        )

    def _place(self, pool: Pool) -> Placed:
        return Placed(
            game=self.snapshot.game,
            platform=self.snapshot.platform,
            game_fps=self.snapshot.game_fps,
            variant=pool.variant,
            is_demonstration=self.snapshot.is_demonstration,
            configuration=self.configuration,
            publication=self.publication,
            page=self.page,
        )

    def _correction(self, correction: AppliedCorrection) -> Any:
        return select(
            Format1Correction if self.format == 1 else PublishedCorrection,
            correction,
            correction.corrected,
            frame=correction.corrected.number,
            engine_frame=correction.engine.number,
            **{f"engine_{name}": value for name, value in vars(correction.engine).items()},
        )
