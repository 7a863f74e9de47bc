"""Films the demonstration game, and says what is truly in the film."""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from pathlib import Path

from measurements.engine.setup import Box, Point, Setup
from measurements.simulator import room
from measurements.simulator.game import State
from measurements.simulator.marks import Marker
from measurements.simulator.options import Camera, Play, Rules
from measurements.simulator.rig import Rig
from measurements.simulator.saving import plan_shots, save
from measurements.simulator.scene import Scene
from measurements.simulator.scripts import LEAD, perform
from measurements.simulator.sensor import Sensor
from measurements.simulator.thumb import Thumb
from measurements.simulator.truth import TrueTrial, read_trials, true_figures

__all__ = ["Camera", "Filmed", "Play", "Position", "Rules", "TrueTrial", "film"]

RAMP_FRAMES = 90  # game frames at normal speed, at each end of a ramped file


@dataclass(frozen=True)
class Position:
    """One game frame."""

    state: State  # x and y (upward) in the world, in game pixels, with the pose
    view: tuple[int, int]  # how far the view has scrolled right and up
    centre: Point  # of the character in the camera's picture, before any sway
    time: float  # when the character's rows are half changed, on the clock of `Filmed.times`
    frame: int  # the first capture frame taken after that


@dataclass(frozen=True)
class Filmed:
    setup: Setup
    # A figure with no one true value is left out. Each trial's `counts` still has its own.
    figures: dict[str, int]
    coyote_by_speed: dict[float, int]
    trials: tuple[TrueTrial, ...]  # their events are capture frames
    positions: tuple[Position, ...]
    times: tuple[float, ...]  # when each capture frame was really taken, in seconds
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
    """Writes an H.264 video of `script`: "jump", "coyote" or "buffer".

    `trials` counts the jumps, the presses at each speed, or the early presses. It is ten unless given here
    or by `play.offsets`. The same arguments always give the same film.
    """
    player = perform(script, trials, rules, play, stroll=RAMP_FRAMES if camera.saving == "ramped" else 0)
    rig = Rig(camera, rules)
    scene = Scene(rules, player.level, player.states, scale=2 * math.ceil(rig.zoom / 1.25))
    thumb = Thumb(player.presses, rig.period, rules, camera)
    sensor = Sensor(rig, scene, thumb, player.states)
    start, end = (frame * rig.period for frame in player.action)
    shots = plan_shots(camera, rig.half_changed(player.now, 0), slow=(start, end))
    save(path, camera, shots, sensor.expose)

    times = tuple(shot.time for shot in shots)
    positions = tuple(_position(rig, scene, times, n, state) for n, state in enumerate(player.states))
    marked = positions[player.action[0] + LEAD // 3].frame
    marker = Marker(rig, marked, times[marked])
    played = read_trials(player)
    return Filmed(
        setup=marker.setup(script, rules, play, scene),
        figures=true_figures(script, player, played, play, camera.delay_frames),
        coyote_by_speed={speed: rules.coyote_at(speed) for speed in play.speeds if script == "coyote"},
        trials=tuple(
            _as_filmed(trial, contact, positions, times, sensor.button_lag)
            for trial, contact in zip(played, thumb.contacts, strict=True)
        ),
        positions=positions,
        times=times,
        game_fps=1 / rig.period,
        boundary=player.level.boundary if script == "coyote" else None,
        touches=tuple(bisect_left(times, time - sensor.button_lag) for time in thumb.touches),
        pad=marker.on_stage(room.PAD),
    )


def _position(rig: Rig, scene: Scene, times: tuple[float, ...], frame: int, state: State) -> Position:
    x, y = scene.centre(frame)
    # The rows that change are those it leaves as well as those it enters.
    row = y if state.cut else (y + scene.centre(frame - 1)[1]) / 2
    centre, time = rig.from_game(x, y), rig.half_changed(frame, row)
    first = bisect_left(times, time - rig.shutter_lag(centre[1]))
    return Position(state, scene.views[frame], centre, time, min(first, len(times) - 1))


def _as_filmed(
    trial: TrueTrial,
    contact: tuple[float, float],
    positions: tuple[Position, ...],
    times: tuple[float, ...],
    button_lag: float,
) -> TrueTrial:
    def shown(frame: int | None) -> int | None:
        return None if frame is None else positions[frame].frame

    return replace(
        trial,
        input=bisect_left(times, contact[0] - button_lag),
        release=bisect_left(times, contact[1] - button_lag),
        rise=shown(trial.rise),
        apex=shown(trial.apex),
        fall=shown(trial.fall),
        landing=shown(trial.landing),
        left=shown(trial.left),
        response_ms=None if trial.rise is None else 1000 * (positions[trial.rise].time - contact[0]),
    )
