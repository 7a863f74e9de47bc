"""Figures, trials and findings as flat rows. The API, the CSVs and the packages share these fields."""

from dataclasses import dataclass, make_dataclass
from datetime import datetime
from typing import Annotated, Any, Literal, TypeVar, get_args, get_type_hints

from msgspec import UNSET, UnsetType

from measurements.charts.figures import DisplayFigure, described
from measurements.charts.motion import DisplayQuantity
from measurements.snapshot.values import Cause, Counted, TrialKind

CaptureFrame = Annotated[int | None, described("The event's capture frame, where it was seen.")]
MinCount = Annotated[int | None, described("The fewest game frames that this trial allows.")]
MaxCount = Annotated[int | None, described("The most game frames that this trial allows.")]
Version = Annotated[int, described("The publication's number among its configuration's versions.")]
Selected = TypeVar("Selected")
Licence = Annotated[str, described("An SPDX identifier.")]
# A field whose default is UNSET is newer than the CSVs, whose columns never change. Only JSON has it.
OLDER = "Left out of versions that were published before it was measured."


class Shape:
    """A dataclass that is published. `measurements.public.api.schema` describes it to OpenAPI."""


def select(shape: type[Selected], *sources: object, **given: Any) -> Selected:
    """Only the fields that `shape` names, so that what is promised is chosen and not inherited."""
    values = {name: value for source in sources for name, value in vars(source).items()} | given
    return shape(*[values[name] for name in shape.__dataclass_fields__])  # type: ignore[attr-defined]


@dataclass
class Placed(Shape):
    game: Annotated[str, described("The game's title at publication.")]
    platform: Annotated[str, described("What the game ran on.")]
    game_fps: Annotated[float, described("The game's nominal frame rate.")]
    variant: Annotated[str, described("Empty for a standing jump with the button held.")]
    is_demonstration: Annotated[bool, described("True for Hangtime's synthetic game, which is no real one.")]
    configuration: Annotated[int, described("The number in the measurement's address.")]
    publication: Annotated[int, described("This version's id in the API.")]
    page: Annotated[str, described("This version's permanent address.")]


@dataclass
class PublishedAdvice:
    aim: Annotated[
        Literal["earlier", "later", "same"], described("When to press, against the latest presses.")
    ]
    presses: Annotated[int, described("About how many more it should take.")]


def advice_field() -> tuple[str, Any, Any]:
    meaning = described(f"Where more presses would close a window. {OLDER}")
    return "advice", Annotated[PublishedAdvice | UnsetType | None, meaning], UNSET


def counted_field() -> tuple[str, Any, Any]:
    return "counted", Annotated[Counted | UnsetType | None, get_args(_DISPLAYED["counted"])[1]], UNSET


_DISPLAYED = get_type_hints(DisplayFigure, include_extras=True)
# The fields of a DisplayFigure that are published, in order, and the three that cite it.
FIGURE_FIELDS = [
    *(
        (name, _DISPLAYED[name])
        for name in (
            *(
                "name",
                "part",
                "status",
                "min",
                "max",
                "unit",
                "min_ms",
                "max_ms",
                "trials",
                "values",
                "needs",
            ),
            *(
                "discarded",
                "speed",
                "seen_on_camera",
                "entered",
                "entered_source",
                "entered_trials",
                "by_hand",
            ),
        )
    ),
    ("definition", Annotated[str, described("The figure's definition on the method page.")]),
    ("version", Version),
    ("licence", Licence),
]
PublishedFigure = make_dataclass(
    "PublishedFigure",
    [*FIGURE_FIELDS, advice_field(), counted_field()],
    bases=(Placed,),
    namespace={"__doc__": "One figure, or one speed or case of a window."},
)


MOTION_FIELDS = [
    *get_type_hints(DisplayQuantity, include_extras=True).items(),
    ("definition", Annotated[str, described("Its definition on the method page.")]),
    ("version", Version),
    ("licence", Licence),
]
PublishedMotion = make_dataclass(
    "PublishedMotion",
    MOTION_FIELDS,
    bases=(Placed,),
    namespace={"__doc__": "How far or how fast, as bounds."},
)
PublishedTrialMotion = make_dataclass(
    "PublishedTrialMotion",
    [
        ("run", Annotated[int, described("The video that the trial is in.")]),
        ("number", Annotated[int, described("The trial's number in its run.")]),
        ("left_out", Annotated[str, described("Why the trial does not count. Empty if it does.")]),
        *(each for each in MOTION_FIELDS if each[0] != "trials"),
    ],
    bases=(Placed,),
    namespace={"__doc__": "One trial's own bounds on one quantity."},
)


@dataclass
class Observed(Shape):
    cause: Annotated[Cause, described("What kind of finding this is.")]
    message: Annotated[str, described("The finding in words.")]
    figures: Annotated[tuple[str, ...], described("The figures that it bears on.")]
    evidence: Annotated[tuple[str, ...], described("What shows it, a line each.")]
    physics_hz: Annotated[float | None, described("For the cause `timestep`, the physics rate.")]
    definition: Annotated[str, described("The cause's definition on the method page.")]
    version: Version
    licence: Licence


@dataclass
class PublishedFinding(Observed, Placed):
    """Why trials differ, or something else that they show about the game."""


