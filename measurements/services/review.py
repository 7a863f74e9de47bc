"""What an editor decides: to approve runs, to send one back or reject it, or to withdraw a publication."""

from collections.abc import Sequence
from dataclasses import replace

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from accounts.access import EDITORS_ONLY, check_editor
from accounts.models import User
from accounts.services import notices
from measurements.models import Configuration, Correction, Issue, Publication, ReviewEntry, Run, Withdrawal
from measurements.services import footage, publications
from measurements.services.locks import lock_run, lock_runs
from measurements.services.run_states import Move, can, move
from measurements.services.signals import visibility_changed
from measurements.services.versions import last_standing, snapshot_with, with_speeds_note
from measurements.snapshot.values import Snapshot

Action = ReviewEntry.Action


@transaction.atomic
def approve(
    *,
    runs: Sequence[Run],
    editor: User | None,
    configuration: Configuration | None = None,
    issue: Issue | None = None,
    note: str = "",
    explanation: str = "",
    speeds_note: str = "",
    own_runs: bool = False,
    shown: str | None = None,
) -> Publication:
    """Publish `runs` with their configuration's approved ones. With none, publish corrections to those.

    `shown` is the fingerprint of what the editor looked at. Only the demonstration needs no editor.
    """
    chosen = {run.pk for run in runs}
    runs = lock_runs(chosen)
    if deleted := chosen - {run.pk for run in runs}:
        raise ValidationError(f"Run {min(deleted)} has been deleted.")
    concerned = {run.configuration_id for run in runs} | ({configuration.pk} if configuration else set())
    if len(concerned) != 1:
        raise ValidationError("Choose one or more runs of one configuration.")
    configuration = Configuration.objects.get(pk=concerned.pop())
    if not (editor.is_editor if editor else configuration.game.is_demonstration):
        raise PermissionDenied(EDITORS_ONLY)
    for run in runs:
        _check_waiting(run, Move.APPROVE)
    footage.check_approval(configuration, runs)
    snapshot = snapshot_with(configuration, runs)
    if shown is not None and shown != publications.fingerprint(snapshot):
        raise ValidationError("The figures changed after you opened this page. Check them again.")
    own = unchecked_own_runs(configuration, snapshot, editor)
    if own and editor:
        _check_may_approve_own(editor, own, own_runs)
    snapshot = with_speeds_note(replace(snapshot, explanation=explanation.strip()), speeds_note.strip())
    last = publications.newest_publication(configuration)
    if not snapshot.pools:
        raise ValidationError("There is nothing to publish. Choose a run.")
    if last and not last.is_withdrawn and last.snapshot == snapshot and issue in (None, last.issue):
        raise ValidationError(f"Nothing has changed since version {last.number}.")

    publication = publications.freeze(
        configuration,
        snapshot,
        editor=editor,
        issue=issue,
        note=note,
        self_approved=bool(own) or _rests_on_self_approval(snapshot),
    )
    held = Correction.objects.filter(run__in=publication.runs.all(), published_in=None)
    held.update(published_in=publication)
    when = "It is published." if publication.is_released else f"It will be published with {issue}."
    for run in runs:
        move(run, Move.APPROVE)
        run.save()
        _log(run, Action.APPROVED, editor, publication.note, publication)
        _notify(run, editor, "is approved", when)
    return publication


def unchecked_own_runs(configuration: Configuration, snapshot: Snapshot, editor: User | None) -> list[int]:
    """The editor's own runs whose trials are not yet published as they now stand."""
    if editor is None:
        return []
    own = set(configuration.runs.filter(contributor=editor).values_list("pk", flat=True))
    last = last_standing(configuration)
    checked = {run.id: run.trials for pool in last.snapshot.pools for run in pool.runs} if last else {}
    pooled = (run for pool in snapshot.pools for run in pool.runs)
    return [run.id for run in pooled if run.id in own and checked.get(run.id) != run.trials]


@transaction.atomic
def ask_for_changes(*, run: Run, editor: User, reason: str) -> None:
    _decline(run, editor, reason, Move.ASK_FOR_CHANGES)
    _log(run, Action.CHANGES, editor, run.message)
    _notify(run, editor, "needs changes", run.message)


@transaction.atomic
def reject(*, run: Run, editor: User, reason: str) -> None:
    """An approved run stays in the versions that hold it, and is missing from the next."""
    _decline(run, editor, reason, Move.REJECT)
    _log(run, Action.REJECTED, editor, run.message)
    _notify(run, editor, "is rejected", run.message)


@transaction.atomic
def withdraw(*, publication: Publication, editor: User, notice: str) -> Withdrawal:
    """Runs that no other version holds go back to the queue, so that they cannot return unseen."""
    check_editor(editor)
    if not notice.strip():
        raise ValidationError({"notice": "Tell readers why it is withdrawn."})
    runs = lock_runs(publication.runs.values_list("pk", flat=True))
    publication.refresh_from_db()
    if Withdrawal.objects.filter(publication=publication).exists():
        raise ValidationError(f"Version {publication.number} is already withdrawn.")
    withdrawal = Withdrawal.objects.create(
        publication=publication, notice=notice.strip(), editor=editor, editor_name=str(editor)
    )
    for run in runs:
        _log(run, Action.WITHDRAWN, editor, withdrawal.notice, publication)
        if can(run, Move.REOPEN) and not Publication.objects.standing().filter(runs=run).exists():
            move(run, Move.REOPEN)
            run.save()
            _notify(run, editor, "is withdrawn from publication", withdrawal.notice)
    if publication.is_released:
        visibility_changed.send(Publication, publications=[publication])
    return withdrawal


def _check_may_approve_own(editor: User, own: list[int], allowed: bool) -> None:
    if not editor.is_only_editor:
        raise ValidationError(f"Run {own[0]} is your own, so another editor must approve it.")
    if not allowed:
        raise ValidationError(
            {"own_runs": f"Run {own[0]} is your own. As the only editor you may allow that, in the open."}
        )


def _rests_on_self_approval(snapshot: Snapshot) -> bool:
    """A later version says so too, for as long as it holds a run that only its contributor approved."""
    pooled = [run.id for pool in snapshot.pools for run in pool.runs]
    approvals = ReviewEntry.objects.filter(
        run__in=pooled, run__state=Run.State.APPROVED, action=Action.APPROVED
    )
    rows = approvals.values_list("run", "editor", "run__contributor")
    return any({run: editor is not None and editor == owner for run, editor, owner in rows}.values())


def _decline(run: Run, editor: User, reason: str, step: Move) -> None:
    check_editor(editor)
    if not reason.strip():
        raise ValidationError({"reason": "Tell the contributor why."})
    lock_run(run)
    _check_waiting(run, step)
    move(run, step, message=reason.strip())
    run.save()


def _check_waiting(run: Run, step: Move) -> None:
    if not can(run, step):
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


def _notify(run: Run, editor: User | None, outcome: str, body: str) -> None:
    if run.contributor != editor:
        subject = f"Your run {run.pk}, of {run.known_configuration.known_title}, {outcome}"
        notices.notify(user=run.contributor, subject=subject, body=body, path=run.get_absolute_url())
