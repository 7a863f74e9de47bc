"""What an editor does: approve runs, which freezes a publication, or reject one."""

import hashlib
from collections.abc import Sequence

import msgspec
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Max

from accounts.access import EDITORS_ONLY
from accounts.models import User
from measurements import engine
from measurements.engine import serial
from measurements.models import Configuration, Publication, ReviewEntry, Run
from measurements.services.pooling import snapshot_with
from measurements.snapshot import Snapshot


def fingerprint(snapshot: Snapshot) -> str:
    return hashlib.sha256(msgspec.json.encode(snapshot, order="deterministic")).hexdigest()


@transaction.atomic
def approve(
    *, runs: Sequence[Run], editor: User | None, note: str = "", shown: str | None = None
) -> Publication:
    """Publish `runs` with their configuration's approved ones.

    `shown` is the fingerprint of what the editor looked at. Only the demonstration needs no editor.
    """
    # Runs before their configuration: the order in which a contributor's changes lock them.
    runs = list(Run.objects.select_for_update().filter(pk__in=[run.pk for run in runs]).order_by("pk"))
    if len({run.configuration_id for run in runs}) != 1:
        raise ValidationError("Choose one or more runs of one configuration.")
    configuration = Configuration.objects.select_for_update().get(pk=runs[0].configuration_id)
    if not (editor.is_editor if editor else configuration.game.is_demonstration):
        raise PermissionDenied(EDITORS_ONLY)
    for run in runs:
        _check_waiting(run)
    snapshot = snapshot_with(configuration, runs)
    if shown is not None and shown != fingerprint(snapshot):
        raise ValidationError("The figures changed after you opened this page. Check them again.")
    if snapshot.disagrees and not note.strip():
        raise ValidationError({"note": "Trials disagree. Explain to readers what that shows."})

    newest = configuration.publications.aggregate(number=Max("number"))["number"] or 0
    publication = Publication(
        configuration=configuration,
        number=newest + 1,
        content=serial.dump(snapshot),
        engine_version=engine.VERSION,
        editor=editor,
        editor_name=str(editor or ""),
        self_approved=editor is not None and any(run.contributor_id == editor.pk for run in runs),
        note=note.strip(),
    )
    publication.full_clean()
    publication.save()
    publication.runs.set([run.id for pool in snapshot.pools for run in pool.runs])
    for run in runs:
        run.state = Run.State.APPROVED
        run.save(update_fields=["state"])
        _log(run, ReviewEntry.Action.APPROVED, editor, publication.note, publication)
    return publication


@transaction.atomic
def reject(*, run: Run, editor: User, reason: str) -> None:
    if not editor.is_editor:
        raise PermissionDenied(EDITORS_ONLY)
    if not reason.strip():
        raise ValidationError({"reason": "Tell the contributor why."})
    run.refresh_from_db(from_queryset=Run.objects.select_for_update())
    _check_waiting(run)
    run.state, run.message = Run.State.REJECTED, reason.strip()
    run.save(update_fields=["state", "message"])
    _log(run, ReviewEntry.Action.REJECTED, editor, run.message)


def _check_waiting(run: Run) -> None:
    if run.state != Run.State.MEASURED:
        raise ValidationError(f"{run} is not waiting for an editor: {run.get_state_display().lower()}.")


def _log(
    run: Run, action: str, editor: User | None, reason: str, publication: Publication | None = None
) -> None:
    ReviewEntry.objects.create(
        run=run,
        action=action,
        editor=editor,
        editor_name=str(editor or ""),
        reason=reason,
        publication=publication,
    )