@dataclass
class Format1Correction:
    """All that the files of a publication in format 1 say of a correction, since they keep their bytes."""

    event: str
    frame: Annotated[
        int | None,
        described(
            "Any of the four values as a whole number: a capture frame; for `anticipation`, game frames; for "
            "`accepted`, 1 or 0; for `speed`, hundredths of a screen width a second. Prefer their own fields."
        ),
    ]
    engine_frame: Annotated[int | None, described("The engine's own, in the same unit. Null if it saw none.")]
    by: str
    at: datetime


@dataclass
class PublishedCorrection(Format1Correction):
    """Only the pair of fields that suits `event` is filled. The engine's is null if it saw nothing."""

    capture_frame: int | None
    anticipation: Annotated[int | None, described("In game frames.")]
    accepted: bool | None
    speed: Annotated[float | None, described("In screen widths a second.")]
    engine_capture_frame: int | None
    engine_anticipation: int | None
    engine_accepted: bool | None
    engine_speed: float | None


@dataclass
class PublishedAlternative:
    event: str
    label: Annotated[str, described("What is marked instead.")]
    frame: int
    shift: Annotated[int | None, described("Game frames after the event itself.")]
    by: str
    at: datetime


@dataclass
class PublishedTrial(Placed):
    """One press, or the creep off a ledge."""

    run: Annotated[int, described("The video that it is in.")]
    protocol: Annotated[
        str, described("The run's purpose. Jump figures come only from `jump` and `mixed` runs.")
    ]
    case: Annotated[str, described("The case of the run's buffer trials. In a mixed run, empty is `none`.")]
    capture_fps: Annotated[float, described("The camera's frame rate.")]
    number: Annotated[int, described("The trial's number in its run.")]
    kind: Annotated[TrialKind, described("jump, coyote, buffer or walk_off.")]
    input: CaptureFrame
    release: CaptureFrame
    left: Annotated[int | None, described("The first capture frame past the ledge's boundary.")]
    rise: CaptureFrame
    apex: CaptureFrame
    fall: CaptureFrame
    landing: CaptureFrame
    anticipation_min: MinCount
    anticipation_max: MaxCount
    rise_to_apex_min: MinCount
    rise_to_apex_max: MaxCount
    apex_hold_min: MinCount
    apex_hold_max: MaxCount
    fall_to_landing_min: MinCount
    fall_to_landing_max: MaxCount
    air_time_min: MinCount
    air_time_max: MaxCount
    buffer_delay_min: MinCount
    buffer_delay_max: MaxCount
    response_ms: Annotated[float | None, described("From the contact to the picture of the rise.")]
    held_ms: Annotated[float | None, described("How long the button was held.")]
    accepted: Annotated[bool | None, described("Whether a coyote or buffer press became a jump.")]
    offsets: Annotated[
        tuple[int, ...], described("Every offset that the press may have had, in game frames.")
    ]
    seen_offset: Annotated[int | None, described("The offset, uncorrected for delay.")]
    speed: Annotated[float | None, described("In screen widths a second.")]
    heights: Annotated[tuple[float, ...], described("In character heights, from the frame before the rise.")]
    doubts: Annotated[tuple[str, ...], described("dropped_frames or tracking.")]
    note: Annotated[str, described("Why something could not be read.")]
    left_out: Annotated[str, described("Why the trial does not count. Empty if it does.")]
    by_hand: Annotated[bool, described("A person marked this trial, and not the engine.")]
    corrections: Annotated[
        list[PublishedCorrection], described("Marks that a person moved, with the engine's own.")
    ]
    alternatives: Annotated[
        list[PublishedAlternative], described("An editor's other marks. They enter no figure.")
    ]
    contributor: Annotated[str, described("Who filmed it.")]
    version: Version
    licence: Licence
    motion: Annotated[
        dict[str, tuple[float, float]] | UnsetType,
        described(f"This trial's [min, max] of each quantity, in the units of `motion/`. {OLDER}"),
    ] = UNSET


@dataclass
class PublishedEntry(Placed):
    """What an editor typed for one figure, or for one speed or case of a window."""

    name: Annotated[str, described("Which figure this is.")]
    part: Annotated[str, described("A window's speed or case.")]
    min: Annotated[int | None, described("The least value, in game frames.")]
    max: Annotated[int | None, described("The greatest value, in game frames.")]
    trials: Annotated[tuple[int, ...], described("Each trial's count, where the editor had them.")]
    discarded: Annotated[bool, described("This buffer case refuses early presses.")]
    counted: Annotated[
        Counted | None,
        described("Of a window: corrected (for delay), by_hand (button to picture) or not_stated."),
    ]
    issue: Annotated[int | None, described("The issue in which it appeared, where that was recorded.")]
    appeared: Annotated[str, described("When, as 2019-03-21, or as 2019-03 if only the month is known.")]
    source: Annotated[str, described("Where the editor took it from.")]
    explanation: Annotated[str, described("The editor's, of why its trials disagree.")]
    by: Annotated[str, described("Who entered it.")]
    version: Version
    licence: Licence


# The packages of versions from before mixed runs keep their bytes, and so these descriptions.
OLDER_DESCRIPTIONS = {
    "protocol": "The run's purpose. Jump figures come only from `jump` runs.",
    "case": "A buffer run's case.",
}
