"""When the picture keeps a figure open, name what was measured to be wrong with it, and the cure."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from measurements.engine.agreement.words import display_name
from measurements.engine.delay import FIRM_MS
from measurements.engine.observation import Filming
from measurements.engine.results import Figure, Finding, Reading, Trial


@dataclass(frozen=True)
class FilmingLimits:
    """Past these a picture begins to cost figures. Pixels are the video's."""

    # A game's pixel is then under one of the video's, for a character drawn about 32 high.
    least_character_px: float = 32
    # Blown-out pixels have no edges to place the character by.
    most_clipped: float = 0.2
    # Grey levels. Compression leaves little of a fainter character.
    least_contrast: float = 45
    # A phone that is propped up moves less than this in a second.
    most_movement_px: float = 8
    # Exposure is undone, but what it blew out or left in noise is not.
    most_exposure_stops: float = 0.6
    # The cap travels three or four pixels, and an edge in focus is about six wide after compression.
    most_button_blur_px: float = 9
    # A window is open because of the button when this share of its presses have more than one offset.
    most_unsure_presses: float = 0.4


LIMITS = FilmingLimits()
Advice = tuple[str, str]  # the cause with its cure, and the measurement


def explain_filming(readings: Sequence[Reading], figures: Mapping[str, Figure]) -> list[Finding]:
    findings = []
    for name in (name for name, figure in figures.items() if figure.status == "open"):
        for reading in readings:
            if reading.filming and (trials := _trials_for(name, reading)):
                advice = [
                    *(_of_button(reading.filming, trials) if _needs_button(name, trials) else ()),
                    *(_of_screen(reading, reading.filming) if _needs_screen(name, trials) else ()),
                ]
                findings += [
                    Finding("filming", message, (name,), (measured,)) for message, measured in advice
                ]
    return findings


def filming_advice(reading: Reading) -> list[Advice]:
    """Everything that is past its limit, whether or not it cost this capture a figure."""
    if not reading.filming:
        return []
    return [*_of_button(reading.filming, reading.trials), *_of_screen(reading, reading.filming)]


def _trials_for(name: str, reading: Reading) -> list[Trial]:
    kind = name.split("_")[0] if name.startswith(("coyote", "buffer")) else "jump"
    return [trial for trial in reading.trials if trial.kind == kind] if reading.gives(kind) else []


def _needs_button(name: str, trials: Sequence[Trial]) -> bool:
    unsure = sum(len(trial.offsets) > 1 for trial in trials)
    return name == "input_to_rise" or (
        name in ("coyote", "buffer") and unsure > LIMITS.most_unsure_presses * len(trials)
    )


def _needs_screen(name: str, trials: Sequence[Trial]) -> bool:
    unsettled = any(
        len({*trial.counts.get(name, (0,))}) > 1 and "dropped_frames" not in trial.doubts for trial in trials
    )
    timed_by = {"input_to_rise": "rise", "coyote": "left", "buffer": "landing"}.get(name)
    return unsettled or any("tracking" in trial.doubts or timed_by in trial.slack for trial in trials)


def _of_button(filming: Filming, trials: Sequence[Trial]) -> Iterator[Advice]:
    doubts = sorted(1000 * trial.moments["input"][1] for trial in trials if "input" in trial.moments) or [0]
    timed = f"Presses are timed to {doubts[len(doubts) // 2]:.1f} ms either way"
    if filming.is_cap_hidden:
        yield (
            "The thumb hides the button. Press with its tip, or film from the side that it leaves clear.",
            timed,
        )
    elif doubts[len(doubts) // 2] <= FIRM_MS:
        return
    elif filming.button_blur_px > LIMITS.most_button_blur_px:
        yield (
            "The button is out of focus. Move the controller back to beside the screen.",
            f"Its sharpest edge is {filming.button_blur_px:.0f} pixels wide. {timed}",
        )
    else:
        yield (
            "The button's travel is faint. Light it brightly, and film it closer and from the side.",
            timed,
        )


def _of_screen(reading: Reading, filming: Filming) -> Iterator[Advice]:
    if filming.clipped > LIMITS.most_clipped:
        yield (
            "The screen is blown out. Lower its brightness, or tap it on the phone to expose for it.",
            f"{filming.clipped:.0%} of the character's box is pure white",
        )
    elif filming.contrast < LIMITS.least_contrast:
        yield (
            "The character is faint. Shade the screen from windows and lamps, or turn its brightness up.",
            f"Its darkest and brightest parts are {filming.contrast:.0f} grey levels apart",
        )
    if filming.character_px < LIMITS.least_character_px:
        yield (
            "The character is small. Film closer, or at a higher resolution.",
            f"It is {filming.character_px:.0f} pixels high",
        )
    if filming.movement_px > LIMITS.most_movement_px:
        yield (
            "The phone moved. Prop it up or use a tripod, and wait a second before the first jump.",
            f"The screen moves by {filming.movement_px:.0f} pixels within one second",
        )
    if filming.exposure_stops > LIMITS.most_exposure_stops:
        yield (
            "The phone's exposure wanders. Lock it by pressing and holding on the screen before you film.",
            f"It changes by {filming.exposure_stops:.1f} stops",
        )
    if reading.display and reading.display.kind != "steady":
        cures = {
            "crt": "Film it in a dim room, so that the phone's shutter stays open for most of each frame.",
            "black_frames": "Turn off black frame insertion or motion clarity.",
            "pwm": "Turn its backlight up to full, which usually stops the pulsing.",
            "variable": "Turn off variable refresh.",
        }
        yield (
            f"The display does not show every frame evenly. {cures[reading.display.kind]}",
            f"It is {display_name(reading.display)}",
        )
