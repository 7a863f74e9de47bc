"""How much video one contributor may keep on the site."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import Sum

from accounts.models import User
from measurements.engine.refusal import Refusal
from measurements.engine.video.limits import check_bytes


def check_room(contributor: User | None, size: int) -> None:
    try:
        check_bytes(size)
    except Refusal as refusal:
        raise ValidationError({"video": ValidationError(refusal.message, code="too_large")}) from refusal
    quota = settings.UPLOAD_QUOTA_BYTES
    if not quota or contributor is None or contributor.is_editor:
        return
    stored = contributor.runs.exclude(video="").aggregate(size=Sum("size"))["size"] or 0
    promised = contributor.uploads.filter(run=None).aggregate(size=Sum("length"))["size"] or 0
    if stored + promised + size > quota:
        message = (
            f"This file of {_gigabytes(size)} would take you past your {_gigabytes(quota)}: "
            f"{_gigabytes(stored + promised)} is in use. Delete a run, an unfinished upload, "
            "a rig check’s clip, or the video of a run that has been reviewed."
        )
        raise ValidationError({"video": ValidationError(message, code="too_large")})


def _gigabytes(size: int) -> str:
    return f"{size / 10**9:.3g} GB" if size >= 10**8 else f"{size / 10**6:.3g} MB"
