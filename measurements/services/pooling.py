"""Figures from the stored trials of several runs. No video is touched."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.db.models import Q, QuerySet, prefetch_related_objects

from measurements.engine import results, serial
from measurements.engine.observation import Observation
from measurements.models import Analysis, Configuration, Publication, Run
from measurements.services.entered import entries_of, with_entries
from measurements.services.footage import without_copies
from measurements.services.from_engine import stored_ledge, stored_result
from measurements.services.replay import Replayed, replay
from measurements.snapshot.values import ALTERNATIVES, Evidence, Pool, PooledRun, PooledTrial, Snapshot

UNCONFIRMED = "The change of direction is not confirmed."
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
    return _readings(
        [other for other in _runs_pooled_with(run, published) if other.protocol == run.protocol]
    )[run.pk]


def replayed(run: Run) -> Replayed:
    return _replay(run, engine_reading(run))


def snapshot_with(configuration: Configuration, runs: Iterable[Run]) -> Snapshot:
    """What would be published if `runs` joined the approved ones."""
    wanted = Q(state=Run.State.APPROVED) | Q(pk__in=[run.pk for run in runs])
    everything = _fetch(configuration.runs.filter(wanted))
    pools = tuple(
        _pool(variant, [run for run in everything if run.variant == variant])[0]
        for variant in sorted({run.variant for run in everything})
    )
    last = last_standing(configuration)
    return with_entries(describe(configuration, pools), entries_of(last.snapshot) if last else {})


def last_standing(configuration: Configuration) -> Publication | None:
    standing = Publication.objects.standing().filter(configuration=configuration).order_by("number")
    return standing.last()


def describe(configuration: Configuration, pools: tuple[Pool, ...] = ()) -> Snapshot:
    return Snapshot(
        game=configuration.game.title,
        is_demonstration=configuration.game.is_demonstration,
        platform=configuration.platform,
        game_fps=float(configuration.game_fps),
        version=configuration.version,
        display=configuration.display,
        controller=configuration.controller,
        settings=configuration.settings,
        pools=pools,
    )


def with_speeds_note(snapshot: Snapshot, note: str) -> Snapshot:
    """An editor's word that the game has fewer than three speeds completes that item of the checklist."""
    if not note:
        return snapshot
    pools = []
    for pool in snapshot.pools:
        checklist = tuple(
            replace(item, need=item.have, missing="") if item.key == "speeds" and item.have else item
            for item in pool.result.checklist
        )
        pools.append(replace(pool, result=replace(pool.result, checklist=checklist)))
    return replace(snapshot, pools=tuple(pools), speeds_note=note)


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

    readings = _readings(runs)
    pooled, counted, replays = [], [], {}
    for run in runs:
        replays[run.pk] = corrected = _replay(
            run, readings[run.pk], None if run.contributor_id == owner else until
        )
        pooled.append(_describe_run(run, readings[run.pk], corrected.trials))
        pairs = zip(corrected.reading.trials, pooled[-1].trials, strict=True)
        trials = tuple(trial for trial, described in pairs if not described.left_out)
        counted.append(replace(corrected.reading, trials=trials))
    return Pool(variant=variant, runs=tuple(pooled), result=stored_result(agree(counted))), replays


def _replay(run: Run, reading: results.Reading, until: int | None = None) -> Replayed:
    """With `until`, only the corrections that were in that publication."""
    corrections = list(run.corrections.all())
    if until is not None:
        corrections = [each for each in corrections if each.published_in_id and each.published_in_id <= until]
    return replay(reading, corrections, run.frame_times.seconds if corrections else ())


def _readings(runs: Sequence[Run]) -> dict[int, results.Reading]:
    """A coyote run that has no walk-off of its own is read again, with the others' boundary."""
    from measurements.engine.trials import read_trials

    stored = {run.pk: _saved_reading(run) for run in runs}
    coyote = [run.pk for run in runs if run.protocol == "coyote" and not run.analysis.by_hand]
    lenders = [pk for pk in coyote if stored[pk].has_boundary]
    borrowers = [pk for pk in coyote if pk not in lenders]
    if not (lenders and borrowers):
        return stored
    rows = Analysis.objects.filter(run__in=coyote).values_list("run", "observation")
    seen = {pk: serial.load(Observation, observation) for pk, observation in rows}
    lent = [seen[pk] for pk in lenders if pk in seen]  # a run may have been deleted meanwhile
    return stored | {pk: read_trials(seen[pk], lent) for pk in borrowers if pk in seen}


def _saved_reading(run: Run) -> results.Reading:
    # The run's spelling of its case is the one that pools.
    rest = {"trials": [trial.data for trial in run.trials.all()], "case": run.case or None}
    return serial.load(results.Reading, run.analysis.reading | rest)


def _describe_run(run: Run, reading: results.Reading, trials: Sequence[PooledTrial]) -> PooledRun:
    unconfirmed = {
        trial.number
        for trial in run.trials.all()
        if run.needs_flips_confirmed and trial.kind == "buffer" and not trial.flip_confirmed
    }
    trials = [
        replace(trial, left_out=UNCONFIRMED) if trial.number in unconfirmed and not trial.left_out else trial
        for trial in trials
    ]
    probe, own = run.probe, _saved_reading(run)
    return PooledRun(
        id=run.pk,
        protocol=run.protocol,
        case=run.case,
        contributor=str(run.contributor or ""),
        sha256=run.sha256,
        engine_version=run.analysis.engine_version,
        capture_fps=run.analysis.capture_fps,
        game_fps=reading.game_fps,
        frames=run.analysis.frames,
        width=probe.width if probe else 0,
        height=probe.height if probe else 0,
        trials=tuple(trials),
        ledge=stored_ledge(own.ledge) if own.ledge else None,
        borrows_boundary=reading.has_boundary and not own.has_boundary,
        stills_are_public=run.stills_are_public,
        by_hand=run.analysis.by_hand,
        evidence=_evidence(run, trials),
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
