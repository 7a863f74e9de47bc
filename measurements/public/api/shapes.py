"""What the API answers with, besides `measurements.public.rows`.

These are dataclasses and not DRF serializers, which take several times as long over a page of publications.
"""

from dataclasses import dataclass, make_dataclass
from datetime import date, datetime
from typing import Annotated, Any, Literal

from msgspec import UNSET, UnsetType

from measurements.charts.figures import described
from measurements.public.rows import (
    FIGURE_FIELDS,
    MOTION_FIELDS,
    OLDER,
    Licence,
    Observed,
    Shape,
    Version,
    advice_field,
    counted_field,
)
from measurements.snapshot.values import ChecklistKey

Page = Annotated[str, described("The address of its page on the site.")]


@dataclass
class PublishedGame(Shape):
    slug: str
    title: str
    is_demonstration: bool
    page: Page
    other_names: list[str] | UnsetType = UNSET
    year: int | UnsetType | None = UNSET
    developer: str | UnsetType = UNSET
    engine: Annotated[str | UnsetType, described("The game's own.")] = UNSET
    genre: str | UnsetType = UNSET


@dataclass
class PublishedPress:
    offsets: Annotated[tuple[int, ...], described("Every offset that the press may have had.")]
    accepted: bool


VariantFigurePart: Any = make_dataclass(
    "VariantFigurePart", [*FIGURE_FIELDS, ("presses", list[PublishedPress]), advice_field(), counted_field()]
)
_Parts = Annotated[list[VariantFigurePart], described("A window at each speed, or in each case.")]
VariantFigure: Any = make_dataclass(
    "VariantFigure", [*FIGURE_FIELDS, ("parts", _Parts), advice_field(), counted_field()]
)
VariantMotion: Any = make_dataclass("VariantMotion", MOTION_FIELDS)


@dataclass
class VariantFinding(Observed):
    pass


@dataclass
class VariantChecklistItem:
    key: ChecklistKey
    have: int
    need: int
    missing: str


@dataclass
class VariantRigCheck:
    id: int
    checked_on: date
    camera: str
    display: str
    controller: str
    right: Annotated[int, described("How many figures. None was wrong.")]
    withheld: int
    is_simulated: bool
    was_marked_again: Annotated[bool, described("It passed only after its answers had been shown.")]


@dataclass
class VariantRun:
    id: int
    protocol: str
    case: str
    contributor: str
    sha256: Annotated[str, described("Of the video.")]
    engine_version: str
    capture_fps: float
    game_fps: Annotated[float, described("As measured.")]
    frames: int
    borrows_boundary: Annotated[bool, described("It has no walk-off, and uses another run's.")]
    by_hand: bool
    rig_check: Annotated[
        VariantRigCheck | UnsetType, described("The check that its rig passed, if it names one.")
    ] = UNSET


@dataclass
class PublishedVariant:
    variant: Annotated[str, described("Empty for a standing jump with the button held.")]
    figures: dict[str, VariantFigure]
    findings: list[VariantFinding]
    checklist: list[VariantChecklistItem]
    runs: list[VariantRun]
    motion: Annotated[dict[str, VariantMotion] | UnsetType, described(f"How far and how fast. {OLDER}")] = (
        UNSET
    )


@dataclass
class PublishedConditions:
    """The game and set-up as they were named at publication."""

    game: str
    platform: str
    version: Annotated[str, described("The game's own.")]
    game_fps: float
    display: str
    controller: str
    settings: str


@dataclass
class PublishedVersion(Shape):
    """A publication: one frozen version of a configuration's figures."""

    id: int
    configuration: int
    number: Version
    page: Page
    is_demonstration: bool
    conditions: PublishedConditions
    issue: Annotated[int | None, described("The number of the quarterly's issue.")]
    released_at: datetime | None
    editor: str
    self_approved: Annotated[bool, described("The site's only editor approved a run of their own.")]
    note: str
    explanation: Annotated[str, described("The editor's, of why trials disagree.")]
    speeds_note: Annotated[str, described("The editor's, that the game has fewer than three speeds.")]
    engine_version: str
    licence: Licence
    variants: list[PublishedVariant]
    trials: Annotated[str, described("The address of its trials.")]
    downloads: Annotated[dict[str, str], described("Each file's address, by its name.")]


@dataclass
class PublishedConfiguration(Shape):
    id: int
    page: Page
    game: PublishedGame
    platform: str
    version: Annotated[str, described("The game's own.")]
    game_fps: float
    display: str
    controller: str
    settings: str
    publication: Annotated[PublishedVersion, described("The newest version.")]
    merged: Annotated[list[int] | UnsetType, described("Those merged into it. Drop any copy of them.")] = (
        UNSET
    )


@dataclass
class PublishedIssue(Shape):
    number: int
    title: str
    release_at: datetime | None
    page: Page
    publications: Annotated[str, described("The address of its publications.")]


@dataclass
class PublishedChange(Shape):
    id: Annotated[int, described("Rises with each change. Send the last one seen as `after`.")]
    kind: Literal["released", "withdrawn"]
    at: datetime
    publication: int
    configuration: int
    version: Version
    game: Annotated[str, described("The game's slug.")]
    page: Page
    notice: Annotated[str, described("For a withdrawal, the editor's reason.")]
