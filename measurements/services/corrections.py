"""Correct an event, add a trial, or leave one out. Each change is a row that says who made it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from accounts.access import check_editor
from accounts.models import User
from measurements.models import Correction, Run
from measurements.services import pooling
from measurements.services.clashes import clashes
from measurements.services.flips import store_flips
from measurements.services.locks import lock_run
from measurements.services.replay import Replayed, engine_value, replay
from measurements.snapshot.values import ALTERNATIVES, PooledTrial, TrialValue

Action = Correction.Action

# What can be corrected in each kind of trial.
CORRECTABLE = {
    "jump": ("input", "rise", "apex", "fall", "landing", "release", "anticipation"),
    "coyote": ("left", "input", "rise", "release", "accepted", "speed"),
    "buffer": ("input", "landing", "rise", "release", "accepted"),
    "walk_off": (),
}
# The values that are not capture frames.
AMOUNTS = {
    "accepted": (range(2), "A press is accepted (1) or refused (0)."),
    "anticipation": (range(241), "A wind-up is 0 to 240 game frames."),
    "speed": (range(1, 1001), "A speed is 1 to 1000 per cent of the screen's width a second."),
}


def may_correct(run: Run, user: User) -> bool:
    if run.is_check:  # it is the engine's own reading that a check judges
        return False
    if run.state == Run.State.APPROVED:
        return user.is_editor
    return run.has_trials and not run.is_reviewed and (user.is_editor or run.contributor_id == user.pk)


@transaction.atomic
def apply(
    *,
    run: Run,
    user: User,
    action: str,
    trial: int | None = None,
    trial_id: str = "",
    event: str = "",
    frame: int | None = None,
    kind: str = "",
    reason: str = "",
    flipped: bool | None = None,
    **values: Any,
) -> int:
    """One change, as the viewer and the API both describe it. Returns the number of its trial.

    `values` are a TrialValue's fields. `frame` may stand for any of them, as TrialValue.number.
    """
    field = "frame"
    if given := {name: value for name, value in values.items() if value is not None}:
        field = TrialValue.field_for(event if action == Action.MOVE else "")
        if frame is not None or given.keys() != {field}:
            raise ValidationError(
                {field: f"Give this correction's value in `{field}`, and in no other field."}
            )
        frame = TrialValue(**given).number
    if frame is None and action in (Action.ADD, Action.MOVE):
        raise ValidationError({"frame": "Say which frame."})
    if action == Action.ADD:
        return add_trial(run=run, user=user, kind=kind or _usual_kind(run), frame=frame or 0)
    if trial_id:
        trial = _number_for(run, user, trial_id)
    if trial is None:
        raise ValidationError({"trial": "Say which trial."})
    match action:
        case Action.MOVE:
            set_value(run=run, user=user, number=trial, event=event, value=frame or 0, field=field)
        case Action.UNDO:
            undo_value(run=run, user=user, number=trial, event=event)
        case Action.RESET:
            reset_value(run=run, user=user, number=trial, event=event)
        case Action.LEAVE_OUT:
            leave_out(run=run, user=user, number=trial, reason=reason)
        case Action.COUNT:
            count_again(run=run, user=user, number=trial)
        case Action.REMOVE:
            remove_trial(run=run, user=user, number=trial)
        case Action.ALTERNATIVE:
            set_alternative(run=run, user=user, number=trial, event=event, frame=frame)
        case Action.FLIP:
            if flipped is None:
                raise ValidationError({"flipped": "Say whether the direction changed."})
            set_flip(run=run, user=user, number=trial, flipped=flipped)
    return trial


def set_value(*, run: Run, user: User, number: int, event: str, value: int, field: str = "frame") -> None:
    """`value` is a TrialValue.number, and an error about it is reported under `field`.

    Setting the engine's own frame settles an event that it had left open.
    """
    with _correcting(run, user, Action.MOVE, number) as (correction, trial):
        _check_event(trial, event)
        if event not in AMOUNTS:
            _check_frame(run, value, field)
        elif value not in AMOUNTS[event][0]:
            raise ValidationError({field: AMOUNTS[event][1]})
        correction.event, correction.value = event, value


def undo_value(*, run: Run, user: User, number: int, event: str) -> None:
    """One step back: to what a person had set before, or else to the engine's value."""
    with _correcting(run, user, Action.UNDO, number) as (correction, trial):
        correction.event, correction.value = event, pooling.replayed(run).edits[number].earlier.get(event)
        if correction.value is None:
            _check_can_unset(trial, event)


def reset_value(*, run: Run, user: User, number: int, event: str) -> None:
    with _correcting(run, user, Action.RESET, number) as (correction, trial):
        _check_can_unset(trial, event)
        correction.event = event


@transaction.atomic
def set_flip(*, run: Run, user: User, number: int, flipped: bool) -> None:
    _lock(run, user)
    replayed = pooling.replayed(run)
    added = replayed.edits[number].added if number in replayed.edits else None
    if run.is_reviewed and not (added and added.published_in_id is None):
        raise ValidationError(
            f"Trial {number} stays as it was approved. You can leave it out, or add another."
        )
    store_flips(run, replayed, {number: flipped})


