"""The button stage, on small synthetic pictures."""

import tempfile

import cv2
import numpy as np
import pytest

from measurements.engine.button.contacts import ALREADY_DOWN, find_presses
from measurements.engine.button.sampler import ButtonSampler
from measurements.engine.video.capture import Frame
from tests.measurements.engine.pictures import FPS, STILL, texture

pytestmark = pytest.mark.slow

BOX = (38, 38, 24, 22)
PRESSES = 0.3 + 0.36 * np.arange(6) + np.array([0, 1, 2.5, 0.5, 3, 1.7]) / 1000
TAKEOFFS = list(PRESSES + 0.06 + np.array([0, 9, 3, 14, 6, 11]) / 1000)
Y, X = np.indices((96, 100), dtype=np.float32)
SKIN, GREEN, SHELL = (150, 108, 152), (120, 100, 90), texture(96, 100, grain=2)


def ramp(time, start, length):
    return np.clip((time - start) / length, 0, 1)


def paint(picture, colour, distance):
    share = np.clip(0.5 - distance, 0, 1)[..., None]
    return picture + share * (np.array(colour, np.float32) - picture)


def scene(time, presses, *, touches=(), reach=0, lamp=False, wander=0.0, flicker=0.0):
    """A thumb lands, pauses, pushes the cap down 2.5 pixels, and squashes by one more."""
    strokes = [(at, 1.0) for at in presses] + [(at, 0.0) for at in touches]
    at, deep = min(strokes, key=lambda stroke: abs(stroke[0] + 0.04 - time), default=(-9, 0))
    up = 1 - ramp(time, at + 0.1, 0.012)
    depth = 2.5 * deep * ramp(time, at - 0.016, 0.016) ** 1.5 * up
    squash = deep * (1 - np.exp(-max(time - at, 0) / 0.015)) * up
    lifted = 7 * (1 - ramp(time, at - 0.09, 0.045) + ramp(time, at + 0.12, 0.04))
    x, y = X - float(wander * np.sin(2 * time)), Y - float(wander * np.cos(3 * time))
    picture = np.dstack([cv2.remap(SHELL, x, y, 1, borderMode=cv2.BORDER_REFLECT) / 2] * 3)
    picture[..., 1:] = 128
    if lamp:
        return paint(picture, (220 if 0 <= time - at < 0.1 else 40, 110, 170), np.hypot(x - 50, y - 49) - 6)
    picture = paint(picture, GREEN, np.hypot((x - 50) / 1.6, y - 48 - depth) - 5)
    aside = 2 * np.sin(40 * at)  # somewhere new each time
    tip = np.hypot(x - 55 + reach / 3 - aside, np.maximum(y - 31 - reach - depth - squash + lifted, 0))
    picture = paint(picture, SKIN, tip - 13)
    picture[..., 0] = 16 + (picture[..., 0] - 16) * (1 - flicker * np.sin(np.pi * 100 * time) ** 2)
    return picture


def read(presses=PRESSES, takeoffs=TAKEOFFS, **options):
    rng = np.random.default_rng(0)
    with tempfile.TemporaryFile() as file:
        sampler = None
        for index in range(round(2.45 * FPS)):
            picture = cv2.GaussianBlur(scene(index / FPS, presses, **options).astype(np.float32), (0, 0), 0.8)
            planes = (picture + rng.normal(0, 1, picture.shape)).astype(np.uint8).transpose(2, 0, 1).copy()
            frame = Frame(index, index / FPS, tuple(planes), 255)
            sampler = sampler or ButtonSampler(frame, np.eye(3), BOX, file)
            sampler.add(frame, STILL)
        return find_presses(sampler, options.get("lamp", False), takeoffs, FPS)


@pytest.mark.parametrize(
    "options",
    [{}, {"wander": 2.0, "flicker": 0.2}, {"lamp": True}],
    ids=["in a jig", "with no jig", "a lamp"],
)
def test_each_contact_is_within_its_doubt_of_the_cap_stopping(options):
    found = read(**options)
    assert len(found.contacts) == len(PRESSES) and not found.is_cap_hidden
    for contact, true in zip(found.contacts, PRESSES, strict=True):
        assert 0.5 / FPS - 1e-9 <= contact.doubt < 0.005
        assert abs(contact.time - true) <= contact.doubt + found.shared_doubt + 1e-9
        assert contact.release_time == pytest.approx(true + 0.105, abs=0.012)


def test_a_touch_is_no_press_and_a_press_with_no_jump_is_one():
    found = read(presses=np.delete(PRESSES, 2), takeoffs=TAKEOFFS[:2] + TAKEOFFS[3:5], touches=PRESSES[2:3])
    assert [contact.time for contact in found.contacts] == pytest.approx(np.delete(PRESSES, 2), abs=0.005)


def test_a_button_that_is_down_at_the_start_is_listed_and_not_timed():
    found = read(presses=[-0.03, *PRESSES])
    assert len(found.contacts) == len(PRESSES) and (0, ALREADY_DOWN) in found.rejected


def test_a_thumb_over_the_whole_cap_is_timed_and_said_to_hide_it():
    found = read(reach=15)
    assert found.is_cap_hidden and len(found.contacts) == len(PRESSES)


def test_a_box_in_which_nothing_moves_has_no_contacts():
    found = read(presses=[], flicker=0.2)
    assert found.contacts == [] and len(found.depths) == round(2.45 * FPS)
