"""Turns a publication into `measurements.public.rows`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from django.http import HttpRequest
from django.urls import reverse

from measurements.charts.words import caveats
from measurements.engine import results
from measurements.models import Publication
from measurements.public.models import Entry
from measurements.public.rows import (
    PublishedAlternative,
    PublishedCorrection,
    PublishedFigure,
    PublishedFinding,
    PublishedTrial,
)
from measurements.snapshot import Pool, PooledRun, PooledTrial, Snapshot
from publishing.addresses import absolute_url
from publishing.licences import CC_BY

COUNTED = (*results.JUMP_FIGURES[1:], "buffer_delay")
Narrow = TypeVar("Narrow")


def narrowed(shape: type[Narrow], original: object) -> Narrow:
    """Only the fields that `shape` names, so that what is promised is chosen and not inherited."""
    return shape(**{name: getattr(original, name) for name in shape.__annotations__})


class Site:
    def __init__(self, request: HttpRequest) -> None:
        self.origin = absolute_url(request, "")
        self.method = self.url("method")

    def url(self, name: str, *args: object) -> str:
        return self.origin + reverse(name, args=args)

    def whole(self, publication: Publication) -> "Source":
        return Source(
            self, publication.pk, publication.configuration_id, publication.number, publication.snapshot
        )

    def outlined(self, entry: Entry) -> "Source":
        """Quicker, but without trials."""
        return Source(self, entry.pk, entry.configuration_id, entry.number, entry.outline)


@dataclass(frozen=True)
class Source:
    """Makes the rows of one publication."""

    site: Site
    publication: int
    configuration: int
    version: int
    snapshot: Snapshot

    @cached_property
    def page(self) -> str:
        return self.site.url("publication", self.configuration, self.version)

    def figures(self) -> Iterator[PublishedFigure]:
        for pool in self.snapshot.pools:
            for name, whole in pool.result.figures.items():
                yield from (self.figure(pool, name, figure) for figure in (whole, *whole.parts))

    def findings(self) -> Iterator[PublishedFinding]:
        return (
            self.finding(pool, finding) for pool in self.snapshot.pools for finding in pool.result.findings
        )

    def trials(self) -> Iterator[PublishedTrial]:
        pools = self.snapshot.pools
        return (self.trial(pool, run, trial) for pool in pools for run in pool.runs for trial in run.trials)

    def figure(self, pool: Pool, name: str, figure: results.Figure) -> PublishedFigure:
        return PublishedFigure(**self._place(pool), **self.measure(pool, name, figure))

    def finding(self, pool: Pool, finding: results.Finding) -> PublishedFinding:
        return PublishedFinding(**self._place(pool), **self.observed(finding))

    def measure(self, pool: Pool, name: str, figure: results.Figure) -> dict[str, Any]:
        entries = [entry for entry in pool.entered if entry.figure == name]
        own = [entry for entry in entries if entry.part == figure.label]
        return {
            "name": name,
            "part": figure.label,
            "status": figure.status,
            "min": figure.min,
            "max": figure.max,
            "unit": "game frames",
            "min_ms": figure.min_ms,
            "max_ms": figure.max_ms,
            "trials": figure.trials,
            "values": figure.values,
            "needs": figure.needs,
            "discarded": figure.discarded,
            "speed": figure.speed,
            "seen_on_camera": figure.seen_on_camera,
            "entered": bool(entries),
            "entered_source": "; ".join(
                dict.fromkeys(entry.source for entry in own or entries if entry.source)
            ),
            "entered_trials": [count for entry in own for count in entry.trials],
            "by_hand": any(term == "by_hand" for _, term in caveats(pool, name)),
            "definition": f"{self.site.method}#{name}",
            "version": self.version,
            "licence": CC_BY.id,
        }

    def observed(self, finding: results.Finding) -> dict[str, Any]:
        return {
            "cause": finding.cause,
            "message": finding.message,
            "figures": finding.figures,
            "evidence": finding.evidence,
            "physics_hz": finding.physics_hz,
            "definition": f"{self.site.method}#cause-{finding.cause}",
            "version": self.version,
            "licence": CC_BY.id,
        }

    def trial(self, pool: Pool, run: PooledRun, trial: PooledTrial) -> PublishedTrial:
        measured = trial.measured
        counts: dict[str, Any] = {}
        for name in COUNTED:
            counts[f"{name}_min"], counts[f"{name}_max"] = measured.counts.get(name, (None, None))
        return PublishedTrial(
            **self._place(pool),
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
            corrections=[narrowed(PublishedCorrection, mark) for mark in trial.corrections],
            alternatives=[narrowed(PublishedAlternative, mark) for mark in trial.alternatives],
            contributor=run.contributor,
            version=self.version,
            licence=CC_BY.id,
        )

    def _place(self, pool: Pool) -> dict[str, Any]:
        return {
            "game": self.snapshot.game,
            "platform": self.snapshot.platform,
            "game_fps": self.snapshot.game_fps,
            "variant": pool.variant,
            "is_demonstration": self.snapshot.is_demonstration,
            "configuration": self.configuration,
            "publication": self.publication,
            "page": self.page,
        }
