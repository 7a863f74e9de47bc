"""What a person does to a check of their rig: draw its rules, hand in its log, and give it a clip."""

import hashlib
import random
import uuid
from collections.abc import Mapping
from typing import Any

from django.core import signing
from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.names import clean_name, fold
from accounts.services.site_lock import lock_site
from measurements.engine import serial
from measurements.engine.setup import Marks
from measurements.models import Configuration, Job, RigCheck, Run, Upload
from measurements.models.rig_checks import RIG_PARTS
from measurements.rig_check.log import BadLog, read_log
from measurements.rig_check.rules import FPS, DrawnRules, draw_rules
from measurements.services import catalogue, jobs, rig_verdicts, runs
from measurements.services.locks import lock_run

DRAW_SECONDS = 24 * 3600
MAX_UNJUDGED = 30  # for each person; with the limit on a log's size, this bounds what they can store
EXPIRED = "These rules were drawn too long ago, or for another account. Play the check again."


def draw(user: User) -> tuple[DrawnRules, str]:
    """With a signed text that brings them back, so that an attempt that is given up stores nothing."""
    rules = draw_rules(random.SystemRandom())
    return rules, signing.dumps([uuid.uuid4().hex, serial.dump(rules)], salt=_salt(user), compress=True)


@transaction.atomic
def hand_in(*, user: User, drawn: str, log: object) -> RigCheck:
    try:
        key, rules_data = signing.loads(drawn, salt=_salt(user), max_age=DRAW_SECONDS)
        read = read_log(log, serial.load(DrawnRules, rules_data))
    except signing.BadSignature as error:
        raise ValidationError(EXPIRED) from error
    except BadLog as error:
        raise ValidationError(f"{error} Reload this page, and play the check again.") from error
    lock_site()
    if known := user.rig_checks.filter(draw=key).first():
        return known
    # The oldest make way, so that nobody loses the attempt that they have just played.
    unused = user.rig_checks.filter(first_right=None, clip=None).order_by("-pk")
    for old in unused.brief()[MAX_UNJUDGED - 1 :]:
        _remove(old)
    check = RigCheck(contributor=user, draw=key, rules_data=rules_data, log_data=serial.dump(read))
    check.is_scripted = read.is_scripted
    if read.is_by_touch or read.stutters:
        check.verdict = RigCheck.Verdict.TOUCHED if read.is_by_touch else RigCheck.Verdict.STUTTERED
    check.save()
    return check


def open_for_a_clip(contributor: User, pk: int) -> RigCheck:
    check = contributor.rig_checks.filter(pk=pk).first()
    if check is None:
        raise ValidationError({"video": "This check has been deleted."})
    if not check.takes_a_clip:
        raise ValidationError({"video": f"{check} has its clip already. Reload this page to see it."})
    return check


def add_clip(
    *, contributor: User, pk: int, video: "File[Any]", sha256: str, fields: Mapping[str, Any]
) -> Run:
    """The engine is told what any contributor would say: mixed play, in a game at 60 frames a second."""
    clip = Run(contributor=contributor, protocol=Run.Protocol.MIXED, is_private=True, is_check=True)
    clip.capture_fps = fields["capture_fps"]
    with runs.storing(clip, video, sha256):
        check = open_for_a_clip(contributor, pk)
        _drop_clip(check)
        game = catalogue.add_game(f"Rig check {check.pk}")
        clip.configuration = Configuration.objects.create(game=game, platform="Browser", game_fps=FPS)
        runs.keep_marks(clip, Marks(game_fps=FPS))
        runs.save_checked(clip)
        _describe(check, fields)
        check.clip = clip
        check.save()
        jobs.enqueue(clip, Job.Kind.PROBE)
    return clip


@transaction.atomic
def move_clip(*, check: RigCheck) -> RigCheck:
    """To the attempt that it really shows."""
    _lock(check)
    if not (check.clip and (other := rig_verdicts.attempt_shown(check))):
        raise ValidationError("This clip shows no other check of yours that needs one.")
    clip, fields = check.clip, {part: getattr(check, part) for part in RIG_PARTS}
    _drop_clip(other)
    _describe(other, fields | {"may_export": check.export_agreed_at is not None})
    check.clip, check.verdict, check.result_data, other.clip = None, RigCheck.Verdict.WAITING, None, clip
    check.export_agreed_at = None
    check.save()
    other.save()
    catalogue.retitle(clip.configuration.game, f"Rig check {other.pk}")
    rig_verdicts.record(clip)
    return other


@transaction.atomic
def describe(*, check: RigCheck, fields: Mapping[str, Any]) -> None:
    """Publications keep the words that they were given."""
    _lock(check)
    _describe(check, fields)
    check.save()
    # Otherwise an upload would bring back the old words, and an offer that was taken back.
    for upload in _unfinished(check):
        upload.details |= fields
        upload.save(update_fields=["details"])


@transaction.atomic
def strike_out(*, check: RigCheck, is_struck_out: bool) -> None:
    _lock(check)
    check.is_struck_out = is_struck_out
    check.save()


@transaction.atomic
def discard(*, check: RigCheck) -> None:
    """A judged check loses only its clip. Otherwise the tally would keep the passes alone."""
    _lock(check)
    _drop_clip(check)
    if check.is_judged:
        check.save()
    else:
        _remove(check)


@transaction.atomic
def forget_checks(instance: User, **signal: object) -> None:
    """As an account is deleted. The tally keeps its counts, and a run the check that it names."""
    lock_site()
    instance.rig_checks.filter(first_right=None).delete()
    instance.rig_checks.update(log_data=None, export_agreed_at=None)
    unnamed = instance.rig_checks.exclude(runs__is_private=False)
    unnamed.update(result_data=None, **dict.fromkeys(RIG_PARTS, ""))


def _unfinished(check: RigCheck) -> list[Upload]:
    uploads = Upload.objects.filter(contributor=check.contributor_id or 0, run=None)
    return [upload for upload in uploads if upload.check_id == check.pk]


def _remove(check: RigCheck) -> None:
    for upload in _unfinished(check):
        upload.delete()  # its partial file goes when uploads next expire
    check.delete()


def _salt(user: User) -> str:
    return f"rules drawn for user {user.pk}"


def _lock(check: RigCheck) -> None:
    """With its clip, whose lock a worker holds while it writes the verdict. Raises RigCheck.DoesNotExist."""
    lock_site()
    check.refresh_from_db()
    if check.clip:
        lock_run(check.clip)
        check.refresh_from_db()


def _describe(check: RigCheck, fields: Mapping[str, Any]) -> None:
    for part in RIG_PARTS:
        setattr(check, part, clean_name(fields[part], 200, field=part))
    parts = [str(check.contributor_id), *(fold(getattr(check, part)) for part in RIG_PARTS)]
    check.rig_key = hashlib.sha256("\n".join(parts).encode()).hexdigest()
    check.export_agreed_at = (check.export_agreed_at or timezone.now()) if fields["may_export"] else None


def _drop_clip(check: RigCheck) -> None:
    """Without saving the check."""
    if check.clip:
        runs.delete_run(run=check.clip)
        check.clip = check.export_agreed_at = None
        if not check.is_judged:
            check.verdict, check.result_data = RigCheck.Verdict.WAITING, None
