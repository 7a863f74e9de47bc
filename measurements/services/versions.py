"""The snapshot that a configuration's next version would hold."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet

from measurements.models import Configuration, Correction, Entry, Publication, ReviewEntry, Run
from measurements.services.entered import explained, with_entries, without_entries
from measurements.services.pooling import pools_of
from measurements.snapshot.formats import ENTRIES_FORMAT
from measurements.snapshot.values import EnteredFigure, Pool, Snapshot


def snapshot_with(configuration: Configuration, runs: Iterable[Run]) -> Snapshot:
    """What would be published if `runs` joined the approved ones."""
    wanted = Q(state=Run.State.APPROVED) | Q(pk__in=[run.pk for run in runs])
    pools = pools_of(configuration.runs.filter(wanted))
    return with_entries(describe(configuration, pools), _by_variant(entries_in_force(configuration)))


def restated(
    configuration: Configuration,
    base: Publication | None,
    *,
    runs: QuerySet[Run] | None = None,
    entries: Iterable[Entry] | None = None,
    explanation: str = "",
) -> Snapshot:
    """The approved runs and the entries in force, or only those given, for a version that approves nothing.

    Runs that are pooled as they were in `base` keep its figures, whatever has been corrected since.
    """
    runs = (configuration.runs.all() if runs is None else runs).filter(state=Run.State.APPROVED)
    wanted = set(runs.values_list("variant", "pk"))
    is_same_rate = base and base.snapshot.game_fps == configuration.game_fps
    kept = [
        without_entries(pool)
        for pool in (base.snapshot.pools if base and is_same_rate else ())
        if pool.runs and {run.id for run in pool.runs} == {pk for name, pk in wanted if name == pool.variant}
    ]
    changed = runs.exclude(variant__in=[pool.variant for pool in kept])
    if not wanted:
        changed = runs.none()  # which costs no query, in an import of a thousand rows
    if unchecked := Correction.objects.filter(run__in=changed, published_in=None).first():
        raise ValidationError(
            f"Run {unchecked.run_id} has corrections that are not published. Proof its next version first."
        )
    measured = describe(configuration, (*kept, *pools_of(changed)))
    entries = entries_in_force(configuration) if entries is None else entries
    snapshot = with_entries(measured, _by_variant(entries))
    if base and "coyote" in {name for pool in measured.pools for name in pool.result.figures}:
        snapshot = with_speeds_note(snapshot, base.snapshot.speeds_note)
    if base and not explanation and snapshot.measured_disagreements <= base.snapshot.measured_disagreements:
        explanation = runs_explanation(base)
    return explained(snapshot, explanation)


def as_proofed(snapshot: Snapshot, configuration: Configuration) -> Snapshot:
    """With the editors' words that the next version keeps, unless they are changed."""
    last = last_standing(configuration)
    noted = with_speeds_note(snapshot, last.snapshot.speeds_note if last else "")
    return explained(noted, runs_explanation(last) if last else "")


def entries_in_force(configuration: Configuration) -> QuerySet[Entry]:
    return Entry.objects.in_force().filter(configuration=configuration).select_related("issue")


def last_standing(configuration: Configuration) -> Publication | None:
    standing = Publication.objects.standing().filter(configuration=configuration).order_by("number")
    return standing.last()


def last_version(configuration: Configuration) -> Publication | None:
    """What the next one follows. It may be withdrawn, but not one that readers never saw."""
    unseen = Q(released_at=None, withdrawal__isnull=False)
    return configuration.publications.exclude(unseen).select_related("withdrawal").order_by("number").last()


def runs_explanation(publication: Publication) -> str:
    """Before format 4, an entry's explanation took the place of that of the runs."""
    if publication.format >= ENTRIES_FORMAT:
        return publication.snapshot.runs_explanation
    earlier = Publication.objects.filter(
        configuration=publication.configuration, number__lte=publication.number
    )
    approval = earlier.filter(reviewentry__action=ReviewEntry.Action.APPROVED).order_by("number").last()
    return (
        (approval or publication).snapshot.explanation if publication.snapshot.measured_disagreements else ""
    )


def say_the_same(one: Snapshot, other: Snapshot) -> bool:
    """Apart from what a newer format adds."""

    def bare(snapshot: Snapshot) -> Snapshot:
        pools = (
            replace(
                pool,
                entered=tuple(
                    sorted((replace(e, issue=None, explanation="") for e in pool.entered), key=repr)
                ),
            )
            for pool in snapshot.pools
        )
        return replace(snapshot, pools=tuple(pools), runs_explanation="")

    return bare(one) == bare(other)


def _by_variant(entries: Iterable[Entry]) -> dict[str, list[EnteredFigure]]:
    found = defaultdict(list)
    for entry in entries:
        found[entry.variant].append(entry.stored)
    return found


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
