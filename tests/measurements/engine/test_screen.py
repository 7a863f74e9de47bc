"""The screen stage, on small synthetic pictures."""

import cv2
import numpy as np
import pytest

from measurements.engine.observation import CaptureFacts
from measurements.engine.refusal import Refusal
from measurements.engine.screen.assembly import Assembler
from measurements.engine.screen.cadence import Cadence
from measurements.engine.screen.clock import Clock
from measurements.engine.screen.display import name_display
from measurements.engine.screen.exposure import Exposure
from measurements.engine.screen.flicker import Flicker
from measurements.engine.screen.holds import HoldTimer
from measurements.engine.screen.lens import Lens, measure_lens
from measurements.engine.screen.registration import Registration
from measurements.engine.screen.scan import Scan
from measurements.engine.video.regions import BLACK, transform
from tests.measurements.engine.pictures import CORNERS, FPS, SIZE, flat_screen, frame, room, shots_of, texture

NOWHERE = np.zeros((4, 2))
DOWN = Scan(1, 0.0153, 0.8 / FPS)
FACTS = CaptureFacts(FPS, 1000, *SIZE, "timestamps")


def moved(across, down, degrees=0.0):
    matrix = cv2.getRotationMatrix2D((240, 180), degrees, 1)
    matrix[:, 2] += across, down
    return np.vstack([matrix, (0, 0, 1)])


def filmed_from(matrix, screen=None, gain=1.0):
    return frame(gain * cv2.warpAffine(room(screen), matrix[:2], SIZE, borderMode=cv2.BORDER_REFLECT))


def miss(placement, matrix):
    return np.abs(transform(placement.matrix, CORNERS) - transform(matrix, CORNERS)).max()


def test_a_swaying_camera_is_followed_while_the_game_scrolls_and_the_light_changes():
    registration = Registration(frame(room()).planes[0], CORNERS, NOWHERE)
    world = texture(400, 300, seed=5)
    for step in range(40):
        matrix = moved(6 * np.sin(step / 9), 0.2 * step, step / 50)
        placement = registration.place(filmed_from(matrix, world[5 * step :][:180], 1 + step / 100))
        assert placement.is_found and miss(placement, matrix) < 0.25


def test_a_phone_that_starts_far_from_its_marked_place_is_found():
    registration = Registration(frame(room()).planes[0], CORNERS, NOWHERE)
    matrix = moved(-31, 18, 2)
    placement = registration.place(filmed_from(matrix, np.full((180, 300), 20)))
    assert placement.is_found and miss(placement, matrix) < 0.3


def test_a_phone_that_points_elsewhere_is_said_to_be_lost():
    registration = Registration(frame(room()).planes[0], CORNERS, NOWHERE)
    assert not registration.place(frame(texture(360, 480, seed=9, grain=12))).is_found


@pytest.mark.parametrize("distortion", [0, 0.2])
def test_the_lens_is_measured_from_the_bowed_edges(distortion):
    lens = Lens(SIZE, distortion)
    straight = lens.straighten(np.indices(SIZE[::-1])[::-1].transpose(1, 2, 0).astype(float))
    picture = cv2.remap(room(), straight.astype(np.float32), None, cv2.INTER_LINEAR)
    found = measure_lens(frame(picture).planes[0], lens.bend(CORNERS))
    assert found.distortion == pytest.approx(distortion, abs=0.05)
    assert lens.straighten(lens.bend(CORNERS)) == pytest.approx(CORNERS, abs=0.01)


def lit(level, blue=128):
    return [np.array([np.full(30, BLACK[0] + level), np.full(30, blue), np.full(30, 128)], np.float32)]


def test_exposure_and_white_balance_are_undone():
    correction = Exposure(lit(60)).correction(lit(78, blue=134))
    assert correction @ (78, 6, 0) == pytest.approx((60, 0, 0), abs=0.5)
    assert Exposure(lit(60)).correction(lit(60.3)) is None


def test_a_lamp_that_lights_the_room_alone_is_no_change_of_exposure():
    exposure = Exposure(lit(60))
    for level in (60, 90):
        exposure.compare(lit(level), np.full(256, 120.0))
    assert exposure.correction(lit(90)) is None


