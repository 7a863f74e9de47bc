"""Turns a publication into `measurements.public.rows`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from msgspec import UNSET, UnsetType

from measurements.charts.figures import DisplayFigure, measured_figures
from measurements.charts.motion import DisplayQuantity, measured_motion, trial_motion
from measurements.models import Publication
from measurements.public.entry_rows import entered_trials, entry_row
from measurements.public.models import IndexedPublication
from measurements.public.rows import (
    Format1Correction,
    Placed,
    PublishedAdvice,
    PublishedAlternative,
    PublishedCorrection,
    PublishedEntry,
    PublishedFigure,
    PublishedFinding,
    PublishedMotion,
    PublishedTrial,
    PublishedTrialMotion,
    Selected,
    Shape,
    select,
)
from measurements.snapshot.formats import ENTRIES_FORMAT, FORMAT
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
        place = publication.pk, publication.configuration_id, publication.number
        return RowBuilder(self, *place, publication.snapshot, publication.has_motion)

    def for_files(self, publication: Publication) -> "RowBuilder":
        """A publication's files keep their bytes, so they gain no field that is newer than its format."""
        return replace(self.whole(publication), format=publication.format)

    def outlined(self, indexed: IndexedPublication) -> "RowBuilder":
        """Quicker, but without trials."""
        place = indexed.pk, indexed.configuration_id, indexed.number
        return RowBuilder(self, *place, indexed.outline, indexed.has_motion)


@dataclass(frozen=True)
class RowBuilder:
    """Makes the rows of one publication."""

    site: SiteUrls
    publication: int
    configuration: int
    version: int
    snapshot: Snapshot
    has_motion: bool
    format: int = FORMAT

    @cached_property
    def page(self) -> str:
        return self.site.url("publication", self.configuration, self.version)

    def figures(self) -> Iterator[Shape]:
        for pool in self.snapshot.pools:
            for whole in measured_figures(pool):
                yield from (self.figure(pool, figure) for figure in (whole, *whole.parts))

    def motion(self) -> Iterator[Shape]:
        return (self.quantity(pool, each) for pool in self.snapshot.pools for each in measured_motion(pool))

    def trial_motion(self) -> Iterator[Shape]:
        for pool in self.snapshot.pools:
            for run in pool.runs:
                yield from (
                    self.cited(PublishedTrialMotion, own.name, self._place(pool), own, trial, run=run.id)
                    for trial in run.trials
                    for own in trial_motion(trial.measured)
                )

    def findings(self) -> Iterator[PublishedFinding]:
        return (
            self.finding(pool, finding) for pool in self.snapshot.pools for finding in pool.result.findings
        )

    def trials(self) -> Iterator[PublishedTrial]:
        for pool in self.snapshot.pools:
            yield from (self.trial(pool, run, trial) for run in pool.runs for trial in run.trials)
            for entry in pool.entered if self.format >= ENTRIES_FORMAT else ():
                yield from entered_trials(self._place(pool), entry, self.version)

    def entries(self) -> Iterator[PublishedEntry]:
        pools = self.snapshot.pools
        return (entry_row(self._place(pool), entry, self.version) for pool in pools for entry in pool.entered)

    def figure(self, pool: Pool, figure: DisplayFigure) -> Shape:
        return self.cited(PublishedFigure, figure.name, self._place(pool), figure, advice=self.advice(figure))

    def advice(self, figure: DisplayFigure) -> PublishedAdvice | UnsetType | None:
        if not self.has_motion:
            return UNSET
        return select(PublishedAdvice, figure.advice) if figure.advice else None

    def quantity(self, pool: Pool, quantity: DisplayQuantity) -> Shape:
        return self.cited(PublishedMotion, quantity.name, self._place(pool), quantity)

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
            motion=measured.motion if self.has_motion else UNSET,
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
