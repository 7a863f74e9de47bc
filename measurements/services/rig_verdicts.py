"""Judge a check, once the engine has measured its clip."""

from django.db.models import QuerySet

from measurements.engine import serial
from measurements.models import RigCheck, Run
from measurements.rig_check.result import OF_THE_RIG, CheckResult
from measurements.services import inspections
from measurements.snapshot.values import StoredRigCheck

OTHER_ATTEMPTS = 5  # that a stray clip is tried against, from the latest


def record(clip: Run) -> None:
    """Call with the clip's row locked."""
    if not (check := RigCheck.objects.filter(clip=clip).first()):
        return
    result = _judge(check, clip)
    check.verdict, check.result_data = result.verdict, serial.dump(result)
    if result.verdict in OF_THE_RIG and not check.is_judged:
        check.first_right, check.first_withheld = result.count("right"), result.count("withheld")
        check.first_wrong = result.count("wrong")
    check.save(update_fields=["verdict", "result_data", "first_right", "first_withheld", "first_wrong"])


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
    )


def _others(check: RigCheck) -> QuerySet[RigCheck]:
    unjudged = RigCheck.objects.filter(contributor=check.contributor_id, first_right=None)
    return unjudged.exclude(pk=check.pk).select_related("clip").order_by("-pk")[:OTHER_ATTEMPTS]


def _judge(check: RigCheck, clip: Run) -> CheckResult:
    from measurements.rig_check.judging import judge  # loads NumPy

    reading = inspections.engine_reading(clip)
    assert reading is not None
    return judge(check.rules, check.log, reading, clip.frame_times.seconds)
