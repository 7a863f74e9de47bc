"""Figures from the stored trials of several runs. No video is touched."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from django.db.models import Q, QuerySet

from measurements.engine import results, serial
from measurements.engine.observation import Observation
from measurements.models import Analysis, Configuration, Publication, Run
from measurements.services.entered import entries_of, with_entries
from measurements.services.from_engine import stored_ledge, stored_result
from measurements.services.replay import Replayed, replay
from measurements.snapshot.values import ALTERNATIVES, Evidence, Pool, PooledRun, PooledTrial, Snapshot

UNCONFIRMED = "The change of direction is not confirmed."
UNDER_WAY = (Run.State.BY_HAND, Run.State.MEASURED, Run.State.CHANGES)


def pool_for(run: Run) -> Pool:
    """`run` as its contributor sees it: with their own other runs, and with what readers can see."""
    published = Publication.objects.current().filter(configuration=run.configuration_id).first()
    # Other people's runs count as they were published, without an editor's later corrections.
    until = published.published_at if published else None
    return _pool(run.variant, _runs_pooled_with(run, published), owner=run.contributor_id, until=until)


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
        _pool(variant, [run for run in everything if run.variant == variant])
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
    return _fetch(run.configuration.runs.filter(wanted, variant=run.variant))


def _fetch(runs: QuerySet[Run]) -> list[Run]:
    runs = runs.select_related("analysis", "contributor").defer("analysis__observation")
    return list(runs.prefetch_related("trials", "corrections", "stills").order_by("pk"))


def _pool(variant: str, runs: Sequence[Run], owner: int | None = None, until: datetime | None = None) -> Pool:
    from measurements.engine.agreement import agree  # loads NumPy, which only pooling needs

    readings = _readings(runs)
    pooled, counted = [], []
    for run in runs:
        corrected = _replay(run, readings[run.pk], None if run.contributor_id == owner else until)
        pooled.append(_describe_run(run, readings[run.pk], corrected.trials))
        pairs = zip(corrected.reading.trials, pooled[-1].trials, strict=True)
        trials = tuple(trial for trial, described in pairs if not described.left_out)
        counted.append(replace(corrected.reading, trials=trials))
    return Pool(variant=variant, runs=tuple(pooled), result=stored_result(agree(counted)))


def _replay(run: Run, reading: results.Reading, until: datetime | None = None) -> Replayed:
    corrections = [each for each in run.corrections.all() if until is None or each.created_at <= until]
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
    return stored | {pk: read_trials(seen[pk], [seen[lender] for lender in lenders]) for pk in borrowers}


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
