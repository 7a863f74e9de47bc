"""Films pictures that another game drew, with the same display, thumb and camera as the simulator's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from measurements.simulator import scenery
from measurements.simulator.bot import PlannedPress
from measurements.simulator.options import Camera, Rules
from measurements.simulator.panel import Panel, Showing
from measurements.simulator.presses import Presses
from measurements.simulator.rig import Rig
from measurements.simulator.saving import save
from measurements.simulator.scan_out import ScanOut
from measurements.simulator.sensor import Sensor
from measurements.simulator.timestamps import plan_frames


@dataclass(frozen=True)
class RecordedGame:
    pictures: Showing
    presses: Sequence[PlannedPress]
    directions: Sequence[int]  # held on the pad, in each game frame
    fps: float = 60


def film_recording(path: Path, game: RecordedGame, camera: Camera) -> None:
    """The camera's `delay_frames` is counted to where the simulator's own character would stand."""
    rules = Rules(game_fps=game.fps)
    rig = Rig(camera, rules)
    scan = ScanOut(rig, rules, standing=(scenery.WIDTH / 2, scenery.GROUND - 8))
    presses = Presses(game.presses, rig.period, rules, camera)
    sensor = Sensor(rig, Panel(rig, game.pictures, scan), presses, game.directions)
    seconds = scan.half_changed(len(game.pictures), 0, 0)
    save(path, camera, plan_frames(camera, seconds, slow=(0, seconds)), sensor.expose)