def leave_out(*, run: Run, user: User, number: int, reason: str) -> None:
    with _correcting(run, user, Action.LEAVE_OUT, number) as (correction, _):
        if not reason.strip():
            raise ValidationError(
                {"reason": "Say why the trial does not count. The reason is shown with it."}
            )
        correction.reason = reason.strip()


def count_again(*, run: Run, user: User, number: int) -> None:
    with _correcting(run, user, Action.COUNT, number) as (_, trial):
        if not trial.left_out_by:
            raise ValidationError(f"Nobody has left trial {number} out.")


def remove_trial(*, run: Run, user: User, number: int) -> None:
    with _correcting(run, user, Action.REMOVE, number) as (_, trial):
        if not trial.added_by:
            raise ValidationError("The engine found this trial, so it stays. Leave it out, with a reason.")


def set_alternative(*, run: Run, user: User, number: int, event: str, frame: int | None) -> None:
    """With no frame, take the alternative away."""
    check_editor(user)
    with _correcting(run, user, Action.ALTERNATIVE, number) as (correction, trial):
        _check_event(trial, event)
        if event not in ALTERNATIVES:
            raise ValidationError({"event": f"Only these have an alternative: {', '.join(ALTERNATIVES)}."})
        if frame is not None:
            _check_frame(run, frame)
        correction.event, correction.value = event, frame


@transaction.atomic
def add_trial(*, run: Run, user: User, kind: str, frame: int) -> int:
    """A trial whose input is `frame`. Returns its number."""
    _lock(run, user)
    if kind not in run.trial_kinds:
        raise ValidationError({"kind": f"A {run.protocol} run cannot hold a {kind or 'nameless'} trial."})
    _check_frame(run, frame)
    before = pooling.replayed(run)
    correction = Correction(action=Action.ADD, kind=kind, anchor=frame, event="input", value=frame)
    after = _record(run, user, correction, before)
    number = after.numbers[correction.pk]
    if len(after.trials) == len(before.trials):
        raise ValidationError({"frame": f"Trial {number} is there already. Move its marks instead."})
    return number


def _usual_kind(run: Run) -> str:
    return "jump" if run.protocol == Run.Protocol.MIXED else run.protocol


def _number_for(run: Run, user: User, trial_id: str) -> int:
    _lock(run, user)
    for number, known in pooling.replayed(run).ids.items():
        if known == trial_id:
            return number
    raise ValidationError({"trial_id": "This run no longer has that trial. Load its trials again."})


@contextmanager
def _correcting(run: Run, user: User, action: str, number: int) -> Iterator[tuple[Correction, PooledTrial]]:
    with transaction.atomic():
        _lock(run, user)
        before = pooling.replayed(run)
        if number not in before.keys:
            raise ValidationError({"trial": f"This run has no trial {number}. Someone may have removed it."})
        kind, anchor = before.keys[number]
        correction = Correction(action=action, kind=kind, anchor=anchor)
        yield correction, before.trial(number)
        after = _record(run, user, correction, before)
        if action != Action.REMOVE and number not in after.keys:
            same = after.numbers[correction.pk]
            raise ValidationError(
                f"Trials {same} and {number} would be one press, which may count only once."
            )


def _record(run: Run, user: User, correction: Correction, before: Replayed) -> Replayed:
    found, times = pooling.engine_reading(run), run.frame_times.seconds
    number = next((number for number, key in before.keys.items() if key == correction.key), None)
    if correction.event and number and number <= len(found.trials):
        correction.engine_value = engine_value(found.trials[number - 1], correction.event)
    correction.run, correction.author, correction.author_name = run, user, str(user)
    correction.by_hand = run.analysis.by_hand
    correction.full_clean()
    correction.save()
    after = replay(found, [each for each in run.corrections.all() if not each.why_unused(run)], times)
    if number in after.conflicts and number not in before.conflicts:
        raise ValidationError(after.conflicts[number])
    known = clashes(before, times)
    if new := [words for key, words in clashes(after, times).items() if key not in known]:
        raise ValidationError(new[0])
    return after


def _lock(run: Run, user: User) -> None:
    if not (user.is_editor or run.contributor_id == user.pk):
        raise PermissionDenied("Only its contributor and the editors may correct a run.")
    lock_run(run)
    if not may_correct(run, user):
        raise ValidationError(f"{run} cannot be corrected now: {run.get_state_display().lower()}.")


def _check_event(trial: PooledTrial, event: str) -> None:
    if event not in (allowed := CORRECTABLE[trial.measured.kind]):
        choice = f"Choose from: {', '.join(allowed)}." if allowed else "A walk-off has none."
        raise ValidationError({"event": f"Trial {trial.number} has no such mark. {choice}"})


def _check_can_unset(trial: PooledTrial, event: str) -> None:
    if event not in {applied.event for applied in trial.corrections}:
        raise ValidationError({"event": "Nobody has moved that mark."})
    if trial.added_by and event == "input":
        raise ValidationError({"event": "An added trial needs its input. Remove the trial instead."})


def _check_frame(run: Run, frame: int, field: str = "frame") -> None:
    if not 0 <= frame < run.frames:
        raise ValidationError({field: f"The capture's frames run from 0 to {run.frames - 1}."})
