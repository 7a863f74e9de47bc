"""Small synthetic pictures for the pixel stages, with no video file."""

import cv2
import numpy as np

from measurements.engine.screen.geometry import Screen
from measurements.engine.screen.lens import Lens
from measurements.engine.screen.registration import Placement
from measurements.engine.screen.shots import ShotCutter
from measurements.engine.video.capture import Frame
from measurements.engine.video.regions import box_corners

SIZE = WIDTH, HEIGHT = 480, 360
CORNERS = np.array([(90.0, 50), (390, 50), (390, 230), (90, 230)])
STILL = Placement(np.eye(3))
FPS = 240


def texture(rows, columns, seed=0, grain=3):
    noise = cv2.GaussianBlur(np.random.default_rng(seed).normal(size=(rows, columns)), (0, 0), grain)
    return np.clip(130 + 40 * noise / noise.std(), 20, 230).astype(np.float32)


def room(screen=None):
    """A bezel among furniture, around a picture of 300 by 180."""
    rng = np.random.default_rng(1)
    picture = np.full((HEIGHT, WIDTH), 90, np.float32)
    for x, y, wide, tall, level in rng.integers((0, 0, 10, 10, 50), (WIDTH, HEIGHT, 70, 70, 150), (30, 5)):
        picture[y : y + tall, x : x + wide] = level
    picture[40:240, 80:400] = 22
    picture[50:230, 90:390] = texture(180, 300) if screen is None else screen
    return cv2.GaussianBlur(picture, (0, 0), 0.8)


def frame(luma, index=0, colour=(128, 128)):
    half = (luma.shape[0] // 2, luma.shape[1] // 2)
    planes = (np.clip(luma, 0, 255).round().astype(np.uint8), *(np.full(half, c, np.uint8) for c in colour))
    return Frame(index, index / FPS, planes, 255)


def flat_screen(character=(220, 150, 24, 32)):
    return Screen(CORNERS - 0.5, np.array(box_corners(character), float), Lens(SIZE))


def shots_of(screens):
    """Each picture of the screen as one capture frame, from a camera that keeps still."""
    frames = [frame(room(picture), index) for index, picture in enumerate(screens)]
    places = np.array([(x, y) for x in range(20, WIDTH, 40) for y in (15, 270, 330)], float)
    cutter = ShotCutter(flat_screen(), frames[0], places)
    return [cutter.cut(each, STILL) for each in frames]
