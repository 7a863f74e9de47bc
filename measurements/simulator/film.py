"""Films the demonstration game, and says what is truly in the film."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from measurements.engine.setup import Box, Point, Setup
from measurements.simulator.acts import plays_loosely
from measurements.simulator.answers import RightAnswer, right_answers
from measurements.simulator.game import GameState
from measurements.simulator.marks import Marker
from measurements.simulator.motion import true_motion
from measurements.simulator.optics import Optics
from measurements.simulator.options import Camera, Play, Rules
from measurements.simulator.panel import Panel
from measurements.simulator.presses import Presses
from measurements.simulator.rig import Rig
from measurements.simulator.saving import save
from measurements.simulator.scan_out import ScanOut
from measurements.simulator.scene import Scene
from measurements.simulator.scripts import LEAD, perform
from measurements.simulator.sensor import Sensor
from measurements.simulator.sight import with_tops
from measurements.simulator.sorting import TruePlay, sort_presses
from measurements.simulator.timestamps import PARTLY_SLOW, plan_frames
from measurements.simulator.truth import TrueTrial, ledge_speeds, read_trials, true_figures

__all__ = ["Camera", "Filmed", "Play", "Position", "Rules", "TruePlay", "TrueTrial", "film"]

RAMP_FRAMES = 90  # game frames of walking about, at each end of a file that is slow only in part
MARK_REACH = 12  # in the rig's layout: from the middle of the character to near its head and its feet


@dataclass(frozen=True)
class Position:
    """One game frame."""

    state: GameState  # x and y (upward) in the world, in game pixels, with the pose
    view: tuple[float, float]  # how far the view has scrolled right and up
    centre: Point  # of the character in the camera's picture, were the phone steady and its lens perfect
    seen: Point  # where that really is, in capture frame `frame`
    time: float  # when the character's rows are half changed, on the clock of `Filmed.times`
    frame: int  # the first capture frame taken after that


@dataclass(frozen=True)
class Filmed:
    setup: Setup
    # A figure with no one true value is left out. Each trial's `counts` still has its own.
    figures: dict[str, int]
    coyote_by_speed: dict[float, int]
    trials: tuple[TrueTrial, ...]  # their events are capture frames
    play: tuple[TruePlay, ...]  # the presses that are no trial
    motion: dict[str, tuple[float, float]]  # the least and the greatest, in screen heights and seconds
    answers: dict[str, list[RightAnswer]]  # what a loose player's presses allow for each figure
    positions: tuple[Position, ...]
    times: tuple[float, ...]  # when each capture frame was really taken, in seconds
    contacts: tuple[tuple[float, float], ...]  # when each press's contact closes and opens, on the same clock
    corners: tuple[tuple[Point, ...], ...]  # of the screen in each capture frame, clockwise from its top left
    game_fps: float  # by the camera's clock
    boundary: float | None  # the furthest x with footing, where there is a ledge
    touches: tuple[int, ...]  # capture frames in which the button is pushed only part of the way
    pad: Box  # the direction pad


def film(
    path: Path,
    script: str = "jump",
    *,
    trials: int | None = None,
    rules: Rules = Rules(),  # noqa: B008 (frozen)
    camera: Camera = Camera(),  # noqa: B008
    play: Play = Play(),  # noqa: B008
) -> Filmed:
    """Writes an H.264 video of `script`: "jump", "coyote", "buffer" or "mixed".

    `trials` counts the jumps, the presses at each speed, or the early presses. The tidy player makes ten
    unless told here or by `play.offsets`. The same arguments always give the same film.
    """
    walk = RAMP_FRAMES if camera.saving in PARTLY_SLOW else 0
    wait = math.ceil(max(camera.put_down_s, camera.hand_late_s) * rules.game_fps)
    bot = perform(script, trials, rules, play, walk_frames=walk, wait_frames=wait)
    rig = Rig(camera, rules)
    scene = Scene(rules, bot.level, bot.states, scale=2 * math.ceil(rig.zoom / 1.25))
    scan = ScanOut(rig, rules, standing=scene.centre(0))
    presses = Presses(bot.presses, rig.period, rules, camera)
    sensor = Sensor(rig, Panel(rig, scene, scan), presses, [state.direction for state in bot.states])
    start, end = (frame * rig.period for frame in bot.action)
    frames = plan_frames(camera, scan.half_changed(bot.now, 0, 0), slow=(start, end))
    save(path, camera, frames, sensor.expose)

    times = tuple(frame.time for frame in frames)
    positions = tuple(
        _position(rig, scene, scan, sensor.optics, times, n, state) for n, state in enumerate(bot.states)
    )
    marked = _frame_to_mark(rig, sensor, times, positions[bot.action[0] :])
    marker = Marker(rig, sensor, marked, times[marked])
    loose = plays_loosely(script, rules, play)
    pressed = sort_presses(script, bot) if loose else read_trials(bot)
    played = with_tops(bot, [press for press in pressed if isinstance(press, TrueTrial)])
    contacts = {press.frame: contact for press, contact in zip(bot.presses, presses.contacts, strict=True)}

    def taken(time: float) -> int:
        return bisect_left(times, time - sensor.button_lag)

    return Filmed(
        setup=marker.setup(script, rules, play, scene),
        figures=true_figures(script, bot, played, play, map(scan.delay_frames, range(bot.now))),
        coyote_by_speed={speed: rules.coyote_at(speed) for speed in ledge_speeds(script, rules, play)},
        trials=tuple(_as_filmed(trial, contacts[trial.input], positions, taken) for trial in played),
        play=tuple(
            TruePlay(taken(contacts[press.input][0]), taken(contacts[press.input][1]), press.reason)
            for press in pressed
            if isinstance(press, TruePlay)
        ),
        motion=true_motion(bot, played),
        answers=right_answers(script, bot, played, camera) if loose else {},
        positions=positions,
        times=times,
        contacts=tuple(presses.contacts),
        corners=tuple(sensor.optics.locate(rig.corners, time) for time in times),
        game_fps=1 / rig.period,
        boundary=None if bot.level.ledge is None else bot.level.boundary,
        touches=tuple(map(taken, presses.touches)),
        pad=marker.on_layout(sensor.controller.pad),
    )


def _frame_to_mark(rig: Rig, sensor: Sensor, times: tuple[float, ...], play: tuple[Position, ...]) -> int:
    """The first in which the standing character is best lit, as nobody would mark it in the dark."""
    first, last = play[LEAD // 3], play[2 * LEAD // 3]
    (x, y), reach = first.centre, MARK_REACH * rig.zoom

    def least_light(frame: int) -> float:
        return round(min(sensor.light_at((x + step, y + step), times[frame]) for step in (-reach, reach)), 1)

    return max(range(first.frame, last.frame + 1), key=least_light)


def _position(
    rig: Rig,
    scene: Scene,
    scan: ScanOut,
    optics: Optics,
    times: tuple[float, ...],
    frame: int,
    state: GameState,
) -> Position:
    x, y = scene.centre(frame)
    # The pixels that change are those it leaves as well as those it enters.
    last_x, last_y = (x, y) if state.cut else scene.centre(frame - 1)
    centre, time = rig.from_game(x, y), scan.half_changed(frame, (x + last_x) / 2, (y + last_y) / 2)
    first = min(bisect_left(times, time - rig.shutter_lag(*centre)), len(times) - 1)
    [seen] = optics.locate([centre], times[first])
    return Position(state, scene.views[frame], centre, seen, time, first)


def _as_filmed(
    trial: TrueTrial,
    contact: tuple[float, float],
    positions: tuple[Position, ...],
    taken: Callable[[float], int],
) -> TrueTrial:
    def shown(frame: int | None) -> int | None:
        return None if frame is None else positions[frame].frame

    return replace(
        trial,
        input=taken(contact[0]),
        release=taken(contact[1]),
        rise=shown(trial.rise),
        apex=shown(trial.apex),
        fall=shown(trial.fall),
        landing=shown(trial.landing),
        left=shown(trial.left),
        earliest_apex=shown(trial.earliest_apex),
        latest_fall=shown(trial.latest_fall),
        response_ms=None if trial.rise is None else 1000 * (positions[trial.rise].time - contact[0]),
    )
