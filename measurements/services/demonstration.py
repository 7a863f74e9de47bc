"""Send Hangtime's own synthetic game the way that any capture goes."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import msgspec
from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.files.base import ContentFile

from measurements.models import Publication, Run
from measurements.services import review, runs
from measurements.services.catalogue import Conditions, find_or_add_configuration
from measurements.services.details import RunDetails
from measurements.services.waiting import wait_for

TITLE = "Hangtime demonstration"
CONDITIONS = Conditions(platform="Synthetic game", display="Simulated screen", controller="Simulated button")
NOTE = "Published automatically, with no editor's review."
SCRIPTS = ("jump", "coyote", "buffer")


def publish_demonstration(*, say: Callable[[str], None]) -> Publication:
    """Waits for a worker. If it was interrupted or has been done before, it does only what is left."""
    published = Publication.objects.current().filter(configuration__game__is_demonstration=True).first()
    if published:
        return published  # type: ignore[no-any-return]
    earlier = Run.objects.filter(configuration__game__is_demonstration=True)
    for run in earlier.filter(state__in=[Run.State.REFUSED, Run.State.FAILED]):
        runs.delete_run(run=run)
    queued = []
    for script in SCRIPTS:
        say(f"filming the {script} capture")
        queued.append(earlier.filter(protocol=script).first() or _film_and_upload(script))
    say("waiting for the worker")
    wait_for(queued)
    for run in queued:
        if run.state != Run.State.MEASURED:
            raise ValidationError(f"The demonstration's {run.protocol} run was not measured. {run.message}")
    return review.approve(runs=queued, editor=None, note=NOTE)


def _film_and_upload(script: str) -> Run:
    from measurements.simulator.film import film  # loads OpenCV

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"demonstration-{script}.mp4")
        setup = film(path, script).setup
        configuration = find_or_add_configuration(
            title=TITLE, game_fps=setup.game_fps, conditions=CONDITIONS, is_demonstration=True
        )
        with path.open("rb") as video:
            return runs.upload_run(
                contributor=None,
                video=File(video, path.name),
                details=RunDetails(configuration=configuration, stills_are_public=True),
                setup_file=ContentFile(msgspec.json.encode(setup), "setup.json"),
            )
