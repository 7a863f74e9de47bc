"""Several clips in one request. One that is refused does not stop the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files import File

from accounts.models import User
from measurements.models import Run
from measurements.services import runs
from measurements.services.details import RunDetails


@dataclass(frozen=True)
class ClipOutcome:
    file_name: str
    run: Run | None = None
    error: str = ""


def upload_clips(
    *, contributor: User, videos: Sequence["File[Any]"], details: RunDetails, setup_file: "File[Any] | None"
) -> list[ClipOutcome]:
    """Raises ValidationError, and keeps none, if the details that they share are at fault."""
    runs.check_details(contributor, details, setup_file)
    outcomes = []
    for video in videos:
        name = runs.kept_name(video.name or "")
        if setup_file is not None:
            setup_file.seek(0)
        try:
            run = runs.upload_run(
                contributor=contributor, video=video, details=details, setup_file=setup_file
            )
            outcomes.append(ClipOutcome(name, run))
        except ValidationError as error:
            outcomes.append(ClipOutcome(name, error=" ".join(error.messages)))
    return outcomes
