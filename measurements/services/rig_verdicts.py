"""Judge a check, once the engine has measured its clip."""

from django.db.models import QuerySet

from measurements.engine import serial
from measurements.models import RigCheck, Run
from measurements.rig_check.result import OF_THE_RIG, OF_THIS_ATTEMPT, CheckResult
from measurements.services import inspections
from measurements.snapshot.values import StoredRigCheck

OTHER_ATTEMPTS = 5  # that a stray clip is tried against, from the latest


def record(clip: Run) -> None:
    """Call with the clip's row locked."""
    if not (check := RigCheck.objects.filter(clip=clip).first()):
        return
    result = _judge(check, clip)
    if check.is_judged:
        check.later_verdict = result.verdict
    elif result.verdict in OF_THE_RIG:
        # A window that the thumb left open was not withheld by the rig.
        unclosed = check.log.unclosed(check.rules)
        check.first_withheld = sum(
            each.grade == "withheld" and each.name not in unclosed for each in result.figures
        )
        check.first_right, check.first_wrong = result.count("right"), result.count("wrong")
    if result.verdict in OF_THE_RIG or not check.is_judged:
        check.verdict, check.result_data = result.verdict, serial.dump(result)
    if result.verdict in OF_THIS_ATTEMPT:
        check.sha256, check.footage = clip.sha256, clip.footage or ""
    check.save()


def attempt_shown(check: RigCheck) -> RigCheck | None:
    """The other check that this one's clip is really of, if that one still needs a clip."""
    if check.verdict != RigCheck.Verdict.OTHER_CLIP or not (check.clip and check.clip.has_trials):
        return None
    for other in _others(check):
        if other.takes_a_clip and _judge(other, check.clip).verdict != "other_clip":
            return other
    return None


def stored(check: RigCheck | None) -> StoredRigCheck | None:
    """As a publication keeps it."""
    if not (check and (result := check.result)):
        return None
    return StoredRigCheck(
        id=check.pk,
        checked_on=check.created_at.date(),
        camera=check.camera,
        display=check.display,
        controller=check.controller,
        right=result.count("right"),
        withheld=result.count("withheld"),
        is_simulated=check.is_simulated,
        was_marked_again=bool(check.later_verdict),
    )


def _others(check: RigCheck) -> QuerySet[RigCheck]:
    unjudged = RigCheck.objects.filter(contributor=check.contributor_id, first_right=None)
    return unjudged.exclude(pk=check.pk).select_related("clip").order_by("-pk")[:OTHER_ATTEMPTS]


def _judge(check: RigCheck, clip: Run) -> CheckResult:
    from measurements.rig_check.judging import judge  # loads NumPy

    reading = inspections.engine_reading(clip)
    assert reading is not None
    return judge(check.rules, check.log, reading, clip.frame_times.seconds)
