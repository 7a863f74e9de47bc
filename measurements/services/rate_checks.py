"""What the picture has shown of a run's two rates: the camera's and the game's."""

from dataclasses import dataclass

from measurements.engine.refusal import OTHER_BEAT
from measurements.models import Run
from measurements.services.details import is_same_rate

REFUTED = (
    "The picture does not fit this run’s frame rates, so counts made by hand would be wrong too. "
    "Put the capture rate or the game’s rate right first."
)
UNCHECKED = (
    "Counts made by hand rest on the frame rates, which Hangtime has not confirmed from the picture. Place "
    "the three marks and press Measure once. If it then cannot follow the character, you can mark by hand."
)


@dataclass(frozen=True)
class Mismatch:
    """The picture changes at another beat than the two rates give. Either one would explain it."""

    game_fps: float
    capture_fps: float | None  # None if the file's own timestamps give that rate


def is_claimed(run: Run) -> bool:
    """Whether the capture rate is only the word of a person or of a tag."""
    return bool(run.probe_data and run.probe_data["rate_source"] != "timestamps")


def is_refuted(run: Run) -> bool:
    is_of_rates = run.refusal_cause == "capture_rate" or OTHER_BEAT in run.message
    return run.state == Run.State.REFUSED and is_of_rates


def mismatch(run: Run) -> Mismatch | None:
    """From the first look at the picture, which a whole measuring outweighs."""
    seen, filed, probe = _seen_rate(run), run.configuration.game_fps, run.probe
    if not (seen and probe) or is_same_rate(seen, filed) or _is_measured(run):
        return None
    return Mismatch(seen, probe.capture_fps * filed / seen if is_claimed(run) else None)


def objection_to_timing_by_hand(run: Run) -> str:
    """A person's marks cannot show that a rate is wrong: they would give a wrong figure as exact."""
    if is_refuted(run):
        return REFUTED
    # With marks, the engine checks the beat before it looks for jumps and presses.
    if _is_measured(run) or (run.setup_data and run.refusal_cause in ("no_character", "no_input")):
        return ""
    # The first look is taken again at a new rate only while the run has no marks.
    is_confirmed = _seen_rate(run) and not run.setup_data
    return UNCHECKED if mismatch(run) or (is_claimed(run) and not is_confirmed) else ""


def set_capture_rate(run: Run, capture_fps: float | None) -> None:
    """Without saving. What the game's rate seemed to be was worked out from the old one."""
    if capture_fps != run.capture_fps and run.proposal_data:
        run.proposal_data = run.proposal_data | {"game_fps": None}
    run.capture_fps = capture_fps


def _seen_rate(run: Run) -> float | None:
    return (run.proposal_data or {}).get("game_fps")


def _is_measured(run: Run) -> bool:
    return run.has_trials and bool(run.setup_data) and not run.analysis.by_hand
