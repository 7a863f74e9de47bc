"""The snapshot that a configuration's next version would hold."""

from collections.abc import Iterable
from dataclasses import replace

from django.db.models import Q

from measurements.models import Configuration, Publication, Run
from measurements.services.entered import entries_of, with_entries
from measurements.services.pooling import pools_of
from measurements.snapshot.values import Pool, Snapshot


def snapshot_with(configuration: Configuration, runs: Iterable[Run]) -> Snapshot:
    """What would be published if `runs` joined the approved ones."""
    wanted = Q(state=Run.State.APPROVED) | Q(pk__in=[run.pk for run in runs])
    pools = pools_of(configuration.runs.filter(wanted))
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
