"""Read a contributor's marks, and say which field is wrong when they cannot be used."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar, get_args

from measurements.engine.setup import (
    STANDARD_CASES,
    Box,
    ButtonMark,
    CharacterMark,
    Corners,
    Marks,
    Point,
    Protocol,
    Setup,
)
from measurements.engine.setup.fields import Field, bad_setup, parse_json, plain_name

GAME_FPS = (10, 1000)
CAPTURE_FPS = (1, 100_000)
MAX_PIXEL = 100_000
MAX_FRAME = 10**8
MIN_BOX_SIDE = 2
MIN_SCREEN_SIDE = 16
MAX_CASE_LENGTH = 40
MAX_VARIANT_LENGTH = 100
# A screen's corner may be this share of the picture out of shot. Further out, it was marked on a larger copy.
OUT_OF_SHOT = 0.15
_MARKS = ("game_fps", "screen", "button", "character")
_DETAILS = ("protocol", "case", "capture_fps", "variant")

Value = TypeVar("Value")


def read_setup(data: bytes) -> Setup:
    """A setup file in UTF-8, UTF-16 or UTF-32, with every mark. Raises Refusal("bad_setup")."""
    return setup_from_mapping(parse_json(data))


def read_marks(data: bytes) -> Marks:
    """A setup file from which anything may be left out. Raises Refusal("bad_setup")."""
    return marks_from_mapping(parse_json(data))


def setup_from_mapping(obj: object) -> Setup:
    setup = _marks(obj, _MARKS).whole()
    assert setup
    return setup


def marks_from_mapping(obj: object) -> Marks:
    return _marks(obj, ())


def _marks(obj: object, required: Sequence[str]) -> Marks:
    """Checks all that can be checked without the video."""
    optional = [name for name in (*_MARKS, *_DETAILS) if name not in required]
    fields = Field("", obj).members(required, optional)

    def read(name: str, reader: Callable[[Field], Value]) -> Value | None:
        return reader(fields[name]) if name in fields else None

    protocol: Protocol = read("protocol", lambda field: field.choice(get_args(Protocol))) or "mixed"
    marks = Marks(
        protocol=protocol,
        game_fps=read("game_fps", lambda field: field.number(*GAME_FPS, unit="fps")),
        screen=read("screen", _screen),
        button=read("button", _button),
        character=read("character", _character),
        case=_case(fields.get("case"), protocol),
        capture_fps=read("capture_fps", lambda field: field.number(*CAPTURE_FPS, unit="fps")),
        variant=read("variant", _variant),
    )
    if marks.character and marks.screen:
        x, y, width, height = marks.character.box
        if any(_turn(*side, (x + width / 2, y + height / 2)) < 0 for side in _sides(marks.screen)):
            raise bad_setup(
                f"character.box {list(marks.character.box)} lies outside the corners given as screen. "
                "Draw it round the character, on the game's picture."
            )
    return marks


def check_fits(marks: Setup | Marks, width: int, height: int, frames: int) -> None:
    """Refuses marks that lie outside this video. Boxes that pass are wholly inside the picture."""
    advice = f"outside the {width} × {height} picture. Mark it in pixels of the video as a player shows it."
    for name, mark in (("button.box", marks.button), ("character.box", marks.character)):
        if mark and (min((box := mark.box)[:2]) < 0 or box[0] + box[2] > width or box[1] + box[3] > height):
            raise bad_setup(f"{name} {list(box)} (x, y, width, height) reaches {advice}")
    for x, y in marks.screen or ():
        if max(abs(x / width - 0.5), abs(y / height - 0.5)) > 0.5 + OUT_OF_SHOT:
            raise bad_setup(f"The corner [{x:g}, {y:g}] of screen lies {advice}")
    if marks.character and marks.character.frame >= frames:
        raise bad_setup(
            f"character.frame is {marks.character.frame}, but this video has frames 0 to {frames - 1}. "
            "Give the frame on which the character's box was drawn."
        )


def _button(field: Field) -> ButtonMark:
    members = field.members(required=("indicator", "box"))
    return ButtonMark(members["indicator"].choice(("travel", "light")), _box(members["box"]))


def _character(field: Field) -> CharacterMark:
    members = field.members(required=("frame", "box"))
    return CharacterMark(members["frame"].whole_number(0, MAX_FRAME), _box(members["box"]))


def _variant(field: Field) -> str:
    if len(name := field.text()) > MAX_VARIANT_LENGTH or not name.isprintable():
        raise field.wrong(f"a short name, such as “running” (up to {MAX_VARIANT_LENGTH} characters)")
    return name


def _box(field: Field) -> Box:
    x, y, width, height = field.items(("x", "y", "width", "height"))
    return (
        round(x.number(-MAX_PIXEL, MAX_PIXEL)),
        round(y.number(-MAX_PIXEL, MAX_PIXEL)),
        round(width.number(MIN_BOX_SIDE, MAX_PIXEL)),
        round(height.number(MIN_BOX_SIDE, MAX_PIXEL)),
    )


def _point(field: Field) -> Point:
    x, y = field.items(("x", "y"))
    return x.number(-MAX_PIXEL, MAX_PIXEL), y.number(-MAX_PIXEL, MAX_PIXEL)


def _screen(field: Field) -> Corners:
    a, b, c, d = map(_point, field.items(("top_left", "top_right", "bottom_right", "bottom_left")))
    turns = [_turn(*three) for three in ((a, b, c), (b, c, d), (c, d, a), (d, a, b))]
    order = "List them clockwise: top left, top right, bottom right, bottom left."
    if min(map(abs, turns)) < MIN_SCREEN_SIDE**2:
        raise bad_setup(f"The corners of screen are too close together, or three are in line. {order}")
    if max(turns) < 0:
        raise bad_setup(f"The corners of screen run anticlockwise. {order}")
    if min(turns) < 0:
        raise bad_setup(f"The sides of screen cross or bend inwards. {order}")
    return a, b, c, d


def _sides(corners: tuple[Point, ...]) -> list[tuple[Point, Point]]:
    return list(zip(corners, (*corners[1:], corners[0]), strict=True))


def _turn(a: Point, b: Point, c: Point) -> float:
    """Positive where a, b, c run clockwise in a picture, whose y points down."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _case(field: Field | None, protocol: Protocol) -> str | None:
    known = f"{', '.join(STANDARD_CASES)}, or a short name of your own"
    if field is None:
        if protocol == "buffer":
            raise bad_setup(f"case is missing, and a buffer run needs one. Give {known}.")
        return None
    # One spelling for each case, or its runs would not pool.
    name = re.sub(r"[\s_-]+", "_", field.text().casefold())
    name = next((case for case in STANDARD_CASES if plain_name(case) == plain_name(name)), name)
    if protocol != "buffer" and name == "none":
        return None
    if protocol not in ("buffer", "mixed"):
        raise bad_setup(
            f"case is only for buffer and mixed runs, and protocol is {protocol}. Correct one of the two."
        )
    if len(name) > MAX_CASE_LENGTH or not name.isprintable():
        raise field.wrong(f"{known} (up to {MAX_CASE_LENGTH} characters)")
    return name
