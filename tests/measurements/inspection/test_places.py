"""What is drawn on a frame stays on its subject while the camera moves."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from measurements.engine.overlay import overlay, traced_overlay
from measurements.engine.trials import read_trials
from measurements.inspection.cutting import cut_pictures
from measurements.inspection.pictures import THROUGHOUT, TILE_PX
from measurements.inspection.places import Places
from measurements.inspection.record import Inspection
from tests.measurements.engine.games import Game
from tests.measurements.inspection.filmed import in_the_hand, inspected


def as_format_1(observation):
    return replace(observation, track=replace(observation.track, picture_x=(), picture_y=()))


def wander(drawn, filmed):
    """How far the boxes stray from the character. A constant offset is only the mark's own."""
    true = {position.frame: position.seen for position in filmed.positions if position.state.pose == "idle"}
    misses = [
        np.add(box[:2], np.divide(box[2:], 2)) - true[frame]
        for frame, box in zip(drawn.shown, drawn.boxes, strict=True)
        if box and frame in true
    ]
    assert len(misses) > 20 and np.abs(np.median(misses, axis=0)).max() < 12
    return np.quantile(np.hypot(*(misses - np.median(misses, axis=0)).T), 0.9)


def test_the_boxes_follow_the_camera():
    inspection, (_, filmed) = inspected(), in_the_hand()
    assert wander(overlay(inspection.observation), filmed) < 2
    assert wander(traced_overlay(inspection.trace, filmed.setup.character.box), filmed) < 2
    assert wander(overlay(as_format_1(inspection.observation)), filmed) > 4


def test_the_outline_follows_the_screen():
    places, (_, filmed) = Places(inspected()), in_the_hand()
    marked = filmed.corners[filmed.setup.character.frame]
    frames = range(0, len(filmed.corners), 7)
    assert max(np.abs(np.subtract(filmed.corners[n], marked)).max() for n in frames) > 6
    assert max(np.abs(places.moved(marked, n) - filmed.corners[n]).max() for n in frames) < 2


def test_the_ledges_lines_follow_the_camera():
    steady = Game(1).play_coyote([1], 5).observation("coyote")
    track, ledge = steady.track, read_trials(steady).ledge
    drift = np.arange(len(track.x)) / 10
    swayed = replace(track, picture_x=tuple(track.x + drift), picture_y=tuple(track.y - drift))
    moved = read_trials(replace(steady, track=swayed)).ledge
    shift = drift[track.shown.index(ledge.frame)] * np.array([1, -1])
    assert shift[0] > 10 and moved.doubt_px == pytest.approx(ledge.doubt_px, abs=0.11)
    assert np.array(moved.boundary) == pytest.approx(ledge.boundary + shift, abs=0.11)


def test_close_ups_of_the_button_follow_the_camera():
    inspection, (video, _) = inspected(), in_the_hand()
    fixed = Inspection(inspection.setup, replace(inspection.own_trace, camera=None), inspection.observation)

    def unlikeness(shown):
        strips = cut_pictures(video, shown, read_trials(shown.observation)).strips
        first, second = (
            np.asarray(Image.open(io.BytesIO(strip.jpeg)), float)[:, -TILE_PX:]
            for strip in strips
            if strip.event == "input"
        )
        assert {strip.event for strip in strips} >= {THROUGHOUT, "release", "rise", "apex", "fall", "landing"}
        return np.abs(first - second).mean()

    assert unlikeness(inspection) == pytest.approx(0, abs=unlikeness(fixed) / 2)
