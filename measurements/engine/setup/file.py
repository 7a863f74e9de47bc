"""Read a contributor's marks, and say which field is wrong when they cannot be used."""

import re
from typing import get_args

from measurements.engine.setup import (
    STANDARD_CASES,
    Box,
    ButtonMark,
    CharacterMark,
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
EDGE_SLACK = 8  # pixels: a mark at the picture's edge is a few off, as any mark is


def read_setup(data: bytes) -> Setup:
    """A setup file in UTF-8, UTF-16 or UTF-32. Raises Refusal("bad_setup")."""
    return setup_from_mapping(parse_json(data))


def setup_from_mapping(obj: object) -> Setup:
    """Checks all that can be checked without the video. Raises Refusal("bad_setup")."""
    fields = Field("", obj).members(
        required=("protocol", "game_fps", "screen", "button", "character"), optional=("case", "capture_fps")
    )
    protocol: Protocol = fields["protocol"].choice(get_args(Protocol))
    button = fields["button"].members(required=("indicator", "box"))
    character = fields["character"].members(required=("frame", "box"))
    setup = Setup(
        protocol=protocol,
        game_fps=fields["game_fps"].number(*GAME_FPS, unit="fps"),
        screen=_screen(fields["screen"]),
        button=ButtonMark(button["indicator"].choice(("travel", "light")), _box(button["box"])),
        character=CharacterMark(character["frame"].whole_number(0, MAX_FRAME), _box(character["box"])),
        case=_case(fields.get("case"), protocol),
        capture_fps=fields["capture_fps"].number(*CAPTURE_FPS, unit="fps")
        if "capture_fps" in fields
        else None,
    )
    x, y, width, height = setup.character.box
    if any(_turn(start, end, (x + width / 2, y + height / 2)) < 0 for start, end in _sides(setup.screen)):
        raise bad_setup(
            f"character.box {list(setup.character.box)} lies outside the corners given as screen. "
            "Draw it round the character, on the game's picture."
        )
    return setup


def check_fits(setup: Setup, width: int, height: int, frames: int) -> None:
    """Refuses marks that lie outside this video. Boxes that pass are wholly inside the picture."""
    advice = f"outside the {width} × {height} picture. Mark it in pixels of the video as a player shows it."
    for name, box in (("button.box", setup.button.box), ("character.box", setup.character.box)):
        if min(box[:2]) < 0 or box[0] + box[2] > width or box[1] + box[3] > height:
            raise bad_setup(f"{name} {list(box)} (x, y, width, height) reaches {advice}")
    for x, y in setup.screen:
        if not (-EDGE_SLACK <= x <= width + EDGE_SLACK and -EDGE_SLACK <= y <= height + EDGE_SLACK):
            raise bad_setup(f"The corner [{x:g}, {y:g}] of screen lies {advice}")
    if setup.character.frame >= frames:
        raise bad_setup(
            f"character.frame is {setup.character.frame}, but this video has frames 0 to {frames - 1}. "
            "Give the frame on which the character's box was drawn."
        )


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


def _screen(field: Field) -> tuple[Point, Point, Point, Point]:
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
    if protocol != "buffer":
        if name == "none":
            return None
        raise bad_setup(f"case is only for buffer runs, and protocol is {protocol}. Correct one of the two.")
    if len(name) > MAX_CASE_LENGTH or not name.isprintable():
        raise field.wrong(f"{known} (up to {MAX_CASE_LENGTH} characters)")
    return name
