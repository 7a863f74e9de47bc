"""The tracking stage, on small synthetic pictures."""

import cv2
import numpy as np
import pytest

from measurements.engine.observation import Flag
from measurements.engine.screen.geometry import CELLS
from measurements.engine.screen.pictures import Picture
from measurements.engine.tracking.tracker import Tracker
from tests.measurements.engine.pictures import flat_screen, shots_of, texture

HEIGHTS = np.array([0] * 6 + [7 * n - n * n / 2 for n in range(1, 14)] + [0] * 3)
WHOLE = np.ones((1, CELLS, CELLS), np.float32)


def game(height, view=0.0, *, noise=0.0, seed=0, shown=True):
    """A bright character on dark ground, under a sky that never scrolls."""
    picture = np.full((180, 300), 120, np.float32)

    def draw(layer, left, top):
        matrix = np.array([[1.0, 0, left], [0, 1, top]])
        share = cv2.warpAffine(np.ones_like(layer), matrix, (300, 180))
        picture[:] = picture * (1 - share) + cv2.warpAffine(layer, matrix, (300, 180))

    draw(texture(60, 300, seed=2, grain=1.5) / 3 + 10, 0, 132 + view)
    if shown:
        draw(texture(32, 24, seed=3, grain=1.2) / 3 + 160, 130, 100 - height + view)
    return picture + np.random.default_rng(seed).normal(0, noise, picture.shape)


def track(screens):
    pictures = [Picture(flat_screen(), shot.time, [shot], WHOLE, WHOLE[0] > 0) for shot in shots_of(screens)]
    tracker = Tracker(pictures[0], find_ledges=False)
    for picture in pictures:
        tracker.add(picture)
    return tracker


@pytest.mark.parametrize("follows", [0, 0.6])
def test_steps_are_the_world_s_whatever_the_view_does(follows):
    columns = track([game(height, follows * height) for height in HEIGHTS]).columns
    assert -columns["dy"][1:] == pytest.approx(np.diff(HEIGHTS), abs=0.4)


def test_the_doubt_grows_with_the_noise_and_covers_the_error():
    doubts = []
    for noise in (1, 14):
        columns = track([game(height, noise=noise, seed=at) for at, height in enumerate(HEIGHTS)]).columns
        errors = np.abs(columns["dy"][1:] + np.diff(HEIGHTS))
        assert (errors < 4 * columns["dy_doubt"][1:] + 0.05 * np.abs(np.diff(HEIGHTS))).all()
        doubts.append(np.median(columns["dy_doubt"]))
    assert doubts[1] > 2 * doubts[0]


def test_a_respawn_over_plain_ground_does_not_leave_the_view_running():
    def level(view, place):
        picture = np.full((180, 300), 120, np.float32)
        picture[132:] = 40 + np.roll(texture(48, 300, seed=2, grain=2) - 130, view, axis=1) / 12
        picture[100:132, place : place + 24] = texture(32, 24, seed=3, grain=1.2) / 3 + 160
        return picture

    running = [level(-view, 130) for view in (0, 0, 1, 3, 6, 10, 15, 21, 28, 36, 45)]
    view = track(running + [level(120, 200)] * 12).columns["view_x"]
    assert np.ptp(view[-8:]) < 1


def test_a_spring_from_a_crouch_is_followed_beyond_the_usual_reach():
    standing = texture(32, 24, seed=3, grain=1.2) / 3 + 160

    def posed(sprite, height=0):
        picture = game(0, shown=False)
        picture[132 - height - len(sprite) : 132 - height, 130:154] = sprite
        # A statue in the marked pose would win any search of the whole screen.
        picture[30:62, 230:254] = standing
        return picture

    flying = [posed(texture(32, 24, seed=4, grain=1.2) / 3 + 160, height) for height in (44, 58, 74, 84)]
    tracker = track([posed(standing)] * 4 + [posed(cv2.resize(standing, (24, 26))), *flying])
    assert not any(flags & Flag.LOST for flags in tracker.flags)
    assert -tracker.columns["dy"][-2:] == pytest.approx([16, 10], abs=0.5)


def test_a_character_that_vanishes_is_flagged_and_found_again():
    tracker = track([game(height, shown=not 9 <= at < 12) for at, height in enumerate(HEIGHTS)])
    assert [at for at, flags in enumerate(tracker.flags) if flags & Flag.LOST] == [9, 10, 11]
    heights = tracker.columns["y"][0] - tracker.columns["y"]
    assert heights[12:] == pytest.approx(HEIGHTS[12:], abs=0.4)
