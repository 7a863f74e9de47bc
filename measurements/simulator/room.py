"""What stands still: the wall, the desk, the monitor's frame and what is reflected in its glass."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from measurements.simulator.rig import Pixels, Rig

# A window's four panes, in game pixels. The reflection lies over where the character jumps.
PANES = [(x, y, x + 34, y + 40) for x in (52, 91) for y in (14, 59)]
WINDOW_LEAN, DAYLIGHT = 0.15, np.array([235, 244, 255])


def draw_room(rig: Rig) -> Pixels:
    """But for any glare, it is black where the screen is."""
    width, height = rig.size
    rng = np.random.default_rng(7)
    grain = cv2.resize(rng.normal(1, 0.05, (90, 6, 1)), (width, height), interpolation=cv2.INTER_CUBIC)
    picture = np.clip(grain[..., None] * (126, 94, 68), 0, 255).astype(np.uint8)
    picture[: round(rig.from_layout(0, 236)[1])] = (78, 84, 92)
    image = Image.fromarray(picture)
    draw = ImageDraw.Draw(image)
    outward = ((-1, -1), (1, -1), (1, 1.4), (-1, 1.4))
    for margin, colour in ((9, (34, 35, 40)), (1, (0, 0, 0))):
        reach = margin * rig.zoom
        frame = [
            (x + dx * reach, y + dy * reach) for (x, y), (dx, dy) in zip(rig.corners, outward, strict=True)
        ]
        draw.polygon(frame, colour)
    # A note and a box: things with corners, such as any real desk has.
    draw.polygon(
        [rig.from_layout(*at) for at in ((38, 292), (96, 286), (104, 330), (42, 338))], (222, 204, 116)
    )
    for y in (302, 311, 320):
        draw.line(
            [rig.from_layout(48, y), rig.from_layout(90, y - 5)], (110, 98, 70), max(1, round(rig.zoom))
        )
    draw.polygon(
        [rig.from_layout(*at) for at in ((404, 284), (458, 290), (452, 326), (396, 318))], (52, 84, 78)
    )
    picture = np.array(image.filter(ImageFilter.GaussianBlur(0.6 * rig.zoom)))
    return np.asarray(cv2.add(picture, _glare(rig)), np.uint8) if rig.camera.glare else picture


def _glare(rig: Rig) -> Pixels:
    window = Image.new("L", rig.size)
    draw = ImageDraw.Draw(window)
    draw.polygon(rig.corners, 40)  # the rest of the room, which lifts the screen's blacks
    for left, top, right, bottom in PANES:
        corners = ((left, top), (right, top), (right, bottom), (left, bottom))
        draw.polygon([rig.from_game(x - WINDOW_LEAN * y, y) for x, y in corners], 255)
    shares = np.array(window.filter(ImageFilter.GaussianBlur(3 * rig.zoom))) / 255
    return np.asarray(np.minimum(rig.camera.glare * shares[..., None] * DAYLIGHT, 255), np.uint8)
