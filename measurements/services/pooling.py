"""Figures from the stored trials of several runs. No video is touched."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Q, QuerySet, prefetch_related_objects

from measurements.engine import results
from measurements.models import Publication, Run
from measurements.services.flips import leave_out_unflipped
from measurements.services.footage import without_copies
from measurements.services.from_engine import stored_ledge, stored_result, stored_set_aside
from measurements.services.readings import readings_of, saved_reading
from measurements.services.replay import Replayed, replay
from measurements.snapshot.values import ALTERNATIVES, Evidence, Pool, PooledRun, PooledTrial

UNDER_WAY = (Run.State.BY_HAND, Run.State.MEASURED, Run.State.CHANGES)


def pool_for(run: Run) -> Pool:
    """`run` as its contributor sees it: with their own other runs, and with what readers can see."""
    return pool_and_replay(run)[0]


def pool_and_replay(run: Run) -> tuple[Pool, Replayed]:
    """`pool_for`, with the replay from which the run's own trials came."""
    published = Publication.objects.current().filter(configuration=run.configuration_id).first()
    # Other people's runs count as they were published, without an editor's later corrections.
    until = published.pk if published else None
    pool, replays = _pool(run.variant, _runs_pooled_with(run, published), run.contributor_id, until)
    return pool, replays[run.pk]


def engine_reading(run: Run) -> results.Reading:
    """Before any correction, with the trials numbered as in `pool_for`."""
    published = Publication.objects.current().filter(configuration=run.configuration_id).first()
    pooled = _runs_pooled_with(run, published)
    return readings_of([other for other in pooled if other.pk == run.pk], pooled)[run.pk]


def replayed(run: Run) -> Replayed:
    return _replay(run, engine_reading(run))


def pools_of(runs: QuerySet[Run]) -> tuple[Pool, ...]:
    """One pool for each variant among `runs`, with every correction applied."""
    found = _fetch(runs)
    return tuple(
        _pool(variant, [run for run in found if run.variant == variant])[0]
        for variant in sorted({run.variant for run in found})
    )


def _runs_pooled_with(run: Run, published: Publication | None) -> list[Run]:
    wanted = Q(pk=run.pk)
    if run.state != Run.State.REJECTED:
        if published:
            wanted |= Q(state=Run.State.APPROVED, pk__in=published.runs.all())
        if run.contributor_id:
            wanted |= Q(state__in=[*UNDER_WAY, Run.State.APPROVED], contributor=run.contributor_id)
    found = _fetch(run.configuration.runs.filter(wanted, variant=run.variant))
    distinct = without_copies(sorted(found, key=lambda other: other.pk != run.pk))
    return [other for other in found if other in distinct]


def _fetch(runs: QuerySet[Run]) -> list[Run]:
    runs = runs.select_related("analysis", "contributor").defer("analysis__observation")
    found = list(runs.prefetch_related("trials", "corrections", "stills").order_by("pk"))
    corrected = [run for run in found if run.corrections.all()]
    prefetch_related_objects(corrected, "frame_times")
    # One that has lost its times was deleted between these queries.
    return [run for run in found if run not in corrected or hasattr(run, "frame_times")]


def _pool(
    variant: str, runs: Sequence[Run], owner: int | None = None, until: int | None = None
) -> tuple[Pool, dict[int, Replayed]]:
    from measurements.engine.agreement import agree  # loads NumPy, which only pooling needs

    readings = readings_of(runs, runs)
    pooled, counted, replays = [], [], {}
    for run in runs:
        replays[run.pk] = corrected = _replay(
            run, readings[run.pk], None if run.contributor_id == owner else until
        )
        listed = leave_out_unflipped(run, corrected.trials)
        pairs = zip(corrected.reading.trials, listed, strict=True)
        trials = tuple(trial for trial, described in pairs if not described.left_out)
        counted.append(replace(corrected.reading, trials=trials))
        pooled.append(_describe_run(run, counted[-1], listed, readings[run.pk].has_boundary))
    return Pool(variant=variant, runs=tuple(pooled), result=stored_result(agree(counted))), replays


def _replay(run: Run, reading: results.Reading, until: int | None = None) -> Replayed:
    """With `until`, only the corrections that were in that publication."""
    corrections = list(run.corrections.all())
    if until is not None:
        corrections = [each for each in corrections if each.published_in_id and each.published_in_id <= until]
    return replay(reading, corrections, run.frame_times.seconds if corrections else ())


def _describe_run(
    run: Run, reading: results.Reading, trials: Sequence[PooledTrial], has_boundary: bool
) -> PooledRun:
    """`reading` has the corrected trials that count. `has_boundary` is from before any correction."""
    probe, own = run.probe, saved_reading(run)
    is_mixed = run.protocol == Run.Protocol.MIXED
    return PooledRun(
        id=run.pk,
        protocol=run.protocol,
        case=run.case,
        contributor=run.credit,
        sha256=run.sha256,
        engine_version=run.analysis.engine_version,
        capture_fps=run.analysis.capture_fps,
        game_fps=reading.game_fps,
        frames=run.analysis.frames,
        width=probe.width if probe else 0,
        height=probe.height if probe else 0,
        trials=tuple(trials),
        ledge=stored_ledge(own.ledge) if own.ledge else None,
        borrows_boundary=has_boundary and not own.has_boundary,
        stills_are_public=run.stills_are_public,
        by_hand=run.analysis.by_hand,
        evidence=_evidence(run, trials),
        play=tuple(map(stored_set_aside, reading.play)),
        mixes=tuple(filter(reading.gives, run.trial_kinds)) if is_mixed else (),
    )


def _evidence(run: Run, trials: Sequence[PooledTrial]) -> tuple[Evidence, ...]:
    """The stills of one counted trial, as far as its events still lie on them."""
    stills = {still.frame for still in run.stills.all()}
    shown = (
        tuple(
            Evidence(trial.number, event, frame)
            for event in ALTERNATIVES
            if (frame := getattr(trial.measured, event)) in stills
        )
        for trial in trials
        if not trial.left_out
    )
    return max(shown, key=len, default=())
