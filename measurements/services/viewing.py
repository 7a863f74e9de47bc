"""What the pages for marking and reviewing start from."""

from dataclasses import dataclass, replace
from typing import Any

from accounts.models import User
from measurements.engine import serial
from measurements.engine.observation import Observation
from measurements.engine.setup import ButtonMark, CharacterMark, Point
from measurements.models import Run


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


def timeline(run: Run) -> dict[str, Any]:
    """The picture's size, and what was tracked in it. A run timed by hand has nothing tracked."""
    from measurements.engine.overlay import Overlay, overlay  # loads NumPy

    analysis, probe, setup = run.analysis, run.probe, run.setup
    tracked = Overlay([], [], [], [])
    if analysis.observation:
        tracked = overlay(serial.load(Observation, analysis.observation))
    return vars(tracked) | {
        "frames": analysis.frames,
        "width": probe.width if probe else 0,
        "height": probe.height if probe else 0,
        "capture_fps": analysis.capture_fps,
        "game_fps": analysis.reading["game_fps"],
        "button_box": setup.button.box if setup else None,
    }
