"""What the pages for marking and reviewing start from."""

from dataclasses import dataclass, replace
from typing import Any

from accounts.models import User
from measurements.engine import serial
from measurements.engine.setup import ButtonMark, CharacterMark, Point
from measurements.inspection.record import Inspection
from measurements.models import Run, Still
from measurements.services import inspections


@dataclass(frozen=True)
class Suggestion:
    """Marks for a person to confirm or drag. The same shape as the engine's proposal, which loads OpenCV."""

    screen: tuple[Point, Point, Point, Point] | None = None
    button: ButtonMark | None = None
    character: CharacterMark | None = None
    game_fps: float | None = None


def proposal(run: Run) -> Suggestion:
    return serial.load(Suggestion, run.proposal_data or {})


def last_marks(run: Run, user: User) -> Suggestion | None:
    """From the configuration's last run with a picture of this size. The camera is usually where it was."""
    marked = Run.objects.visible_to(user).filter(configuration=run.configuration_id, setup_data__isnull=False)
    for other in marked.exclude(pk=run.pk).exclude(state=Run.State.REFUSED).order_by("-pk")[:20]:
        here, there, setup = run.probe, other.probe, other.setup
        if here and there and setup and (here.width, here.height) == (there.width, there.height):
            character = replace(setup.character, frame=min(setup.character.frame, here.frames - 1))
            # The character seldom stands where it stood, so this capture's own sighting comes first.
            return Suggestion(setup.screen, setup.button, proposal(run).character or character)
    return None


def marked_still(run: Run) -> Still | None:
    """That of the frame on which the character is marked, if it was kept."""
    setup = run.setup
    return run.stills.filter(frame=setup.character.frame).first() if setup else None


def can_view(run: Run) -> bool:
    """A refused capture opens too, if the probe could draw a frame of it."""
    is_drawable = run.state == Run.State.REFUSED and run.frames > 0 and run.stills.exists()
    return bool(run.video) and (run.has_trials or is_drawable)


def timeline(run: Run) -> dict[str, Any]:
    """The picture's size, and what was tracked in it. A run timed by hand has nothing tracked."""
    return _timeline(run, inspections.inspection_of(run))


def viewer_data(run: Run) -> dict[str, Any]:
    """The timeline, how the marks move with the camera, and the moments that belong to no trial."""
    from measurements.inspection.episodes import list_episodes

    inspection = inspections.inspection_of(run)
    if inspection is None:
        return {"timeline": _timeline(run, None), "outline": [], "camera": None, "sightings": []}
    trace, reading = inspection.trace, inspections.engine_reading(run)
    return {
        "timeline": _timeline(run, inspection),
        "outline": trace.outline or inspection.setup.screen,
        "camera": trace.camera and {"frames": trace.camera.frames, "matrices": trace.camera.matrices},
        "sightings": [
            {"frame": episode.start, "name": episode.title.lower(), "reason": " ".join(episode.remarks)}
            # Presses that are set aside change with the corrections, so they come with the trials.
            for episode in list_episodes(trace, reading and replace(reading, play=()))
            if not episode.trial
        ],
    }


def _timeline(run: Run, inspection: Inspection | None) -> dict[str, Any]:
    from measurements.engine.overlay import Overlay  # loads NumPy
    from measurements.inspection.places import tracked

    probe, setup = run.probe, run.setup
    if run.has_trials:
        analysis = run.analysis
        frames, capture_fps, game_fps = analysis.frames, analysis.capture_fps, analysis.reading["game_fps"]
    else:
        frames, capture_fps, game_fps = (
            run.frames,
            probe.capture_fps if probe else 0,
            run.configuration.game_fps,
        )
    return vars(tracked(inspection) if inspection else Overlay([], [], [], [])) | {
        "frames": frames,
        "width": probe.width if probe else 0,
        "height": probe.height if probe else 0,
        "capture_fps": capture_fps,
        "game_fps": game_fps,
        "button_box": setup.button.box if setup else None,
    }
