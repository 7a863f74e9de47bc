"""Read a contributor's marks."""

import msgspec

from measurements.engine.refusal import Refusal
from measurements.engine.setup import Setup


def read_setup(data: bytes) -> Setup:
    try:
        return setup_from_mapping(msgspec.json.decode(data))
    except msgspec.DecodeError as error:
        raise Refusal("bad_setup", f"The setup is not JSON: {error}.") from error


def setup_from_mapping(obj: object) -> Setup:
    try:
        return msgspec.convert(obj, Setup, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal("bad_setup", f"The setup cannot be read: {error}.") from error


def check_fits(setup: Setup, width: int, height: int, frames: int) -> None:
    for name, (x, y, w, h) in (("button.box", setup.button.box), ("character.box", setup.character.box)):
        if x < 0 or y < 0 or x + w > width or y + h > height:
            raise Refusal("bad_setup", f"`{name}` lies outside the {width} × {height} picture.")
    if setup.character.frame >= frames:
        raise Refusal("bad_setup", f"`character.frame` is past the last frame, {frames - 1}.")
