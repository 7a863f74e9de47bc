"""Figures from the stored trials of several runs. No video is touched."""

import dataclasses
from collections.abc import Iterable, Sequence

from django.db.models import Q, QuerySet

from measurements.engine import results, serial
from measurements.engine.observation import Observation
from measurements.models import Analysis, Configuration, Run
from measurements.snapshot import Pool, PooledRun, PooledTrial, Snapshot

UNCONFIRMED = "The change of direction is not confirmed."


def pool_for(run: Run) -> Pool:
    """`run` as its contributor sees it: with the approved runs and their own other ones."""
    wanted = Q(pk=run.pk)
    if run.state != Run.State.REJECTED:
        wanted |= Q(state=Run.State.APPROVED)
        if run.contributor_id:
            wanted |= Q(state=Run.State.MEASURED, contributor=run.contributor_id)
    return _pool(run.variant, _fetch(run.configuration.runs.filter(wanted, variant=run.variant)))


def snapshot_with(configuration: Configuration, runs: Iterable[Run]) -> Snapshot:
    """What would be published if `runs` joined the approved ones."""
    wanted = Q(state=Run.State.APPROVED) | Q(pk__in=[run.pk for run in runs])
    everything = _fetch(configuration.runs.filter(wanted))
    return Snapshot(
        game=configuration.game.title,
        is_demonstration=configuration.game.is_demonstration,
        platform=configuration.platform,
        game_fps=configuration.game_fps,
        version=configuration.version,
        display=configuration.display,
        controller=configuration.controller,
        settings=configuration.settings,
        pools=tuple(
            _pool(variant, [run for run in everything if run.variant == variant])
            for variant in sorted({run.variant for run in everything})
        ),
    )


def with_speeds_note(snapshot: Snapshot, note: str) -> Snapshot:
    """An editor's word that the game has fewer than three speeds completes that item of the checklist."""
    if not note:
        return snapshot
    pools = []
    for pool in snapshot.pools:
        checklist = tuple(
            dataclasses.replace(item, need=item.have, missing="")
            if item.key == "speeds" and item.have
            else item
            for item in pool.result.checklist
        )
        pools.append(dataclasses.replace(pool, result=dataclasses.replace(pool.result, checklist=checklist)))
    return dataclasses.replace(snapshot, pools=tuple(pools), speeds_note=note)


def _fetch(runs: QuerySet[Run]) -> list[Run]:
    runs = runs.select_related("analysis", "contributor").defer("analysis__observation")
    return list(runs.prefetch_related("trials").order_by("pk"))


def _pool(variant: str, runs: Sequence[Run]) -> Pool:
    from measurements.engine.agreement import agree  # loads NumPy, which only pooling needs

    stored = {run.pk: _stored_reading(run) for run in runs}
    readings = stored | _with_borrowed_boundaries(stored)
    pooled = tuple(_describe(run, readings[run.pk], stored[run.pk]) for run in runs)
    counted = [
        dataclasses.replace(
            readings[run.id], trials=tuple(trial.measured for trial in run.trials if not trial.left_out)
        )
        for run in pooled
    ]
    return Pool(variant=variant, runs=pooled, result=agree(counted))


def _stored_reading(run: Run) -> results.Reading:
    # The run's spelling of its case is the one that pools.
    rest = {"trials": [trial.data for trial in run.trials.all()], "case": run.case or None}
    return serial.load(results.Reading, run.analysis.reading | rest)


def _with_borrowed_boundaries(stored: dict[int, results.Reading]) -> dict[int, results.Reading]:
    """New readings of the coyote runs that have no walk-off of their own."""
    from measurements.engine.trials import read_trials

    coyote = {pk: reading for pk, reading in stored.items() if reading.protocol == "coyote"}
    lenders = [pk for pk, reading in coyote.items() if reading.has_boundary]
    borrowers = [pk for pk in coyote if pk not in lenders]
    if not (lenders and borrowers):
        return {}
    rows = Analysis.objects.filter(run__in=list(coyote)).values_list("run", "observation")
    seen = {pk: serial.load(Observation, observation) for pk, observation in rows}
    return {pk: read_trials(seen[pk], [seen[lender] for lender in lenders]) for pk in borrowers}


def _describe(run: Run, reading: results.Reading, own: results.Reading) -> PooledRun:
    unconfirmed = {
        trial.number
        for trial in run.trials.all()
        if run.needs_flips_confirmed and trial.kind == "buffer" and not trial.flip_confirmed
    }
    probe = run.probe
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
        trials=tuple(
            PooledTrial(number, trial, UNCONFIRMED if number in unconfirmed else "")
            for number, trial in enumerate(reading.trials, 1)
        ),
        ledge=own.ledge,
        borrows_boundary=reading.has_boundary and not own.has_boundary,
        stills_are_public=run.stills_are_public,
    )
