"""Figures from the stored trials of several runs. No video is touched."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Q, QuerySet, prefetch_related_objects

from measurements.engine import results
from measurements.models import Correction, Publication, Run
from measurements.services import rig_verdicts
from measurements.services.flips import UNCONFIRMED, leave_out_unflipped
from measurements.services.footage import without_copies
from measurements.services.from_engine import stored_ledge, stored_result, stored_set_aside
from measurements.services.readings import readings_of, saved_reading
from measurements.services.replay import Replayed, replay
from measurements.snapshot.values import ALTERNATIVES, Evidence, Pool, PooledRun, PooledTrial

UNDER_WAY = (Run.State.BY_HAND, Run.State.MEASURED, Run.State.CHANGES)
NONE_CONFIRMED = "No press counts until its change of direction is confirmed."
NONE_COUNTED = "Every press is left out."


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
    """With no event corrected, and with the boundary and the numbers that its trials have in `pool_for`."""
    published = Publication.objects.current().filter(configuration=run.configuration_id).first()
    pooled = _runs_pooled_with(run, published)
    kept = _kept_walk_offs(pooled, run.contributor_id, published.pk if published else None)
    return readings_of([other for other in pooled if other.pk == run.pk], pooled, kept)[run.pk]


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
    if not run.is_private:  # editors can open this run's pool
        wanted &= Q(is_private=False)
    found = _fetch(run.configuration.runs.filter(wanted, variant=run.variant))
    distinct = without_copies(sorted(found, key=lambda other: other.pk != run.pk))
    return [other for other in found if other in distinct]


def _fetch(runs: QuerySet[Run]) -> list[Run]:
    runs = runs.select_related("analysis", "contributor", "rig_check")
    runs = runs.defer("analysis__observation", "rig_check__log_data")
    found = list(runs.prefetch_related("trials", "corrections", "stills").order_by("pk"))
    corrected = [run for run in found if run.corrections.all()]
    prefetch_related_objects(corrected, "frame_times")
    # One that has lost its times was deleted between these queries.
    return [run for run in found if run not in corrected or hasattr(run, "frame_times")]


def _pool(
    variant: str, runs: Sequence[Run], owner: int | None = None, until: int | None = None
) -> tuple[Pool, dict[int, Replayed]]:
    from measurements.engine.agreement import agree  # loads NumPy, which only pooling needs

    kept = _kept_walk_offs(runs, owner, until)
    readings = readings_of(runs, runs, kept)
    pooled, counted, replays = [], [], {}
    for run in runs:
        replays[run.pk] = corrected = _replay(run, readings[run.pk], owner, until)
        listed = leave_out_unflipped(run, corrected)
        counted.append(_counted(corrected.reading, listed))
        has_own = run.analysis.reading.get("has_boundary") and kept.get(run.pk, True)
        pooled.append(_describe_run(run, counted[-1], listed, readings[run.pk].has_boundary and not has_own))
    return Pool(variant=variant, runs=tuple(pooled), result=stored_result(agree(counted))), replays


def _corrections(run: Run, owner: int | None, until: int | None) -> list[Correction]:
    """Those in use. With `until`, a run that is not `owner`'s has only those of that publication."""
    corrections = [each for each in run.corrections.all() if not each.why_unused(run)]
    if until is None or run.contributor_id == owner:
        return corrections
    return [each for each in corrections if each.published_in_id and each.published_in_id <= until]


def _replay(
    run: Run, reading: results.Reading, owner: int | None = None, until: int | None = None
) -> Replayed:
    corrections = _corrections(run, owner, until)
    return replay(reading, corrections, run.frame_times.seconds if corrections else ())


def _kept_walk_offs(runs: Sequence[Run], owner: int | None, until: int | None) -> dict[int, list[int]]:
    """For each run of which a walk-off is left out: the frames at which its other ones fall."""
    kept = {}
    for run in runs:
        if corrections := [each for each in _corrections(run, owner, until) if each.kind == "walk_off"]:
            own = replay(saved_reading(run), corrections, run.frame_times.seconds)
            walks = [trial for trial in own.trials if trial.measured.kind == "walk_off"]
            falls = [walk.measured.fall or 0 for walk in walks if not own.edits[walk.number].is_ignored]
            if len(falls) < len(walks):
                kept[run.pk] = falls
    return kept


def _counted(reading: results.Reading, listed: Sequence[PooledTrial]) -> results.Reading:
    """If none of a window's presses counts, an empty one says why. Its figure would say none was found."""
    pairs = zip(reading.trials, listed, strict=True)
    trials = [trial for trial, described in pairs if not described.left_out]
    reasons = {trial.left_out for trial in listed if trial.measured.kind == reading.protocol}
    if reading.protocol in ("coyote", "buffer") and reasons and all(reasons):
        note = NONE_CONFIRMED if UNCONFIRMED in reasons else NONE_COUNTED
        trials.append(results.Trial(reading.protocol, note=note))
    return replace(reading, trials=tuple(trials))


def _describe_run(
    run: Run, reading: results.Reading, trials: Sequence[PooledTrial], borrows_boundary: bool
) -> PooledRun:
    """`reading` has the corrected trials that count."""
    probe = run.probe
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
        ledge=stored_ledge(reading.ledge) if reading.ledge else None,
        borrows_boundary=borrows_boundary,
        stills_are_public=run.stills_are_public,
        by_hand=run.analysis.by_hand,
        evidence=_evidence(run, trials),
        play=tuple(map(stored_set_aside, reading.play)),
        mixes=tuple(filter(reading.gives, run.trial_kinds)) if is_mixed else (),
        rig_check=rig_verdicts.stored(run.rig_check),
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
