"""Figures, trials and findings as flat rows. The API, the CSVs and the packages share these fields."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta

from measurements.engine.results import Bounds, Cause, Status, TrialKind


def says(description: str) -> Meta:
    return Meta(description=description)


CaptureFrame = Annotated[int | None, says("The event's capture frame, where it was seen.")]
Least = Annotated[int | None, says("The fewest game frames that this trial allows.")]
Most = Annotated[int | None, says("The most game frames that this trial allows.")]
Version = Annotated[int, says("The publication's number among its configuration's versions.")]
Licence = Annotated[str, says("An SPDX identifier.")]


class Shape:
    """A dataclass that is published. `measurements.public.api.schema` describes it to OpenAPI."""


@dataclass
class Placed(Shape):
    game: Annotated[str, says("The game's title at publication.")]
    platform: Annotated[str, says("What the game ran on.")]
    game_fps: Annotated[float, says("The game's nominal frame rate.")]
    variant: Annotated[str, says("Empty for a standing jump with the button held.")]
    is_demonstration: Annotated[bool, says("True for Hangtime's synthetic game, which is no real one.")]
    configuration: Annotated[int, says("The number in the measurement's address.")]
    publication: Annotated[int, says("This version's id in the API.")]
    page: Annotated[str, says("This version's permanent address.")]


@dataclass
class Measure(Shape):
    name: Annotated[str, says("Which figure this is.")]
    part: Annotated[str, says("A window's speed or case. Empty for the whole figure.")]
    status: Annotated[Status, says("exact, range, open or disagree. Only an exact figure is one number.")]
    min: Annotated[int | None, says("The least value.")]
    max: Annotated[int | None, says("The greatest value. Missing where nothing bounds it.")]
    unit: Annotated[Literal["game frames"], says("Of min, max, values and seen_on_camera.")]
    min_ms: Annotated[
        float | None, says("min in milliseconds. For input_to_rise, the shortest time measured.")
    ]
    max_ms: Annotated[
        float | None, says("max in milliseconds. For input_to_rise, the longest time measured.")
    ]
    trials: Annotated[int, says("How many trials it rests on.")]
    values: Annotated[tuple[tuple[int, int], ...], says("Where trials disagree: each [value, count].")]
    needs: Annotated[str, says("Where open: why, and what would close it.")]
    discarded: Annotated[bool, says("This buffer case drops presses that the case `none` accepts.")]
    speed: Annotated[float | None, says("Of a coyote part, in screen widths a second.")]
    seen_on_camera: Annotated[Bounds | None, says("A window's [least, greatest], uncorrected for delay.")]
    entered: Annotated[bool, says("Entered by an editor, with no video.")]
    entered_source: Annotated[str, says("Where the editor took it from.")]
    entered_trials: Annotated[list[int], says("Each trial's count, where the editor had them.")]
    by_hand: Annotated[bool, says("A run behind it was marked by a person, and not by the engine.")]
    definition: Annotated[str, says("The figure's definition on the method page.")]
    version: Version
    licence: Licence


@dataclass
class PublishedFigure(Measure, Placed):
    """One figure, or one speed or case of a window."""


@dataclass
class Observed(Shape):
    cause: Annotated[Cause, says("What kind of finding this is.")]
    message: Annotated[str, says("The finding in words.")]
    figures: Annotated[tuple[str, ...], says("The figures that it bears on.")]
    evidence: Annotated[tuple[str, ...], says("What shows it, a line each.")]
    physics_hz: Annotated[float | None, says("For the cause `timestep`, the physics rate.")]
    definition: Annotated[str, says("The cause's definition on the method page.")]
    version: Version
    licence: Licence


@dataclass
class PublishedFinding(Observed, Placed):
    """Why trials differ, or something else that they show about the game."""


@dataclass
class PublishedCorrection:
    event: str
    frame: Annotated[
        int | None,
        says(
            "A capture frame, or null if the event does not happen. For `anticipation`, game frames; for "
            "`accepted`, 1 or 0; for `speed`, hundredths of a screen width a second."
        ),
    ]
    engine_frame: Annotated[int | None, says("The engine's own, in the same unit. Null if it saw none.")]
    by: str
    at: datetime


@dataclass
class PublishedAlternative:
    event: str
    label: Annotated[str, says("What is marked instead.")]
    frame: int
    shift: Annotated[int | None, says("Game frames after the event itself.")]
    by: str
    at: datetime


@dataclass
class PublishedTrial(Placed):
    """One press, or the creep off a ledge."""

    run: Annotated[int, says("The video that it is in.")]
    protocol: Annotated[str, says("The run's purpose. Jump figures come only from `jump` runs.")]
    case: Annotated[str, says("A buffer run's case.")]
    capture_fps: Annotated[float, says("The camera's frame rate.")]
    number: Annotated[int, says("The trial's number in its run.")]
    kind: Annotated[TrialKind, says("jump, coyote, buffer or walk_off.")]
    input: CaptureFrame
    release: CaptureFrame
    left: Annotated[int | None, says("The first capture frame past the ledge's boundary.")]
    rise: CaptureFrame
    apex: CaptureFrame
    fall: CaptureFrame
    landing: CaptureFrame
    anticipation_min: Least
    anticipation_max: Most
    rise_to_apex_min: Least
    rise_to_apex_max: Most
    apex_hold_min: Least
    apex_hold_max: Most
    fall_to_landing_min: Least
    fall_to_landing_max: Most
    air_time_min: Least
    air_time_max: Most
    buffer_delay_min: Least
    buffer_delay_max: Most
    response_ms: Annotated[float | None, says("From the contact to the picture of the rise.")]
    held_ms: Annotated[float | None, says("How long the button was held.")]
    accepted: Annotated[bool | None, says("Whether a coyote or buffer press became a jump.")]
    offsets: Annotated[tuple[int, ...], says("Every offset that the press may have had, in game frames.")]
    seen_offset: Annotated[int | None, says("The offset, uncorrected for delay.")]
    speed: Annotated[float | None, says("In screen widths a second.")]
    heights: Annotated[tuple[float, ...], says("In character heights, from the frame before the rise.")]
    doubts: Annotated[tuple[str, ...], says("dropped_frames or tracking.")]
    note: Annotated[str, says("Why something could not be read.")]
    left_out: Annotated[str, says("Why the trial does not count. Empty if it does.")]
    by_hand: Annotated[bool, says("A person marked this trial, and not the engine.")]
    corrections: Annotated[
        list[PublishedCorrection], says("Marks that a person moved, with the engine's own.")
    ]
    alternatives: Annotated[
        list[PublishedAlternative], says("An editor's other marks. They enter no figure.")
    ]
    contributor: Annotated[str, says("Who filmed it.")]
    version: Version
    licence: Licence
