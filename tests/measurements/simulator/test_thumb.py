"""The true-size thumb moves as a real one does, and the picture shows it."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from measurements.simulator.controller import CAPS, TrueSizeController
from measurements.simulator.options import Camera, Play, Rules
from measurements.simulator.presses import Presses
from measurements.simulator.rig import Rig
from measurements.simulator.room import draw_room
from measurements.simulator.scripts import perform
from measurements.simulator.strokes import Strokes
from tests.measurements.simulator.pictures import progress, watch, within

CAMERA = Camera(thumb="true_size")
MS = 0.001


def pressing(script="jump", **options):
    camera = replace(CAMERA, **options)
    presses = Presses(perform(script, 6, Rules(), Play(), wait_frames=60).presses, 1 / 60, Rules(), camera)
    return camera, presses, Strokes(presses, camera)


def drawn(**options):
    """The controller's picture at any time, and the first press."""
    camera, presses, _ = pressing(**options)
    rig = Rig(camera, Rules())
    controller = TrueSizeController(rig, presses, draw_room(rig))
    return lambda time: controller.picture(time, 0).astype(np.float32), presses.contacts


def cap_in(picture):
    """The pixels of the first seed's red cap, in light or in shadow."""
    red, green, _ = np.moveaxis(picture, 2, 0)
    return (red > 60) & (red / (green + 1) > 0.7 * CAPS[0][0] / CAPS[0][1])


@pytest.mark.parametrize("script", ["jump", "buffer"])
def test_the_cap_gathers_speed_and_stops_dead_while_the_thumb_squashes(script):
    _, presses, strokes = pressing(script)
    for closes, opens in presses.contacts:
        depths = [strokes.at(closes + ms * MS).depth for ms in (-9, -6, -3, 0)]
        assert (np.diff(depths, 2) > 0).all() and depths[-1] == pytest.approx(1)
        assert {strokes.at(time).depth for time in np.linspace(closes + 1e-9, opens, 9)} == {1}
        assert strokes.at(opens + 4 * MS).depth < 1
        assert strokes.at(closes + 15 * MS).squash > strokes.at(closes).squash + 0.2


def test_the_cap_is_at_the_bottom_only_during_a_contact():
    _, presses, strokes = pressing("buffer", touches=3)
    for time in np.arange(0, presses.contacts[-1][1] + 0.1, 2 * MS):
        posture = strokes.at(time)
        assert (posture.depth == 1) == any(closes <= time <= opens for closes, opens in presses.contacts)
        assert posture.depth == 0 or posture.lift == pytest.approx(0)
    assert [strokes.at(time).depth for time in presses.touches] == [0.5] * 3


@pytest.mark.parametrize("hover_mm", [0, 4])
def test_it_hovers_or_rests_and_lands_somewhere_new(hover_mm):
    _, presses, strokes = pressing(hover_mm=hover_mm)
    assert strokes.at(presses.contacts[0][1] + 0.15).lift == pytest.approx(hover_mm, abs=0.15)
    aims = [strokes.at(closes).aim for closes, _ in presses.contacts]
    assert len(set(aims)) == 6 and 0.3 < np.std(aims, axis=0)[0] < 1.4


def test_the_cap_is_drawn_at_true_size():
    picture, [(closes, _), *_] = drawn(cover=0.05, scatter_mm=0, hand_late_s=0.9)
    assert np.ptp(np.flatnonzero(cap_in(picture(0)).any(axis=0))) == pytest.approx(30, abs=2)
    rest, down = (cap_in(picture(time)).any(axis=1).argmax() for time in (0, closes + 5 * MS))
    assert down - rest == 3


@pytest.mark.parametrize("cover", [0.25, 0.5, 0.8, 1])
def test_it_hides_the_share_of_the_cap_that_is_asked_for(cover):
    picture, [(closes, _), *_] = drawn(cover=cover, scatter_mm=0, hover_mm=0, hand_late_s=0.9)
    assert 1 - cap_in(picture(closes - 0.1)).sum() / cap_in(picture(0)).sum() == pytest.approx(cover, abs=0.1)


def test_a_thumb_that_hides_the_whole_cap_does_so_wherever_it_lands():
    picture, contacts = drawn(cover=1, hover_mm=0)
    times = [closes + ms * MS for closes, _ in contacts for ms in (-40, -8, 0, 50)]
    assert not any(cap_in(picture(time)).any() for time in times)


@pytest.mark.parametrize("loose_mm", [0, 1])
def test_only_a_controller_with_no_jig_gives_under_a_press(loose_mm):
    picture, [(closes, _), *_] = drawn(loose_mm=loose_mm)
    before, after = (picture(closes + ms * MS)[:, :130, 1].copy() for ms in (-40, 50))
    assert (np.abs(after - before).max() > 20) == bool(loose_mm)


def test_defocus_softens_the_controller():
    sharp, soft = (cv2.Laplacian(drawn(defocus_px=px)[0](0), -1)[30:80, 160:230].std() for px in (0, 2))
    assert soft < sharp / 3


def test_a_long_exposure_smears_only_a_thumb_that_moves():
    (short, [(closes, _), *_]), (long, _) = (drawn(exposure_ms=ms, hover_mm=9) for ms in (0.1, 4))
    moving, held = closes - 65 * MS, closes + 110 * MS
    assert np.abs(long(moving) - short(moving)).max() > 8 > np.abs(long(held) - short(held)).max()


def test_the_play_waits_for_a_late_hand():
    pictures, filmed = watch(thumb="true_size", hand_late_s=0.5)
    _, prompt = watch(thumb="true_size")
    x, y, width, height = filmed.setup.button.box
    beside = within(pictures, (x + width, y, 20, height)).mean(axis=(1, 2))
    assert np.ptp(beside[:45]) < 2 and beside[125] > beside[0] + 40
    assert filmed.trials[0].input == pytest.approx(prompt.trials[0].input + 120, abs=1)


@pytest.mark.parametrize("turn", [0, 270])
def test_in_the_film_the_cap_stops_at_the_true_input(turn):
    pictures, filmed = watch(thumb="true_size", cover=0.2, turn=turn, size=(320, 240), button_px=45)
    x, y, width, height = filmed.setup.button.box
    at = filmed.trials[0].input
    down = progress(within(pictures, (x, y, width // 2, height)), at - 7, at + 2)
    assert down[at - 2] < 0.75 and down[at] > 0.9


def test_its_options_need_a_true_size_thumb():
    with pytest.raises(ValueError, match='cover needs thumb="true_size"'):
        Camera(cover=0.9)
