"""What an editor decides: to approve runs, to send one back or reject it, or to withdraw a publication."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q

from accounts.access import EDITORS_ONLY, check_editor
from accounts.models import User
from measurements.models import Configuration, Correction, Issue, Publication, ReviewEntry, Run, Withdrawal
from measurements.services import entries, footage, news, publications
from measurements.services.entered import explained
from measurements.services.locks import lock_run, lock_runs
from measurements.services.run_states import Move, can, move
from measurements.services.signals import visibility_changed
from measurements.services.versions import (
    last_standing,
    last_version,
    say_the_same,
    snapshot_with,
    with_speeds_note,
)
from measurements.snapshot.values import Snapshot

Action = ReviewEntry.Action
NOTHING_LEFT = (
    "Every run of this version has been rejected, so there can be no next one. Withdraw it instead."
)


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
    if deleted := chosen - {run.pk for run in runs if not run.is_private}:
        raise ValidationError(f"Run {min(deleted)} has been deleted.")
    concerned = {run.configuration_id for run in runs} | ({configuration.pk} if configuration else set())
    if len(concerned) != 1:
        raise ValidationError("Choose one or more runs of one configuration.")
    configuration = Configuration.objects.get(pk=concerned.pop())
    if configuration.merged_into:
        raise ValidationError("This configuration has been merged into another. Publish that one.")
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
    snapshot = with_speeds_note(explained(snapshot, explanation), speeds_note.strip())
    last = last_version(configuration)
    if not snapshot.pools:
        raise ValidationError(
            NOTHING_LEFT if last and not last.is_withdrawn else "There is nothing to publish. Choose a run."
        )
    if (
        last
        and not last.is_withdrawn
        and say_the_same(last.snapshot, snapshot)
        and issue in (None, last.issue)
    ):
        raise ValidationError(f"Nothing has changed since version {last.number}.")

    publication = publications.freeze(
        configuration,
        snapshot,
        editor=editor,
        issue=issue,
        note=note,
        own_runs=bool(own),
    )
    held = Correction.objects.filter(run__in=publication.runs.all(), published_in=None)
    held.update(published_in=publication)
    when = "It is published." if publication.is_released else f"It will be published with {issue}."
    for run in runs:
        move(run, Move.APPROVE)
        run.save()
        _log(run, Action.APPROVED, editor, publication.note, publication)
        news.tell_of_run(run, editor, "is approved", when)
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
    news.tell_of_run(run, editor, "needs changes", run.message)


@transaction.atomic
def reject(*, run: Run, editor: User, reason: str) -> None:
    """An approved run stays in the versions that hold it, and is missing from the next."""
    _decline(run, editor, reason, Move.REJECT)
    _log(run, Action.REJECTED, editor, run.message)
    news.tell_of_run(run, editor, "is rejected", run.message)


@transaction.atomic
def withdraw(*, publication: Publication, editor: User, notice: str) -> Withdrawal:
    """Runs that no other version holds go back to the queue, and such entries go, so none returns unseen."""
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
    others, reopened = Publication.objects.standing().filter(configuration=publication.configuration), []
    for run in runs:
        _log(run, Action.WITHDRAWN, editor, withdrawal.notice, publication)
        has_moved = run.configuration_id != publication.configuration_id
        if can(run, Move.REOPEN) and not (has_moved or others.filter(runs=run).exists()):
            move(run, Move.REOPEN)
            run.save()
            reopened.append(run)
    entries.withdraw_with(publication)
    news.tell_of_withdrawal(withdrawal, reopened)
    if publication.is_released:
        visibility_changed.send(Publication, publications=[publication])
    return withdrawal


def still_holding(withdrawn: Publication) -> Publication | None:
    """A later version that stands with runs or entries which that one brought in."""
    others = Publication.objects.filter(configuration=withdrawn.configuration)
    earlier = others.filter(number__lt=withdrawn.number)
    runs, entered = (rows.exclude(publications__in=earlier) for rows in (withdrawn.runs, withdrawn.entries))
    later = others.standing().filter(number__gt=withdrawn.number)
    return later.filter(Q(runs__in=runs) | Q(entries__in=entered)).order_by("number").last()


def _check_may_approve_own(editor: User, own: list[int], allowed: bool) -> None:
    if not editor.is_only_editor:
        raise ValidationError(f"Run {own[0]} is your own, so another editor must approve it.")
    if not allowed:
        raise ValidationError(
            {"own_runs": f"Run {own[0]} is your own. As the only editor you may allow that, in the open."}
        )


def _decline(run: Run, editor: User, reason: str, step: Move) -> None:
    check_editor(editor)
    if not reason.strip():
        raise ValidationError({"reason": "Tell the contributor why."})
    lock_run(run)
    _check_waiting(run, step)
    move(run, step, message=reason.strip())
    run.save()


def _check_waiting(run: Run, step: Move) -> None:
    if run.is_private:
        raise ValidationError(f"There is no run {run.pk}.")
    if run.state == step.target:
        raise ValidationError(f"That is done already, so {str(run).lower()} is not waiting for an editor.")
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