def lighting(kind, index):
    """Each row's brightness in one capture frame, under a rolling shutter."""
    rows = np.linspace(0, 1, 180)[:, None, None]
    times = (index + 0.8 * (50 + 180 * rows) / 360 + np.linspace(-0.45, 0.45, 30)) / FPS
    painted = (times - DOWN.seconds * rows) * 60 % 1
    light = {
        "steady": np.ones_like(times),
        "crt": 4 * (painted < 0.15),
        "black_frames": painted < 0.5,
        "pwm": times * 180 % 1 < 0.5,
    }[kind]
    return np.sqrt(light.mean(2))


@pytest.mark.parametrize("kind", ["steady", "crt", "black_frames", "pwm"])
def test_each_kind_of_light_is_named_and_taken_out_of_the_picture(kind):
    game = texture(180, 300) - BLACK[0]
    shots = shots_of([BLACK[0] + game * lighting(kind, index) for index in range(13)])
    assert Flicker(flat_screen(), shots, 60, FPS).kind == kind
    picture = Assembler(flat_screen(), shots, 60, FPS).marked_picture(shots, 6)
    gains = (picture.patch(10, 10, 280, 160)[..., 0] - BLACK[0]).mean(1) / game[10:170, 10:290].mean(1)
    assert np.ptp(gains) < 0.2 * gains.mean()


def test_ground_that_scrolls_up_is_not_taken_for_the_stripes_of_a_faint_flicker():
    def shots(horizons):
        rows = np.arange(180)[:, None]
        games = [texture(180, 300) * np.where(rows < horizon, 1, 0.2) for horizon in horizons]
        return shots_of([BLACK[0] + game * (0.9 + 0.1 * lighting("pwm", n)) for n, game in enumerate(games)])

    flicker = Flicker(flat_screen(), shots([150] * 13), 60, FPS)
    assert flicker.kind == "pwm"
    thumbnails = np.stack([shot.thumbnail for shot in shots([150 - 12 * (n // 4) for n in range(32)])])
    gains = flicker.gains(thumbnails, flicker.steady(thumbnails))
    assert gains.min() > 0.8 and gains.max() < 1.2


@pytest.mark.parametrize("kind", ["crt", "black_frames"])
def test_glare_is_taken_off_a_swept_screen(kind):
    game = texture(180, 300) - BLACK[0]
    glare = 90**2 * np.exp(-(((np.arange(300) - 200) / 50) ** 2))
    shots = shots_of([BLACK[0] + np.sqrt((game * lighting(kind, n)) ** 2 + glare + 100) for n in range(13)])
    assembler = Assembler(flat_screen(), shots, 60, FPS)
    assert assembler.flicker.kind == kind and assembler.flicker.is_in_every_frame
    picture = assembler.marked_picture(shots, 6).patch(10, 10, 280, 160)[..., 0] - BLACK[0]
    gains = picture.mean(0) / game[10:170, 10:290].mean(0)
    assert np.ptp(gains) < 0.15 * gains.mean()


@pytest.mark.parametrize(("every_frame", "padded"), [(True, False), (False, True)])
def test_fast_pixels_do_not_look_like_padding(every_frame, padded):
    cadence = Cadence(60, FPS, flickers=False)
    for block in range(24):
        # The scan reaches a character in another capture frame as it climbs the screen.
        activity = np.zeros((32, 256), np.float32)
        activity[block % 4 if every_frame else 2 * (block % 2) :: 4] = 5
        cadence.add((32 * block + np.arange(32)) / FPS, activity)
    assert cadence.looks_padded() == padded


def run_clock(changes, scan=DOWN, seconds=5, noise=0.0):
    """Every cell of the screen changes at each of `changes`, as the scan reaches it."""
    screen, rng = flat_screen(), np.random.default_rng(0)
    clock, holds, cadence = Clock(screen, 60, FPS), HoldTimer(1 / 60), Cadence(60, FPS, flickers=False)
    arrivals = np.add.outer(changes, scan.cell_delays(screen))
    for times in np.split((np.arange(seconds * FPS // 32 * 32) + 0.5) / FPS, seconds * FPS // 32):
        near = arrivals[np.abs(changes - times.mean()) < 0.1]
        activity = 20 * np.maximum(1 - np.abs(times[:, None, None] - near) * FPS, 0).sum(1)
        activity = (activity + noise * rng.random((32, 256))).astype(np.float32)
        for stage in (clock, holds, cadence):
            stage.add(times, activity)
    holds.time(clock.ticks_until(seconds - 0.3), clock.cell_delays)
    return clock.finish(), holds, cadence


@pytest.mark.parametrize(
    ("scan", "direction"),
    [(DOWN, "down"), (Scan(0, 0.0153, 0.8 / FPS), "right"), (Scan(0, -0.014, 0.8 / FPS), "left")],
)
def test_the_clock_finds_the_rate_the_phase_and_the_scan(scan, direction):
    changes = 0.007 + np.arange(300) / 59.73
    beat, holds, _ = run_clock(changes, scan)
    assert 1 / beat.period == pytest.approx(59.73, abs=0.03) and beat.slips == ()
    assert beat.nearest_ticks(changes[10:280] + 0.003) == pytest.approx(changes[10:280], abs=0.0005)
    display = name_display("steady", beat, holds)
    assert (display.kind, display.scan, display.refresh_hz) == ("steady", direction, None)


def test_a_lost_frame_is_a_slip_and_the_clock_is_right_on_both_sides():
    changes = np.arange(300) / 60
    changes[150:] -= 1 / FPS
    beat, _, _ = run_clock(changes)
    [slip] = beat.slips
    assert 2.4 < slip.start <= 2.5 <= slip.end + 0.02 < 2.62
    for side in (changes[100:145], changes[155:200]):
        assert beat.nearest_ticks(side) == pytest.approx(side, abs=0.0006)


@pytest.mark.parametrize("lost", [1, 3])
def test_a_slip_in_a_short_capture_is_not_taken_for_another_rate(lost):
    changes = np.arange(150) / 60
    changes[75:] -= lost / FPS
    beat, _, _ = run_clock(changes, seconds=2, noise=5)
    assert len(beat.slips) == 1 and 1 / beat.period == pytest.approx(60, abs=0.1)


@pytest.mark.parametrize("rate", [59.5, 59.73, 60.1, 60.5])
def test_another_rate_is_not_taken_for_slips_between_jumps(rate):
    frames = np.arange(600)
    beat, _, _ = run_clock(frames[frames % 80 < 25] / rate, seconds=10)
    assert beat.slips == () and 1 / beat.period == pytest.approx(rate, abs=0.05)


@pytest.mark.parametrize("refresh", [120, 144, 165])
def test_a_fast_display_is_named_by_its_refresh(refresh):
    changes = np.ceil((0.001 + np.arange(300) / 60) * refresh) / refresh
    beat, holds, _ = run_clock(changes, Scan(1, 0.92 / refresh, 0.8 / FPS))
    assert name_display("steady", beat, holds).refresh_hz == refresh and beat.slips == ()


def test_changes_at_any_moment_are_variable_refresh():
    changes = np.arange(300) / 60 + np.random.default_rng(0).uniform(0, 0.008, 300)
    beat, holds, _ = run_clock(changes)
    assert name_display("steady", beat, holds).kind == "variable"


def refusal(changes, noise):
    beat, _, cadence = run_clock(changes, noise=noise)
    with pytest.raises(Refusal) as caught:
        cadence.check(beat, FACTS, moves_every_frame=False)
    return caught.value.message


def test_uneven_holds_are_not_taken_for_a_slower_game():
    # Most of the change is scenery that is animated at half the game's rate.
    due = 0.001 + np.concatenate([np.arange(300) / 60, np.tile(np.arange(150) / 30, 20)])
    beat, holds, cadence = run_clock(np.ceil(due * 144) / 144, Scan(1, 0.92 / 144, 0.8 / FPS))
    assert not cadence.check(beat, FACTS, moves_every_frame=False, is_uneven=holds.is_uneven).any()


def test_another_beat_is_quoted_and_noise_is_not():
    assert "about every 8 frames" in refusal(np.arange(150) / 30, 0)
    message = refusal(np.zeros(0), 10)
    assert "no steady beat" in message and "about every" not in message
